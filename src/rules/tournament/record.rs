//! A tournament as far as it has been played.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::bracket::{Bracket, Spot};
use super::field::{Field, Named};
use crate::rules::party;
use crate::rules::rulebook::{self, Order, PackedSlot};
use crate::rules::{Outcome, Seed, Side};

/// A draw is fought again, up to this many battles in all.
pub const MOST_BOUTS: usize = 3;

/// One battle of a match, before it is fought.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fixture {
    /// What it is for.
    pub spot: Spot,
    /// The better seed is the first side.
    pub pair: [usize; 2],
    pub earlier_draws: usize,
    pub seed: Seed,
}

/// How one battle went. Its seed and these orders fight it again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bout {
    pub outcome: Outcome,
    pub rounds: usize,
    /// Empty unless a person gave some of them.
    pub orders: Vec<RoundOrders>,
}

/// Both sides' orders for one round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RoundOrders {
    Classic(Box<[party::Orders; 2]>),
    Rulebook(Vec<(PackedSlot, Order)>),
}

impl RoundOrders {
    pub fn of_classic(battle: &party::Battle) -> Vec<Self> {
        battle.rounds.iter().map(|round| Self::Classic(round.orders.into())).collect()
    }

    pub fn of_rulebook(battle: &rulebook::Battle) -> Vec<Self> {
        let given = |round: &rulebook::Round| {
            let orders_of = |actor| round.orders[actor].iter().map(move |&order| (actor, order));
            Self::Rulebook(battle.matchup.everyone.flat_map(orders_of).collect())
        };
        battle.rounds.iter().map(given).collect()
    }

    /// The rounds from the first that are Classic's.
    pub fn classic(rounds: &[Self]) -> Vec<[party::Orders; 2]> {
        rounds.iter().map_while(|round| if let Self::Classic(orders) = round { Some(**orders) } else { None }).collect()
    }
}

/// A match that has been decided.
#[derive(Clone, Copy, Debug)]
pub struct Match<'a> {
    pub spot: Spot,
    pub pair: [usize; 2],
    /// The side that went through.
    pub side: Side,
    /// Any draws, and then the last battle.
    pub bouts: &'a [(Fixture, Bout)],
}

impl Match<'_> {
    pub fn winner(self) -> usize {
        self.pair[self.side]
    }

    pub fn loser(self) -> usize {
        self.pair[self.side.other()]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tournament<F = Field> {
    /// In order of seeding.
    field: Arc<F>,
    seed: Seed,
    bracket: Bracket,
    bouts: Vec<(Fixture, Bout)>,
}

impl<F: Named> Tournament<F> {
    pub fn new(field: F, seed: Seed) -> Self {
        Self { bracket: Bracket::new(field.count()), field: field.into(), seed, bouts: Vec::new() }
    }

    /// The same results, for the same entrants described another way.
    pub fn with_field<Other>(&self, field: Other) -> Tournament<Other> {
        Tournament { field: field.into(), seed: self.seed, bracket: self.bracket.clone(), bouts: self.bouts.clone() }
    }

    pub fn field(&self) -> &Arc<F> {
        &self.field
    }

    pub fn seed(&self) -> Seed {
        self.seed
    }

    pub fn bracket(&self) -> &Bracket {
        &self.bracket
    }

    /// Every battle so far, in the order fought.
    pub fn bouts(&self) -> &[(Fixture, Bout)] {
        &self.bouts
    }

    /// `None` once there is a champion.
    pub fn next_fixture(&self) -> Option<Fixture> {
        let spot = self.bracket.next_spot()?;
        let earlier_draws = self.bouts.iter().rev().take_while(|(fixture, _)| fixture.spot == spot).count();
        let seed = self.seed.short_nth((spot.number() * MOST_BOUTS + earlier_draws) as u64);
        Some(Fixture { spot, pair: self.bracket.pair(spot)?, earlier_draws, seed })
    }

    /// Takes the result of the next fixture. Whatever nobody has won in the end goes to the better seed.
    pub fn record(&mut self, bout: Bout) {
        let Some(fixture) = self.next_fixture() else { return };
        let is_fought_again = bout.outcome == Outcome::Draw && fixture.earlier_draws + 1 < MOST_BOUTS;
        if !is_fought_again {
            self.bracket.advance(fixture.spot, fixture.pair[bout.outcome.winner().unwrap_or(Side::First)]);
        }
        self.bouts.push((fixture, bout));
    }

    /// The place among [`Self::bouts`] at which a match began.
    pub fn first_bout_of(&self, result: Match) -> usize {
        self.bouts.iter().take_while(|(fixture, _)| fixture.spot != result.spot).count()
    }

    /// In the order played. A bye is not one.
    pub fn matches(&self) -> impl Iterator<Item = Match<'_>> {
        self.bouts.chunk_by(|(one, _), (other, _)| one.spot == other.spot).filter_map(|bouts| {
            let Fixture { spot, pair, .. } = bouts.first()?.0;
            let side = if self.bracket.holder(spot)? == pair[Side::First] { Side::First } else { Side::Second };
            Some(Match { spot, pair, side, bouts })
        })
    }
}
