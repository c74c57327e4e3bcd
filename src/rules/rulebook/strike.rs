//! One strike: the reactions to it, its formula, its amount and its effects.

use super::book::{Control, Does, Effect, EffectKind, HEALTH, MOST_IN_A_POOL, MOST_STACKS, Recipient};
use super::event::{Cause, Event, Observer, Reaction, Refusal, Roll};
use super::formula::{Compiled, round};
use super::luck::Luck;
use super::matchup::{Move, Pairing};
use super::round::{Referee, WORK_OF_AN_EVENT};
use super::slot::{PackedSlot, SlotSet};
use super::state::{Calculator, State};
use crate::rules::grouped;

impl Move {
    /// Works out its formula on `target`. The calculator is left with the value of each step.
    #[inline]
    pub fn roll(&self, target: PackedSlot, state: &State, calculator: &mut Calculator<impl Luck>) -> Roll {
        let (strike, formula) = (&self.on[target].strike, &self.skill.strike);
        calculator.run(strike, &state.values);
        let holds = |step: usize| calculator.steps[step] != 0.0;
        let (is_hit, is_crit) = (formula.hit.is_none_or(holds), formula.crit.is_some_and(holds));
        let mut amount = if is_hit && calculator.steps[formula.amount] > 0.0 {
            round(calculator.steps[formula.amount])
        } else {
            0.0
        };
        if amount > MOST_IN_A_POOL {
            strike.source.warn(|| format!("an amount was held to the limit of {}", grouped(MOST_IN_A_POOL as u64)));
            amount = MOST_IN_A_POOL;
        }
        Roll { is_hit, is_crit: is_hit && is_crit, amount }
    }

    /// How many strikes one use makes on each of its targets, or for a random enemy in all.
    pub fn strikes(&self, target: PackedSlot, state: &State, calculator: &mut Calculator<impl Luck>) -> f64 {
        let counts = self.on[target].times.iter().chain(&self.picks);
        let strikes: f64 = counts.map(|count| calculator.value(count, state).max(0.0).floor()).product();
        strikes.min(super::MOST_STRIKES.into())
    }
}

impl<L: Luck, O: Observer> Referee<'_, L, O> {
    #[inline(always)]
    pub(super) fn strike(&mut self, actor: PackedSlot, skill: u8, chosen: &Move, target: PackedSlot) {
        if chosen.meets_reactions {
            self.strike_with_reactions(actor, skill, target)
        } else {
            self.land(actor, skill, chosen, target, actor)
        }
    }

    #[inline(never)]
    fn strike_with_reactions(&mut self, actor: PackedSlot, skill: u8, mut target: PackedSlot) {
        let matchup = self.matchup;
        let chosen = &matchup.moves(actor)[usize::from(skill)];
        let Pairing { counter, reflect, cover, .. } = &chosen.on[target];
        let mut drainer = actor;
        if self.state.standing.has(target) {
            let can_counter = !counter.is_zero() && self.can_act(target) && matchup.fighters[target].has_skills;
            if can_counter && self.value(counter) != 0.0 {
                self.tell(Event::Reaction { kind: Reaction::Counter, by: target, target });
                return self.land(target, 0, &matchup.moves(target)[0], actor, target);
            } else if self.value(reflect) != 0.0 {
                self.tell(Event::Reaction { kind: Reaction::Reflect, by: target, target });
                drainer = if matchup.book.battle.reflector_drains { target } else { actor };
                target = actor;
            } else if let Some(&(by, _)) = cover.iter().find(|(ally, it)| self.can_act(*ally) && self.value(it) != 0.0)
                && by != target
            {
                self.tell(Event::Reaction { kind: Reaction::Cover, by, target });
                target = by;
            }
        }
        self.land(actor, skill, chosen, target, drainer);
    }

    fn can_act(&self, slot: PackedSlot) -> bool {
        self.state.standing.has(slot) && self.state.control[slot] != Some(Control::Skip)
    }

    /// The strike itself, once it is settled whom it is on, and who gains what it drains.
    fn land(&mut self, actor: PackedSlot, skill: u8, chosen: &Move, target: PackedSlot, drainer: PackedSlot) {
        let roll = chosen.roll(target, self.state, self.calculator);
        self.calculator.work += WORK_OF_AN_EVENT;
        self.tell(Event::Strike { actor, skill, target, roll });
        if !roll.is_hit {
            return;
        }
        self.calculator.steps[chosen.skill.strike.amount] = roll.amount;
        self.just_ended.clear();
        let pool = chosen.skill.pool;
        match chosen.does {
            Does::Nothing => {}
            Does::Heal => _ = self.add_to_pool(target, pool, roll.amount, Cause::Strike),
            Does::Damage | Does::Drain => {
                let lost = self.take(target, pool, roll.amount);
                if chosen.does == Does::Drain && self.state.standing.has(drainer) {
                    self.add_to_pool(drainer, pool, lost, Cause::Drain);
                }
            }
        }
        if chosen.has_consequences {
            self.apply_effects(actor, chosen, target);
        }
    }

    /// Returns what the pool itself lost.
    #[inline]
    fn take(&mut self, target: PackedSlot, pool: usize, mut amount: f64) -> f64 {
        let matchup = self.matchup;
        if pool != HEALTH {
            return -self.add_to_pool(target, pool, -amount, Cause::Strike);
        }
        for &shield in &matchup.shields {
            amount += self.add_to_pool(target, shield, -amount, Cause::Absorbed);
        }
        let lost = -self.add_to_pool(target, HEALTH, -amount, Cause::Strike);
        if lost > 0.0 {
            if self.state.holders.has(target) {
                self.roll_breaks(target);
            }
            for (pool, gain) in &matchup.fighters[target].when_hurt {
                self.set_hurt(lost, amount - lost);
                let by = self.value(gain);
                self.set_hurt(0.0, 0.0);
                self.calculator.work += WORK_OF_AN_EVENT;
                if *pool != HEALTH || self.state.standing.has(target) {
                    self.change_pool(target, *pool, by, Cause::Hurt);
                }
            }
        }
        lost
    }

    #[inline]
    fn set_hurt(&mut self, lost: f64, overkill: f64) {
        self.state.values[State::HURT] = lost;
        self.matchup.overkill.inspect(|&address| self.state.values[address] = overkill);
    }

    fn roll_breaks(&mut self, holder: PackedSlot) {
        let matchup = self.matchup;
        for (status, held) in matchup.fighters[holder].statuses.iter().enumerate() {
            let is_held = matchup.stacks(self.state, holder, status) > 0.0;
            if let Some(breaks) = held.breaks.as_ref().filter(|_| is_held && self.is_in_time()) {
                let percent = self.value(breaks);
                if self.calculator.luck.percent(percent) {
                    self.end_status(holder, status, Cause::Broken);
                }
            }
        }
    }

    #[inline(never)]
    fn apply_effects(&mut self, actor: PackedSlot, chosen: &Move, target: PackedSlot) {
        let Pairing { effects, triggers, .. } = &chosen.on[target];
        for effect in effects {
            if !self.is_in_time() {
                return;
            }
            for who in self.recipients(effect.on, actor, target) {
                if self.state.standing.has(who) || who == target && chosen.target.reaches_fallen() {
                    self.apply_effect(who, effect, Cause::Effect);
                } else {
                    self.calculator.work += WORK_OF_AN_EVENT;
                }
            }
        }
        triggers.iter().for_each(|trigger| self.fire(trigger));
    }

    #[inline]
    pub(super) fn recipients(&self, on: Recipient, user: PackedSlot, target: PackedSlot) -> SlotSet {
        let (matchup, state) = (self.matchup, &*self.state);
        let [allies, enemies] = [user.side(), user.side().other()].map(|side| state.standing.on(side));
        match on {
            Recipient::Target => SlotSet::from_iter([target]),
            Recipient::User => SlotSet::from_iter([user]),
            Recipient::Allies => allies,
            Recipient::Enemies => enemies,
            Recipient::WeakestAlly => SlotSet::from_iter(matchup.weakest(state, allies)),
            Recipient::WeakestEnemy => SlotSet::from_iter(matchup.weakest(state, enemies)),
        }
    }

    #[inline(always)]
    pub(super) fn apply_effect(&mut self, who: PackedSlot, effect: &Effect<Compiled>, cause: Cause) {
        self.calculator.work += WORK_OF_AN_EVENT;
        let percent = effect.chance.as_ref().map_or(100.0, |chance| self.value(chance));
        match (&effect.kind, self.calculator.luck.percent(percent)) {
            (&EffectKind::Give { status, .. }, false) => {
                self.tell(Event::Refused { who, status, why: Refusal::Chance });
            }
            (_, false) => {}
            (EffectKind::Give { status, stacks, rounds }, true) => {
                let count = |stacks| self.calculator.at_most(MOST_STACKS.into(), "stacks", stacks, self.state);
                let stacks = round(stacks.as_ref().map_or(1.0, count));
                self.give(who, *status, stacks, rounds.as_ref(), cause);
            }
            (EffectKind::Cure { status }, true) => self.end_status(who, *status, cause),
            (EffectKind::Change { pool, by }, true) => {
                let by = self.value(by);
                if !self.matchup.is_absent(self.state, who) {
                    self.change_pool(who, *pool, by, cause);
                }
            }
            (EffectKind::Set { variable, to }, true) => {
                let ((variable, address), to) = (self.matchup.variables[*variable], self.value(to));
                self.state.values[address] = to;
                self.tell(Event::Variable { variable, to });
            }
            (&EffectKind::Move { is_in }, true) => self.move_character(who, is_in),
        }
    }
}
