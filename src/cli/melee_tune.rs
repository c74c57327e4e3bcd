//! `ironroll tune` for anything but one plain fighter a side.

use serde_json::{Value, json};

use super::output::{merged, method_json};
use super::{Failure, Output, progress};
use crate::analysis::melee::Danger;
use crate::analysis::melee::build::{Brief, Proposal, Proposals, Tunable};
use crate::report::chance::percent;
use crate::report::melee::{arguments, build as words};
use crate::report::{self, odds};
use crate::rules::Side;

pub fn run(brief: &Brief, output: Output) -> Result<(), Failure> {
    let brackets = progress::with_bar(|progress| brief.advise(progress))?;
    let mut options: Vec<_> =
        brackets.iter().flat_map(|bracket| bracket.proposals.iter().map(|it| (&bracket.tunable, it))).collect();
    options.sort_by(|(_, one), (_, other)| brief.miss(one).total_cmp(&brief.miss(other)));
    let to_json = || {
        let options: Vec<_> = options.iter().map(|(tunable, proposal)| option_json(brief, tunable, proposal)).collect();
        json!({"goal": brief.aim, "target": brief.target, "options": options})
    };
    output.print(to_json, |out| {
        let Some((_, closest)) = options.first() else {
            return writeln!(out, "Nobody in the party has that stat to change.");
        };
        let heading = [format!("For {}", words::target(brief)), "Party wins".into(), "Nobody falls".into()].into();
        let rows: Vec<_> = [heading].into_iter().chain(brackets.iter().flat_map(|it| rows(brief, it))).collect();
        report::write_table(out, &rows)?;
        writeln!(out, "\nClosest: {}", arguments::line(&closest.encounter))
    })
}

fn rows(brief: &Brief, bracket: &Proposals) -> Vec<Vec<String>> {
    let row = |it: &Proposal| {
        vec![
            format!("  {}", words::change(brief, &bracket.tunable, it)),
            odds::win(&it.odds.overall, Side::First),
            percent(it.odds.chance_of_flawless()),
            Danger::of(&it.odds).label().to_owned(),
            odds::method(&it.odds.overall),
        ]
    };
    let mut rows = vec![vec![words::title(brief, &bracket.tunable)]];
    rows.extend(bracket.proposals.iter().map(row));
    rows.extend(words::shortfall(brief, bracket).map(|shortfall| vec![format!("  {shortfall}")]));
    rows
}

fn option_json(brief: &Brief, tunable: &Tunable, proposal: &Proposal) -> Value {
    let Proposal { encounter, odds } = proposal;
    let fields = json!({
        "fight": arguments::line(encounter),
        "arguments": arguments::of(encounter),
        "text": words::change(brief, tunable, proposal),
        "first": odds.overall.first,
        "flawless": odds.flawless,
        "danger": Danger::of(odds),
    });
    let lone_fighter = match (tunable, &encounter.party()[..]) {
        (Tunable::Party { stat, .. }, [only]) => json!({"stat": stat, "value": stat.of(only.stats)}),
        _ => Value::Null,
    };
    merged(merged(fields, lone_fighter), method_json(&odds.overall))
}
