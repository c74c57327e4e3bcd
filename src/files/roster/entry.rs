//! The kinds of roster entry, and what they have in common.

use crate::files::built_in;
use crate::files::entries::NamedEncounter;
use crate::rules::Name;
use crate::rules::melee::Fighter;
use crate::rules::party::{Character, Team};

/// Each kind of entry, in the order in which they were added.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Roster {
    pub fighters: Vec<Fighter>,
    pub teams: Vec<Team>,
    pub characters: Vec<Character>,
    pub encounters: Vec<NamedEncounter>,
}

/// A fighter, a team, a single character or an encounter.
pub trait Entry: Clone + PartialEq + Send + Sync + 'static {
    /// "fighter", "team" and so on.
    const KIND: &'static str;

    fn name(&self) -> &Name;
    fn name_mut(&mut self) -> &mut Name;
    /// The roster's entries of this kind.
    fn all_in(roster: &Roster) -> &[Self];
    /// The entries of this kind that come with the game.
    fn built_in() -> &'static [Self];
    /// A roster of only this entry.
    fn alone(self) -> Roster;

    /// What makes two names the same.
    fn key(&self) -> String {
        key(self.name().as_str())
    }
}

/// Names are the same whatever their letter case.
pub fn key(name: &str) -> String {
    name.trim().to_lowercase()
}

impl Entry for Fighter {
    const KIND: &'static str = "fighter";

    fn name(&self) -> &Name {
        &self.name
    }

    fn name_mut(&mut self) -> &mut Name {
        &mut self.name
    }

    fn all_in(roster: &Roster) -> &[Self] {
        &roster.fighters
    }

    fn built_in() -> &'static [Self] {
        built_in::fighters()
    }

    fn alone(self) -> Roster {
        Roster { fighters: vec![self], ..Roster::default() }
    }
}

impl Entry for Team {
    const KIND: &'static str = "team";

    fn name(&self) -> &Name {
        &self.name
    }

    fn name_mut(&mut self) -> &mut Name {
        &mut self.name
    }

    fn all_in(roster: &Roster) -> &[Self] {
        &roster.teams
    }

    fn built_in() -> &'static [Self] {
        built_in::teams()
    }

    fn alone(self) -> Roster {
        Roster { teams: vec![self], ..Roster::default() }
    }
}

impl Entry for Character {
    const KIND: &'static str = "character";

    fn name(&self) -> &Name {
        &self.name
    }

    fn name_mut(&mut self) -> &mut Name {
        &mut self.name
    }

    fn all_in(roster: &Roster) -> &[Self] {
        &roster.characters
    }

    fn built_in() -> &'static [Self] {
        built_in::characters()
    }

    fn alone(self) -> Roster {
        Roster { characters: vec![self], ..Roster::default() }
    }
}

impl Entry for NamedEncounter {
    const KIND: &'static str = "encounter";

    fn name(&self) -> &Name {
        &self.name
    }

    fn name_mut(&mut self) -> &mut Name {
        &mut self.name
    }

    fn all_in(roster: &Roster) -> &[Self] {
        &roster.encounters
    }

    fn built_in() -> &'static [Self] {
        built_in::encounters()
    }

    fn alone(self) -> Roster {
        Roster { encounters: vec![self], ..Roster::default() }
    }
}
