//! The `hard` level, under any rules: a Monte Carlo search over the whole side's joint orders.
//!
//! Each candidate is played out by the real rules in imagined futures. All candidates meet the same
//! futures, so that luck cancels when they are compared, and the worse half is dropped again and
//! again, so that most of the budget goes on the close calls.

use std::ops::Range;

/// With more joint orders than this, only promising ones are tried.
const MOST_CANDIDATES: usize = 128;

/// One side's orders for one round, to be chosen. Joint orders are a list, with one for each of the choices.
pub trait Decision {
    type Order: Copy + PartialEq;

    /// A play-out is cut off and judged after this many rounds.
    const HORIZON: u32 = 12;

    /// For each order to be given, those that make any sense.
    fn choices(&self) -> &[Vec<Self::Order>];

    /// Some joint orders to start from. There is at least one.
    fn plans(&self) -> Vec<Vec<Self::Order>>;

    /// How well the orders turn out in the future with this number and luck: about 1 for a win and 0 for a loss.
    fn play_out(&self, orders: &[Self::Order], future: usize, key: u64) -> f32;
}

struct Candidate<Order> {
    orders: Vec<Order>,
    total: f32,
}

struct Search<'a, D> {
    decision: &'a D,
    key: u64,
    /// In play-outs.
    budget: usize,
}

pub fn best_orders<D: Decision>(decision: &D, budget: usize, key: u64) -> Vec<D::Order> {
    let mut search = Search { decision, key, budget };
    let count = decision.choices().iter().map(Vec::len).fold(1, usize::saturating_mul);
    let candidates = if count <= MOST_CANDIDATES { every_combination(decision.choices()) } else { search.climb() };
    search.knock_out(candidates)
}

pub fn every_combination<Order: Copy>(choices: &[Vec<Order>]) -> Vec<Vec<Order>> {
    choices.iter().fold(vec![Vec::new()], |so_far, orders| {
        so_far.iter().flat_map(|before| orders.iter().map(move |&order| [before, &[order][..]].concat())).collect()
    })
}

impl<D: Decision> Search<'_, D> {
    /// Starts from a few whole-team plans, changes one order at a time, and returns the best plans met.
    fn climb(&mut self) -> Vec<Vec<D::Order>> {
        let choices = self.decision.choices();
        let changes: usize = choices.iter().map(Vec::len).sum();
        let futures = (self.budget / 2 / (changes + 8)).max(1);

        let mut tried: Vec<Candidate<D::Order>> = Vec::new();
        let mut try_all = |plans: Vec<Vec<D::Order>>| {
            for orders in plans {
                if tried.iter().all(|candidate| candidate.orders != orders) {
                    tried.push(Candidate { total: self.score(&orders, 0..futures), orders });
                }
            }
            rank(&mut tried);
            tried[0].orders.clone()
        };
        let mut best = try_all(self.decision.plans());
        for (place, orders) in choices.iter().enumerate() {
            best =
                try_all(orders.iter().map(|&order| [&best[..place], &[order], &best[place + 1..]].concat()).collect());
        }
        self.budget = self.budget.saturating_sub(tried.len() * futures);
        // Fresh futures from here, or the plans that were lucky in these would keep their edge.
        self.key = self.key.rotate_left(32);
        tried.into_iter().take(16).map(|candidate| candidate.orders).collect()
    }

    /// Successive halving.
    fn knock_out(&self, candidates: Vec<Vec<D::Order>>) -> Vec<D::Order> {
        let mut field: Vec<_> = candidates.into_iter().map(|orders| Candidate { orders, total: 0.0 }).collect();
        let stages = field.len().next_power_of_two().ilog2() as usize;
        let mut seen = 0;
        while field.len() > 1 {
            let futures = (self.budget / stages / field.len()).max(1);
            for candidate in &mut field {
                candidate.total += self.score(&candidate.orders, seen..seen + futures);
            }
            seen += futures;
            rank(&mut field);
            field.truncate(field.len().div_ceil(2));
        }
        field.pop().map(|candidate| candidate.orders).unwrap_or_default()
    }

    fn score(&self, orders: &[D::Order], futures: Range<usize>) -> f32 {
        futures.map(|future| self.decision.play_out(orders, future, self.key ^ (future as u64) << 32)).sum()
    }
}

fn rank<Order>(candidates: &mut [Candidate<Order>]) {
    candidates.sort_by(|one, other| other.total.total_cmp(&one.total));
}
