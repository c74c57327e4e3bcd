//! Turns `FIGHTER`, `TEAM` and `FILE` arguments into what they name.

use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use super::{Failure, tell};
use crate::files::roster::{Entry, NamedEncounter, Roster};
use crate::files::sheet::{Choices, Spreadsheet};
use crate::files::store::Store;
use crate::report::{count, some_names};
use crate::rules::Side;
use crate::rules::melee::{Encounter, Fighter};
use crate::rules::party::Team;

pub fn warn(message: String) {
    tell(format_args!("warning: {message}."));
}

pub fn saved_roster() -> Result<Roster, Failure> {
    Ok(Store::usual().load(&mut warn)?)
}

/// Everything in a spreadsheet, or everything that is wrong with it.
pub fn spreadsheet(path: &Path, choices: &Choices) -> Result<Roster, Failure> {
    let refuse = |reason: String| Failure::at(path.display(), reason);
    let reading =
        Spreadsheet::open(path).and_then(|sheet| sheet.read(choices)).map_err(|error| refuse(error.to_string()))?;
    for note in &reading.notes {
        tell(format_args!("note: {note}."));
    }
    match (reading.roster(), &reading.doubtful_percentage) {
        (Some(roster), _) => Ok(roster.clone()),
        (None, Some(example)) if reading.problems.is_empty() => Err(refuse(format!(
            "the bare percentages are all at most 1, so {example} may be a fraction or a percentage. \
             Say which with --percent-as fraction or --percent-as percent"
        ))),
        (None, doubt) => {
            let list: String = reading.problems.iter().map(|problem| format!("\n  {problem}")).collect();
            let hint =
                if doubt.is_some() { "\nIf the percentages are fractions, add --percent-as fraction." } else { "" };
            Err(refuse(format!(
                "nothing was read, because of {}:{list}{hint}",
                count(reading.problems.len(), "bad cell", "bad cells")
            )))
        }
    }
}

fn known<E: Entry>(roster: &Roster) -> String {
    some_names(roster.with_built_in().map(E::name))
}

/// The saved or built-in encounter of that name.
pub fn encounter(name: &str) -> Result<Encounter, Failure> {
    let roster = saved_roster()?;
    roster.find::<NamedEncounter>(name).map(|found| found.encounter.clone()).ok_or_else(|| {
        let known = known::<NamedEncounter>(&roster);
        Failure::at(
            format_args!("{name:?}"),
            format_args!("needs a second FIGHTER to fight, or must be a saved encounter: {known}"),
        )
    })
}

/// The `FIGHTER` argument with this number.
pub fn fighter(text: &str, number: usize) -> Result<Fighter, Failure> {
    let error = match text.parse() {
        Ok(fighter) => return Ok(fighter),
        Err(error) => error,
    };
    let roster = saved_roster()?;
    roster.find(text).cloned().ok_or_else(|| {
        let place = format!("fighter {number} ({text:?})");
        if text.matches(':').count() >= 3 {
            Failure::at(place, error)
        } else {
            Failure::at(
                place,
                format_args!("must be NAME:CR:ARMOR:DICE, as in Conan:10:2:5, or one of {}", known::<Fighter>(&roster)),
            )
        }
    })
}

/// Both `TEAM` arguments.
pub fn teams(arguments: &[String], choices: &Choices) -> Result<[Team; 2], Failure> {
    let [first, second] = arguments else {
        return Err(Failure::at("--party", format_args!("this takes two teams, not {}", arguments.len())));
    };
    Ok([team(first, Side::First, choices)?, team(second, Side::Second, choices)?])
}

/// The teams of a spreadsheet, which must hold a number in `allowed`.
pub fn league(path: &Path, choices: &Choices, allowed: RangeInclusive<usize>) -> Result<Arc<[Team]>, Failure> {
    let teams = spreadsheet(path, choices)?.teams;
    if allowed.contains(&teams.len()) {
        return Ok(teams.into());
    }
    let (least, most) = allowed.into_inner();
    Err(Failure::at(
        path.display(),
        format_args!("this takes {least} to {most} teams, and the file holds {}", teams.len()),
    ))
}

/// A `TEAM` argument. A file wins over a name.
fn team(text: &str, side: Side, choices: &Choices) -> Result<Team, Failure> {
    let place = format!("team {} ({text:?})", side.number());
    let path = Path::new(text);
    if path.exists() && !path.is_dir() {
        return match <[Team; 1]>::try_from(spreadsheet(path, choices)?.teams) {
            Ok([team]) => Ok(team),
            Err(teams) if teams.is_empty() => {
                Err(Failure::at(place, "the file must hold one team, and holds no characters"))
            }
            Err(teams) => Err(Failure::at(
                place,
                format_args!(
                    "the file must hold one team, and holds {}. Use `ironroll roster import`, then name the team",
                    some_names(teams.iter().map(Team::name))
                ),
            )),
        };
    }
    let roster = saved_roster()?;
    roster.find(text).cloned().ok_or_else(|| {
        Failure::at(place, format_args!("must be a spreadsheet file, or one of {}", known::<Team>(&roster)))
    })
}
