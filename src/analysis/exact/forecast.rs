//! Telling early that a duel is too big, so that the budget is not spent on finding out.

use std::collections::HashMap;

use crate::analysis::alias::Random;
use crate::analysis::sums::{SIX, add_dice};
use crate::analysis::thrower::Thrower;
use crate::rules::Stat;
use crate::rules::duel::{DuelState, HouseRule, Stats};

/// The work of one number of sixes a side in one cell, at the least.
const WORK_FOR_A_CASE: u64 = 48;

/// Work that solving `start` will take at the least. It is 0 unless `critical` makes each state dear and there are many.
///
/// Some duels are simulated, and the CRs that they reach in each layer are boxed in. The solver follows states about
/// three times as far out as those, so it visits more cells than boxes of twice the size hold. A test checks that.
pub fn least_work(start: &DuelState) -> u64 {
    const DUELS: u64 = 3_000;
    const MOST_ROUNDS: u32 = 40;
    /// With fewer cells times cases in a layer, this would cost more than it saves.
    const WORTHWHILE: u64 = 100_000;
    if !start.rules.has(HouseRule::Critical) {
        return 0;
    }
    let likely_sixes =
        |dice: u32| add_dice(vec![1.0], SIX, dice).iter().filter(|&&chance| chance > 1e-6).count() as u64;
    let cases: u64 = start.fighters.iter().map(|fighter| likely_sixes(fighter.dice.get())).product();
    if cases * start.fighters.iter().map(|fighter| u64::from(fighter.cr.get())).product::<u64>() < WORTHWHILE {
        return 0;
    }

    let (mut boxes, mut random) = (HashMap::new(), Random::of_batch(0, 0));
    for _ in 0..DUELS {
        let mut state = start.to_melee();
        while state.outcome().is_none() && state.rounds - start.rounds < MOST_ROUNDS {
            let fighters = [state.sides[0][0], state.sides[1][0]];
            let layer = (state.can_rage().then_some(state.rounds), fighters.map(|fighter| fighter.armor));
            let spans = boxes.entry(layer).or_insert([(u32::MAX, 0); 2]);
            for ((least, most), fighter) in spans.iter_mut().zip(fighters) {
                (*least, *most) = (fighter.cr.get().min(*least), fighter.cr.get().max(*most));
            }
            state.advance(Thrower::of(&state).throw(&mut random), &mut ());
        }
    }
    let doubled = |(&(least, most), fighter): (&(u32, u32), &Stats)| {
        let reach = (most - least) / 2;
        u64::from((most + reach).min(fighter.cr.get()) - least.saturating_sub(reach).max(1) + 1)
    };
    let cells = |spans: &[(u32, u32); 2]| spans.iter().zip(&start.fighters).map(doubled).product::<u64>();
    boxes.values().map(cells).sum::<u64>() * cases * WORK_FOR_A_CASE
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::{Budget, Chain, Detail};
    use super::*;
    use crate::analysis::Progress;
    use crate::rules::duel::{Fighter, HouseRules};
    use crate::rules::party::tests::seeded;

    proptest! {
        #![proptest_config(seeded(12))]

        #[test]
        fn the_solver_never_takes_less(
            stats in [(40..90, 0..8, 3..9), (40..90, 0..8, 3..9)],
            rules in proptest::sample::subsequence(HouseRule::ALL, 0..=5),
        ) {
            let fighters = stats.map(|(cr, armor, dice)| format!("F:{cr}:{armor}:{dice}").parse::<Fighter>().unwrap().stats);
            let start = DuelState::new(fighters, HouseRules::from_iter(rules).with(HouseRule::Critical));
            let (least, progress) = (least_work(&start), Progress::default());
            prop_assume!((1..400_000_000).contains(&least));
            let mut budget = Budget::new(least, &progress);
            let finished = Chain::new(&start, Detail::Endings, &mut budget).and_then(|chain| chain.run(&mut budget));
            prop_assert!(finished.is_err(), "{} of {least} was not needed", budget.work);
        }
    }
}
