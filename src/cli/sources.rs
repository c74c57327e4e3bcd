//! Turns `FIGHTER`, `TEAM` and `FILE` arguments into what they name.

use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use super::spreadsheet::{self, Contents};
use super::{Failure, tell};
use crate::files::roster::{Entry, NamedEncounter, Roster};
use crate::files::sheet::Choices;
use crate::files::store::Store;
use crate::report::some_names;
use crate::rules::melee::{Encounter, Fighter};
use crate::rules::party::{Character, MOST_CHARACTERS, Team};
use crate::rules::{Name, Side, split_copies};

pub fn warn(message: String) {
    tell(format_args!("warning: {message}."));
}

pub fn saved_roster() -> Result<Roster, Failure> {
    Ok(Store::usual().load(&mut warn)?)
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

pub fn is_file(argument: &str) -> bool {
    Path::new(argument).exists() && !Path::new(argument).is_dir()
}

/// Teams for a battle under Classic.
pub struct ClassicTeams<T> {
    pub teams: T,
    /// The columns of their sheets that look like combat stats, and were not read.
    pub unused_stats: Vec<String>,
}

/// Both `TEAM` arguments. A file wins over a name.
pub fn teams(arguments: &[String], choices: &Choices) -> Result<ClassicTeams<[Team; 2]>, Failure> {
    let [first, second] = arguments else {
        return Err(Failure::at("--party", format_args!("this takes two teams, not {}", arguments.len())));
    };
    let files: Vec<_> = [first, second].into_iter().filter(|text| is_file(text)).map(Path::new).collect();
    let sheets = spreadsheet::read_all(&files, choices)?;
    let mut unused_stats = Vec::new();
    for stat in sheets.iter().flat_map(|sheet| &sheet.unused_stats) {
        unused_stats.extend((!unused_stats.contains(stat)).then(|| stat.clone()));
    }
    let mut sheets = sheets.into_iter();
    let mut team = |text: &String, side: Side| {
        let team = match is_file(text).then(|| sheets.next()).flatten() {
            Some(sheet) => only_team(sheet.roster),
            None => named_team(text, &saved_roster()?),
        };
        team.map_err(|reason| Failure::at(format_args!("team {} ({text:?})", side.number()), reason))
    };
    Ok(ClassicTeams { teams: [team(first, Side::First)?, team(second, Side::Second)?], unused_stats })
}

/// The teams of a spreadsheet, or its single characters each alone. There must be a number in `allowed`.
pub fn league(
    path: &Path,
    choices: &Choices,
    allowed: RangeInclusive<usize>,
) -> Result<ClassicTeams<Arc<[Team]>>, Failure> {
    let Contents { roster: Roster { mut teams, characters, .. }, unused_stats, .. } = spreadsheet::read(path, choices)?;
    teams.extend(characters.into_iter().map(Team::of_one));
    if allowed.contains(&teams.len()) {
        return Ok(ClassicTeams { teams: teams.into(), unused_stats });
    }
    let (least, most) = allowed.into_inner();
    Err(Failure::at(
        path.display(),
        format_args!("this takes {least} to {most} teams or single characters, and the file holds {}", teams.len()),
    ))
}

fn only_team(sheet: Roster) -> Result<Team, String> {
    match (&sheet.teams[..], &sheet.characters[..]) {
        ([team], []) => Ok(team.clone()),
        ([], [character]) => Ok(Team::of_one(character.clone())),
        ([], []) => Err("the file must hold one team, and holds no characters".to_owned()),
        (teams, []) => Err(format!(
            "the file must hold one team, and holds {}. Use `ironroll roster import`, then name the team",
            some_names(teams.iter().map(Team::name))
        )),
        _ => Err(format!(
            "the file must hold one team, and holds {}. Use `ironroll roster import`, then join their names as in Knight+Mage",
            sheet.size_in_words()
        )),
    }
}

/// The team of that name, or else the characters that it joins with `+`.
fn named_team(text: &str, roster: &Roster) -> Result<Team, String> {
    if let Some(team) = roster.find::<Team>(text) {
        return Ok(team.clone());
    }
    // A character's own name may hold a plus, or begin like a count.
    if let Some(character) = roster.find::<Character>(text) {
        return Ok(Team::of_one(character.clone()));
    }
    let mut characters = Vec::new();
    for part in text.split('+').map(str::trim) {
        let copied = || {
            let (digits, name) = split_copies(part)?;
            Some((digits.parse().unwrap_or(usize::MAX), roster.find::<Character>(name)?))
        };
        let Some((copies, character)) = roster.find(part).map(|character| (1, character)).or_else(copied) else {
            let known_characters = known::<Character>(roster);
            return Err(if part == text {
                format!(
                    "must be a spreadsheet file, or one of {}; or characters joined by +, from {known_characters}",
                    known::<Team>(roster)
                )
            } else {
                format!("{part:?} must be a saved character, one of {known_characters}")
            });
        };
        if !(1..=MOST_CHARACTERS - characters.len()).contains(&copies) {
            return Err(format!("a team has 1 to {MOST_CHARACTERS} characters, so {part:?} does not fit"));
        }
        characters.extend(std::iter::repeat_n(character.clone(), copies));
    }
    let team = characters.try_into().map(|characters| Team { name: Name::fitted(text), characters });
    team.map_err(|error| error.to_string())
}
