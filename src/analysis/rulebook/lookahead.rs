//! The computer against intentions. It knows the enemy's orders, so it tries its own and sees what comes of them.
//!
//! `hard` looks one round ahead. `tactical` plays its best ideas on for several rounds, as `hard` would.

use serde::{Deserialize, Serialize};

use crate::analysis::computer::Level;
use crate::analysis::computer::search::{self, Decision};
use crate::rules::rulebook::{
    Calculator, HEALTH, KeyedLuck, Matchup, Middling, Order, Orders, PackedSlot, Referee, State,
};
use crate::rules::{Seed, Side};

/// What things are worth, as shares of the mean max health of the side that plays.
mod worth {
    pub const STANDING: f64 = 0.5;
    pub const ENEMY_STANDING: f64 = 0.12;
    pub const FULL_POOL: f64 = 0.26;
    pub const ITEM: f64 = 0.32;
    pub const STACK: f64 = 0.035;
    pub const LOST_TURN: f64 = 0.14;
    pub const VICTORY: f64 = 0.3;
    pub const DEFEAT: f64 = -3.0;
}

/// What a point of an enemy's health is worth, in points of one's own.
const ENEMY_HEALTH: f64 = 0.62;
/// Health below this share counts half as much again.
const DANGER: f64 = 0.4;
/// How many more rounds a loss or a gain in each round is taken to go on.
const ROUNDS_OF_A_STATUS: f64 = 1.7;
const MOST_STACKS_COUNTED: f64 = 8.0;
/// `hard` stops trying orders for a round after this much work. Three against three take a small part of it.
const MOST_WORK_A_ROUND: u64 = 1_000_000;
const PLAY_OUTS: usize = 130;
/// A side with more orders to try than this does not search, since each play-out tries them all in each round.
const MOST_CHOICES_SEARCHED: usize = 120;

/// One side of a match-up, which sees the other's intentions.
pub struct Lookahead<'a> {
    matchup: &'a Matchup,
    pub side: Side,
    /// The mean max health of that side.
    unit: f64,
    /// For each status, what a stack of it is worth to its holder.
    statuses: Vec<f64>,
}

/// What a battle came to, on average.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Prospect {
    /// Of winning, from 0 to 1.
    pub chance: f64,
    /// What the side has left. A defeat leaves none.
    pub health: f64,
    /// The items that it has left, as the health that they are taken to be worth.
    pub items: f64,
}

impl Prospect {
    /// `None` if there was no win.
    pub fn health_after_a_win(self) -> Option<f64> {
        (self.chance > 0.0).then(|| self.health / self.chance)
    }

    /// Health and items together.
    pub fn kept(self) -> f64 {
        self.health + self.items
    }
}

impl<'a> Lookahead<'a> {
    /// `None` unless just one side shows its intentions.
    pub fn new(matchup: &'a Matchup) -> Option<Self> {
        let is_open = |side| !matchup.open.on(side).is_empty();
        let side = Side::BOTH.into_iter().find(|&side| !is_open(side) && is_open(side.other()))?;
        let (start, own) = (matchup.start(&mut matchup.calculator(Middling)), matchup.everyone.on(side));
        let unit = own.map(|slot| matchup.ceiling(&start, slot, HEALTH)).sum::<f64>() / own.size() as f64;
        let of_status = |status| match matchup.status(status) {
            it if it.is_hidden || it.each_round.iter().any(|(pool, _)| *pool == HEALTH) => 0.0,
            it if it.control.is_some() => -worth::LOST_TURN,
            _ if matchup.is_harmful(status) => -2.0 * worth::STACK,
            _ => worth::STACK,
        };
        let statuses = (0..matchup.statuses.len()).map(|status| unit * of_status(status)).collect();
        Some(Self { matchup, side, unit, statuses })
    }

    /// The max health of the whole side.
    pub fn full_health(&self) -> f64 {
        self.unit * self.matchup.everyone.on(self.side).size() as f64
    }

    /// Fills in the side's orders. Any level but `tactical` plays like `hard`.
    pub fn give_orders(
        &self,
        level: Level,
        state: &State,
        orders: &mut Orders,
        calculator: &mut Calculator<KeyedLuck>,
    ) {
        let (actors, choices) = self.matchup.choices(state, self.side, orders, calculator);
        let round = Round { lookahead: self, state, blank: *orders, actors, choices };
        let is_affordable = round.choices.iter().map(Vec::len).sum::<usize>() <= MOST_CHOICES_SEARCHED;
        let best = if level == Level::Tactical && is_affordable {
            search::best_orders(&round, PLAY_OUTS, calculator.luck.word())
        } else {
            round.best_for_now(&mut calculator.work)
        };
        *orders = round.orders(&best);
    }

    /// What comes of these orders, if there are any, with this level playing on in each of these futures.
    pub fn prospect(
        &self,
        state: &State,
        orders: Option<&Orders>,
        level: Level,
        futures: impl Iterator<Item = u64>,
    ) -> Prospect {
        let (mut sum, mut count) = (Prospect::default(), 0.0);
        for future in futures {
            let end = self.play_on(state, orders, level, future, u32::MAX);
            count += 1.0;
            if end.outcome().winner() == Some(self.side) {
                sum.chance += 1.0;
                sum.health += self.matchup.health_left(&end, self.side);
                sum.items += self.items(&end);
            }
        }
        Prospect { chance: sum.chance / count, health: sum.health / count, items: sum.items / count }
    }

    fn play_on(
        &self,
        start: &State,
        mut first_orders: Option<&Orders>,
        level: Level,
        future: u64,
        most_rounds: u32,
    ) -> State {
        let (matchup, mut state) = (self.matchup, start.clone());
        let mut calculator = matchup.calculator(KeyedLuck::of_battle(Seed(future)));
        while matchup.goes_on(&state)
            && state.rounds - start.rounds < most_rounds
            && calculator.work < Matchup::MOST_WORK
        {
            calculator.luck.round_begins(state.rounds);
            let orders = first_orders.take().copied().unwrap_or_else(|| {
                let mut orders = matchup.blank_orders(&state, &mut calculator);
                self.give_orders(level, &state, &mut orders, &mut calculator);
                orders
            });
            Referee::new(matchup, &mut state, &mut calculator, &mut ()).play_round(&orders);
        }
        state
    }

    fn items(&self, state: &State) -> f64 {
        let moves = self.matchup.moves(PackedSlot::new(self.side, 0));
        self.unit * worth::ITEM * moves.iter().filter_map(|it| it.stock).map(|stock| state.values[stock]).sum::<f64>()
    }

    /// How good a state is for the side, in points of its health.
    fn worth(&self, state: &State, calculator: &mut Calculator<Middling>) -> f64 {
        let (matchup, winner) = (self.matchup, state.outcome().winner());
        let has_won = winner == Some(self.side);
        let mut total = self.items(state);
        for slot in matchup.everyone.filter(|&slot| matchup.health(state, slot) > 0.0) {
            let (mut health, full) = (matchup.health(state, slot), matchup.ceiling(state, slot, HEALTH));
            let mut of_statuses = 0.0;
            if !has_won {
                let coming = ROUNDS_OF_A_STATUS * matchup.health_each_round(state, slot, calculator);
                health = (health + coming).clamp(0.0, full) + 0.6 * matchup.shield(state, slot);
                let stacks = |status| matchup.stacks(state, slot, status).min(MOST_STACKS_COUNTED);
                of_statuses = matchup.held(state, slot).map(|status| self.statuses[status] * stacks(status)).sum();
            }
            if slot.side() == self.side {
                let is_spent =
                    |&pool: &usize| !matchup.book.pools[pool].absorbs && matchup.ceiling(state, slot, pool) > 0.0;
                let share = |pool| {
                    if has_won { 1.0 } else { matchup.pool(state, slot, pool) / matchup.ceiling(state, slot, pool) }
                };
                let pools: f64 = (HEALTH + 1..matchup.book.pools.len()).filter(is_spent).map(share).sum();
                total += health + 0.5 * health.min(DANGER * full) + of_statuses;
                total += self.unit * (worth::STANDING + worth::FULL_POOL * pools);
            } else if !has_won {
                // The root makes it pay to finish one enemy before starting on the next.
                let left = 0.7 * health + 0.3 * (health * full).sqrt();
                total -= ENEMY_HEALTH * left + of_statuses + self.unit * worth::ENEMY_STANDING;
            }
        }
        let ending = match winner {
            _ if has_won => worth::VICTORY,
            None if matchup.goes_on(state) => 0.0,
            _ => worth::DEFEAT,
        };
        total + self.unit * ending
    }
}

/// The orders of one round, to be chosen.
struct Round<'a> {
    lookahead: &'a Lookahead<'a>,
    state: &'a State,
    /// With the intentions in them.
    blank: Orders,
    /// Whose each choice is.
    actors: Vec<PackedSlot>,
    choices: Vec<Vec<Order>>,
}

impl Round<'_> {
    fn orders(&self, chosen: &[Order]) -> Orders {
        let mut orders = self.blank;
        self.actors.iter().zip(chosen).for_each(|(&actor, &order)| orders[actor].push(order));
        orders
    }

    /// For each enemy, everyone's first skill turned on it.
    fn gangs(&self) -> impl Iterator<Item = Vec<Order>> {
        let on = |enemy, all: &Vec<Order>| all.iter().copied().find(|it| it.target == Some(enemy)).unwrap_or(all[0]);
        let enemies = self.state.standing.on(self.lookahead.side.other());
        enemies.map(move |enemy| self.choices.iter().map(|all| on(enemy, all)).collect())
    }

    /// The orders that leave the best state after this round, found by changing one at a time.
    fn best_for_now(&self, work: &mut u64) -> Vec<Order> {
        let matchup = self.lookahead.matchup;
        let (mut after, mut calculator) = (State::default(), matchup.calculator(Middling));
        let limit = *work + MOST_WORK_A_ROUND;
        let mut try_out = |chosen: &[Order]| {
            if *work > limit {
                return f64::MIN;
            }
            after.clone_from(self.state);
            Referee::new(matchup, &mut after, &mut calculator, &mut ()).play_round(&self.orders(chosen));
            let worth = self.lookahead.worth(&after, &mut calculator);
            *work += std::mem::take(&mut calculator.work);
            worth
        };
        let starts = self.gangs().map(|chosen| (try_out(&chosen), chosen));
        let Some((mut most, mut best)) = starts.max_by(|one, other| one.0.total_cmp(&other.0)) else {
            return Vec::new();
        };
        for (place, all) in self.choices.iter().enumerate() {
            let (first, mut kept) = (best[place], best[place]);
            for &order in all.iter().filter(|&&order| order != first) {
                best[place] = order;
                let worth = try_out(&best);
                if worth > most {
                    (most, kept) = (worth, order);
                }
            }
            best[place] = kept;
        }
        best
    }
}

impl Decision for Round<'_> {
    type Order = Order;

    const HORIZON: u32 = 4;

    fn choices(&self) -> &[Vec<Order>] {
        &self.choices
    }

    fn plans(&self) -> Vec<Vec<Order>> {
        std::iter::once(self.best_for_now(&mut 0)).chain(self.gangs()).collect()
    }

    fn play_out(&self, chosen: &[Order], _: usize, key: u64) -> f32 {
        let lookahead = self.lookahead;
        let end = lookahead.play_on(self.state, Some(&self.orders(chosen)), Level::Hard, key, Self::HORIZON);
        // Of two orders that come to the same, the one that wins sooner is better.
        let delay = 0.01 * f64::from(end.rounds);
        (lookahead.worth(&end, &mut lookahead.matchup.calculator(Middling)) / lookahead.unit - delay) as f32
    }
}
