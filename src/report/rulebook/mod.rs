//! Battles and findings under a rulebook, in words.

mod cards;
mod curve;
pub mod describe;
pub mod fidelity;
mod findings;
mod log;
mod remarks;
mod why;

pub use cards::Card;
pub use curve::{CurveWords, axis_name, manner};
pub use findings::*;
pub use log::{Log, TALLY_HEADINGS, tallies, team_event, verdict, write_all, write_rounds};
pub use remarks::{number_label, remarks, win_cost};
pub use why::why_won;

use super::{party, side_names};
use crate::rules::Side;
use crate::rules::rulebook::{LineUp, Matchup, Rulebook, Team};

/// A formula's value, to four decimals at most.
pub fn number(value: f64) -> String {
    if value.abs() >= 1e15 {
        format!("{value:.3e}")
    } else {
        ((value * 1e4).round() / 1e4 + 0.0).to_string().replace('-', "−")
    }
}

/// The teams' names, told apart if they are the same.
pub fn team_names(matchup: &Matchup) -> [String; 2] {
    side_names(matchup.teams.each_ref().map(|team| team.name().as_str()))
}

/// Every character's name, with namesakes told apart.
pub fn names(matchup: &Matchup) -> [Vec<String>; 2] {
    let names = matchup.teams.each_ref().map(|team| team.members.iter().map(|it| it.name.as_str()).collect::<Vec<_>>());
    // The tags of intentions are small, so namesakes get just a letter where that is enough.
    let is_letter_enough =
        matchup.has_intentions() && !names[Side::First].iter().any(|name| names[Side::Second].contains(name));
    let lettered = |names: &Vec<&str>| {
        let namesakes = |name: &str, among: &[&str]| among.iter().filter(|&&other| other == name).count();
        let label = |(index, &name): (usize, &&str)| match namesakes(name, names) {
            1 => name.to_owned(),
            _ => format!("{name} {}", char::from(b'A' + namesakes(name, &names[..index]) as u8)),
        };
        names.iter().enumerate().map(label).collect()
    };
    if is_letter_enough { names.each_ref().map(lettered) } else { party::told_apart(&names) }
}

/// "Heroes at level 5".
pub fn team_at_level(name: &str, team: &Team) -> String {
    team.line_up.level.map_or(name.to_owned(), |level| format!("{name} at level {level}"))
}

/// "Ember Road: Heroes at level 5 against Boss".
pub fn title(matchup: &Matchup) -> String {
    let names = team_names(matchup);
    let [first, second] = Side::BOTH.map(|side| team_at_level(&names[side], &matchup.teams[side]));
    format!("{}: {first} against {second}", matchup.book.name)
}

/// "Ember Road, at level 5."
pub fn settings(book: &Rulebook, line_ups: &[LineUp]) -> String {
    let level =
        line_ups.first().and_then(|it| it.level).filter(|&it| line_ups.iter().all(|team| team.level == Some(it)));
    let level = level.map_or("each at its own level".to_owned(), |level| format!("at level {level}"));
    let marks = marks(book, line_ups).map_or(String::new(), |marks| format!(" {marks}"));
    format!("{}, {level}.{marks}", book.name)
}

/// [`fidelity::of_each`], for teams at their own levels.
pub fn marks(book: &Rulebook, line_ups: &[LineUp]) -> Option<String> {
    book.origin.as_ref()?;
    fidelity::of_each(book, &line_ups.iter().map(|it| book.team(it, None)).collect::<Vec<_>>())
}
