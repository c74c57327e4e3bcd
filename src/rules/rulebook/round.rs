//! One round of a party battle, step by step. Start reading at [`Referee::play_round`].

use arrayvec::ArrayVec;

use super::book::{Control, HEALTH, MOST_POOLS, MOST_STRIKES, Occasion, Retarget, Target, Timing};
use super::event::{Cause, Event, Observer, Unusable};
use super::formula::{Compiled, round};
use super::luck::Luck;
use super::matchup::{Matchup, Move};
use super::orders::{Order, Orders};
use super::slot::{PackedSlot, PerSlot, SlotSet};
use super::state::{Calculator, State};
use crate::rules::Side;

/// Applies the rules to a state, and tells an observer what happens.
pub struct Referee<'a, L, O> {
    pub(super) matchup: &'a Matchup,
    pub(super) state: &'a mut State,
    pub(super) calculator: &'a mut Calculator<L>,
    observer: &'a mut O,
    /// Those who have lost their orders for this round.
    pub(super) interrupted: SlotSet,
    /// The statuses that the latest strike has ended, where that bars it from giving them.
    pub(super) just_ended: Vec<(PackedSlot, usize)>,
}

/// What a strike, an effect or a change counts for beside its formulas, in the unit of [`Calculator::work`].
pub(super) const WORK_OF_AN_EVENT: u64 = 40;

type Targets = ArrayVec<PackedSlot, { MOST_STRIKES as usize }>;

impl Matchup {
    /// A battle is stopped as undecided once its [`Calculator::work`] passes this. An ordinary one takes thousands.
    pub const MOST_WORK: u64 = 50_000_000;

    /// Everyone with their statuses, pools and items, before the first round.
    pub fn start(&self, calculator: &mut Calculator<impl Luck>) -> State {
        let mut state = State { values: vec![0.0; self.layout.size], ..State::default() };
        for &(variable, address) in &self.variables {
            state.values[address] = self.book.variables[variable];
        }
        let mut nobody = ();
        let mut referee = Referee::new(self, &mut state, calculator, &mut nobody);
        self.everyone.for_each(|slot| referee.enter(slot));
        for slot in self.everyone {
            for (pool, start) in &self.fighters[slot].start {
                let value = referee.value(start);
                referee.set_pool(slot, *pool, round(value), Cause::Effect);
            }
        }
        for side in Side::BOTH {
            let reserves = self.book.rules_of(&self.teams[side].line_up).map_or(0, |rules| rules.reserves);
            let present = self.everyone.on(side).size().saturating_sub(reserves);
            self.everyone.on(side).skip(present).for_each(|slot| referee.move_character(slot, false));
        }
        referee.fire_for_everyone(Occasion::Start);
        referee.run_events(Timing::Start);
        state
    }

    /// [`Self::start`] for many battles. Unless there is luck in it, it is a copy of an `earlier` one.
    #[inline]
    pub fn restart(&self, state: &mut State, earlier: &State, calculator: &mut Calculator<impl Luck>) {
        let is_fixed =
            |slot: PackedSlot| self.fighters[slot].start.iter().all(|(_, start)| start.as_number().is_some());
        if { self.everyone }.all(is_fixed) && self.events.is_empty() && self.triggers.is_empty() {
            state.clone_from(earlier)
        } else {
            *state = self.start(calculator)
        }
    }

    /// Sets a character's health, for a battle that is taken up in the middle.
    pub fn set_health(&self, state: &mut State, slot: PackedSlot, health: f64, calculator: &mut Calculator<impl Luck>) {
        Referee::new(self, state, calculator, &mut ()).set_pool(slot, HEALTH, health, Cause::Effect);
    }
}

impl<'a, L: Luck, O: Observer> Referee<'a, L, O> {
    #[inline]
    pub fn new(
        matchup: &'a Matchup,
        state: &'a mut State,
        calculator: &'a mut Calculator<L>,
        observer: &'a mut O,
    ) -> Self {
        Self { matchup, state, calculator, observer, interrupted: SlotSet::default(), just_ended: Vec::new() }
    }

    /// Plays a round, given [`Matchup::blank_orders`] that the players have filled in.
    pub fn play_round(mut self, orders: &Orders) {
        let sequence = self.sequence(orders);
        self.observer.sequence(&sequence);
        self.run_events(Timing::AnyTime);
        for &actor in &sequence {
            if self.goes_on() {
                self.take_turn(actor, &orders[actor]);
            }
        }
        if self.goes_on() {
            self.end_round();
            self.fire_for_everyone(Occasion::RoundEnd);
            self.run_events(Timing::RoundEnd);
        }
        self.state.set_rounds(self.state.rounds + 1);
    }

    #[inline]
    pub(super) fn goes_on(&self) -> bool {
        self.state.both_stand() & self.is_in_time()
    }

    #[inline]
    pub(super) fn is_in_time(&self) -> bool {
        self.calculator.work < Matchup::MOST_WORK
    }

    #[inline(always)]
    pub(super) fn tell(&mut self, event: Event) {
        self.observer.see(event, self.state, &self.calculator.steps);
    }

    #[inline(always)]
    pub(super) fn value(&mut self, formula: &Compiled) -> f64 {
        self.calculator.value(formula, self.state)
    }

    /// Everyone standing, in the order in which they act.
    fn sequence(&mut self, orders: &Orders) -> ArrayVec<PackedSlot, { PackedSlot::COUNT }> {
        let (mut sequence, mut speeds) =
            (ArrayVec::<PackedSlot, { PackedSlot::COUNT }>::new(), PerSlot::<f64>::default());
        for slot in self.state.standing {
            let moves = self.matchup.moves(slot);
            speeds[slot] = f64::INFINITY;
            for order in orders[slot].iter() {
                let speed = self.value(&moves[usize::from(order.skill)].order);
                speeds[slot] = if speed < speeds[slot] { speed } else { speeds[slot] };
            }
            // An insertion sort, which leaves those who tie in line-up order.
            let mut place = sequence.len();
            sequence.push(slot);
            while place > 0 && speeds[sequence[place - 1]] < speeds[slot] {
                sequence.swap(place - 1, place);
                place -= 1;
            }
        }
        if self.matchup.book.battle.shuffles_ties {
            for tied in sequence.chunk_by_mut(|&one, &other| speeds[one] == speeds[other]) {
                if tied.len() > 1 && speeds[tied[0]].is_finite() {
                    self.calculator.luck.break_tie(tied);
                }
            }
        }
        sequence
    }

    fn take_turn(&mut self, actor: PackedSlot, orders: &[Order]) {
        self.calculator.luck.turn_begins(self.state.rounds, actor);
        if orders.is_empty() && self.state.control[actor] == Some(Control::Skip) {
            self.tell(Event::Skips { actor });
        }
        for &order in orders {
            if !self.goes_on() {
                return;
            }
            self.carry_out(actor, order);
            self.run_events(Timing::AnyTime);
        }
        if self.state.holders.has(actor) && self.goes_on() {
            self.end_expired_statuses(actor, true);
        }
    }

    fn carry_out(&mut self, actor: PackedSlot, order: Order) {
        let (matchup, control) = (self.matchup, self.state.control[actor]);
        let is_forced = control.is_some() && matchup.fighters[actor].has_skills;
        let skill = if is_forced { 0 } else { order.skill };
        let chosen = &matchup.moves(actor)[usize::from(skill)];
        let objection = match control {
            _ if !self.state.standing.has(actor) => Some(Unusable::Fallen),
            _ if self.interrupted.has(actor) => Some(Unusable::Interrupted),
            Some(Control::Skip) => Some(Unusable::MustSkip),
            _ => matchup.objection(self.state, actor, chosen, self.calculator),
        };
        if let Some(why) = objection {
            return self.tell(Event::Lost { actor, skill: order.skill, why });
        }

        self.tell(Event::Uses { actor, skill, is_forced });
        let mut targets = Targets::new();
        match control {
            Some(control) => targets.extend(self.forced_target(actor, control)),
            None => self.list_targets(actor, chosen, order.target, &mut targets),
        }
        let times = match chosen.skill.times.as_ref().and_then(|_| chosen.on[*targets.first()?].times.as_ref()) {
            Some(times) => {
                let most = f64::from(MOST_STRIKES / targets.len() as u32);
                self.calculator.at_most(most, "strikes of one order on each target", times, self.state) as u32
            }
            None => 1,
        };
        if !chosen.is_free {
            self.pay(actor, chosen);
        }
        if targets.is_empty() {
            self.tell(Event::NoTarget);
        }
        let kind = if control.is_none() { chosen.target } else { Target::Enemy };
        for &target in &targets {
            for _ in 0..times {
                let is_open = if self.state.standing.has(target) { !kind.is_fallen() } else { kind.reaches_fallen() };
                if self.state.standing.has(actor) && is_open && self.is_in_time() {
                    self.strike(actor, skill, chosen, target);
                }
            }
        }
        chosen.triggers.iter().for_each(|trigger| self.fire(trigger));
    }

    fn forced_target(&mut self, actor: PackedSlot, control: Control) -> Option<PackedSlot> {
        let is_on_own_side = match control {
            Control::AttackAnyone => self.calculator.luck.below(2) == 1,
            control => control == Control::AttackAlly,
        };
        let side = if is_on_own_side { actor.side() } else { actor.side().other() };
        self.matchup.random_target(self.state, self.state.standing.on(side), self.calculator)
    }

    #[inline]
    fn list_targets(&mut self, actor: PackedSlot, chosen: &Move, aimed_at: Option<PackedSlot>, targets: &mut Targets) {
        let candidates = self.matchup.candidates(self.state, actor, chosen.target);
        match (chosen.target, aimed_at) {
            (Target::Enemies | Target::Allies | Target::User | Target::FallenAllies | Target::WholeSide, _) => {
                targets.extend(candidates)
            }
            (Target::Everyone, _) => {
                targets.extend(candidates.on(actor.side().other()).chain(candidates.on(actor.side())))
            }
            (Target::RandomEnemy, _) => {
                let count = |picks| self.calculator.at_most(MOST_STRIKES.into(), "picks", picks, self.state);
                for _ in 0..chosen.picks.as_ref().map_or(1.0, count) as u32 {
                    targets.extend(self.matchup.random_target(self.state, candidates, self.calculator));
                }
            }
            (_, Some(aimed_at)) if candidates.has(aimed_at) => targets.push(aimed_at),
            (_, Some(aimed_at)) => {
                let target = match chosen.skill.retarget.unwrap_or(self.matchup.book.battle.retarget) {
                    _ if chosen.target.is_fallen() || candidates.is_empty() => candidates.first(),
                    Retarget::First => candidates.first(),
                    Retarget::Next => Some(candidates.at_or_after(aimed_at)),
                    Retarget::Weakest => self.matchup.weakest(self.state, candidates),
                };
                if let Some(target) = target {
                    self.tell(Event::Retargeted { aimed_at, target });
                    targets.push(target);
                }
            }
            (Target::FallenAlly, None) => targets.extend(candidates.first()),
            (_, None) => targets.extend(self.matchup.scripted_target(self.state, chosen, candidates, self.calculator)),
        }
    }

    fn pay(&mut self, actor: PackedSlot, chosen: &Move) {
        // Every part of a cost is worked out before any is paid.
        let costs: ArrayVec<f64, { MOST_POOLS + 1 }> = chosen.cost.iter().map(|(_, it)| self.value(it)).collect();
        for (&(pool, _), cost) in chosen.cost.iter().zip(costs) {
            let left = self.matchup.pool(self.state, actor, pool) - round(cost);
            self.set_pool(actor, pool, left.max(f64::from(pool == HEALTH)), Cause::Cost);
        }
        let values = &mut self.state.values;
        chosen.uses.inspect(|&used| values[used] += 1.0);
        chosen.stock.inspect(|&stock| values[stock] -= 1.0);
        chosen.wait.inspect(|&wait| values[wait] = f64::from(chosen.skill.cooldown) + 1.0);
    }

    fn end_round(&mut self) {
        self.tell(Event::RoundEnds);
        let matchup = self.matchup;
        for slot in self.state.standing {
            let fighter = &matchup.fighters[slot];
            self.change_each_round(slot, &fighter.each_round, Cause::EachRound);
            if !self.state.holders.has(slot) {
                continue;
            }
            for (status, held) in fighter.statuses.iter().enumerate() {
                if matchup.stacks(self.state, slot, status) > 0.0 {
                    self.change_each_round(slot, &held.each_round, Cause::Status(status));
                }
            }
            for status in 0..fighter.statuses.len() {
                let count = &mut self.state.values[matchup.layout.count(slot, status)];
                *count = (*count - 1.0).max(0.0);
            }
            self.end_expired_statuses(slot, false);
        }
        for &wait in &matchup.waits {
            self.state.values[wait] = (self.state.values[wait] - 1.0).max(0.0);
        }
        self.calculator.work += self.state.values.len() as u64 / 4;
    }

    #[inline]
    fn change_each_round(&mut self, slot: PackedSlot, changes: &[(usize, Compiled)], cause: Cause) {
        for (pool, change) in changes {
            if self.state.standing.has(slot) && self.is_in_time() {
                let by = self.value(change);
                self.calculator.work += WORK_OF_AN_EVENT;
                self.change_pool(slot, *pool, by, cause);
            }
        }
    }
}
