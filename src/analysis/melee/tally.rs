//! Where a melee's endings are added up: chances by the solver, and whole battles by the simulator.

use super::encounter_state::EncounterState;
use crate::rules::melee::{Encounter, MeleeState, Troop};
use crate::rules::{Outcome, Side};

#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// In the order of [`Outcome`]'s variants.
    outcomes: [f64; 5],
    pub rounds: f64,
    pub flawless: f64,
    pub falls: [f64; Troop::MOST],
    pub fights: [FightTally; Encounter::MOST_FIGHTS],
}

#[derive(Clone, Copy, Debug, Default)]
pub struct FightTally {
    pub not_won: f64,
    /// With nobody of the party fallen.
    pub entered_whole: f64,
    pub left_whole: f64,
}

impl Tally {
    pub fn of_outcome(&self, outcome: Outcome) -> f64 {
        self.outcomes[outcome as usize]
    }

    pub fn total(&self) -> f64 {
        self.outcomes.iter().sum()
    }

    pub fn begin_fight(&mut self, state: &MeleeState, weight: f64) {
        if state.sides[Side::First].is_whole() {
            self.fights[state.fight].entered_whole += weight;
        }
    }

    /// Counts a fight that ended in `state`. Returns the start of the next, unless the encounter ends here.
    pub fn end_fight(
        &mut self,
        encounter_state: &EncounterState,
        state: &MeleeState,
        outcome: Outcome,
        weight: f64,
    ) -> Option<MeleeState> {
        let (party, fight) = (&state.sides[Side::First], &mut self.fights[state.fight]);
        let if_whole = if party.is_whole() { weight } else { 0.0 };
        fight.left_whole += if_whole;
        if outcome != Outcome::First {
            fight.not_won += weight;
        } else if let Some(next) = encounter_state.after_winning(state) {
            return Some(next);
        } else {
            self.flawless += if_whole;
        }
        self.outcomes[outcome as usize] += weight;
        for (falls, fighter) in self.falls.iter_mut().zip(party.iter()) {
            *falls += if fighter.is_standing() { 0.0 } else { weight };
        }
        None
    }

    /// Whole numbers add up exactly, so the order in which threads finish does not matter.
    pub fn plus(mut self, more: Self) -> Self {
        let sums = self.outcomes.iter_mut().chain(&mut self.falls).chain([&mut self.rounds, &mut self.flawless]);
        let others = more.outcomes.into_iter().chain(more.falls).chain([more.rounds, more.flawless]);
        sums.zip(others).for_each(|(sum, other)| *sum += other);
        for (fight, other) in self.fights.iter_mut().zip(more.fights) {
            fight.not_won += other.not_won;
            fight.entered_whole += other.entered_whole;
            fight.left_whole += other.left_whole;
        }
        self
    }
}
