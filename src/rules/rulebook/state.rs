//! Everything that changes during a battle, and working out formulas from it.

use super::book::Control;
use super::formula::{Block, Compiled, Evaluation, Expr, Source};
use super::luck::Luck;
use super::slot::{PerSlot, SlotSet};
use crate::rules::{Outcome, Side};

/// The state of a battle: a flat list of numbers, laid out by its [`Matchup`](super::Matchup), and some summaries.
#[derive(Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct State {
    pub values: Vec<f64>,
    pub standing: SlotSet,
    /// Those with any status.
    pub holders: SlotSet,
    pub control: PerSlot<Option<Control>>,
    /// How many rounds have been played.
    pub rounds: u32,
}

impl State {
    /// The address that has a copy of [`Self::rounds`].
    pub const ROUNDS: usize = 0;
    /// The address that has `hurt`, while `when_hurt` is worked out.
    pub(super) const HURT: usize = 1;
    /// The first of two values that count each side's standing.
    pub(super) const STANDING: usize = 2;
    pub(super) const SHARED_VALUES: usize = 4;

    #[inline]
    pub fn both_stand(&self) -> bool {
        !self.standing.on(Side::First).is_empty() & !self.standing.on(Side::Second).is_empty()
    }

    /// The outcome if the battle stops here.
    #[inline]
    pub fn outcome(&self) -> Outcome {
        Outcome::of_standing(Side::BOTH.map(|side| !self.standing.on(side).is_empty())).unwrap_or(Outcome::Undecided)
    }

    #[inline]
    pub fn set_rounds(&mut self, rounds: u32) {
        self.rounds = rounds;
        self.values[Self::ROUNDS] = rounds.into();
    }
}

/// `clone_from` keeps the list's memory, since searches copy a state millions of times.
impl Clone for State {
    fn clone(&self) -> Self {
        Self { values: self.values.clone(), ..*self }
    }

    fn clone_from(&mut self, other: &Self) {
        let mut values = std::mem::take(&mut self.values);
        values.clone_from(&other.values);
        *self = Self { values, ..*other };
    }
}

/// Works out formulas with one source of luck.
pub struct Calculator<L> {
    pub luck: L,
    /// The values of the latest formula's steps.
    pub steps: Vec<f64>,
    /// How many operations have been done.
    pub work: u64,
}

impl<L: Luck> Calculator<L> {
    /// It has room for this many steps.
    pub(super) fn new(luck: L, steps: usize) -> Self {
        Self { luck, steps: vec![0.0; steps], work: 0 }
    }

    #[inline(always)]
    pub fn value(&mut self, formula: &Compiled, state: &State) -> f64 {
        match formula {
            Expr::Number(number) => *number,
            Expr::Block(block)
                if let Some((address, value)) = block.if_zero
                    && state.values[address as usize] == 0.0 =>
            {
                self.work += block.size;
                value
            }
            _ => self.on_values(formula, &state.values),
        }
    }

    #[inline(always)]
    pub fn holds(&mut self, condition: &Compiled, state: &State) -> bool {
        self.value(condition, state) != 0.0
    }

    /// The value, held between 0 and `limit`. The user is told of one above the limit.
    #[inline]
    pub(super) fn at_most(&mut self, limit: f64, what: &str, formula: &Compiled, state: &State) -> f64 {
        let value = self.value(formula, state);
        if let (true, Expr::Block(block)) = (value >= limit + 1.0, formula) {
            block.source.warn(|| format!("the {what} were held to the limit of {limit}"));
        }
        value.clamp(0.0, limit)
    }

    /// Leaves the value of each step in [`Self::steps`].
    #[inline]
    pub(super) fn run(&mut self, block: &Block<u32>, values: &[f64]) -> f64 {
        let mut evaluation = Evaluation { values, steps: &mut self.steps, luck: &mut self.luck, work: 0 };
        let value = evaluation.block(block);
        self.work += evaluation.work;
        value
    }

    pub(super) fn on_values(&mut self, formula: &Compiled, values: &[f64]) -> f64 {
        match formula {
            Expr::Block(block) => self.run(block, values),
            Expr::Read(address) => values[*address as usize],
            _ => self.outside_a_block(formula, values),
        }
    }

    /// Only blocks can give cause for a warning.
    #[inline(never)]
    fn outside_a_block(&mut self, formula: &Compiled, values: &[f64]) -> f64 {
        let mut evaluation = Evaluation { values, steps: &mut self.steps, luck: &mut self.luck, work: 0 };
        let value = evaluation.value(formula, &Source::default());
        self.work += evaluation.work;
        value
    }
}
