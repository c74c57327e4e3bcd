//! What each skill can be expected to do to each target, remembered so that players can ask at every choice.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::luck::{EveryWay, every_way};
use crate::rules::rulebook::{Calculator, Does, HEALTH, KeyedLuck, Matchup, Move, PackedSlot, PerSlot, State};
use crate::rules::{Seed, Side, splitmix};

/// A strike with more ways than this, or that takes more work, is sampled.
const MOST_WAYS: usize = 500;
const MOST_WORK: u64 = 10_000;
/// Only so many of a strike's inputs are followed, or nearly every question would be a new one. The rest count as they
/// were at the start. A *wide* one, such as health, has many values.
const MOST_WIDE_INPUTS: usize = 2;
const MOST_NARROW_INPUTS: usize = 8;
const REMEMBERED: usize = 1 << 14;

/// What a skill is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Damage,
    Heal,
    Revive,
    /// Anything else that is done to enemies.
    Hinder,
    /// Anything else.
    Help,
}

impl Purpose {
    pub const COUNT: usize = 5;

    #[inline]
    pub fn of(chosen: &Move) -> Self {
        match (chosen.target.is_hostile(), chosen.does, chosen.skill.pool) {
            _ if chosen.target.is_fallen() => Self::Revive,
            (true, Does::Damage | Does::Drain, HEALTH) => Self::Damage,
            (false, Does::Heal, HEALTH) => Self::Heal,
            (true, ..) => Self::Hinder,
            (false, ..) => Self::Help,
        }
    }
}

/// One move on one target.
#[derive(Default)]
struct Entry {
    key: u64,
    /// Slots of the state.
    wide: Vec<usize>,
    narrow: Vec<usize>,
}

pub struct Estimates<'a> {
    matchup: &'a Matchup,
    pub start: State,
    /// By actor, move and target.
    entries: PerSlot<Vec<PerSlot<Entry>>>,
    /// Each has part of a question's hash, and its answer. An answer depends only on its question, so it does not matter
    /// which thread asks first or what is forgotten.
    remembered: Vec<AtomicU64>,
}

impl<'a> Estimates<'a> {
    pub fn new(matchup: &'a Matchup) -> Self {
        let mut entries = PerSlot::<Vec<PerSlot<Entry>>>::default();
        let wide_values = [matchup.pool_addresses(), vec![State::ROUNDS]].concat();
        let mut count = 0;
        for actor in matchup.everyone {
            for chosen in matchup.moves(actor) {
                let by_target = entries[actor].push_mut(PerSlot::default());
                for target in matchup.everyone {
                    let (mut wide, mut narrow): (Vec<_>, Vec<_>) =
                        chosen.inputs(target).into_iter().partition(|it| wide_values.contains(it));
                    wide.truncate(MOST_WIDE_INPUTS);
                    narrow.truncate(MOST_NARROW_INPUTS);
                    count += 1;
                    by_target[target] = Entry { key: splitmix::nth(0, count), wide, narrow };
                }
            }
        }
        let start = matchup.start(&mut matchup.calculator(KeyedLuck::of_battle(Seed(0))));
        Self { matchup, start, entries, remembered: (0..REMEMBERED).map(|_| AtomicU64::new(0)).collect() }
    }

    /// The mean amount of all the strikes that one use makes on a target, misses included.
    #[inline]
    pub fn mean(&self, state: &State, actor: PackedSlot, skill: usize, target: PackedSlot) -> f32 {
        let entry = &self.entries[actor][skill][target];
        let mut hash = entry.key;
        self.inputs(entry, state).for_each(|(_, value)| hash = splitmix::nth(hash ^ value.to_bits(), 1));
        let (cell, tag) = (&self.remembered[hash as usize % REMEMBERED], (hash >> 32 | 1) << 32);
        let known = cell.load(Relaxed);
        if known >> 32 << 32 == tag {
            return f32::from_bits(known as u32);
        }
        let mean = self.work_out(entry, state, &self.matchup.moves(actor)[skill], target);
        cell.store(tag | u64::from(mean.to_bits()), Relaxed);
        mean
    }

    /// The skill that takes the most health from `target` at the start, with its mean. `None` if none takes any.
    pub fn best_attack(&self, actor: PackedSlot, target: PackedSlot) -> Option<(usize, f32)> {
        let attacks = self.matchup.moves(actor).iter().enumerate().filter(|(_, it)| Purpose::of(it) == Purpose::Damage);
        let means = attacks.map(|(skill, _)| (skill, self.mean(&self.start, actor, skill, target)));
        means.filter(|&(_, mean)| mean > 0.0).max_by(|one, other| one.1.total_cmp(&other.1))
    }

    /// Each address that is followed, with its value. A wide one keeps its four leading bits, unless it is as it began.
    #[inline]
    fn inputs(&self, entry: &Entry, state: &State) -> impl Iterator<Item = (usize, f64)> {
        let rough = |address: usize| match state.values[address] {
            value if value == self.start.values[address] => value,
            value => f64::from_bits(value.to_bits() >> 49 << 49),
        };
        let narrow = entry.narrow.iter().map(|&address| (address, state.values[address]));
        narrow.chain(entry.wide.iter().map(move |&address| (address, rough(address))))
    }

    #[cold]
    fn work_out(&self, entry: &Entry, now: &State, chosen: &Move, target: PackedSlot) -> f32 {
        let mut state = self.start.clone();
        self.inputs(entry, now).for_each(|(address, value)| state.values[address] = value);
        let mut mean = 0.0;
        let visit = |calculator: &mut Calculator<EveryWay>| {
            let amount = chosen.strikes(target, &state, calculator) * chosen.roll(target, &state, calculator).amount;
            mean += amount * calculator.luck.chance;
        };
        if every_way(&mut self.matchup.calculator(EveryWay::default()), MOST_WAYS, MOST_WORK, visit).is_some() {
            return mean as f32;
        }
        let (mut calculator, mut total, mut samples) = (self.matchup.calculator(KeyedLuck::of_battle(Seed(0))), 0.0, 0);
        while samples < MOST_WAYS && calculator.work < MOST_WORK {
            total +=
                chosen.strikes(target, &state, &mut calculator) * chosen.roll(target, &state, &mut calculator).amount;
            samples += 1;
        }
        (total / samples as f64) as f32
    }
}

/// For each character and each of its enemies: how many average uses of its most damaging skill fell that enemy from
/// the start. `None` if it has none that hurts it.
pub fn hits_to_knock_out(matchup: &Matchup) -> [Vec<Vec<Option<u32>>>; 2] {
    let estimates = Estimates::new(matchup);
    let hits = |actor: PackedSlot, target: PackedSlot| {
        let (_, best) = estimates.best_attack(actor, target)?;
        Some((matchup.health(&estimates.start, target) / f64::from(best) - 1e-6).ceil() as u32)
    };
    let row = |actor: PackedSlot| matchup.everyone.on(actor.side().other()).map(|target| hits(actor, target)).collect();
    Side::BOTH.map(|side| matchup.everyone.on(side).map(row).collect())
}
