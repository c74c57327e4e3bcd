//! A melee as a Markov chain, solved by pushing chance forwards, one fight after another.
//!
//! CR and armor only fall, so the states can be visited once each, strongest first. A round that changes nothing is
//! summed as a geometric series. What happens to a side is left to the rules; this only puts those steps in order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::encounter_state::EncounterState;
use super::tally::Tally;
use super::troops::{TroopId, Troops};
use crate::analysis::exact::throws::{Case, Throws};
use crate::analysis::exact::{Budget, Stop};
use crate::analysis::sums::TINY;
use crate::rules::Stat;
use crate::rules::melee::{HouseRule, HouseRules, MeleeState, Troop};

/// How many runs of bloodless rounds `fatigue` tells apart: 0 to 3, and 4 or more.
const RUNS: usize = MeleeState::FATIGUE_AFTER as usize;
const LAST_RUN: usize = RUNS - 1;

/// Memory, counted in `f64`, and work.
const ROOM_FOR_A_CELL: usize = 20;
const WORK_FOR_A_CELL: u64 = 600;
const WORK_FOR_A_THROW: u64 = 7;
const WORK_FOR_A_MOVE: u64 = 24;

pub struct Solution {
    pub tally: Tally,
    /// Whether nothing was left out as too rare, so that a chance of 0 means impossible.
    pub is_complete: bool,
}

pub fn solve(encounter_state: &EncounterState, budget: &mut Budget) -> Result<Solution, Stop> {
    let rules = encounter_state.now.rules;
    let mut chain = Chain {
        encounter_state,
        rules,
        // Without a rule that ends long fights, the rarest state can be the one that lasts for aeons.
        negligible: if rules.always_draw_blood() || rules.has(HouseRule::Rage) { 1e-17 } else { TINY },
        troops: Troops::new(rules),
        cases: FxHashMap::default(),
        arrivals: FxHashMap::default(),
        queue: BinaryHeap::new(),
        solution: Solution { tally: Tally::default(), is_complete: true },
    };
    chain.begin_fight(&encounter_state.now, 1.0, budget)?;
    let mut moves = Vec::new();
    while let Some((_, cell)) = chain.queue.pop() {
        chain.visit(cell, &mut moves, budget)?;
    }
    Ok(chain.solution)
}

/// The most pairs of CRs that any one fight could have. Far fewer are usually reached.
pub fn most_states(encounter_state: &EncounterState) -> f64 {
    // Identical neighbours stay in order of their wounds, so only how many have each CR matters.
    let of_side = |troop: &Troop| {
        let copies = troop.chunk_by(|one, other| one == other).flat_map(|run| run.iter().zip(1..));
        copies.map(|(fighter, nth)| f64::from(fighter.cr.get() + nth) / f64::from(nth)).product::<f64>()
    };
    let [party, enemies] = &encounter_state.now.sides;
    of_side(party) * encounter_state.to_come.iter().chain([enemies]).map(of_side).fold(0.0, f64::max)
}

/// A state, but for its run of bloodless rounds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Cell {
    fight: u32,
    /// Counted only under `rage`.
    round: u32,
    sides: [TroopId; 2],
}

/// Earlier fights and rounds first, and then the cells with most CR and armor.
type Priority = (Reverse<(u32, u32)>, u32);

/// What some of a round's throws do to the two sides, before fatigue and rage.
struct Move {
    sides: [TroopId; 2],
    chance: f64,
    is_bloody: bool,
}

struct Chain<'a> {
    encounter_state: &'a EncounterState,
    rules: HouseRules,
    /// States reached with a smaller chance are dropped.
    negligible: f64,
    troops: Troops,
    /// By the number of dice on each side.
    cases: FxHashMap<[u32; 2], Vec<Case>>,
    arrivals: FxHashMap<Cell, [f64; RUNS]>,
    queue: BinaryHeap<(Priority, Cell)>,
    solution: Solution,
}

impl Chain<'_> {
    fn begin_fight(&mut self, state: &MeleeState, chance: f64, budget: &mut Budget) -> Result<(), Stop> {
        self.solution.tally.begin_fight(state, chance);
        let dice_from_rage = MeleeState::dice_from_rage(self.rules, state.rounds);
        let [first, second] = state.sides.map(|troop| self.troops.id_of(troop, dice_from_rage, budget));
        let round = if self.rules.has(HouseRule::Rage) { state.rounds } else { 0 };
        let cell = Cell { fight: state.fight as u32, round, sides: [first?, second?] };
        self.arrive(cell, state.bloodless as usize, chance, budget)
    }

    #[inline]
    fn arrive(&mut self, cell: Cell, run: usize, chance: f64, budget: &mut Budget) -> Result<(), Stop> {
        let run = if self.rules.has(HouseRule::Fatigue) { run.min(LAST_RUN) } else { LAST_RUN };
        let arrivals = match self.arrivals.entry(cell) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                budget.hold(ROOM_FOR_A_CELL)?;
                let strength = cell.sides.iter().map(|&id| self.troops.get(id)).map(|it| it.cr + it.armor).sum();
                self.queue.push(((Reverse((cell.fight, cell.round)), strength), cell));
                new.insert([0.0; RUNS])
            }
        };
        arrivals[run] += chance;
        Ok(())
    }

    /// Passes on all the chance that has reached a cell.
    fn visit(&mut self, cell: Cell, moves: &mut Vec<Move>, budget: &mut Budget) -> Result<(), Stop> {
        let arrivals = self.arrivals.remove(&cell).unwrap_or_default();
        budget.release(ROOM_FOR_A_CELL);
        budget.spend(WORK_FOR_A_CELL)?;
        let chance = arrivals.iter().sum();
        let sides = cell.sides.map(|id| self.troops.get(id).troop);
        // The safety stop plays no part in exact odds, so the round is left at 0.
        let state = MeleeState { fight: cell.fight as usize, ..MeleeState::new(sides, self.rules) };
        if let Some(outcome) = state.outcome() {
            return match self.solution.tally.end_fight(self.encounter_state, &state, outcome, chance) {
                Some(next) => self.begin_fight(&next, chance, budget),
                None => Ok(()),
            };
        }
        if chance < self.negligible {
            self.solution.is_complete = false;
            return Ok(());
        }
        self.list_moves(cell, &state, moves, budget)?;
        let visits = self.pass_on_bloodless(cell, arrivals, moves, budget)?;
        self.solution.tally.rounds += visits;
        for bloody in moves.iter().filter(|it| it.is_bloody) {
            let next = self.next_cell(cell, bloody.sides, false, budget)?;
            self.arrive(next, 0, visits * bloody.chance, budget)?;
        }
        budget.spend(WORK_FOR_A_MOVE * moves.len() as u64)
    }

    fn list_moves(
        &mut self,
        cell: Cell,
        state: &MeleeState,
        moves: &mut Vec<Move>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let pools = state.sides.each_ref().map(Troop::pool);
        let cases = match self.cases.entry(pools) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let mut throws = Throws::new(self.rules.has(HouseRule::Critical));
                throws.grow_to(pools, budget)?;
                budget.hold(throws.room())?;
                self.solution.is_complete &= throws.is_complete();
                new.insert(throws.cases)
            }
        };
        let edge = state.sides[0].bonus() - state.sides[1].bonus();
        let cr = |troops: &Troops, sides: [TroopId; 2]| troops.get(sides[0]).cr + troops.get(sides[1]).cr;
        moves.clear();
        for case in cases {
            budget.spend(WORK_FOR_A_THROW * case.sum.chances.len() as u64)?;
            for (lead, &chance) in (edge - case.level[0]..).zip(&case.sum.chances) {
                let chance = case.chance * chance;
                let sides = [
                    self.troops.struck(cell.sides[0], (-lead).max(0) as u32, case.sixes[1] as u32, budget)?,
                    self.troops.struck(cell.sides[1], lead.max(0) as u32, case.sixes[0] as u32, budget)?,
                ];
                match moves.last_mut().filter(|last| last.sides == sides) {
                    Some(last) => last.chance += chance,
                    None => {
                        let is_bloody = cr(&self.troops, sides) < cr(&self.troops, cell.sides);
                        moves.push(Move { sides, chance, is_bloody });
                    }
                }
            }
        }
        Ok(())
    }

    /// Returns how many rounds are expected to be fought from the cell.
    fn pass_on_bloodless(
        &mut self,
        cell: Cell,
        mut arrivals: [f64; RUNS],
        moves: &[Move],
        budget: &mut Budget,
    ) -> Result<f64, Stop> {
        let bloodless: Vec<_> = moves.iter().filter(|it| !it.is_bloody).collect();
        let tires = self.rules.has(HouseRule::Fatigue);
        for run in 0..RUNS {
            if arrivals[run] == 0.0 {
                continue;
            }
            let mut onward = Vec::new();
            for it in &bloodless {
                onward.push((self.next_cell(cell, it.sides, tires && run == LAST_RUN, budget)?, it.chance));
            }
            if run == LAST_RUN {
                onward.retain(|&(next, _)| next != cell);
                // Summed, never taken from 1, because it may be minute.
                let bloody = moves.iter().filter(|it| it.is_bloody).map(|it| it.chance);
                let leaving: f64 = bloody.chain(onward.iter().map(|(_, chance)| *chance)).sum();
                arrivals[run] = (leaving >= 1e-280).then(|| arrivals[run] / leaving).ok_or(Stop::TooBig)?;
            }
            for (next, chance) in onward {
                if next == cell {
                    arrivals[run + 1] += arrivals[run] * chance;
                } else {
                    self.arrive(next, run + 1, arrivals[run] * chance, budget)?;
                }
            }
        }
        Ok(arrivals.iter().sum())
    }

    /// Where a round from `cell` leads, once fatigue and rage have done their part.
    #[inline]
    fn next_cell(
        &mut self,
        cell: Cell,
        mut sides: [TroopId; 2],
        tires: bool,
        budget: &mut Budget,
    ) -> Result<Cell, Stop> {
        let rages = self.rules.has(HouseRule::Rage);
        let round = cell.round + u32::from(rages);
        for side in &mut sides {
            if tires {
                *side = self.troops.tired(*side, budget)?;
            }
            if rages && round.is_multiple_of(MeleeState::RAGE_EVERY) {
                *side = self.troops.enraged(*side, budget)?;
            }
        }
        Ok(Cell { round, sides, ..cell })
    }
}
