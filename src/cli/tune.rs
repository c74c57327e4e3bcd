//! `ironroll tune`.

use serde_json::json;

use super::duel::Pair;
use super::odds::{merged, method_json};
use super::{Failure, Output, progress};
use crate::analysis::Method;
use crate::analysis::tune::{Goal, Knob, Suggestion};
use crate::report::{self, odds as words};
use crate::rules::{Percent, Side};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    pair: Pair,

    /// Change only this stat of the first fighter [default: try each]
    #[arg(long, value_name = "cr|armor|dice")]
    stat: Option<Knob>,

    /// The first fighter's wanted chance of winning, as a percentage
    #[arg(long, value_name = "P", default_value = "50", allow_negative_numbers = true)]
    target: Percent,
}

pub fn run(arguments: Arguments, output: Output) -> Result<(), Failure> {
    let fighters = arguments.pair.fighters()?;
    let goal = Goal {
        fighters: fighters.each_ref().map(|fighter| fighter.stats),
        rules: arguments.pair.house.rules,
        target: arguments.target.share(),
        knobs: arguments.stat.map_or(Knob::ALL.to_vec(), |knob| vec![knob]),
    };
    let advice = progress::with_bar(|progress| goal.advise(progress))?;
    let mut options: Vec<_> =
        advice.sweeps.iter().flat_map(|sweep| sweep.best.iter().map(|it| (sweep.knob, it))).collect();
    options.sort_by_key(|(_, it)| goal.rank(it));

    let to_json = || {
        let with_odds =
            |fields, it: &Suggestion| merged(merged(fields, json!({"first": it.odds.first})), method_json(&it.odds));
        let options: Vec<_> = options
            .iter()
            .map(|&(knob, it)| with_odds(json!({"stat": knob, "value": knob.of(it.stats)}), it))
            .collect();
        let combinations: Vec<_> = advice.combinations.iter().map(|it| with_odds(json!(it.stats), it)).collect();
        json!({"options": options, "combinations": combinations})
    };
    output.print(to_json, |out| {
        let row = |it: &Suggestion| {
            let method = if it.odds.method == Method::Exact { None } else { Some(words::method(&it.odds)) };
            [format!("  {}", words::change(goal.fighters[Side::First], it.stats)), words::win(&it.odds, Side::First)]
                .into_iter()
                .chain(method)
                .collect::<Vec<_>>()
        };
        let names = report::duel::names(&fighters);
        writeln!(out, "Changes to {} for a {} chance against {}, closest first", names[0], arguments.target, names[1])?;
        let mut rows: Vec<_> = options.iter().map(|(_, it)| row(it)).collect();
        rows.dedup();
        report::write_table(out, &rows)?;
        for shortfall in advice.sweeps.iter().filter_map(|sweep| words::shortfall(&goal, sweep)) {
            writeln!(out, "{shortfall}")?;
        }
        if !advice.combinations.is_empty() {
            writeln!(out, "\nChanging several stats, smallest change first")?;
        }
        report::write_table(out, &advice.combinations.iter().map(row).collect::<Vec<_>>())
    })
}
