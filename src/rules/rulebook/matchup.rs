//! Two teams under a rulebook, compiled: where each number of the state is, and each formula as it is for each pair.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::book::{Does, Effect, HEALTH, Rulebook, Skill, Status, Target};
use super::formula::{Block, Compiled};
use super::luck::Luck;
use super::seat::{PerSeat, Seat, Seats};
use super::state::{Calculator, State};
use super::team::{Member, Team};
use crate::rules::Side;

/// Everything that stays fixed during a battle.
#[derive(Debug)]
pub struct Matchup {
    pub book: Arc<Rulebook>,
    pub teams: [Team; 2],
    pub everyone: Seats,
    /// The statuses that anyone can come to have, in the rulebook's order. In a battle, a status is a place in this.
    pub statuses: Vec<usize>,
    /// Whether any formula reads `rounds`.
    pub reads_rounds: bool,
    /// The stats that any formula reads, speed included if it settles the order.
    pub stats_read: BTreeSet<usize>,
    pub(super) layout: StateLayout,
    pub(super) fighters: PerSeat<Fighter>,
    /// The pools that absorb damage.
    pub(super) shields: Vec<usize>,
    /// Whether some are likelier targets than others.
    pub(super) has_aggro: bool,
    /// The slots that count down to a skill's return.
    pub(super) waits: Vec<usize>,
    /// The most steps that are worked out at once.
    pub(super) most_steps: usize,
}

/// Where each character's numbers are among the state's slots.
#[derive(Debug, Default)]
pub(super) struct StateLayout {
    /// Each character's first slot. Its pools come first, then the stacks and the count of each status, then its stats.
    pub starts: PerSeat<usize>,
    pub pools: usize,
    pub first_stat: usize,
    /// The stats that have a slot: each pool's ceiling, in order, then those that a status can change.
    pub stats: Vec<usize>,
    pub size: usize,
}

impl StateLayout {
    #[inline]
    pub fn pool(&self, seat: Seat, pool: usize) -> usize {
        self.starts[seat] + pool
    }

    #[inline]
    pub fn stacks(&self, seat: Seat, status: usize) -> usize {
        self.starts[seat] + self.pools + 2 * status
    }

    /// The count of a status with no end is infinite.
    #[inline]
    pub fn count(&self, seat: Seat, status: usize) -> usize {
        self.stacks(seat, status) + 1
    }

    /// The slot for one of [`Self::stats`].
    #[inline]
    pub fn stat(&self, seat: Seat, place: usize) -> usize {
        self.starts[seat] + self.first_stat + place
    }
}

/// One character's formulas.
#[derive(Debug, Default)]
pub(super) struct Fighter {
    /// Its skills, then its team's items.
    pub moves: Vec<Move>,
    pub has_skills: bool,
    pub actions: Option<Compiled>,
    pub aggro: Option<Compiled>,
    /// Each by pool.
    pub start: Vec<(usize, Compiled)>,
    pub each_round: Vec<(usize, Compiled)>,
    pub when_hurt: Vec<(usize, Compiled)>,
    pub statuses: Vec<HeldStatus>,
}

/// A status's formulas for one holder.
#[derive(Debug)]
pub(super) struct HeldStatus {
    pub is_immune: bool,
    pub opposite: Option<usize>,
    pub rounds: Option<Compiled>,
    /// By place in [`StateLayout::stats`].
    pub add: Vec<(usize, Compiled)>,
    pub multiply: Vec<(usize, Compiled)>,
    pub each_round: Vec<(usize, Compiled)>,
    pub breaks: Option<Compiled>,
}

/// A skill or an item, as one character has it.
#[derive(Debug)]
pub struct Move {
    pub skill: Arc<Skill>,
    pub target: Target,
    pub does: Does,
    /// By pool.
    pub cost: Vec<(usize, Compiled)>,
    /// The slots that count its uses so far, the rounds until it returns, and an item's stock.
    pub uses: Option<usize>,
    pub wait: Option<usize>,
    pub stock: Option<usize>,
    pub usable: Option<Compiled>,
    pub weight: Compiled,
    pub when: Option<Compiled>,
    /// Whether nothing but being able to act is needed to use it.
    pub is_free: bool,
    /// Whether anyone might counter, reflect or cover it.
    pub(super) meets_reactions: bool,
    pub(super) has_aim: bool,
    pub(super) order: Compiled,
    pub(super) picks: Option<Compiled>,
    /// For everyone on either side, since reactions and control can send it anywhere.
    pub(super) on: [Vec<Pairing>; 2],
}

/// A move's formulas against one target.
#[derive(Debug)]
pub(super) struct Pairing {
    pub aim: Option<Compiled>,
    pub times: Option<Compiled>,
    pub counter: Compiled,
    pub reflect: Compiled,
    /// Those who might step in.
    pub cover: Vec<(Seat, Compiled)>,
    pub strike: Block<u32>,
    pub effects: Vec<Effect<Compiled>>,
}

impl Move {
    /// The slots that its strike on `target` depends on.
    pub fn inputs(&self, target: Seat) -> Vec<usize> {
        let mut inputs = BTreeSet::new();
        let pairing = &self.on[target];
        let mut note = |&slot: &u32| _ = inputs.insert(slot as usize);
        pairing.strike.reads(&mut note);
        pairing.times.iter().chain(&self.picks).for_each(|formula| formula.reads(&mut note));
        inputs.into_iter().collect()
    }

    /// Whether a script can pick it in any state.
    #[inline]
    pub fn is_always_scripted(&self) -> bool {
        self.is_free && self.when.is_none() && self.weight.as_number().is_some_and(|weight| weight > 0.0)
    }

    /// Whether luck has a say in whether it can be used.
    pub fn has_luck(&self) -> bool {
        self.cost.iter().map(|(_, cost)| cost).chain(&self.usable).any(Compiled::has_luck)
    }

    /// What its strike does besides its amount.
    pub fn effects(&self, target: Seat) -> &[Effect<Compiled>] {
        &self.on[target].effects
    }
}

impl Matchup {
    pub fn calculator<L: Luck>(&self, luck: L) -> Calculator<L> {
        Calculator::new(luck, self.most_steps)
    }

    pub fn member(&self, seat: Seat) -> &Member {
        &self.teams[seat.side()].members[seat.index()]
    }

    #[inline]
    pub fn moves(&self, seat: Seat) -> &[Move] {
        &self.fighters[seat].moves
    }

    pub fn move_name(&self, seat: Seat, index: u8) -> &str {
        &self.book.skill_names[self.moves(seat)[usize::from(index)].skill.id]
    }

    #[inline]
    pub fn status(&self, status: usize) -> &Status {
        &self.book.statuses[self.statuses[status]]
    }

    pub fn status_name(&self, status: usize) -> &str {
        &self.book.names.statuses[self.statuses[status]]
    }

    /// The slot of each pool of each character.
    pub fn pool_slots(&self) -> Vec<usize> {
        self.everyone.flat_map(|seat| (0..self.layout.pools).map(move |pool| self.layout.pool(seat, pool))).collect()
    }

    #[inline]
    pub fn pool(&self, state: &State, seat: Seat, pool: usize) -> f64 {
        state.slots[self.layout.pool(seat, pool)]
    }

    #[inline]
    pub fn ceiling(&self, state: &State, seat: Seat, pool: usize) -> f64 {
        state.slots[self.layout.stat(seat, pool)]
    }

    #[inline]
    pub fn health(&self, state: &State, seat: Seat) -> f64 {
        self.pool(state, seat, HEALTH)
    }

    /// From 0 to 1.
    #[inline]
    pub fn share_of_health(&self, state: &State, seat: Seat) -> f64 {
        self.health(state, seat) / self.ceiling(state, seat, HEALTH)
    }

    /// A side's total health.
    pub fn health_left(&self, state: &State, side: Side) -> f64 {
        state.standing.on(side).map(|seat| self.health(state, seat)).sum()
    }

    #[inline]
    pub fn stacks(&self, state: &State, seat: Seat, status: usize) -> f64 {
        state.slots[self.layout.stacks(seat, status)]
    }

    /// The rounds that a status has left. It is infinite for one with no end.
    #[inline]
    pub fn count(&self, state: &State, seat: Seat, status: usize) -> f64 {
        state.slots[self.layout.count(seat, status)]
    }

    /// The statuses that a character has.
    #[inline]
    pub fn held(&self, state: &State, seat: Seat) -> impl Iterator<Item = usize> {
        let count = if state.holders.has(seat) { self.statuses.len() } else { 0 };
        (0..count).filter(move |&status| self.stacks(state, seat, status) > 0.0)
    }

    #[inline]
    pub fn is_immune(&self, seat: Seat, status: usize) -> bool {
        self.fighters[seat].statuses[status].is_immune
    }

    /// The one with the lowest share of health; on a tie, the first in the line-up.
    pub fn weakest(&self, state: &State, seats: Seats) -> Option<Seat> {
        seats.min_by(|&one, &other| self.share_of_health(state, one).total_cmp(&self.share_of_health(state, other)))
    }

    /// Whether the rules allow another round.
    #[inline]
    pub fn goes_on(&self, state: &State) -> bool {
        state.both_stand() & (state.rounds < self.book.battle.round_limit)
    }
}
