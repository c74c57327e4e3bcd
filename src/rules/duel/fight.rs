//! A whole duel, fought to its end.

use super::{DuelState, Fighter, HouseRules, Round};
use crate::rules::{DiceSource, Outcome, Seed, SeededDice};

/// The record of a duel.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Duel {
    /// The fighters as they began.
    pub fighters: [Fighter; 2],
    /// The house rules in force.
    pub rules: HouseRules,
    /// The seed, unless the dice were rolled elsewhere.
    pub seed: Option<Seed>,
    /// Every round, in order.
    pub rounds: Vec<Round>,
    /// How it ended.
    pub outcome: Outcome,
}

impl Duel {
    /// Fights the duel that `seed` gives.
    pub fn from_seed(fighters: [Fighter; 2], rules: HouseRules, seed: Seed) -> Self {
        Self { seed: Some(seed), ..Self::from_dice(fighters, rules, &mut SeededDice::new(seed)) }
    }

    /// Fights with the given dice. If they run out, the duel is [`Outcome::Undecided`].
    pub fn from_dice(fighters: [Fighter; 2], rules: HouseRules, dice: &mut dyn DiceSource) -> Self {
        let mut duel = Self { fighters, rules, seed: None, rounds: Vec::new(), outcome: Outcome::Undecided };
        loop {
            match duel.state_after(duel.rounds.len()).next_round(dice) {
                Ok(round) => duel.rounds.push(round),
                Err(outcome) => return Self { outcome, ..duel },
            }
        }
    }

    /// The state after this many rounds, or after the last one if there were fewer.
    pub fn state_after(&self, rounds: usize) -> DuelState {
        match self.rounds[..rounds.min(self.rounds.len())].last() {
            Some(round) => round.after,
            None => DuelState::new(self.fighters.each_ref().map(|fighter| fighter.stats), self.rules),
        }
    }
}
