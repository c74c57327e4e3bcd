//! How a script chooses its skills and its targets.

use arrayvec::ArrayVec;

use super::book::{MOST_SKILLS, Target};
use super::luck::Luck;
use super::matchup::{Matchup, Move};
use super::orders::{Order, Orders};
use super::slot::{PackedSlot, SlotSet};
use super::state::{Calculator, State};

impl Matchup {
    /// The weight that a character's script now gives each of its skills, of which some may be `barred`.
    #[inline(always)]
    pub fn script_weights(
        &self,
        state: &State,
        actor: PackedSlot,
        barred: impl Fn(&Move) -> bool,
        calculator: &mut Calculator<impl Luck>,
        weights: &mut ArrayVec<f64, MOST_SKILLS>,
    ) {
        for chosen in self.moves(actor).iter().take_while(|it| it.stock.is_none()) {
            let is_wanted = !barred(chosen)
                && self.objection(state, actor, chosen, calculator).is_none()
                && chosen.when.as_ref().is_none_or(|when| calculator.holds(when, state));
            weights.push(if is_wanted { calculator.value(&chosen.weight, state).clamp(0.0, 1e300) } else { 0.0 });
        }
        if let Some(window) = self.book.battle.weight_window {
            let loss = weights.iter().copied().fold(0.0, f64::max) - window;
            weights.iter_mut().filter(|weight| **weight > 0.0).for_each(|weight| *weight = (*weight - loss).max(0.0));
        }
    }

    /// Fills in the orders of those who show their intentions, targets and all.
    #[inline(never)]
    pub(super) fn declare_intentions(
        &self,
        state: &State,
        orders: &mut Orders,
        calculator: &mut Calculator<impl Luck>,
    ) {
        for actor in self.open {
            for _ in 0..orders[actor].room() {
                let mut weights = ArrayVec::new();
                self.script_weights(
                    state,
                    actor,
                    |it| self.is_spoken_for(state, actor, it, orders),
                    calculator,
                    &mut weights,
                );
                let Some(skill) = calculator.luck.weighted(&weights) else { break };
                let chosen = &self.moves(actor)[skill];
                let candidates = self.candidates(state, actor, chosen.target);
                let target = match chosen.target {
                    Target::FallenAlly => candidates.first(),
                    kind if kind.is_chosen() => self.scripted_target(state, chosen, candidates, calculator),
                    _ => None,
                };
                orders[actor].push(Order { skill: skill as u8, target });
            }
            orders[actor].close();
        }
    }

    /// The one for whom the skill's `aim` is highest, or without an `aim` a random one.
    #[inline]
    pub(super) fn scripted_target(
        &self,
        state: &State,
        chosen: &Move,
        candidates: SlotSet,
        calculator: &mut Calculator<impl Luck>,
    ) -> Option<PackedSlot> {
        if !chosen.has_aim {
            return self.random_target(state, candidates, calculator);
        }
        let mut best = (f64::NEG_INFINITY, None);
        for slot in candidates {
            let appeal = chosen.on[slot].aim.as_ref().map_or(0.0, |aim| calculator.value(aim, state));
            if appeal > best.0 {
                best = (appeal, Some(slot));
            }
        }
        best.1
    }

    #[inline]
    pub(super) fn random_target(
        &self,
        state: &State,
        candidates: SlotSet,
        calculator: &mut Calculator<impl Luck>,
    ) -> Option<PackedSlot> {
        let mut by_aggro = None;
        if self.has_aggro {
            let aggro = |slot: PackedSlot| {
                self.fighters[slot].aggro.as_ref().map_or(1.0, |it| calculator.value(it, state).clamp(0.0, 1e300))
            };
            let weights: ArrayVec<f64, { PackedSlot::PER_SIDE }> = candidates.map(aggro).collect();
            by_aggro = calculator.luck.weighted(&weights);
        }
        candidates.at(by_aggro.unwrap_or_else(|| calculator.luck.pick(candidates.size())))
    }
}
