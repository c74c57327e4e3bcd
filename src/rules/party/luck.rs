//! The party battle's chance: who goes first on a tie, and the rolls for critical hits and dodges.

use std::collections::VecDeque;

use super::Slot;
use crate::rules::rulebook::{Luck, PackedSlot};
use crate::rules::{Percent, Stat, stat::stat};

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

/// The luck of one round that has already been played.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ScriptedLuck {
    /// The order in which the characters acted.
    pub sequence: Vec<Slot>,
    /// Each attack's two rolls. Any further attack gets the highest.
    pub rolls: VecDeque<Roll>,
}

impl Luck for ScriptedLuck {
    fn below(&mut self, _: u32) -> u32 {
        self.rolls.pop_front().map_or(Roll::MAX, Stat::get) - Roll::MIN
    }

    fn break_tie(&mut self, tied: &mut [PackedSlot]) {
        tied.sort_by_key(|&slot| self.sequence.iter().position(|&acted| acted == slot.into()));
    }
}
