//! The results of many battles.

use crate::analysis::fast_party::{Field, Order, PerSeat, Watcher};
use crate::analysis::margin;
use crate::rules::{Outcome, Side};

/// Totals kept over many battles. They are whole numbers, so the order of adding them does not matter.
pub trait Totals: Watcher + Default + Send {
    fn round_begins(&mut self, _field: &Field, _orders: &PerSeat<Order>) {}
    fn battle_ends(&mut self, field: &Field);
    fn add(&mut self, more: &Self);
}

/// How many battles ended each way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Series {
    pub battles: u64,
    pub wins: [u64; 2],
    pub draw: u64,
    pub undecided: u64,
    pub rounds: u64,
}

impl Series {
    pub fn share(&self, count: u64) -> f64 {
        count as f64 / self.battles.max(1) as f64
    }

    /// A side's share of the wins, where a battle that nobody won counts as half.
    pub fn score(&self, side: Side) -> f64 {
        self.share(2 * self.wins[side] + self.draw + self.undecided) / 2.0
    }

    /// The share of battles that nobody won.
    pub fn unwon(&self) -> f64 {
        self.share(self.draw + self.undecided)
    }

    pub fn mean_rounds(&self) -> f64 {
        self.share(self.rounds)
    }

    /// The 95% margin of either side's share of the wins.
    pub fn margin(&self) -> f64 {
        margin(self.wins[Side::First], self.battles).max(margin(self.wins[Side::Second], self.battles))
    }
}

impl Watcher for Series {}

impl Totals for Series {
    fn battle_ends(&mut self, field: &Field) {
        let is = |outcome| u64::from(field.outcome() == outcome);
        self.add(&Self {
            battles: 1,
            wins: [is(Outcome::First), is(Outcome::Second)],
            draw: is(Outcome::Draw),
            undecided: is(Outcome::Undecided),
            rounds: field.rounds.into(),
        });
    }

    fn add(&mut self, more: &Self) {
        self.battles += more.battles;
        self.wins = Side::BOTH.map(|side| self.wins[side] + more.wins[side]);
        self.draw += more.draw;
        self.undecided += more.undecided;
        self.rounds += more.rounds;
    }
}
