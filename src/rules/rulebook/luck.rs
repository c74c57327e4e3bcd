//! Where a party battle gets its luck.

use super::PackedSlot;
use crate::rules::{Seed, Stream};

/// A chance is rolled on a die with this many sides.
const FINENESS: u32 = 1_000_000_000;

/// A source of rolls. Only [`Self::below`] is needed; the rest is for those who must know what a roll is for.
pub trait Luck {
    /// A fair pick from `0..count`, which has at least two numbers.
    fn below(&mut self, count: u32) -> u32;

    /// Whether something happens whose chance is above 0 and below 1.
    #[inline]
    fn happens(&mut self, chance: f64) -> bool {
        f64::from(self.below(FINENESS)) < chance * f64::from(FINENESS)
    }

    /// The index of one of the weights, in proportion to them. At least two are above 0.
    #[inline]
    fn among(&mut self, weights: &[f64], total: f64) -> usize {
        let mut rest = total * (f64::from(self.below(FINENESS)) * (1.0 / f64::from(FINENESS)));
        // The roll is below the total, so some weight takes it below 0, and that one cannot be 0.
        let is_passed = |&&weight: &&f64| {
            rest -= weight;
            rest >= 0.0
        };
        weights[..weights.len() - 1].iter().filter(is_passed).count()
    }

    /// The sum of some dice.
    #[inline]
    fn dice(&mut self, count: u32, sides: u32) -> u64 {
        (0..count).map(|_| 1 + u64::from(self.below(sides))).sum()
    }

    /// Puts characters who tie in the order in which they act.
    fn break_tie(&mut self, tied: &mut [PackedSlot]) {
        for last in (1..tied.len()).rev() {
            tied.swap(last, self.below(last as u32 + 1) as usize);
        }
    }

    /// Is told that the rolls from now on are for this character's turn.
    #[inline]
    fn turn_begins(&mut self, _rounds_played: u32, _actor: PackedSlot) {}

    /// [`Self::happens`] for any percentage. A certainty takes no roll.
    #[inline]
    fn percent(&mut self, percent: f64) -> bool {
        percent >= 100.0 || percent > 0.0 && self.happens(percent / 100.0)
    }

    /// A pick from `0..count`. With no choice, there is no roll.
    #[inline]
    fn pick(&mut self, count: usize) -> usize {
        if count < 2 { 0 } else { self.below(count as u32) as usize }
    }

    /// [`Self::among`] for any weights that are not negative. `None` if all are 0.
    #[inline]
    fn weighted(&mut self, weights: &[f64]) -> Option<usize> {
        let first = weights.iter().position(|&weight| weight > 0.0)?;
        let total = weights[first..].iter().sum();
        Some(if total == weights[first] { first } else { self.among(weights, total) })
    }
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
    #[inline]
    fn below(&mut self, count: u32) -> u32 {
        self.0.below(count)
    }
}

/// Luck that is borrowed. It keeps the owner's own way of breaking ties.
impl<L: Luck> Luck for &mut L {
    #[inline]
    fn below(&mut self, count: u32) -> u32 {
        L::below(self, count)
    }

    fn break_tie(&mut self, tied: &mut [PackedSlot]) {
        L::break_tie(self, tied);
    }

    fn turn_begins(&mut self, rounds_played: u32, actor: PackedSlot) {
        L::turn_begins(self, rounds_played, actor);
    }
}

/// Luck whose rolls are written down, each counted from 1.
pub struct Recorded<L> {
    pub luck: L,
    pub rolls: Vec<u32>,
}

impl<L: Luck> Luck for Recorded<L> {
    fn below(&mut self, count: u32) -> u32 {
        let pick = self.luck.below(count);
        self.rolls.push(pick + 1);
        pick
    }

    fn turn_begins(&mut self, rounds_played: u32, actor: PackedSlot) {
        self.luck.turn_begins(rounds_played, actor);
    }
}

/// Rolls that were written down. One that is missing or impossible counts as 1, so recording them again shows it.
pub struct Rolled<'a>(pub std::slice::Iter<'a, u32>);

impl Luck for Rolled<'_> {
    fn below(&mut self, count: u32) -> u32 {
        self.0.next().filter(|roll| (1..=count).contains(roll)).map_or(0, |roll| roll - 1)
    }
}

/// Every roll falls in the middle, for saying what is typical.
pub struct Middling;

impl Luck for Middling {
    fn below(&mut self, count: u32) -> u32 {
        count / 2
    }
}
