//! Changing pools and statuses, with all that follows from that: falling, rising, and new stats.

use super::book::{HEALTH, MOST_IN_A_POOL};
use super::event::{Cause, Event, Observer, Refusal};
use super::formula::{Compiled, Expr, round};
use super::luck::Luck;
use super::matchup::Fighter;
use super::round::Referee;
use super::slot::PackedSlot;
use super::state::State;
use crate::rules::grouped;

impl<L: Luck, O: Observer> Referee<'_, L, O> {
    /// Brings a character into the battle with its own statuses, full pools and its team's items.
    pub(super) fn enter(&mut self, slot: PackedSlot) {
        let (matchup, layout) = (self.matchup, &self.matchup.layout);
        for status in matchup.member(slot).statuses.iter().filter_map(|id| matchup.statuses.binary_search(id).ok()) {
            self.state.values[layout.stacks(slot, status)] = 1.0;
            self.state.values[layout.count(slot, status)] = f64::INFINITY;
        }
        self.follow_statuses(slot);
        for pool in 0..layout.pools {
            self.set_pool(slot, pool, MOST_IN_A_POOL, Cause::Effect);
        }
        let stocks = matchup.moves(slot).iter().filter_map(|it| it.stock);
        for (address, &(_, stock)) in stocks.zip(&matchup.teams[slot.side()].line_up.items) {
            self.state.values[address] = stock.into();
        }
    }

    /// Returns how much it really changed.
    #[inline]
    pub(super) fn change_pool(&mut self, who: PackedSlot, pool: usize, by: f64, cause: Cause) -> f64 {
        self.add_to_pool(who, pool, round(by), cause)
    }

    /// The same, for a whole number.
    #[inline(always)]
    pub(super) fn add_to_pool(&mut self, who: PackedSlot, pool: usize, by: f64, cause: Cause) -> f64 {
        self.set_pool(who, pool, self.matchup.pool(self.state, who, pool) + by, cause)
    }

    /// Sets it to a whole number, as far as its bounds allow. Returns how much it changed.
    #[inline(always)]
    pub(super) fn set_pool(&mut self, who: PackedSlot, pool: usize, value: f64, cause: Cause) -> f64 {
        let ceiling = self.matchup.ceiling(self.state, who, pool);
        // Plain comparisons are one instruction each, and `min` and `max` are several.
        let to = if value < ceiling { value } else { ceiling };
        let to = if to > 0.0 { to } else { 0.0 };
        let from = std::mem::replace(&mut self.state.values[self.matchup.layout.pool(who, pool)], to);
        if from != to {
            self.tell(Event::Pool { who, pool, from, to, cause });
            if pool == HEALTH && (from == 0.0 || to == 0.0) {
                self.follow_health(who);
            }
        }
        to - from
    }

    /// Has a character fall or rise, as its health now says.
    #[inline(never)]
    fn follow_health(&mut self, who: PackedSlot) {
        let (matchup, stood) = (self.matchup, self.state.standing.has(who));
        let stands = matchup.health(self.state, who) > 0.0
            || stood && matchup.fighters[who].survives.as_ref().is_some_and(|it| self.value(it) != 0.0);
        if stands != stood {
            self.set_standing(who, stands, if stands { Event::Rises { who } } else { Event::Falls { who } });
        }
    }

    /// Brings someone who is out of the battle into it, or takes out someone who stands. Its pools stay as they are.
    pub(super) fn move_character(&mut self, who: PackedSlot, is_in: bool) {
        if if is_in { self.matchup.is_absent(self.state, who) } else { self.state.standing.has(who) } {
            self.set_standing(who, is_in, Event::Moves { who, is_in });
        }
    }

    fn set_standing(&mut self, who: PackedSlot, stands: bool, event: Event) {
        self.state.standing.add_if(who, stands);
        self.state.standing.remove_if(who, !stands);
        self.state.values[State::STANDING + who.side() as usize] += if stands { 1.0 } else { -1.0 };
        self.tell(event);
        self.interrupted.add_if(who, !stands);
        if event == (Event::Falls { who }) {
            self.fire_at_fall(who);
        }
        if !stands && self.state.holders.has(who) {
            self.end_statuses(who, Cause::Fell, |_, _| true);
        }
    }

    /// `rounds` is the effect's own count, which prevails over the status's.
    pub(super) fn give(
        &mut self,
        who: PackedSlot,
        status: usize,
        mut stacks: f64,
        rounds: Option<&Compiled>,
        cause: Cause,
    ) {
        let matchup = self.matchup;
        let (written, held) = (matchup.status(status), &matchup.fighters[who].statuses[status]);
        let was_free = self.state.control[who].is_none();
        let refusal = if held.is_immune || held.barred_by.iter().any(|&it| matchup.stacks(self.state, who, it) > 0.0) {
            Some(Refusal::Immune)
        } else if written.is_voluntary && !was_free {
            Some(Refusal::Controlled)
        } else {
            self.just_ended.contains(&(who, status)).then_some(Refusal::JustEnded)
        };
        if let Some(why) = refusal {
            return self.tell(Event::Refused { who, status, why });
        }
        if let Some(opposite) = held.opposite.filter(|&it| matchup.stacks(self.state, who, it) > 0.0) {
            let (had, count) = (matchup.stacks(self.state, who, opposite), matchup.count(self.state, who, opposite));
            self.set_status(who, opposite, (had - stacks).max(0.0), count, Cause::Opposite(status));
            self.follow_statuses(who);
            stacks -= had;
        }
        if stacks <= 0.0 {
            return;
        }
        let stacks = (matchup.stacks(self.state, who, status) + stacks).min(written.most_stacks.into());
        let count = rounds.or(held.rounds.as_ref()).map_or(f64::INFINITY, |it| round(self.value(it).max(0.0)));
        let least = if written.keeps_longer_count { matchup.count(self.state, who, status) } else { 0.0 };
        self.set_status(who, status, stacks, count.max(least), cause);
        self.follow_statuses(who);
        if !written.immune.is_empty() {
            let statuses = &matchup.fighters[who].statuses;
            self.end_statuses(who, Cause::Immunity(status), |_, it| statuses[it].barred_by.contains(&status));
        }
        if was_free && written.control.is_some() {
            self.interrupted.add_if(who, true);
            self.end_statuses(who, Cause::Control(status), |_, it| it != status && matchup.status(it).is_voluntary);
        }
    }

    pub(super) fn end_status(&mut self, who: PackedSlot, status: usize, cause: Cause) {
        if self.matchup.book.battle.no_regiving && self.matchup.stacks(self.state, who, status) > 0.0 {
            self.just_ended.push((who, status));
        }
        self.end_statuses(who, cause, |_, held| held == status);
    }

    /// Ends those at a count of 0 that end after a turn, or else those that end with the round.
    pub(super) fn end_expired_statuses(&mut self, who: PackedSlot, is_after_turn: bool) {
        let matchup = self.matchup;
        self.end_statuses(who, Cause::Expired, |state, status| {
            matchup.count(state, who, status) == 0.0 && matchup.status(status).ends_after_turn == is_after_turn
        });
    }

    #[inline]
    fn end_statuses(&mut self, who: PackedSlot, cause: Cause, ends: impl Fn(&State, usize) -> bool) {
        let mut has_changed = false;
        for status in 0..self.matchup.statuses.len() {
            if self.matchup.stacks(self.state, who, status) > 0.0 && ends(self.state, status) {
                self.set_status(who, status, 0.0, 0.0, cause);
                has_changed = true;
            }
        }
        self.calculator.work += self.matchup.statuses.len() as u64;
        if has_changed {
            self.follow_statuses(who);
        }
    }

    fn set_status(&mut self, who: PackedSlot, status: usize, to: f64, count: f64, cause: Cause) {
        let (layout, count) = (&self.matchup.layout, if to > 0.0 { count } else { 0.0 });
        let from = std::mem::replace(&mut self.state.values[layout.stacks(who, status)], to);
        self.state.values[layout.count(who, status)] = count;
        self.tell(Event::Status { who, status, from, to, count, cause });
    }

    /// Brings a character's stats, its control and its pools into line with the statuses that it has.
    fn follow_statuses(&mut self, who: PackedSlot) {
        let (matchup, layout) = (self.matchup, &self.matchup.layout);
        let Fighter { bases, statuses, survives, .. } = &matchup.fighters[who];
        for (place, &[sum, ..]) in bases.iter().enumerate() {
            self.state.values[layout.stat(who, place)] = sum;
        }
        let (mut has_any, mut has_factors, mut control) = (false, false, None);
        for (status, held) in statuses.iter().enumerate() {
            if matchup.stacks(self.state, who, status) > 0.0 {
                (has_any, control) = (true, control.max(matchup.status(status).control));
                has_factors |= !held.multiply.is_empty();
                self.modify_stats(who, &held.add, false);
            }
        }
        self.state.holders.add_if(who, has_any);
        self.state.holders.remove_if(who, !has_any);
        self.state.control[who] = control;
        for (status, held) in statuses.iter().enumerate().take_while(|_| has_factors) {
            if matchup.stacks(self.state, who, status) > 0.0 {
                self.modify_stats(who, &held.multiply, true);
            }
        }
        for (place, (&stat, &[_, factor, most])) in layout.stats.iter().zip(bases).enumerate() {
            let value = &mut self.state.values[layout.stat(who, place)];
            *value = matchup.book.stats[stat].settle((*value * factor).min(most));
        }
        for pool in 0..layout.pools {
            self.add_to_pool(who, pool, 0.0, Cause::CeilingFell);
        }
        if survives.is_some() && self.state.standing.has(who) {
            self.follow_health(who);
        }
        self.calculator.work += (statuses.len() + layout.stats.len()) as u64;
    }

    fn modify_stats(&mut self, who: PackedSlot, modifiers: &[(usize, Compiled)], is_product: bool) {
        for (place, modifier) in modifiers {
            let by = self.value(modifier);
            let value = &mut self.state.values[self.matchup.layout.stat(who, *place)];
            *value = if is_product { *value * by } else { *value + by };
            if let (true, Expr::Block(block)) =
                (*place < self.matchup.layout.pools && *value > MOST_IN_A_POOL, modifier)
            {
                block.source.warn(|| format!("a ceiling was held to the limit of {}", grouped(MOST_IN_A_POOL as u64)));
            }
        }
        self.calculator.work += modifiers.len() as u64;
    }
}
