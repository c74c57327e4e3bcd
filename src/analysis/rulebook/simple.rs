//! The levels that do not look ahead: `script`, `easy` and `normal`.

use arrayvec::ArrayVec;

use super::estimates::{Estimates, Purpose};
use crate::analysis::computer::Level;
use crate::rules::Side;
use crate::rules::rulebook::{Calculator, HEALTH, Luck, Matchup, Order, Orders, PackedSlot, SlotSet, State, Target};

/// What a player may look at: the state, and no orders but its own.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub matchup: &'a Matchup,
    pub estimates: &'a Estimates<'a>,
    pub state: &'a State,
}

impl View<'_> {
    /// Fills in a side's orders. Any level that needs more than this plays like `normal`.
    #[inline]
    pub fn give_orders(self, level: Level, side: Side, orders: &mut Orders, calculator: &mut Calculator<impl Luck>) {
        let mut tended = SlotSet::default();
        for actor in self.state.standing.on(side) {
            for _ in 0..orders[actor].room() {
                let order = match level {
                    Level::Script => self.scripted(actor, calculator),
                    Level::Easy => {
                        let mut all = self.matchup.legal_orders(self.state, actor, calculator);
                        all.retain(|order| self.has_target(actor, order.skill));
                        all.get(calculator.luck.pick(all.len())).copied()
                    }
                    _ => self.greedy(actor, orders, &mut tended, calculator),
                };
                order.inspect(|&order| orders[actor].push(order));
            }
        }
    }

    #[inline]
    fn scripted(self, actor: PackedSlot, calculator: &mut Calculator<impl Luck>) -> Option<Order> {
        if let [only] = self.matchup.moves(actor)
            && only.is_always_scripted()
        {
            return Some(Order::default());
        }
        let mut weights = ArrayVec::new();
        self.matchup.script_weights(self.state, actor, |_| false, calculator, &mut weights);
        Some(Order { skill: calculator.luck.weighted(&weights)? as u8, target: None })
    }

    fn has_target(self, actor: PackedSlot, skill: u8) -> bool {
        !self.matchup.candidates(self.state, actor, self.matchup.moves(actor)[usize::from(skill)].target).is_empty()
    }

    /// The `normal` level: the most expected damage, unless an ally who is not `tended` yet has fallen or is under a
    /// third of its health, and can be helped.
    fn greedy(
        self,
        actor: PackedSlot,
        orders: &Orders,
        tended: &mut SlotSet,
        calculator: &mut Calculator<impl Luck>,
    ) -> Option<Order> {
        let Self { matchup, state, estimates } = self;
        let patient = matchup.weakest(state, state.standing.on(actor.side()).without(*tended));
        let patient = patient.filter(|&it| 3.0 * matchup.health(state, it) < matchup.ceiling(state, it, HEALTH));
        // Needs come before damage, and damage before anything else. Each has the amount after it.
        let mut best: Option<((u8, f32), u8, PackedSlot)> = None;
        for (chosen, skill) in matchup.moves(actor).iter().zip(0..) {
            let (purpose, candidates) = (Purpose::of(chosen), matchup.candidates(state, actor, chosen.target));
            let is_usable = matchup.objection(state, actor, chosen, calculator).is_none();
            if candidates.is_empty() || !is_usable || matchup.is_spoken_for(state, actor, chosen, orders) {
                continue;
            }
            let mean = |target| estimates.mean(state, actor, skill.into(), target);
            let mut offer = |rank: u8, amount: f32, target: PackedSlot| {
                let merit = (if amount > 0.0 { rank } else { u8::from(chosen.target.is_hostile()) }, amount);
                if best.is_none_or(|(best, ..)| merit > best) {
                    best = Some((merit, skill, target));
                }
            };
            match (purpose, chosen.target, patient.filter(|&it| candidates.has(it))) {
                (Purpose::Damage, Target::Enemy, _) => candidates.for_each(|target| offer(2, mean(target), target)),
                (Purpose::Damage, Target::Enemies, _) => offer(2, candidates.map(mean).sum(), actor),
                (Purpose::Damage, Target::Everyone, _) => {
                    let total = |side: Side| candidates.on(side).map(mean).sum::<f32>();
                    offer(2, total(actor.side().other()) - total(actor.side()), actor)
                }
                (Purpose::Damage, ..) => offer(2, candidates.map(mean).sum::<f32>() / candidates.size() as f32, actor),
                (Purpose::Heal, _, Some(patient)) => offer(3, mean(patient), patient),
                (Purpose::Revive, ..) => {
                    candidates.without(*tended).take(1).for_each(|it| offer(4, mean(it).max(1.0), it))
                }
                // An item is not spent for want of anything better.
                _ if chosen.stock.is_none() => candidates.take(1).for_each(|target| offer(0, 0.0, target)),
                _ => {}
            }
        }
        let ((rank, _), skill, target) = best?;
        tended.add_if(target, rank > 2);
        Some(Order { skill, target: matchup.moves(actor)[usize::from(skill)].target.is_chosen().then_some(target) })
    }

    /// The share of its full health that a side has left.
    pub fn share_of_health(self, side: Side) -> f32 {
        let full: f64 = self.matchup.everyone.on(side).map(|slot| self.matchup.ceiling(self.state, slot, HEALTH)).sum();
        (self.matchup.health_left(self.state, side) / full) as f32
    }
}
