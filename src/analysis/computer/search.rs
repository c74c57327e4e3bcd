//! The `hard` level: a Monte Carlo search over the whole side's joint orders.
//!
//! Each candidate is played out by the real rules in imagined futures. All candidates meet the same
//! futures, so that luck cancels when they are compared, and the worse half is dropped again and
//! again, so that most of the budget goes on the close calls.

use super::habits::Habits;
use crate::analysis::splitmix;
use crate::rules::party::{Action, Luck, Orders, Roll, Slot, State};
use crate::rules::{Side, Stat};

/// Play-outs for one decision, times the number of characters standing.
const BUDGET: usize = 150_000;
/// With more joint orders than this, only promising ones are tried.
const MOST_CANDIDATES: usize = 128;
/// A play-out is cut off and judged after this many rounds.
const HORIZON: u32 = 12;

/// The luck of one imagined future. A character's rolls depend only on the round, not on what came before.
struct Imagined {
    key: u64,
    round: u32,
}

impl Imagined {
    fn for_slot(&self, slot: Slot, purpose: u64) -> u64 {
        splitmix::nth(self.key, u64::from(self.round) << 8 | purpose << 4 | (slot.side as u64) << 3 | slot.index as u64)
    }
}

impl Luck for Imagined {
    fn break_tie(&mut self, tied: &mut [Slot]) {
        tied.sort_unstable_by_key(|&slot| self.for_slot(slot, 1));
    }

    fn rolls(&mut self, attacker: Slot) -> [Roll; 2] {
        let bits = self.for_slot(attacker, 2);
        [bits as u32, (bits >> 32) as u32].map(|word| Roll(Roll::MIN + word % Roll::MAX))
    }
}

struct Candidate {
    orders: Orders,
    total: f32,
}

struct Search<'a> {
    habits: &'a Habits<'a>,
    state: State,
    side: Side,
    key: u64,
    budget: usize,
}

pub(super) fn best_orders(habits: &Habits, state: State, side: Side, key: u64) -> Orders {
    let standing = Side::BOTH.into_iter().flat_map(|side| state.living(side)).count();
    let mut search = Search { habits, state, side, key, budget: BUDGET / standing.max(6) };
    let choices: Vec<_> = state.living(side).map(|actor| (actor, search.sensible_actions(actor))).collect();
    let count: usize = choices.iter().map(|(_, actions)| actions.len()).product();
    let candidates = if count <= MOST_CANDIDATES { every_combination(&choices) } else { search.climb(&choices) };
    search.knock_out(candidates)
}

fn every_combination(choices: &[(Slot, Vec<Action>)]) -> Vec<Orders> {
    choices.iter().fold(vec![Orders::default()], |so_far, (actor, actions)| {
        so_far.iter().flat_map(|&orders| actions.iter().map(move |&action| with(orders, *actor, action))).collect()
    })
}

fn with(mut orders: Orders, actor: Slot, action: Action) -> Orders {
    orders[actor.index] = Some(action);
    orders
}

impl Search<'_> {
    /// The best attack on each enemy, and Heal on each ally who is hurt.
    fn sensible_actions(&self, actor: Slot) -> Vec<Action> {
        let (matchup, state) = (self.habits.matchup, &self.state);
        let attacks = state.living(self.side.other()).map(|target| self.habits.attack(actor, target));
        let is_useful = |&ally: &Slot| matchup.can_heal(state, actor) && matchup.healing(state, actor, ally) > 0;
        attacks.chain(state.living(self.side).filter(is_useful).map(|ally| Action::heal(ally.index))).collect()
    }

    /// Starts from a few whole-team plans, changes one order at a time, and returns the best plans met.
    fn climb(&mut self, choices: &[(Slot, Vec<Action>)]) -> Vec<Orders> {
        let (habits, state, side) = (self.habits, self.state, self.side);
        let changes: usize = choices.iter().map(|(_, actions)| actions.len()).sum();
        let futures = (self.budget / 2 / (changes + 8)).max(1);
        let gang_up = |target| {
            state
                .living(side)
                .fold(Orders::default(), |orders, actor| with(orders, actor, habits.attack(actor, target)))
        };
        let plans = [habits.focused(&state, side), habits.greedy(&state, side)];

        let mut tried: Vec<Candidate> = Vec::new();
        let mut try_all = |plans: Vec<Orders>| {
            for orders in plans {
                if tried.iter().all(|candidate| candidate.orders != orders) {
                    tried.push(Candidate { orders, total: self.score(orders, 0..futures) });
                }
            }
            rank(&mut tried);
            tried[0].orders
        };
        let mut best = try_all(plans.into_iter().chain(state.living(side.other()).map(gang_up)).collect());
        for (actor, actions) in choices {
            best = try_all(actions.iter().map(|&action| with(best, *actor, action)).collect());
        }
        self.budget = self.budget.saturating_sub(tried.len() * futures);
        // Fresh futures from here, or the plans that were lucky in these would keep their edge.
        self.key = self.key.rotate_left(32);
        tried.into_iter().take(16).map(|candidate| candidate.orders).collect()
    }

    /// Successive halving.
    fn knock_out(&self, candidates: Vec<Orders>) -> Orders {
        let mut field: Vec<_> = candidates.into_iter().map(|orders| Candidate { orders, total: 0.0 }).collect();
        let stages = field.len().next_power_of_two().ilog2() as usize;
        let mut seen = 0;
        while field.len() > 1 {
            let futures = (self.budget / stages / field.len()).max(1);
            for candidate in &mut field {
                candidate.total += self.score(candidate.orders, seen..seen + futures);
            }
            seen += futures;
            rank(&mut field);
            field.truncate(field.len().div_ceil(2));
        }
        field.first().map(|candidate| candidate.orders).unwrap_or_default()
    }

    fn score(&self, orders: Orders, futures: std::ops::Range<usize>) -> f32 {
        futures.map(|future| self.play_out(orders, future)).sum()
    }

    /// How well `first_orders` turn out in one future: about 1 for a win and 0 for a loss.
    fn play_out(&self, first_orders: Orders, future: usize) -> f32 {
        let (habits, own, enemy) = (self.habits, self.side, self.side.other());
        let mut luck = Imagined { key: self.key ^ (future as u64) << 32, round: 0 };
        // The enemy's style is unknown, so the futures hold both.
        let enemy_is_focused = future % 3 == 2;
        let mut state = self.state;
        while state.outcome().is_none() && luck.round < HORIZON {
            let mut orders = [Orders::default(); 2];
            orders[own] = if luck.round == 0 { first_orders } else { habits.focused(&state, own) };
            orders[enemy] = if enemy_is_focused { habits.focused(&state, enemy) } else { habits.greedy(&state, enemy) };
            habits.matchup.run(&mut state, &orders, &mut luck, |_, _| {});
            luck.round += 1;
        }
        // The margin keeps it playing well when a battle is already won or lost.
        habits.prospects(&state, own) + 0.3 * (habits.health_left(&state, own) - habits.health_left(&state, enemy))
    }
}

fn rank(candidates: &mut [Candidate]) {
    candidates.sort_by(|one, other| other.total.total_cmp(&one.total));
}
