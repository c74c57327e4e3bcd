//! `ironroll tune`.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::duel::Rules;
use super::odds::method_json;
use super::output::{check_csv_name, merged};
use super::party_options::{SETTINGS, SettingsOptions};
use super::{Failure, Output, party_tune, progress, sources};
use crate::analysis::Method;
use crate::analysis::party::{EvenedLeague, Fixtures, Sampling, TeamGoal};
use crate::analysis::tune::{Goal, Knob, Suggestion};
use crate::files::sheet::Choices;
use crate::report::{self, odds as words};
use crate::rules::{Percent, Side};

#[derive(clap::Args)]
#[command(mut_group(SETTINGS, |group| group.requires("party")))]
pub struct Arguments {
    /// NAME:CR:ARMOR:DICE, as in Conan:10:2:5, or a name from the roster. It is the one to change
    #[arg(value_name = "FIGHTER")]
    first: String,

    /// The opponent
    #[arg(value_name = "FIGHTER", required_unless_present = "party")]
    second: Option<String>,

    #[command(flatten)]
    house: Rules,

    /// Change only this stat of the first fighter [default: try each]
    #[arg(long, value_name = "cr|armor|dice")]
    stat: Option<Knob>,

    /// The first side's wanted chance of winning, as a percentage
    #[arg(long, value_name = "P", default_value = "50", allow_negative_numbers = true)]
    target: Percent,

    /// The two are teams. With only a spreadsheet, even out all of its teams
    #[arg(long, conflicts_with_all = ["rules", "stat"], help_heading = "Teams")]
    party: bool,

    /// Stats and characters to leave alone, separated by commas
    #[arg(long, value_name = "LIST", value_delimiter = ',', requires = "party", help_heading = "Teams")]
    lock: Vec<String>,

    /// Save the changed team, with the first option applied, or the changed league, as CSV
    #[arg(long, value_name = "FILE", requires = "party", help_heading = "Teams")]
    write: Option<PathBuf>,

    #[command(flatten, next_help_heading = "Teams")]
    settings: SettingsOptions,

    #[command(flatten)]
    choices: Choices,
}

pub fn run(arguments: Arguments, output: Output) -> Result<(), Failure> {
    let (settings, sampling, file) = (arguments.settings.get(), Sampling::VERDICT, arguments.write.as_deref());
    file.map_or(Ok(()), check_csv_name)?;
    match &arguments.second {
        Some(second) if !arguments.party => run_duel(&arguments, second, output),
        Some(second) => {
            let teams = sources::teams(&arguments.first, second, &arguments.choices)?;
            let locks = party_tune::locks(&arguments.lock, &teams[Side::First])?;
            party_tune::make_fair(
                &TeamGoal { teams, settings, target: arguments.target.share(), locks, sampling },
                file,
                output,
            )
        }
        None if !arguments.lock.is_empty() || arguments.target.share() != 0.5 => {
            Err(Failure::Input("--lock and --target need two teams. A league is always evened out to 50%".to_owned()))
        }
        None => {
            let teams = sources::league(Path::new(&arguments.first), &arguments.choices, 2..=EvenedLeague::MOST_TEAMS)?;
            party_tune::even_out(&Fixtures::new(teams, settings, sampling.levels), file, output)
        }
    }
}

fn run_duel(arguments: &Arguments, second: &str, output: Output) -> Result<(), Failure> {
    let fighters = sources::fighters(&arguments.first, second)?;
    let goal = Goal {
        fighters: fighters.each_ref().map(|fighter| fighter.stats),
        rules: arguments.house.rules,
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
        writeln!(
            out,
            "Changes to {} for a chance of {} against {}, closest first",
            names[0], arguments.target, names[1]
        )?;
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
