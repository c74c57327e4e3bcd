//! Melees fought at speed. The rule is the real one; only the dice come from tables.

use rayon::prelude::*;

use super::encounter_state::EncounterState;
use super::tally::Tally;
use crate::analysis::alias::Random;
use crate::analysis::simulate::BATCH;
use crate::analysis::thrower::Thrower;
use crate::analysis::{Cancelled, Progress};
use crate::rules::melee::{HouseRule, MeleeState};
use crate::rules::{Outcome, ROUND_LIMIT, Seed};

/// Fights the first `battles` melees of the seed on all cores, advancing `progress` by one for each.
pub fn run(
    encounter_state: &EncounterState,
    battles: u64,
    seed: Seed,
    progress: &Progress,
) -> Result<Tally, Cancelled> {
    let key = seed.nth(0).0;
    let batch = |mut tally: Tally, index: u64| {
        let (mut random, count) = (Random::of_batch(key, index * BATCH), BATCH.min(battles - index * BATCH));
        for _ in 0..count {
            progress.check()?;
            fight_all(encounter_state, &mut random, &mut tally);
        }
        progress.advance(count);
        Ok(tally)
    };
    (0..battles.div_ceil(BATCH))
        .into_par_iter()
        .try_fold(Tally::default, batch)
        .try_reduce(Tally::default, |one, other| Ok(one.plus(other)))
}

fn fight_all(encounter_state: &EncounterState, random: &mut Random, tally: &mut Tally) {
    let mut state = encounter_state.now;
    loop {
        tally.begin_fight(&state, 1.0);
        let rounds_before = state.rounds;
        let outcome = fight(&mut state, random);
        tally.rounds += f64::from(state.rounds - rounds_before);
        match tally.end_fight(encounter_state, &state, outcome, 1.0) {
            Some(next) => state = next,
            None => return,
        }
    }
}

fn fight(state: &mut MeleeState, random: &mut Random) -> Outcome {
    // With other rules, a bloodless round can change the dice or bring about a stalemate.
    let only_blood_matters = state.rules.always_draw_blood() && !state.rules.has(HouseRule::Rage);
    loop {
        if let Some(outcome) = state.outcome() {
            return outcome;
        }
        let thrower = Thrower::of(state);
        loop {
            state.advance(thrower.throw(random), &mut ());
            if !only_blood_matters || state.bloodless == 0 || state.rounds >= ROUND_LIMIT {
                break;
            }
        }
    }
}

/// About how many units of work a round takes.
pub fn round_cost(encounter_state: &EncounterState) -> u64 {
    const FOR_EACH_FIGHTER: u64 = 8;
    const DICE_FOR_A_UNIT: u64 = 100;
    let fighters: usize = encounter_state.now.sides.iter().map(|side| side.len()).sum();
    20 + FOR_EACH_FIGHTER * fighters as u64 + encounter_state.now.dice_needed() as u64 / DICE_FOR_A_UNIT
}
