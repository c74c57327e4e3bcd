//! The duel as a Markov chain, solved by pushing chance forwards from the starting state.
//!
//! CR and armor only fall and dice only grow, so the states can be visited once each, in order. The
//! only cycle is a round that changes nothing, and that is summed as a geometric series. This is a
//! second statement of the rules, for speed; property tests tie it to the first.

mod forecast;
mod layer;
mod lines;
mod pass;
pub(super) mod throws;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use layer::{Cell, Key, Layer, RUNS};
use pass::Pass;
use throws::Throws;

use super::{Cancelled, Progress, sums};
use crate::rules::duel::{Armor, AttackDice, CombatRating, DuelState, HouseRule, HouseRules, Stats};
use crate::rules::melee::MeleeState;
use crate::rules::{Side, Stat};

/// Why there is no exact answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// Too much work or memory, or a duel so long that its length has no `f64`.
    TooBig,
    Cancelled,
}

/// Work and memory are counted, never timed, so that every machine stops at the same place.
pub struct Budget<'a> {
    /// In units of roughly a nanosecond.
    pub work: u64,
    numbers: usize,
    progress: &'a Progress,
}

impl<'a> Budget<'a> {
    /// As many `f64` as fit in 256 MB, with room to spare for the rest.
    const NUMBERS: usize = 30_000_000;

    pub fn new(work: u64, progress: &'a Progress) -> Self {
        Self { work, numbers: Self::NUMBERS, progress }
    }

    #[inline]
    pub fn spend(&mut self, work: u64) -> Result<(), Stop> {
        self.work = self.work.checked_sub(work).ok_or(Stop::TooBig)?;
        self.progress.check().map_err(|Cancelled| Stop::Cancelled)
    }

    /// Counts memory, in `f64`.
    pub fn hold(&mut self, numbers: usize) -> Result<(), Stop> {
        self.numbers = self.numbers.checked_sub(numbers).ok_or(Stop::TooBig)?;
        Ok(())
    }

    pub fn release(&mut self, numbers: usize) {
        self.numbers += numbers;
    }
}

/// Where all the chance ended up.
#[derive(Clone, Debug, Default)]
pub struct Endings {
    /// For each side, the chance of winning with each CR left.
    pub cr_left: [Vec<f64>; 2],
    pub draw: f64,
    pub stalemate: f64,
    pub mean_rounds: f64,
}

/// How much is to be found out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Only who wins. A duel is followed no further once that is settled, which in a large one is most of the work.
    Winner,
    /// Also the mean length, and the winner's CR.
    Endings,
    /// Also the round in which it ends.
    Rounds,
}

/// The exact endings of a duel that is at `start`.
pub fn solve(start: &DuelState, detail: Detail, budget: &mut Budget) -> Result<Endings, Stop> {
    let chain = Chain::new(start, detail, budget)?;
    if forecast::least_work(start) > budget.work {
        return Err(Stop::TooBig);
    }
    chain.run(budget)
}

/// The exact chance of ending in each round from 0, until nearly all is told, or the budget or `most_rounds` is reached.
pub fn lengths(start: &DuelState, most_rounds: usize, budget: &mut Budget) -> Result<Vec<f64>, Stop> {
    const ENOUGH: f64 = 0.9995;
    let mut chain = Chain::new(start, Detail::Rounds, budget)?;
    let (mut lengths, mut told) = (vec![0.0], 0.0);
    while let Some(round) = chain.next_round().filter(|_| told < ENOUGH && lengths.len() <= most_rounds) {
        while chain.next_round() == Some(round) {
            match chain.advance(budget) {
                Err(Stop::TooBig) => return Ok(lengths),
                other => other?,
            };
        }
        // A stalemate is declared before its round.
        let fought: f64 = chain.endings.cr_left.iter().flatten().sum::<f64>() + chain.endings.draw;
        lengths[round as usize] += std::mem::take(&mut chain.endings.stalemate);
        lengths.push((fought - std::mem::replace(&mut chain.fought, fought)).max(0.0));
        told = lengths.iter().sum();
    }
    Ok(lengths)
}

struct Chain {
    start: DuelState,
    size: [usize; 2],
    detail: Detail,
    /// States reached with a smaller chance are dropped.
    negligible: f64,
    throws: Throws,
    waiting: BTreeMap<Key, Layer>,
    endings: Endings,
    /// The chance, when last asked, of having ended in a fall.
    fought: f64,
}

impl Chain {
    fn new(start: &DuelState, detail: Detail, budget: &mut Budget) -> Result<Self, Stop> {
        let size = start.fighters.map(|fighter| fighter.cr.get() as usize);
        let is_plain = start.rules.without(HouseRule::ShrinkingDice) == HouseRules::NONE;
        let mut chain = Self {
            start: *start,
            size,
            detail,
            // In a plain duel the rarest state can be the one that lasts for aeons, so none is dropped.
            negligible: match detail {
                Detail::Endings if is_plain => sums::TINY,
                Detail::Winner => 1e-15,
                _ => 1e-19,
            },
            throws: Throws::new(start.rules.has(HouseRule::Critical)),
            waiting: BTreeMap::new(),
            endings: Endings { cr_left: size.map(|cr| vec![0.0; cr + 1]), ..Endings::default() },
            fought: 0.0,
        };
        let key = Key { round: 0, armor: Reverse(start.fighters.map(|fighter| fighter.armor.get())) };
        let mut layer = chain.take(key, budget)?;
        layer.add([0, 0], if chain.tires(key) { (start.bloodless as usize).min(RUNS - 1) } else { 0 }, 1.0);
        chain.waiting.insert(key, layer);
        Ok(chain)
    }

    fn run(mut self, budget: &mut Budget) -> Result<Endings, Stop> {
        while self.advance(budget)?.is_some() {}
        Ok(self.endings)
    }

    fn next_round(&self) -> Option<u32> {
        self.waiting.keys().next().map(|key| key.round)
    }

    /// Whether bloodless rounds need counting.
    fn tires(&self, key: Key) -> bool {
        self.start.rules.has(HouseRule::Fatigue) && key.armor.0 != [0, 0]
    }

    fn footprint(&self, key: Key) -> usize {
        Layer::footprint(self.size, self.tires(key)) + 32
    }

    fn take(&mut self, key: Key, budget: &mut Budget) -> Result<Layer, Stop> {
        if let Some(layer) = self.waiting.remove(&key) {
            return Ok(layer);
        }
        budget.hold(self.footprint(key))?;
        budget.spend(self.footprint(key) as u64 / 2 + 900)?;
        Ok(Layer::new(self.size))
    }

    /// The duel in a cell of a layer.
    fn state(&self, key: Key, cell: Cell) -> DuelState {
        let rounds = self.start.rounds + key.round;
        let rages = rounds / MeleeState::RAGE_EVERY - self.start.rounds / MeleeState::RAGE_EVERY;
        let extra_dice = if self.start.rules.has(HouseRule::Rage) { rages } else { 0 };
        let fighter = |side: Side| Stats {
            cr: CombatRating((self.size[side] - cell[side]) as u32),
            armor: Armor(key.armor.0[side]),
            dice: AttackDice((self.start.fighters[side].dice.get() + extra_dice).min(AttackDice::MAX)),
        };
        DuelState { fighters: Side::BOTH.map(fighter), rounds, ..self.start }
    }

    /// Where each way of ending a round leads: as it is, and if `fatigue` then halves the armor.
    fn successors(&self, key: Key) -> [[Key; 2]; 3] {
        let is_timed = self.detail == Detail::Rounds || self.state(key, [0, 0]).can_rage();
        std::array::from_fn(|loser| {
            let mut armor = key.armor.0;
            if let Some(worn) = armor.get_mut(loser).filter(|_| self.start.rules.has(HouseRule::ArmorWear)) {
                *worn = worn.saturating_sub(1);
            }
            let halved = if self.tires(key) { armor.map(|armor| armor / 2) } else { armor };
            [armor, halved].map(|armor| Key { round: key.round + u32::from(is_timed), armor: Reverse(armor) })
        })
    }

    /// Empties the first waiting layer into later ones. `None` if there is none.
    fn advance(&mut self, budget: &mut Budget) -> Result<Option<()>, Stop> {
        let Some((key, layer)) = self.waiting.pop_first() else { return Ok(None) };
        self.throws.grow_to(self.state(key, [0, 0]).fighters.map(|fighter| fighter.dice.get()), budget)?;

        // The layer itself comes first among those that it feeds.
        let successors = self.successors(key);
        let (mut keys, mut layers) = (vec![key], vec![layer]);
        let mut routes = [[0; 2]; 3];
        for (route, &next) in routes.as_flattened_mut().iter_mut().zip(successors.as_flattened()) {
            *route = keys.iter().position(|&known| known == next).unwrap_or(keys.len());
            if *route == keys.len() {
                layers.push(self.take(next, budget)?);
                keys.push(next);
            }
        }
        let mut pass = Pass {
            armor: key.armor.0.map(|armor| armor as i32),
            least_damage: i32::from(self.start.rules.has(HouseRule::MinDamage)),
            size: self.size,
            tires: keys.iter().map(|&key| self.tires(key)).collect(),
            routes,
            layers,
            work: 0,
        };

        let mut row = pass.layers[0].least[0];
        while row <= pass.layers[0].most[0] {
            let mut column = pass.layers[0].least[1];
            let last_from_above = pass.layers[0].last_column_from_above(row);
            while column <= pass.layers[0].last_column_along(row).max(last_from_above) {
                self.visit(&mut pass, key, [row, column])?;
                column += 1;
            }
            budget.spend(std::mem::take(&mut pass.work))?;
            row += 1;
        }

        for (place, (key, layer)) in keys.into_iter().zip(pass.layers).enumerate() {
            if place == 0 || layer.least[0] > layer.most[0] {
                budget.release(self.footprint(key));
            } else {
                self.waiting.insert(key, layer);
            }
        }
        Ok(Some(()))
    }

    /// The side whose bonus is so far ahead that it can never lose a round again, if that is all that is asked.
    fn settled_winner(&self, edge: [i32; 2]) -> Option<Side> {
        let can_turn = [HouseRule::Critical, HouseRule::Rage].into_iter().any(|rule| self.start.rules.has(rule));
        let (case, leader) = (&self.throws.cases[0], Side::behind(edge[1])?);
        let is_out_of_reach = edge[leader] >= case.level[leader];
        (self.detail == Detail::Winner && !can_turn && is_out_of_reach).then_some(leader)
    }

    /// Fights one round from a cell, for all the chance that has reached it.
    fn visit(&mut self, pass: &mut Pass, key: Key, cell: Cell) -> Result<(), Stop> {
        pass.work += 4;
        let mut arrivals = pass.layers[0].arrivals(cell);
        if arrivals.iter().sum::<f64>() < self.negligible {
            return Ok(());
        }
        let bonus = Side::BOTH.map(|side| ((self.size[side] - cell[side]) / 2) as i32);
        let edge = [bonus[0] - bonus[1], bonus[1] - bonus[0]];
        let (bloodless, bloody) = pass.bloodless(&self.throws.cases[0], edge);
        if bloody < 1e-280 && self.state(key, cell).is_stalemate() {
            self.endings.stalemate += arrivals[0];
            return Ok(());
        }
        if let Some(winner) = self.settled_winner(edge) {
            // The CR is not the one that it would end with, but only the sum over all of them is wanted.
            self.endings.cr_left[winner][self.size[winner]] += arrivals.iter().sum::<f64>();
            return Ok(());
        }
        let visits = pass.wait(cell, &mut arrivals, bloodless, bloody).ok_or(Stop::TooBig)?;
        self.endings.mean_rounds += visits;
        for case in &self.throws.cases {
            pass.work += 3;
            if visits * case.chance >= self.negligible * 1e-3 {
                pass.bleed(case, cell, edge, visits * case.chance, &mut self.endings);
            }
        }
        Ok(())
    }
}
