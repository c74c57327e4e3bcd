//! A battle whose luck follows from a seed alone, so that it can be fought one round at a time.

use std::convert::Infallible;
use std::sync::Arc;

use super::battle::Battle;
use super::luck::Luck;
use super::matchup::Matchup;
use super::orders::{Order, Orders};
use super::slot::PackedSlot;
use super::state::State;
use crate::rules::{Seed, Side, splitmix};

/// A battle before its first round.
pub fn begin(matchup: Arc<Matchup>, seed: Seed) -> Battle {
    Battle::start(matchup, Some(seed), KeyedLuck::of_battle(seed))
}

fn luck_of_round(seed: Seed, state: &State) -> KeyedLuck {
    let mut luck = KeyedLuck::of_battle(seed);
    luck.round_begins(state.rounds);
    luck
}

/// The room for everyone's orders in the next round.
pub fn blank_orders(matchup: &Matchup, state: &State, seed: Seed) -> Orders {
    matchup.blank_orders(state, &mut matchup.calculator(luck_of_round(seed, state)))
}

/// Fights the next round with [`blank_orders`] that have been filled in.
pub fn play_round(battle: &mut Battle, seed: Seed, orders: &Orders) {
    let Ok(_) = battle.play_round(luck_of_round(seed, &battle.state), |_, blank| {
        *blank = *orders;
        Ok::<_, Infallible>(())
    });
}

/// The same, given only what the players order. If an order is not allowed, it returns `false` and fights nothing.
pub fn play_given(battle: &mut Battle, seed: Seed, given: &[(PackedSlot, Order)]) -> bool {
    let (matchup, state) = (&*battle.matchup, &battle.state);
    let mut orders = blank_orders(matchup, state, seed);
    let given = given.iter().filter(|&&(actor, _)| matchup.takes_orders(state, actor));
    let is_allowed = battle.outcome().is_none() && given.clone().all(|&(actor, it)| matchup.allows(state, actor, it));
    if is_allowed {
        given.for_each(|&(actor, order)| orders[actor].push(order));
        play_round(battle, seed, &orders);
    }
    is_allowed
}

/// Luck in which a character's rolls depend only on the seed and the round.
///
/// Two slightly different teams therefore meet the same luck, and it cancels when they are compared.
#[derive(Clone, Copy)]
pub struct KeyedLuck {
    key: u64,
    next: u64,
}

impl KeyedLuck {
    /// Each turn has room for more rolls than a battle may make.
    const TURN_BITS: u32 = 32;

    pub fn of_battle(seed: Seed) -> Self {
        Self::stream(seed, 0)
    }

    /// A player's own random numbers, which tell nothing of the battle's.
    pub fn of_player(seed: Seed, side: Side) -> Self {
        Self::stream(seed, 1 + side as u64)
    }

    fn stream(seed: Seed, stream: u64) -> Self {
        Self { key: splitmix::nth(splitmix::nth(seed.0, 0), stream), next: 0 }
    }

    /// The rolls from now on are those before the first turn of a round.
    #[inline]
    pub fn round_begins(&mut self, rounds_played: u32) {
        self.go_to(rounds_played, PackedSlot::COUNT);
    }

    #[inline]
    fn go_to(&mut self, rounds_played: u32, turn: usize) {
        self.next = (u64::from(rounds_played + 1) * 2 * PackedSlot::COUNT as u64 + turn as u64) << Self::TURN_BITS;
    }

    #[inline]
    pub fn word(&mut self) -> u64 {
        self.next += 1;
        splitmix::nth(self.key, self.next)
    }
}

impl Luck for KeyedLuck {
    #[inline]
    fn below(&mut self, count: u32) -> u32 {
        ((u128::from(self.word()) * u128::from(count)) >> u64::BITS) as u32
    }

    #[inline]
    fn turn_begins(&mut self, rounds_played: u32, actor: PackedSlot) {
        self.go_to(rounds_played, actor.number());
    }
}
