//! Who takes part, and under what rules.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::rules::melee::{Fighter, HouseRules};
use crate::rules::party::{BattleSettings, Team};
use crate::rules::rulebook::{self, LineUp, Matchup, Rulebook, TooLarge};
use crate::rules::{InputError, Name, Seed, Stream, grouped};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Entrants {
    Fighters(Vec<Fighter>, HouseRules),
    Teams(Vec<Team>, BattleSettings),
    Rulebook(RulebookTeams),
}

/// Teams of a rulebook, no pair of which is too large to fight.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RulebookTeams {
    book: Arc<Rulebook>,
    line_ups: Vec<LineUp>,
}

impl RulebookTeams {
    pub fn new(book: Arc<Rulebook>, line_ups: Vec<LineUp>) -> Result<Self, TooLarge> {
        let teams: Vec<_> = line_ups.iter().map(|line_up| book.team(line_up, None)).collect();
        Matchup::accept_pairs(&book, &teams).map(|()| Self { book, line_ups })
    }

    pub fn book(&self) -> &Arc<Rulebook> {
        &self.book
    }

    pub fn line_ups(&self) -> &[LineUp] {
        &self.line_ups
    }

    pub fn team(&self, entrant: usize) -> rulebook::Team {
        self.book.team(&self.line_ups[entrant], None)
    }

    pub fn matchup(&self, pair: [usize; 2]) -> Arc<Matchup> {
        Matchup::of_accepted(&self.book, pair.map(|entrant| self.team(entrant))).into()
    }
}

impl Entrants {
    fn len(&self) -> usize {
        match self {
            Self::Fighters(fighters, _) => fighters.len(),
            Self::Teams(teams, _) => teams.len(),
            Self::Rulebook(teams) => teams.line_ups.len(),
        }
    }
}

/// Enough entrants for a tournament, and not too many.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Field(Entrants);

impl Field {
    pub const MOST: usize = 64;

    pub fn new(entrants: Entrants) -> Result<Self, InputError> {
        Self::check_size(entrants.len()).map(|()| Self(entrants))
    }

    pub fn check_size(size: usize) -> Result<(), InputError> {
        if (2..=Self::MOST).contains(&size) {
            return Ok(());
        }
        Err(InputError::new("The number of entrants", format!("from 2 to {}", Self::MOST), &grouped(size as u64)))
    }

    pub fn entrants(&self) -> &Entrants {
        &self.0
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn name(&self, entrant: usize) -> &Name {
        match &self.0 {
            Entrants::Fighters(fighters, _) => &fighters[entrant].name,
            Entrants::Teams(teams, _) => &teams[entrant].name,
            Entrants::Rulebook(teams) => &teams.line_ups[entrant].name,
        }
    }

    /// The order that a seed shuffles the entrants into.
    pub fn random_order(&self, seed: Seed) -> Vec<usize> {
        random_order(self.len(), seed)
    }

    /// `order` lists each entrant's present place once.
    pub fn reordered(&self, order: &[usize]) -> Self {
        Self(match &self.0 {
            Entrants::Fighters(fighters, rules) => Entrants::Fighters(reordered(fighters, order), *rules),
            Entrants::Teams(teams, settings) => Entrants::Teams(reordered(teams, order), *settings),
            Entrants::Rulebook(RulebookTeams { book, line_ups }) => {
                Entrants::Rulebook(RulebookTeams { book: book.clone(), line_ups: reordered(line_ups, order) })
            }
        })
    }
}

pub fn random_order(entrants: usize, seed: Seed) -> Vec<usize> {
    let mut order: Vec<_> = (0..entrants).collect();
    Stream::of_draw(seed, 0).shuffle(&mut order);
    order
}

pub fn reordered<T: Clone>(items: &[T], order: &[usize]) -> Vec<T> {
    order.iter().map(|&place| items[place].clone()).collect()
}

/// All that a bracket needs of its entrants, whatever they fight under.
pub trait Named: Clone {
    fn count(&self) -> usize;
    fn name(&self, entrant: usize) -> &Name;
}

impl Named for Field {
    fn count(&self) -> usize {
        self.len()
    }

    fn name(&self, entrant: usize) -> &Name {
        self.name(entrant)
    }
}

impl Named for Vec<Name> {
    fn count(&self) -> usize {
        self.len()
    }

    fn name(&self, entrant: usize) -> &Name {
        &self[entrant]
    }
}
