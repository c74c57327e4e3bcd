//! What players tell their characters to do, and what can be done.

use serde::{Deserialize, Serialize};

use super::book::{Control, HEALTH, MOST_ACTIONS, Target};
use super::event::Unusable;
use super::formula::round;
use super::luck::{Luck, Middling};
use super::matchup::{Matchup, Move};
use super::slot::{PackedSlot, PerSlot, SlotSet};
use super::state::{Calculator, State};
use crate::rules::Side;

/// One thing for a character to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
// Aligned, it is read and written in one piece.
#[repr(align(4))]
pub struct Order {
    /// A place among its moves.
    pub skill: u8,
    /// Without one, a single target is chosen when the turn comes, as a script would.
    pub target: Option<PackedSlot>,
}

/// One character's orders for a round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct OrderList {
    orders: [Order; MOST_ACTIONS],
    count: u8,
    /// How many it may be given.
    allowed: u8,
}

/// Everyone's orders for a round.
pub type Orders = PerSlot<OrderList>;

impl OrderList {
    /// An empty list, with room for `allowed` orders.
    #[inline]
    pub fn allowing(allowed: u8) -> Self {
        Self { allowed, ..Self::default() }
    }

    /// How many more it may be given.
    #[inline]
    pub fn room(&self) -> usize {
        usize::from(self.allowed - self.count)
    }

    /// Leaves no room for more.
    pub(super) fn close(&mut self) {
        self.allowed = self.count;
    }

    /// An order for which there is no room is dropped.
    #[inline]
    pub fn push(&mut self, order: Order) {
        if self.room() > 0 {
            self.orders[usize::from(self.count)] = order;
            self.count += 1;
        }
    }
}

impl std::ops::Deref for OrderList {
    type Target = [Order];

    #[inline]
    fn deref(&self) -> &[Order] {
        &self.orders[..self.count.into()]
    }
}

impl std::ops::DerefMut for OrderList {
    fn deref_mut(&mut self) -> &mut [Order] {
        &mut self.orders[..self.count.into()]
    }
}

impl Matchup {
    /// The first step of a round: room for everyone's orders. Those of the controlled, and intentions, are filled in already.
    #[inline(always)]
    pub fn blank_orders(&self, state: &State, calculator: &mut Calculator<impl Luck>) -> Orders {
        let mut orders = Orders::default();
        for slot in state.standing {
            let (fighter, control) = (&self.fighters[slot], state.control[slot]);
            let allowed = match &fighter.actions {
                _ if control == Some(Control::Skip) => 0,
                _ if control.is_some() && !fighter.has_skills => 0,
                Some(actions) => calculator.at_most(MOST_ACTIONS as f64, "actions", actions, state) as u8,
                None => 1,
            };
            orders[slot] = OrderList::allowing(allowed);
            if control.is_some() {
                (0..allowed).for_each(|_| orders[slot].push(Order::default()));
            }
        }
        if self.has_intentions() {
            self.declare_intentions(state, &mut orders, calculator);
        }
        orders
    }

    /// Some orders as a list, without the intentions.
    pub fn given(&self, orders: &Orders) -> Vec<(PackedSlot, Order)> {
        self.everyone.without(self.open).flat_map(|actor| orders[actor].iter().map(move |&it| (actor, it))).collect()
    }

    /// Why a character who can act cannot use a move now, if it cannot.
    #[inline(always)]
    pub fn objection(
        &self,
        state: &State,
        actor: PackedSlot,
        chosen: &Move,
        calculator: &mut Calculator<impl Luck>,
    ) -> Option<Unusable> {
        if chosen.is_free { None } else { self.shortage(state, actor, chosen, calculator) }
    }

    fn shortage(
        &self,
        state: &State,
        actor: PackedSlot,
        chosen: &Move,
        calculator: &mut Calculator<impl Luck>,
    ) -> Option<Unusable> {
        for (pool, cost) in &chosen.cost {
            if self.pool(state, actor, *pool) - round(calculator.value(cost, state)) < f64::from(*pool == HEALTH) {
                return Some(Unusable::Cost(*pool));
            }
        }
        let counter = |address: Option<usize>| address.map(|address| state.values[address]);
        if counter(chosen.uses).zip(chosen.skill.uses).is_some_and(|(used, most)| used >= most.into()) {
            Some(Unusable::NoUses)
        } else if counter(chosen.wait).is_some_and(|wait| wait > 0.0) {
            Some(Unusable::Cooldown)
        } else if counter(chosen.stock) == Some(0.0) {
            Some(Unusable::NoStock)
        } else {
            chosen.usable.as_ref().is_some_and(|it| !calculator.holds(it, state)).then_some(Unusable::Condition)
        }
    }

    /// The same, before the round. A cost or a condition with luck in it is no objection yet: the turn will settle it.
    pub fn certain_objection(&self, state: &State, actor: PackedSlot, chosen: &Move) -> Option<Unusable> {
        let objection = self.objection(state, actor, chosen, &mut self.calculator(Middling));
        objection.filter(|why| !(chosen.has_luck() && matches!(why, Unusable::Cost(_) | Unusable::Condition)))
    }

    /// Whether an order is for a skill that can be used, on a target that it can have.
    pub fn allows(&self, state: &State, actor: PackedSlot, order: Order) -> bool {
        self.moves(actor).get(usize::from(order.skill)).is_some_and(|chosen| {
            self.certain_objection(state, actor, chosen).is_none()
                && order.target.is_none_or(|it| self.candidates(state, actor, chosen.target).has(it))
        })
    }

    /// Each skill that can be used, on each target that can be chosen. A revival may be ordered before anyone falls.
    pub fn legal_orders(&self, state: &State, actor: PackedSlot, calculator: &mut Calculator<impl Luck>) -> Vec<Order> {
        let mut all = Vec::new();
        for (chosen, skill) in self.moves(actor).iter().zip(0..) {
            let candidates = self.candidates(state, actor, chosen.target);
            if self.objection(state, actor, chosen, calculator).is_none() {
                let targets = candidates.take(if chosen.target.is_chosen() { PackedSlot::PER_SIDE } else { 1 });
                all.extend(targets.map(|target| Order { skill, target: chosen.target.is_chosen().then_some(target) }));
                let may_be_needed = candidates.is_empty() && state.standing.on(actor.side()).size() > 1;
                all.extend(may_be_needed.then_some(Order { skill, target: None }));
            }
        }
        all
    }

    /// Each order that a side has room for, as its character and all that it could be.
    pub fn choices(
        &self,
        state: &State,
        side: Side,
        orders: &Orders,
        calculator: &mut Calculator<impl Luck>,
    ) -> (Vec<PackedSlot>, Vec<Vec<Order>>) {
        let actors = state.standing.on(side).flat_map(|actor| std::iter::repeat_n(actor, orders[actor].room()));
        actors
            .map(|actor| (actor, self.legal_orders(state, actor, calculator)))
            .filter(|(_, all)| !all.is_empty())
            .unzip()
    }

    /// How many times a skill can be used before it runs out or cannot be paid for, up to `most`.
    #[inline]
    pub fn times_left(&self, state: &State, actor: PackedSlot, chosen: &Move, most: u8) -> u8 {
        if chosen.is_free {
            return most;
        }
        let uses = chosen.uses.zip(chosen.skill.uses).map(|(used, most)| f64::from(most) - state.values[used]);
        let paid_for =
            chosen.cost.iter().filter_map(|(pool, cost)| Some(self.pool(state, actor, *pool) / cost.as_number()?));
        paid_for.chain(uses).chain(chosen.stock.map(|stock| state.values[stock])).fold(most.into(), f64::min) as u8
    }

    /// Whether the side's orders so far already take the last use of a skill that is left for this round.
    #[inline]
    pub fn is_spoken_for(&self, state: &State, actor: PackedSlot, chosen: &Move, orders: &Orders) -> bool {
        if chosen.is_free || chosen.stock.is_none() && orders[actor].is_empty() {
            return false;
        }
        let sharers = state.standing.on(actor.side()).filter(|&ally| ally == actor || chosen.stock.is_some());
        let ordered =
            sharers.flat_map(|ally| orders[ally].iter().map(move |it| &self.moves(ally)[usize::from(it.skill)]));
        let times = ordered.filter(|it| it.skill.id == chosen.skill.id && it.stock == chosen.stock).count();
        let has_cooldown = chosen.wait.is_some() && chosen.stock.is_none();
        times > 0 && (has_cooldown || times >= self.times_left(state, actor, chosen, u8::MAX).into())
    }

    /// Everyone standing, each with the value that settles its place in a round. The highest is first.
    ///
    /// It takes everyone to use their first skill, and any roll to be middling.
    pub fn likely_sequence(&self, state: &State) -> Vec<(PackedSlot, f64)> {
        let mut calculator = self.calculator(Middling);
        let speed = |slot| (slot, self.moves(slot).first().map_or(f64::MIN, |it| calculator.value(&it.order, state)));
        let mut sequence: Vec<_> = state.standing.map(speed).collect();
        sequence.sort_by(|one, other| other.1.total_cmp(&one.1));
        sequence
    }

    /// Whether luck or the choice of skill can make a round differ from [`Self::likely_sequence`], ties apart.
    pub fn has_uncertain_sequence(&self, state: &State) -> bool {
        let value = |chosen: &Move| self.calculator(Middling).value(&chosen.order, state);
        let varies = |moves: &[Move]| moves.iter().any(|it| it.order.has_luck() || value(it) != value(&moves[0]));
        { state.standing }.any(|slot| varies(self.moves(slot)))
    }

    /// Everyone whom a skill with this kind of target could be used on now.
    #[inline(always)]
    pub fn candidates(&self, state: &State, actor: PackedSlot, target: Target) -> SlotSet {
        match target {
            Target::Enemy | Target::Enemies | Target::RandomEnemy => state.standing.on(actor.side().other()),
            Target::Ally | Target::Allies => state.standing.on(actor.side()),
            Target::User => std::iter::once(actor).collect(),
            Target::Everyone => state.standing,
            Target::FallenAlly | Target::FallenAllies => self.present(state, actor).without(state.standing),
            Target::AnyAlly | Target::WholeSide => self.present(state, actor),
        }
    }

    /// Those of the actor's side who are in the battle, standing or fallen.
    #[inline(never)]
    fn present(&self, state: &State, actor: PackedSlot) -> SlotSet {
        self.everyone.on(actor.side()).filter(|&ally| !self.is_absent(state, ally)).collect()
    }
}
