//! The odds of one strike.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::luck::{EveryWay, every_way};
use crate::analysis::Chance;
use crate::rules::Seed;
use crate::rules::party::{Blow, Landing};
use crate::rules::rulebook::{Calculator, KeyedLuck, Luck, Matchup, Move, PackedSlot, State};

/// What one of a formula's steps comes to.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct StepOdds {
    pub least: f64,
    pub most: f64,
    pub mean: f64,
}

/// One strike, without reactions.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct StrikeOdds {
    /// How many strikes were sampled. `None` if the odds are exact.
    pub samples: Option<u64>,
    hit: Tally,
    crit: Tally,
    /// Each amount with its chance. A miss is 0.
    pub amounts: BTreeMap<u32, f64>,
    pub steps: Vec<StepOdds>,
}

/// A chance, and whether it and its opposite were ever met.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Tally {
    chance: f64,
    was_met: [bool; 2],
    /// `None` if what was never met is impossible.
    samples: Option<u64>,
}

impl Tally {
    fn add(&mut self, happened: bool, chance: f64) {
        self.was_met[usize::from(happened)] = true;
        self.chance += if happened { chance } else { 0.0 };
    }

    fn chance(self) -> Chance {
        match (self.was_met, self.samples) {
            ([_, false], None) => Chance::Impossible,
            ([false, _], None) => Chance::Certain,
            _ => Chance::from_tries(self.chance, self.samples),
        }
    }
}

struct Strike<'a> {
    matchup: &'a Matchup,
    chosen: &'a Move,
    target: PackedSlot,
    /// `None` if it is rolled each time.
    start: Option<State>,
}

impl StrikeOdds {
    pub const MOST_WAYS: usize = 1_000_000;
    /// A few seconds.
    const MOST_WORK: u64 = 500_000_000;

    /// At the start of a battle.
    pub fn of(matchup: &Matchup, chosen: &Move, target: PackedSlot) -> Self {
        Self::with_share_of_effort(matchup, chosen, target, 1)
    }

    /// The same in a moment, for an example that follows typing. It is sampled sooner, and less.
    pub fn quickly(matchup: &Matchup, chosen: &Move, target: PackedSlot) -> Self {
        Self::with_share_of_effort(matchup, chosen, target, 50)
    }

    fn with_share_of_effort(matchup: &Matchup, chosen: &Move, target: PackedSlot, divisor: usize) -> Self {
        let (most_ways, most_work) = (Self::MOST_WAYS / divisor, Self::MOST_WORK / divisor as u64);
        // A pool's start may be rolled, which adds to the ways only if the strike reads a pool.
        let mut calculator = matchup.calculator(KeyedLuck::of_battle(Seed(1)));
        let reads_pools = chosen.inputs(target).iter().any(|address| matchup.pool_addresses().contains(address));
        let strike = Strike { matchup, chosen, target, start: (!reads_pools).then(|| matchup.start(&mut calculator)) };
        Self::within(strike, calculator, most_ways, most_work)
    }

    /// In `state`, quickly enough for a frame. It is sampled much sooner.
    pub fn at(matchup: &Matchup, state: &State, chosen: &Move, target: PackedSlot) -> Self {
        let calculator = matchup.calculator(KeyedLuck::of_battle(Seed(1)));
        Self::within(Strike { matchup, chosen, target, start: Some(state.clone()) }, calculator, 4_000, 400_000)
    }

    /// Of a Classic attack, whose rolls have too many ways to go through.
    pub fn of_blow(blow: Blow) -> Self {
        let mut odds = Self::default();
        for landing in Landing::ALL.into_iter().filter(|&landing| blow.chance(landing) > 0) {
            let chance = blow.chance(landing) as f64 / Blow::CHANCE_PARTS as f64;
            odds.hit.add(landing != Landing::Dodged, chance);
            odds.crit.add(landing == Landing::Critical, chance);
            *odds.amounts.entry(blow.damage(landing)).or_default() += chance;
        }
        odds
    }

    /// The median amount of a hit, and whether most hits do just that.
    pub fn typical(&self) -> (u32, bool) {
        let (hit, mut so_far) = (self.hit.chance, self.hit.chance - 1.0);
        let median = self.amounts.iter().find(|&(_, chance)| {
            so_far += chance;
            so_far >= hit / 2.0 && so_far > 1e-9
        });
        median.map_or((0, true), |(&amount, &chance)| (amount, chance > hit / 2.0))
    }

    fn within(strike: Strike<'_>, mut calculator: Calculator<KeyedLuck>, most_ways: usize, most_work: u64) -> Self {
        let (matchup, chosen) = (strike.matchup, strike.chosen);
        let mut exact = Self::default();
        let visit = |calculator: &mut Calculator<EveryWay>| exact.add(&strike, calculator, |luck| luck.chance);
        if every_way(&mut matchup.calculator(EveryWay::default()), most_ways, most_work, visit).is_some() {
            return exact;
        }
        let (mut sampled, mut samples) = (Self::default(), 0);
        while samples < most_ways as u64 && calculator.work < most_work {
            sampled.add(&strike, &mut calculator, |_| 1.0);
            samples += 1;
        }
        // Without a step for it, a hit is certain and a crit impossible, whatever the sample.
        sampled.hit.samples = chosen.skill.strike.hit.map(|_| samples);
        sampled.crit.samples = chosen.skill.strike.crit.map(|_| samples);
        let means = sampled.steps.iter_mut().map(|step| &mut step.mean);
        let totals =
            sampled.amounts.values_mut().chain(means).chain([&mut sampled.hit.chance, &mut sampled.crit.chance]);
        totals.for_each(|total| *total /= samples as f64);
        Self { samples: Some(samples), ..sampled }
    }

    pub fn hit(&self) -> Chance {
        self.hit.chance()
    }

    /// The chance of both a hit and a crit.
    pub fn crit(&self) -> Chance {
        self.crit.chance()
    }

    pub fn expected(&self) -> f64 {
        self.amounts.iter().map(|(&amount, chance)| f64::from(amount) * chance).sum()
    }

    fn add<L: Luck>(&mut self, strike: &Strike<'_>, calculator: &mut Calculator<L>, weight: fn(&L) -> f64) {
        let Strike { matchup, chosen, target, ref start } = *strike;
        let start = start.as_ref().map_or_else(|| Cow::Owned(matchup.start(calculator)), Cow::Borrowed);
        let roll = chosen.roll(target, &start, calculator);
        let weight = weight(&calculator.luck);
        self.hit.add(roll.is_hit, weight);
        self.crit.add(roll.is_crit, weight);
        *self.amounts.entry(roll.amount as u32).or_default() += weight;
        self.steps
            .resize(chosen.skill.strike.formula.steps.len(), StepOdds { least: f64::MAX, most: f64::MIN, mean: 0.0 });
        for (step, &value) in self.steps.iter_mut().zip(&calculator.steps) {
            *step =
                StepOdds { least: step.least.min(value), most: step.most.max(value), mean: step.mean + weight * value };
        }
    }
}
