//! One round, from the table.

use std::hint::select_unpredictable;

use super::luck::RoundLuck;
use super::table::{MatchupTables, TurnOrder};
use crate::rules::party::{Action, ActionKind, MOST_ATTACKS, Orders, State};
use crate::rules::rulebook::{PackedSlot, PerSlot, SlotSet};
use crate::rules::{Outcome, ROUND_LIMIT, Side};

/// An [`Action`] in two bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Order {
    /// An attack's index, or [`Self::HEAL`].
    pub action_kind: u8,
    pub target: PackedSlot,
}

impl Order {
    pub const HEAL: u8 = MOST_ATTACKS as u8;

    pub fn heal(target: PackedSlot) -> Self {
        Self { action_kind: Self::HEAL, target }
    }

    /// Puts one side's orders among everyone's.
    pub fn enter(given: Orders, side: Side, orders: &mut PerSlot<Self>) {
        let of = |action: Action| {
            let action_kind =
                if let ActionKind::Attack(attack) = action.action_kind { attack as u8 } else { Self::HEAL };
            Self { action_kind, target: PackedSlot::new(action.action_kind.aimed_at(side), action.target) }
        };
        for (index, action) in given.into_iter().enumerate() {
            orders[PackedSlot::new(side, index)] = action.map(of).unwrap_or_default();
        }
    }

    pub fn action(self) -> Action {
        let action_kind =
            if self.action_kind == Self::HEAL { ActionKind::Heal } else { ActionKind::Attack(self.action_kind.into()) };
        Action { action_kind, target: self.target.index() }
    }
}

/// Is told of each action as it is taken.
pub trait Watcher {
    /// The order is as it was given. The amount is the health that was lost or restored.
    fn saw(&mut self, _actor: PackedSlot, _order: Order, _amount: u32) {}
}

/// Nobody is watching.
impl Watcher for () {}

/// A [`State`], with the living kept as a set.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FastState {
    pub health: PerSlot<u32>,
    pub living: SlotSet,
    pub rounds: u32,
}

impl From<&State> for FastState {
    fn from(state: &State) -> Self {
        let mut fast = Self { rounds: state.rounds, ..Self::default() };
        for slot in Side::BOTH.into_iter().flat_map(|side| state.living(side)) {
            fast.health[slot.into()] = state.health[slot];
            fast.living.add_if(slot.into(), true);
        }
        fast
    }
}

impl FastState {
    pub fn state(&self) -> State {
        let health = Side::BOTH.map(|side| std::array::from_fn(|index| self.health[PackedSlot::new(side, index)]));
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
    fn hurt(&mut self, packed: PackedSlot, damage: u32) -> u32 {
        let loss = damage.min(self.health[packed]);
        self.health[packed] -= loss;
        self.living.remove_if(packed, self.health[packed] == 0);
        loss
    }
}

impl MatchupTables {
    /// Whether exhaustion has yet to stop all healing.
    #[inline]
    pub fn allows_healing(&self, fast: &FastState) -> bool {
        self.exhaustion.percent(fast.rounds + 1) == 0
    }

    /// The living character with the lowest share of health; on a tie, the first in the line-up.
    pub fn weakest(&self, fast: &FastState, side: Side) -> PackedSlot {
        let product = |packed: PackedSlot, other: PackedSlot| {
            u64::from(fast.health[packed]) * u64::from(self.numbers[other].max_health)
        };
        let weaker = |one, other| select_unpredictable(product(other, one) < product(one, other), other, one);
        fast.living.on(side).reduce(weaker).unwrap_or_default()
    }

    /// Plays a round of legal orders.
    #[inline]
    pub fn play_round(
        &self,
        fast: &mut FastState,
        orders: &PerSlot<Order>,
        luck: &mut impl RoundLuck,
        watcher: &mut impl Watcher,
    ) {
        let sequence = self.sequence(fast, luck);
        for &actor in &sequence.packed_slots[..sequence.count.into()] {
            if fast.living.has(actor) {
                let amount = self.act(fast, actor, orders[actor], luck);
                watcher.saw(actor, orders[actor], amount);
                if !fast.both_stand() {
                    break;
                }
            }
        }
        let percent = self.exhaustion.percent(fast.rounds + 1).min(100);
        if percent > 0 && fast.both_stand() {
            for packed in fast.living {
                fast.hurt(packed, (self.numbers[packed].max_health * percent).div_ceil(100));
            }
        }
        fast.rounds += 1;
    }

    /// The living in the order in which they act, with ties shuffled.
    #[inline]
    fn sequence(&self, fast: &FastState, luck: &mut impl RoundLuck) -> TurnOrder {
        let mut order = self.turn_order(fast.living);
        while order.ties != 0 {
            let first = order.ties.trailing_zeros();
            let others = (order.ties >> first).trailing_ones();
            luck.break_tie(fast.rounds, &mut order.packed_slots[first as usize..=(first + others) as usize]);
            order.ties &= u16::MAX << (first + others);
        }
        order
    }

    /// Returns the health that was lost or restored.
    #[inline]
    fn act(&self, fast: &mut FastState, actor: PackedSlot, order: Order, luck: &mut impl RoundLuck) -> u32 {
        if order.action_kind == Order::HEAL {
            let target = if fast.living.has(order.target) { order.target } else { self.weakest(fast, actor.side()) };
            let restored = self.numbers[actor].healing.min(self.numbers[target].max_health - fast.health[target]);
            fast.health[target] += restored;
            return restored;
        }
        let target = fast.living.at_or_after(order.target);
        let [crit_roll, dodge_roll] = luck.rolls(fast.rounds, actor);
        let is_critical = crit_roll < self.numbers[actor].crit;
        let damage =
            self.damage[actor][target][usize::from(order.action_kind) % MOST_ATTACKS][usize::from(is_critical)];
        fast.hurt(target, select_unpredictable(dodge_roll < self.numbers[target].dodge, 0, damage))
    }
}
