//! What statuses do by themselves: their triggers. A trigger makes no strike, so only a fall can set off another.

use super::book::{EffectKind, Occasion};
use super::event::{Cause, Event, Observer};
use super::luck::Luck;
use super::matchup::CompiledTrigger;
use super::round::{Referee, WORK_OF_AN_EVENT};
use super::slot::PackedSlot;

impl<L: Luck, O: Observer> Referee<'_, L, O> {
    #[inline]
    pub(super) fn fire_for_everyone(&mut self, now: Occasion) {
        for trigger in self.matchup.triggers.iter().filter(|trigger| trigger.at == now) {
            if self.state.both_stand() {
                self.fire(trigger);
            }
        }
    }

    /// The one who has fallen still has its statuses. The last fall of a side ends the battle, and sets off nothing.
    #[inline]
    pub(super) fn fire_at_fall(&mut self, fallen: PackedSlot) {
        let is_about_a_fall = |at| matches!(at, Occasion::Fall | Occasion::AllyFalls | Occasion::EnemyFalls);
        for trigger in self.matchup.triggers.iter().filter(|it| it.other == fallen && is_about_a_fall(it.at)) {
            if self.state.both_stand() {
                self.fire(trigger);
            }
        }
    }

    #[inline(never)]
    pub(super) fn fire(&mut self, trigger: &CompiledTrigger) {
        let &CompiledTrigger { at, holder, other, status, .. } = trigger;
        let holds = |slot| self.matchup.stacks(self.state, slot, status) > 0.0;
        let is_preceded = || self.state.standing.on(holder.side()).any(|ally| ally < holder && holds(ally));
        let is_due = holds(holder)
            && (self.state.standing.has(holder) || at == Occasion::Fall)
            && !(trigger.is_once_a_side && is_preceded())
            && self.is_in_time();
        self.calculator.work += WORK_OF_AN_EVENT / 8;
        if !is_due || trigger.when.as_ref().is_some_and(|when| self.value(when) == 0.0) {
            return;
        }
        self.tell(Event::Fires { holder, status });
        for effect in &trigger.effects {
            for who in self.recipients(effect.on, holder, other) {
                if self.state.standing.has(who) || matches!(effect.kind, EffectKind::Set { .. }) {
                    self.apply_effect(who, effect, Cause::Status(status));
                }
            }
        }
    }
}
