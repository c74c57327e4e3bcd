//! Which battles the things that a conversion left out bear on.

use super::book::{LineUp, Rulebook};
use super::origin::{Bearers, LeftOut};
use super::team::Team;

impl Bearers {
    /// All that some line-ups bring to a battle at any level.
    pub fn of<'a>(book: &Rulebook, line_ups: impl IntoIterator<Item = &'a LineUp>) -> Self {
        let mut all = Self::default();
        for line_up in line_ups {
            all.add(line_up);
            let lists = line_up.members.iter().filter_map(|&it| book.lineage(it).find_map(|it| it.skills.as_ref()));
            all.skills.extend(lists.flatten().map(|known| known.skill.id));
        }
        all
    }

    fn add(&mut self, line_up: &LineUp) {
        self.teams.extend(line_up.team);
        self.characters.extend(&line_up.members);
        self.skills.extend(line_up.items.iter().map(|&(item, _)| item));
    }
}

impl LeftOut {
    pub fn bears_on(&self, present: &Bearers) -> bool {
        self.bearers.as_ref().is_none_or(|own| {
            !(own.teams.is_disjoint(&present.teams)
                && own.characters.is_disjoint(&present.characters)
                && own.skills.is_disjoint(&present.skills))
        })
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
    pub fn left_out<'a>(&self, teams: impl IntoIterator<Item = &'a Team>) -> Vec<&LeftOut> {
        let mut present = Bearers::default();
        for team in teams {
            present.add(&team.line_up);
            present.skills.extend(team.members.iter().flat_map(|it| &it.skills).map(|known| known.skill.id));
        }
        self.left_out_with(&present).collect()
    }

    /// What is left out of a battle that has all of `present`.
    pub fn left_out_with<'a>(&'a self, present: &Bearers) -> impl Iterator<Item = &'a LeftOut> {
        self.all_left_out().iter().filter(move |it| it.bears_on(present))
    }
}
