//! The best play in a small fight against a side whose ways are known, by value iteration over every state.

use std::collections::VecDeque;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::estimates::Estimates;
use super::luck::{EveryWay, every_way};
use super::simple::View;
use crate::analysis::computer::{Level, search};
use crate::analysis::{Cancelled, Progress};
use crate::rules::rulebook::{Calculator, KeyedLuck, Matchup, Order, Orders, PackedSlot, Referee, State};
use crate::rules::{Seed, Side, splitmix};

/// A fight is not small if it has more joint orders in a state than this, more ways for a round to go, or takes more work.
const MOST_ORDERS: usize = 200;
const MOST_WAYS: usize = 1_000;
const MOST_WORK: u64 = 1_500_000_000;
/// What copying and hashing a state counts for, beside one for each of its values.
const WORK_OF_A_ROUND: u64 = 100;
/// How many states are expanded between looks at the budget.
const CHUNK: usize = 256;
/// A win a round later is worth this much. Of two ways to win it takes the sooner, and so never goes round in circles.
const DISCOUNT: f32 = 0.999_9;

/// The keys of the two states that are the end.
const LOST: u64 = 0;
const WON: u64 = 1;

/// Joint orders.
type Choice = Vec<(PackedSlot, Order)>;

/// The best orders in every state that can come up.
pub struct Solution {
    orders: FxHashMap<u64, Choice>,
    counts_rounds: bool,
}

impl Solution {
    /// The orders that give `side` the most chance of winning. `None` if the fight is too big.
    ///
    /// Unless it `minds_the_limit`, or a formula reads `rounds`, states that differ only in the round are one.
    pub fn find(
        matchup: &Matchup,
        side: Side,
        enemy: Level,
        minds_the_limit: bool,
        progress: &Progress,
    ) -> Result<Option<Self>, Cancelled> {
        let counts_rounds = minds_the_limit || matchup.reads_rounds;
        let solver = Solver { matchup, estimates: Estimates::new(matchup), side, enemy, counts_rounds };
        Ok(solver.explore(progress)?.map(|graph| Self { orders: graph.solve(), counts_rounds }))
    }

    /// Fills in the side's orders, if this state was foreseen.
    pub fn give_orders(&self, state: &State, orders: &mut Orders) {
        let best = self.orders.get(&key(state, self.counts_rounds)).into_iter().flatten();
        best.for_each(|&(actor, order)| orders[actor].push(order));
    }
}

fn key(state: &State, counts_rounds: bool) -> u64 {
    let values = &state.values[if counts_rounds { State::ROUNDS } else { State::ROUNDS + 1 }..];
    // Adding 0 makes −0 the same as 0. Whole numbers differ only in their high bits, which the rotation spreads.
    let mix = |hash: u64, address: &f64| {
        (hash.rotate_left(23) ^ (address + 0.0).to_bits().rotate_left(24)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    };
    splitmix::nth(values.iter().fold(0, mix), 1)
}

/// A state, with each choice in it and the chance of each state that this leads to.
struct Node<Id> {
    key: u64,
    choices: Vec<(Choice, Vec<(Id, f32)>)>,
}

struct Expansion {
    node: Node<u64>,
    unknown: Vec<(u64, State)>,
    work: u64,
}

/// The states met so far, numbered in that order.
struct Found {
    ids: FxHashMap<u64, u32>,
    /// Those that have yet to be expanded.
    waiting: VecDeque<State>,
}

impl Found {
    fn add(&mut self, key: u64, state: State) {
        if !self.ids.contains_key(&key) {
            self.ids.insert(key, self.ids.len() as u32);
            self.waiting.push_back(state);
        }
    }
}

struct Solver<'a> {
    matchup: &'a Matchup,
    estimates: Estimates<'a>,
    side: Side,
    enemy: Level,
    counts_rounds: bool,
}

impl Solver<'_> {
    fn explore(&self, progress: &Progress) -> Result<Option<Graph>, Cancelled> {
        let mut found = Found { ids: [(LOST, 0), (WON, 1)].into_iter().collect(), waiting: VecDeque::new() };
        let start = |calculator: &mut Calculator<EveryWay>| {
            let state = self.matchup.start(calculator);
            found.add(self.key(&state), state);
        };
        if every_way(&mut self.matchup.calculator(EveryWay::default()), MOST_WAYS, MOST_WORK / 100, start).is_none() {
            return Ok(None);
        }

        let (mut nodes, mut work) = (Vec::new(), 0);
        while !found.waiting.is_empty() {
            progress.check()?;
            let chunk: Vec<_> = found.waiting.drain(..CHUNK.min(found.waiting.len()).min(nodes.len() + 1)).collect();
            let Some(expansions) =
                chunk.par_iter().map(|state| self.expand(state, &found.ids)).collect::<Option<Vec<_>>>()
            else {
                return Ok(None);
            };
            for Expansion { node, unknown, work: more } in expansions {
                unknown.into_iter().for_each(|(key, state)| found.add(key, state));
                let by_id = |(choice, next): (Choice, Vec<(u64, f32)>)| {
                    (choice, next.iter().map(|&(key, chance)| (found.ids[&key], chance)).collect())
                };
                nodes.push(Node { key: node.key, choices: node.choices.into_iter().map(by_id).collect() });
                work += more;
            }
            // Those that are waiting will take about as much each as those that are done.
            if work / nodes.len() as u64 * found.ids.len() as u64 > MOST_WORK {
                return Ok(None);
            }
        }
        Ok(Some(Graph(nodes)))
    }

    fn key(&self, state: &State) -> u64 {
        match state.outcome().winner() {
            _ if self.matchup.goes_on(state) => key(state, self.counts_rounds),
            winner if winner == Some(self.side) => WON,
            _ => LOST,
        }
    }

    fn expand(&self, state: &State, known: &FxHashMap<u64, u32>) -> Option<Expansion> {
        let (matchup, view) = (self.matchup, View { matchup: self.matchup, estimates: &self.estimates, state });
        let mut any_luck = matchup.calculator(KeyedLuck::of_battle(Seed(0)));
        let (actors, choices) =
            matchup.choices(state, self.side, &matchup.blank_orders(state, &mut any_luck), &mut any_luck);
        if choices.iter().map(Vec::len).fold(1, usize::saturating_mul) > MOST_ORDERS {
            return None;
        }
        let node = Node { key: self.key(state), choices: Vec::new() };
        let mut expansion = Expansion { node, unknown: Vec::new(), work: 0 };
        let (mut calculator, mut after, mut met) =
            (matchup.calculator(EveryWay::default()), state.clone(), FxHashSet::default());
        for joint in search::every_combination(&choices) {
            let choice: Choice = actors.iter().copied().zip(joint).collect();
            let mut next = FxHashMap::<u64, f64>::default();
            every_way(&mut calculator, MOST_WAYS, MOST_WORK / 1_000, |calculator| {
                let mut orders = matchup.blank_orders(state, calculator);
                choice.iter().for_each(|&(actor, order)| orders[actor].push(order));
                view.give_orders(self.enemy, self.side.other(), &mut orders, calculator);
                after.clone_from(state);
                Referee::new(matchup, &mut after, calculator, &mut ()).play_round(&orders);
                let key = self.key(&after);
                *next.entry(key).or_default() += calculator.luck.chance;
                if !known.contains_key(&key) && met.insert(key) {
                    expansion.unknown.push((key, after.clone()));
                }
                expansion.work += calculator.work + WORK_OF_A_ROUND + after.values.len() as u64;
            })?;
            // Sorted, so that the sums do not depend on the order of a hash table.
            let mut next: Vec<_> = next.into_iter().map(|(key, chance)| (key, chance as f32)).collect();
            next.sort_unstable_by_key(|&(key, _)| key);
            expansion.node.choices.push((choice, next));
            if expansion.work > MOST_WORK / 100 {
                return None;
            }
        }
        Some(expansion)
    }
}

/// The node with id `n` is at `n − 2`, after the two ends.
struct Graph(Vec<Node<u32>>);

impl Graph {
    fn solve(self) -> FxHashMap<u64, Choice> {
        const MOST_SWEEPS: usize = 200;
        let mut values = vec![0.0; self.0.len() + 2];
        values[WON as usize] = 1.0;
        let value = |values: &[f32], next: &[(u32, f32)]| {
            next.iter().map(|&(id, chance)| values[id as usize] * chance).sum::<f32>()
        };
        for _ in 0..MOST_SWEEPS {
            let mut change: f32 = 0.0;
            // Later states come first, so that most of the work is done in one sweep.
            for (place, node) in self.0.iter().enumerate().rev() {
                let best = DISCOUNT * node.choices.iter().map(|(_, next)| value(&values, next)).fold(0.0, f32::max);
                change = change.max(best - std::mem::replace(&mut values[place + 2], best));
            }
            if change < 1e-5 {
                break;
            }
        }
        // Where nothing can win, the learnt policy goes on trying.
        let best = |Node { key, choices }: Node<u32>| {
            let valued = choices.into_iter().map(|(choice, next)| (value(&values, &next), choice));
            let (_, choice) = valued.rev().filter(|it| it.0 > 0.0).max_by(|one, other| one.0.total_cmp(&other.0))?;
            Some((key, choice))
        };
        self.0.into_iter().filter_map(best).collect()
    }
}
