//! The game that a rulebook was converted from, and what the conversion left out. None of it affects a battle.

use std::collections::HashMap;

use super::book::{LineUp, Rulebook};
use super::team::Team;

/// Each `usize` is a place in one of the rulebook's lists.
#[derive(Debug, Default)]
pub struct Origin {
    /// Such as "RPG Maker MV".
    pub program: String,
    /// What that program calls each stat that it lets a person change.
    pub stats: HashMap<usize, String>,
    /// What it calls a cost in each pool.
    pub costs: HashMap<usize, String>,
    /// Where it keeps each one's numbers.
    pub characters: HashMap<usize, String>,
    pub skills: HashMap<usize, String>,
    /// Where in the game each team is met.
    pub teams: HashMap<usize, Vec<String>>,
    pub left_out: Vec<LeftOut>,
}

/// Something that could change a battle in the game, and that the rulebook does not have.
#[derive(Debug, Default)]
pub struct LeftOut {
    pub what: String,
    pub place: String,
    /// `None` if it bears on every battle.
    pub bearers: Option<Bearers>,
}

/// It bears on a battle that has any of these.
#[derive(Debug, Default)]
pub struct Bearers {
    pub teams: Vec<usize>,
    pub characters: Vec<usize>,
    pub skills: Vec<usize>,
}

impl LeftOut {
    /// Whether it bears on a line-up. `level` gives that of the member at a place.
    pub fn bears_on(&self, book: &Rulebook, line_up: &LineUp, level: impl Fn(usize) -> f64) -> bool {
        let Some(Bearers { teams, characters, skills }) = &self.bearers else { return true };
        let knows = |(place, &member): (usize, &usize)| {
            let mut known = book.lineage(member).find_map(|it| it.skills.as_ref()).into_iter().flatten();
            known.any(|it| skills.contains(&it.skill.id) && it.level <= level(place))
        };
        line_up.team.is_some_and(|team| teams.contains(&team))
            || line_up.members.iter().any(|member| characters.contains(member))
            || !skills.is_empty()
                && (line_up.items.iter().any(|(item, _)| skills.contains(item))
                    || line_up.members.iter().enumerate().any(knows))
    }
}

impl Rulebook {
    /// All that is left out of any battle.
    pub fn all_left_out(&self) -> &[LeftOut] {
        self.origin.as_ref().map_or(&[], |origin| &origin.left_out)
    }

    /// Where in the game a team is met.
    pub fn places_of(&self, line_up: &LineUp) -> &[String] {
        let places = || self.origin.as_ref()?.teams.get(&line_up.team?);
        places().map_or(&[], Vec::as_slice)
    }

    /// What is left out of the battles of these teams, each at its own level.
    pub fn left_out<'a>(&self, teams: impl IntoIterator<Item = &'a Team> + Clone) -> Vec<&LeftOut> {
        let bears = |it: &LeftOut, team: &Team| {
            it.bears_on(self, &team.line_up, |place| team.members[place].stats[super::LEVEL])
        };
        self.all_left_out().iter().filter(|it| teams.clone().into_iter().any(|team| bears(it, team))).collect()
    }
}
