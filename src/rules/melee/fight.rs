//! A whole encounter, fought to its end.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::encounter::Encounter;
use super::round::Round;
use super::state::MeleeState;
use crate::rules::fighter_stats::CombatRating;
use crate::rules::house_rules::HouseRule;
use crate::rules::{DiceSource, InputError, Outcome, Seed, SeededDice, Side};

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
    /// The CRs that were changed by hand between rounds, in order.
    pub(crate) cr_changes: Vec<RecordedChange>,
}

/// A new CR for the fighter at `index` in a side's line-up. It is written `cr1.2=8`: side 1, fighter 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CrChange {
    pub side: Side,
    pub index: usize,
    #[serde(deserialize_with = "CombatRating::deserialize_or_zero")]
    pub cr: CombatRating,
}

impl fmt::Display for CrChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cr{}.{}={}", self.side.number(), self.index.saturating_add(1), self.cr)
    }
}

/// A change of CR, and when it was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RecordedChange {
    pub after_rounds: usize,
    pub fight: usize,
    pub from: CombatRating,
    pub change: CrChange,
}

impl Melee {
    const MOST_CHANGES: usize = 1_000;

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
        Self { encounter, seed, rounds: Vec::new(), outcome: Outcome::Undecided, cr_changes: Vec::new() }
    }

    /// The state after this many rounds, or after the last one if there were fewer.
    /// After a round that won a fight with another to come, it is the start of that one.
    pub fn state_after(&self, rounds: usize) -> MeleeState {
        let rounds = rounds.min(self.rounds.len());
        let last = self.rounds[..rounds].last();
        let state = last.map_or_else(|| self.encounter.start(), |round| self.encounter.carry_on(&round.after));
        self.changes_after(rounds).fold(state, |mut state, made| {
            let CrChange { side, index, cr } = made.change;
            state.sides[side][index].cr = cr;
            if state.rules.has(HouseRule::ShrinkingDice) {
                state.sides[side].shrink_dice(MeleeState::dice_from_rage(state.rules, state.rounds));
            }
            self.encounter.carry_on(&state)
        })
    }

    pub(crate) fn changes_after(&self, rounds: usize) -> impl Iterator<Item = &RecordedChange> + Clone {
        let first = self.cr_changes.partition_point(|made| made.after_rounds < rounds);
        self.cr_changes[first..].iter().take_while(move |made| made.after_rounds == rounds)
    }

    /// A stalemate does not count as the end, because a change may break it.
    pub(crate) fn can_change_cr(&self) -> bool {
        matches!(self.end().outcome(), None | Some(Outcome::Stalemate))
    }

    /// Changes a CR before the next round, as a potion or a spell does.
    pub(crate) fn change_cr(&mut self, change: CrChange) -> Result<(), InputError> {
        let (end, CrChange { side, index, .. }) = (self.end(), change);
        if !self.can_change_cr() {
            return Err(InputError::new("A change of CR", "made before the fight is over", &change.to_string()));
        }
        if self.cr_changes.len() >= Self::MOST_CHANGES {
            return Err(InputError::new("The number of changes of CR", "at most 1,000", "1,001"));
        }
        let allowed = || format!("from 1 to {} on side {}", end.sides[side].len(), side.number());
        let fighter = end.sides[side].get(index);
        let from =
            fighter.ok_or_else(|| InputError::new("The number of the fighter", allowed(), &change.to_string()))?.cr;
        self.cr_changes.push(RecordedChange { after_rounds: self.rounds.len(), fight: end.fight, from, change });
        Ok(())
    }

    /// Whether it has anything that only a table gives: a change of CR, or dice known only by their sum.
    pub(crate) fn has_table_extras(&self) -> bool {
        let mut hands = self.rounds.iter().flat_map(|round| round.hands.iter().flatten());
        !self.cr_changes.is_empty() || hands.any(|hand| hand.is_only_a_sum())
    }

    /// The most CR that any side has, all added up.
    pub(crate) fn highest_total_cr(&self) -> u32 {
        let changed = self.cr_changes.iter().flat_map(|made| self.state_after(made.after_rounds).sides);
        let troops = self.encounter.groups().iter().map(|group| group.troop()).chain(changed);
        troops.map(|troop| troop.total_cr()).max().unwrap_or(1)
    }

    pub(crate) fn has_begun(&self) -> bool {
        !self.rounds.is_empty() || !self.cr_changes.is_empty()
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
