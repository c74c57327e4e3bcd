//! A whole encounter, fought to its end.

use super::encounter::Encounter;
use super::round::Round;
use super::state::MeleeState;
use crate::rules::{DiceSource, Outcome, Seed, SeededDice};

/// The record of an encounter.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Melee {
    /// Who fought, as they began.
    pub encounter: Encounter,
    /// The seed, unless the dice were rolled elsewhere.
    pub seed: Option<Seed>,
    /// Every round of every fight, in order.
    pub rounds: Vec<Round>,
    /// [`Outcome::First`] if every fight was won, and otherwise that of the one that was not.
    pub outcome: Outcome,
}

impl Melee {
    /// Fights the melee that `seed` gives.
    pub fn from_seed(encounter: Encounter, seed: Seed) -> Self {
        Self { seed: Some(seed), ..Self::from_dice(encounter, &mut SeededDice::new(seed)) }
    }

    /// Fights with the given dice. If they run out, the melee is [`Outcome::Undecided`].
    pub fn from_dice(encounter: Encounter, dice: &mut dyn DiceSource) -> Self {
        let mut melee = Self::unfought(encounter, None);
        loop {
            match melee.end().next_round(dice) {
                Ok(round) => melee.rounds.push(round),
                Err(outcome) => return Self { outcome, ..melee },
            }
        }
    }

    pub(crate) fn unfought(encounter: Encounter, seed: Option<Seed>) -> Self {
        Self { encounter, seed, rounds: Vec::new(), outcome: Outcome::Undecided }
    }

    /// The state after this many rounds, or after the last one if there were fewer.
    /// After a round that won a fight with another to come, it is the start of that one.
    pub fn state_after(&self, rounds: usize) -> MeleeState {
        match self.rounds[..rounds.min(self.rounds.len())].last() {
            Some(round) => self.encounter.carry_on(&round.after),
            None => self.encounter.start(),
        }
    }

    /// The state after all the rounds.
    pub fn end(&self) -> MeleeState {
        self.state_after(self.rounds.len())
    }

    /// How many dice were rolled in all.
    pub(crate) fn dice_rolled(&self) -> usize {
        self.rounds.iter().map(|round| round.before.dice_needed()).sum()
    }
}
