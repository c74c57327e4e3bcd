//! The party battle's chance: who goes first on a tie, and the rolls for critical hits and dodges.

use std::collections::VecDeque;

use super::Slot;
use crate::rules::{Percent, Seed, Stat, Stream, stat::stat};

stat! {
    /// A roll against a chance.
    Roll, "A roll", 1..=10_000
}

impl Roll {
    /// Whether something with this chance happens. So 0% never does, and 100% always does.
    pub fn is_within(self, chance: Percent) -> bool {
        self.0 <= chance.hundredths()
    }
}

/// Somewhere that a party battle gets its luck.
pub trait Luck {
    /// Puts characters of equal speed in the order in which they act.
    fn break_tie(&mut self, tied: &mut [Slot]);

    /// The rolls of an attack: for a critical hit, then for a dodge.
    fn rolls(&mut self, attacker: Slot) -> [Roll; 2];
}

/// The luck that a [`Seed`] gives.
#[derive(Debug)]
pub struct SeededLuck(Stream);

impl SeededLuck {
    pub fn new(seed: Seed) -> Self {
        Self(Stream::new(seed, Stream::COMBAT))
    }
}

impl Luck for SeededLuck {
    fn break_tie(&mut self, tied: &mut [Slot]) {
        self.0.shuffle(tied);
    }

    fn rolls(&mut self, _: Slot) -> [Roll; 2] {
        [(); 2].map(|()| Roll(Roll::MIN + self.0.below(Roll::MAX)))
    }
}

/// The luck of one round that has already been played.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ScriptedLuck {
    /// The order in which the characters acted.
    pub sequence: Vec<Slot>,
    /// Each attack's rolls. Any further attack gets the highest.
    pub rolls: VecDeque<[Roll; 2]>,
}

impl Luck for ScriptedLuck {
    fn break_tie(&mut self, tied: &mut [Slot]) {
        tied.sort_by_key(|slot| self.sequence.iter().position(|acted| acted == slot));
    }

    fn rolls(&mut self, _: Slot) -> [Roll; 2] {
        self.rolls.pop_front().unwrap_or([Roll(Roll::MAX); 2])
    }
}
