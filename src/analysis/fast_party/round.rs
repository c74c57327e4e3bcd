//! One round, from the table.

use std::hint::select_unpredictable;

use super::luck::RoundLuck;
use super::table::{Table, TurnOrder};
use crate::rules::party::{Action, Deed, MOST_ATTACKS, Orders, State};
use crate::rules::rulebook::{PerSeat, Seat, Seats};
use crate::rules::{Outcome, ROUND_LIMIT, Side};

/// An [`Action`] in two bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Order {
    /// An attack's index, or [`Self::HEAL`].
    pub deed: u8,
    pub target: Seat,
}

impl Order {
    pub const HEAL: u8 = MOST_ATTACKS as u8;

    pub fn heal(target: Seat) -> Self {
        Self { deed: Self::HEAL, target }
    }

    /// Puts one side's orders among everyone's.
    pub fn enter(given: Orders, side: Side, orders: &mut PerSeat<Self>) {
        let of = |action: Action| {
            let deed = if let Deed::Attack(attack) = action.deed { attack as u8 } else { Self::HEAL };
            Self { deed, target: Seat::new(action.deed.aimed_at(side), action.target) }
        };
        for (index, action) in given.into_iter().enumerate() {
            orders[Seat::new(side, index)] = action.map(of).unwrap_or_default();
        }
    }

    pub fn action(self) -> Action {
        let deed = if self.deed == Self::HEAL { Deed::Heal } else { Deed::Attack(self.deed.into()) };
        Action { deed, target: self.target.index() }
    }
}

/// Is told of each action as it is taken.
pub trait Watcher {
    /// The order is as it was given. The amount is the health that was lost or restored.
    fn saw(&mut self, _actor: Seat, _order: Order, _amount: u32) {}
}

/// Nobody is watching.
impl Watcher for () {}

/// A [`State`], with the living kept as a set.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Field {
    pub health: PerSeat<u32>,
    pub living: Seats,
    pub rounds: u32,
}

impl From<&State> for Field {
    fn from(state: &State) -> Self {
        let mut field = Self { rounds: state.rounds, ..Self::default() };
        for slot in Side::BOTH.into_iter().flat_map(|side| state.living(side)) {
            field.health[slot.into()] = state.health[slot];
            field.living.add_if(slot.into(), true);
        }
        field
    }
}

impl Field {
    pub fn state(&self) -> State {
        let health = Side::BOTH.map(|side| std::array::from_fn(|index| self.health[Seat::new(side, index)]));
        State { health, rounds: self.rounds }
    }

    #[inline]
    fn both_stand(&self) -> bool {
        !self.living.on(Side::First).is_empty() & !self.living.on(Side::Second).is_empty()
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        !self.both_stand() | (self.rounds >= ROUND_LIMIT)
    }

    /// The outcome if the battle stops here.
    pub fn outcome(&self) -> Outcome {
        Outcome::of_standing(Side::BOTH.map(|side| !self.living.on(side).is_empty())).unwrap_or(Outcome::Undecided)
    }

    #[inline]
    fn hurt(&mut self, seat: Seat, damage: u32) -> u32 {
        let loss = damage.min(self.health[seat]);
        self.health[seat] -= loss;
        self.living.remove_if(seat, self.health[seat] == 0);
        loss
    }
}

impl Table {
    /// Whether exhaustion has yet to stop all healing.
    #[inline]
    pub fn allows_healing(&self, field: &Field) -> bool {
        self.exhaustion.percent(field.rounds + 1) == 0
    }

    /// The living character with the lowest share of health; on a tie, the first in the line-up.
    pub fn weakest(&self, field: &Field, side: Side) -> Seat {
        let product =
            |seat: Seat, other: Seat| u64::from(field.health[seat]) * u64::from(self.numbers[other].max_health);
        let weaker = |one, other| select_unpredictable(product(other, one) < product(one, other), other, one);
        field.living.on(side).reduce(weaker).unwrap_or_default()
    }

    /// Plays a round of legal orders.
    #[inline]
    pub fn play_round(
        &self,
        field: &mut Field,
        orders: &PerSeat<Order>,
        luck: &mut impl RoundLuck,
        watcher: &mut impl Watcher,
    ) {
        let sequence = self.sequence(field, luck);
        for &actor in &sequence.seats[..sequence.count.into()] {
            if field.living.has(actor) {
                let amount = self.act(field, actor, orders[actor], luck);
                watcher.saw(actor, orders[actor], amount);
                if !field.both_stand() {
                    break;
                }
            }
        }
        let percent = self.exhaustion.percent(field.rounds + 1).min(100);
        if percent > 0 && field.both_stand() {
            for seat in field.living {
                field.hurt(seat, (self.numbers[seat].max_health * percent).div_ceil(100));
            }
        }
        field.rounds += 1;
    }

    /// The living in the order in which they act, with ties shuffled.
    #[inline]
    fn sequence(&self, field: &Field, luck: &mut impl RoundLuck) -> TurnOrder {
        let mut order = self.turn_order(field.living);
        while order.ties != 0 {
            let first = order.ties.trailing_zeros();
            let others = (order.ties >> first).trailing_ones();
            luck.break_tie(field.rounds, &mut order.seats[first as usize..=(first + others) as usize]);
            order.ties &= u16::MAX << (first + others);
        }
        order
    }

    /// Returns the health that was lost or restored.
    #[inline]
    fn act(&self, field: &mut Field, actor: Seat, order: Order, luck: &mut impl RoundLuck) -> u32 {
        if order.deed == Order::HEAL {
            let target = if field.living.has(order.target) { order.target } else { self.weakest(field, actor.side()) };
            let restored = self.numbers[actor].healing.min(self.numbers[target].max_health - field.health[target]);
            field.health[target] += restored;
            return restored;
        }
        let target = field.living.at_or_after(order.target);
        let [crit_roll, dodge_roll] = luck.rolls(field.rounds, actor);
        let is_critical = crit_roll < self.numbers[actor].crit;
        let damage = self.damage[actor][target][usize::from(order.deed) % MOST_ATTACKS][usize::from(is_critical)];
        field.hurt(target, select_unpredictable(dodge_roll < self.numbers[target].dodge, 0, damage))
    }
}
