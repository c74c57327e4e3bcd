//! The findings about teams in words and tables, for the Lab, its exports and the terminal. This file has the verdict.

mod findings;
mod league;
mod remedies;

pub use findings::*;
pub use league::*;
pub use remedies::*;

use super::Table;
use super::chance::{self, percent};
use super::count;
use super::html::{Chart, Part};
use crate::analysis::Chance;
use crate::analysis::computer::Level;
use crate::analysis::party::{Entrant, PartyOdds, Sampling};
use crate::analysis::tactics::Practice;
use crate::rules::{Name, Side};

/// Whether `tactical` plays after only a short practice.
pub fn is_first_estimate(sampling: Sampling) -> bool {
    sampling.practice == Practice::Quick && sampling.levels.contains(&Level::Tactical)
}

/// What a verdict under Classic says of the columns of a sheet that it does not allow for.
pub fn unused_stats(headings: &[String]) -> String {
    format!(
        "These columns look like combat stats, but the Classic rules do not use them: {}.",
        super::some_of(headings.iter())
    )
}

/// "tactical on both sides", or "hard against normal".
pub fn levels(sampling: Sampling) -> String {
    let [first, second] = sampling.levels.map(|level| level.key());
    let practice = if is_first_estimate(sampling) { ", after a short practice" } else { "" };
    if first == second {
        format!("{first} on both sides{practice}")
    } else {
        format!("{first} against {second}{practice}")
    }
}

/// "between 41% and 58%", rounded outwards.
pub fn between([low, high]: [f64; 2]) -> String {
    format!("between {}% and {}%", (100.0 * low).floor(), (100.0 * high).ceil())
}

/// "±1.0", or "between 41% and 58%" where better play may exist.
pub fn accuracy(margin: f64, range: Option<[f64; 2]>) -> String {
    range.map_or_else(|| chance::margin(margin), between)
}

/// How the odds were found, and how far they can be trusted.
pub fn method(first_team: &str, odds: &PartyOdds) -> String {
    let trust = match odds.range {
        None if is_first_estimate(odds.sampling) => format!(
            "This first estimate can be much further from the verdict than its sampling margin, {} points.",
            chance::margin(odds.series.margin())
        ),
        None => format!("The 95% margin, {} points, covers sampling only.", chance::margin(odds.series.margin())),
        Some(range) => format!(
            "Better play is possible: it would put {first_team}'s chance {}, a draw counting as half.",
            between(range)
        ),
    };
    let battles = count(odds.series.battles as usize, "battle", "battles");
    format!("Simulated: {battles} with seed {}, {}. {trust}", odds.sampling.seed, levels(odds.sampling))
}

/// The outcomes other than a win that were seen, with their chances.
pub fn other_outcomes(odds: &PartyOdds) -> Vec<(&'static str, Chance)> {
    [("Draw", odds.draw()), ("Undecided", odds.undecided())].into_iter().filter(|(_, it)| it.share() > 0.0).collect()
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A character's name, with a letter if it has a namesake in its team.
fn name_in(team: &impl Entrant, index: usize) -> String {
    let names = team.members();
    let name = names[index].as_str();
    let namesakes =
        |others: &[&Name]| others.iter().filter(|it| it.as_str().to_lowercase() == name.to_lowercase()).count();
    match namesakes(&names) {
        1 => name.to_owned(),
        _ => format!("{name} ({})", char::from(b'a' + namesakes(&names[..index]) as u8)),
    }
}

/// A table of nothing but a title, for what an export was played with.
pub fn caption(text: String) -> Table {
    Table::new(text, &[], [])
}

/// [`outcomes_of`], with a bar for each side.
pub fn outcomes_part(teams: &[String; 2], odds: &PartyOdds) -> Part {
    let bars = Side::BOTH.map(|side| (side, odds.win(side).share()));
    Part::new(outcomes_of(teams, odds), Chart::Bars(bars.into())).headed("Who wins")
}

/// Each outcome's chance, given the teams' names.
pub fn outcomes_of(teams: &[String; 2], odds: &PartyOdds) -> Table {
    let wins = Side::BOTH.map(|side| vec![format!("{} wins", teams[side]), percent(odds.win(side))]);
    let others = other_outcomes(odds).into_iter().map(|(name, chance)| vec![name.to_owned(), percent(chance)]);
    Table::new(method(&teams[Side::First], odds), &["Outcome", "Chance"], wins.into_iter().chain(others))
}
