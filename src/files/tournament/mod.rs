//! The contents of `tournament.json`: the entry form, and the latest tournament.

mod saved;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::built_in;
use crate::rules::Name;
use crate::rules::melee::{Fighter, HouseRules};
use crate::rules::party::Team;
use crate::rules::tournament::{Bout, Fixture, RoundOrders, Tournament};

/// Who a tournament is between.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Between {
    Fighters,
    Teams,
    /// Those of the rulebook that is open.
    RulebookTeams,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Seeding {
    #[default]
    InOrder,
    ByStrength,
    AtRandom,
}

/// A fighter or a team in the entry form.
#[derive(Clone, Debug, PartialEq)]
pub struct Entered<E> {
    pub entry: E,
    /// Whose it is, to be shown beside its name.
    pub player: Option<Name>,
    /// Whether a person gives its orders. Only a team takes any.
    pub is_played_by_person: bool,
}

impl<E> From<E> for Entered<E> {
    fn from(entry: E) -> Self {
        Self { entry, player: None, is_played_by_person: false }
    }
}

/// What the next tournament will be drawn from. It keeps every list, so that switching between them loses none.
#[derive(Clone, Debug, PartialEq)]
pub struct EntryList {
    pub between: Between,
    pub fighters: Vec<Entered<Fighter>>,
    pub teams: Vec<Entered<Team>>,
    /// By the rulebook's name. One that has no list here enters its own teams.
    pub rulebooks: BTreeMap<String, RulebookEntries>,
    pub rules: HouseRules,
    pub seeding: Seeding,
    /// As typed.
    pub seed: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RulebookEntries {
    /// The names of teams, and of characters who enter alone.
    pub teams: Vec<Entered<String>>,
    /// As typed. Empty for each team's own.
    pub level: String,
}

/// Ready to be drawn, so that a newcomer has something to press.
impl Default for EntryList {
    fn default() -> Self {
        Self {
            between: Between::Fighters,
            rulebooks: BTreeMap::new(),
            fighters: built_in::fighters().iter().take(8).cloned().map(Entered::from).collect(),
            teams: built_in::teams().iter().cloned().map(Entered::from).collect(),
            rules: HouseRules::default(),
            seeding: Seeding::default(),
            seed: String::new(),
        }
    }
}

/// A tournament, and what people have to do with it.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub tournament: Tournament,
    /// The entrants whose orders a person gives.
    pub people: BTreeSet<usize>,
    /// Whose each entrant is, where that is known.
    pub players: BTreeMap<usize, Name>,
    /// Those of the next fixture, if a person has begun it.
    pub orders_so_far: Vec<RoundOrders>,
}

impl Event {
    /// An entrant's name, with its player's.
    pub fn name(&self, entrant: usize) -> Name {
        self.tournament.field().name(entrant).with_player(self.players.get(&entrant).map(Name::as_str))
    }

    /// The tournament for putting into words, in which everyone goes by [`Self::name`].
    pub fn named(&self) -> Tournament<Vec<Name>> {
        self.tournament.with_field((0..self.tournament.field().len()).map(|entrant| self.name(entrant)).collect())
    }

    pub fn has_person(&self, fixture: Fixture) -> bool {
        fixture.pair.iter().any(|entrant| self.people.contains(entrant))
    }

    /// Takes the result of the next fixture.
    pub fn record(&mut self, bout: Bout) {
        self.tournament.record(bout);
        self.orders_so_far.clear();
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tournaments {
    pub entries: EntryList,
    pub latest: Option<Event>,
}
