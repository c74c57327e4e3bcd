//! The chance that a skill knocks its target out within so many uses.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::estimates::Estimates;
use super::luck::{EveryWay, every_way};
use crate::analysis::party::{KnockOut, KnockOuts};
use crate::analysis::{Cancelled, Progress, Question};
use crate::rules::rulebook::{Calculator, HEALTH, KeyedLuck, Matchup, Move, PackedSlot, Selection, State};
use crate::rules::{Seed, Side};

const MOST_WAYS: usize = 20_000;
const MOST_TRIES: usize = 4_000;
/// A few hundredths of a second.
const MOST_WORK: u64 = 10_000_000;

/// `chosen` is used on `target` again and again from the start of a battle, and nothing else happens.
///
/// The target's health and shields fall as it goes. Costs, effects and reactions are left out.
pub fn knock_out(matchup: &Matchup, chosen: &Move, target: PackedSlot) -> KnockOut {
    let mut calculator = matchup.calculator(KeyedLuck::of_battle(Seed(1)));
    let (start, pools) = (matchup.start(&mut calculator), &matchup.book.pools);
    let shields = (0..pools.len()).filter(|&pool| pools[pool].absorbs);
    let layers: Vec<_> = shields.chain([HEALTH]).map(|pool| matchup.pool_address(target, pool)).collect();
    // If what a use does depends on what the last one left, the uses cannot simply be added up.
    let is_steady = chosen.inputs(target).iter().all(|input| !layers.contains(input));
    let health = layers.iter().map(|&address| start.values[address]).sum::<f64>() as u32;
    let amounts = is_steady.then(|| amounts_of_a_use(matchup, chosen, target, &start)).flatten();
    if let Some(exact) = amounts.and_then(|amounts| KnockOut::exact(&amounts, health)) {
        return exact;
    }

    let mut needed = Vec::new();
    while needed.len() < MOST_TRIES && calculator.work < MOST_WORK {
        let mut state = start.clone();
        needed.push((1..=KnockOut::MOST_HITS).find(|_| {
            for _ in 0..chosen.strikes(target, &state, &mut calculator) as u32 {
                let mut amount = chosen.roll(target, &state, &mut calculator).amount;
                for &address in &layers {
                    let taken = amount.min(state.values[address]);
                    (state.values[address], amount) = (state.values[address] - taken, amount - taken);
                }
            }
            matchup.health(&state, target) <= 0.0
        }));
    }
    KnockOut::sampled(&needed)
}

/// Each total that one use can take, with its chance. `None` if there are too many ways to roll it.
fn amounts_of_a_use(matchup: &Matchup, chosen: &Move, target: PackedSlot, state: &State) -> Option<Vec<(u32, f64)>> {
    let mut amounts = BTreeMap::<u32, f64>::new();
    let visit = |calculator: &mut Calculator<EveryWay>| {
        let strikes = 0..chosen.strikes(target, state, calculator) as u32;
        let total: f64 = strikes.map(|_| chosen.roll(target, state, calculator).amount).sum();
        *amounts.entry(total as u32).or_default() += calculator.luck.chance;
    };
    every_way(&mut matchup.calculator(EveryWay::default()), MOST_WAYS, MOST_WORK, visit)?;
    Some(amounts.into_iter().collect())
}

/// Asks for the knock-outs between two teams. There are none between teams that are too large to fight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KnockOutsOf(pub Selection);

impl Question for KnockOutsOf {
    type Answer = KnockOuts;
    const DOING: &'static str = "counting hits to knock out";

    fn answer(&self, progress: &Progress) -> Result<KnockOuts, Cancelled> {
        let Ok(matchup) = &self.0.matchup() else { return Ok(KnockOuts::default()) };
        let estimates = Estimates::new(matchup);
        let of_pair = |actor: PackedSlot, target: PackedSlot| {
            progress.check()?;
            let best = estimates.best_attack(actor, target);
            Ok(best.map(|(skill, _)| knock_out(matchup, &matchup.moves(actor)[skill], target)))
        };
        let row = |actor: PackedSlot| matchup.everyone.on(actor.side().other()).map(|it| of_pair(actor, it)).collect();
        let [first, second] = Side::BOTH.map(|side| matchup.everyone.on(side).map(row).collect::<Result<_, _>>());
        Ok([first?, second?])
    }
}
