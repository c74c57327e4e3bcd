//! What happens by itself in a battle: a team's events.

use super::book::{EffectKind, Timing};
use super::event::{Cause, Event, Observer};
use super::luck::Luck;
use super::matchup::CompiledEvent;
use super::round::{Referee, WORK_OF_AN_EVENT};

impl<L: Luck, O: Observer> Referee<'_, L, O> {
    /// Runs each event that is due, the first in its list first.
    #[inline(always)]
    pub(super) fn run_events(&mut self, now: Timing) {
        if !self.matchup.events.is_empty() {
            self.run_due_events(now);
        }
    }

    #[inline(never)]
    fn run_due_events(&mut self, now: Timing) {
        let events = &self.matchup.events;
        // One event may meet another's condition, so the list is gone through again after each.
        while self.goes_on()
            && let Some(event) = events.iter().find(|event| self.is_due(event, now))
        {
            self.state.values[event.has_happened] = 1.0;
            self.tell(Event::Triggered { side: event.side, event: event.place });
            self.just_ended.clear();
            for (who, effect) in &event.effects {
                if self.state.standing.has(*who)
                    || matches!(effect.kind, EffectKind::Set { .. } | EffectKind::Move { .. })
                {
                    self.apply_effect(*who, effect, Cause::TeamEvent);
                    self.just_ended.clear();
                }
            }
        }
        if now != Timing::AnyTime {
            events.iter().filter(|it| it.repeats).for_each(|it| self.state.values[it.has_happened] = 0.0);
        }
    }

    fn is_due(&mut self, event: &CompiledEvent, now: Timing) -> bool {
        self.calculator.work += WORK_OF_AN_EVENT / 8;
        (event.at == now || event.at == Timing::AnyTime && now == Timing::RoundEnd)
            && self.state.values[event.has_happened] == 0.0
            && event.when.as_ref().is_none_or(|when| self.value(when) != 0.0)
    }
}
