//! One round of a Classic battle: the rulebook's [`Referee`] plays it, and its events are told in Classic's terms.

use super::orders::IllegalOrder;
use super::{Action, ActionKind, Blow, Landing, Matchup, Orders, Roll, Round, Slot, State, Turn};
use crate::rules::Side;
use crate::rules::rulebook::{self, Luck, Observer, Order, OrderList, PackedSlot, Referee};

/// One thing that happens in a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Attack {
        actor: Slot,
        attack: usize,
        /// Who it was meant for. If that is not the target, they had fallen.
        aimed_at: Slot,
        target: Slot,
        blow: Blow,
        /// For a critical hit, then for a dodge.
        rolls: [Roll; 2],
        landing: Landing,
    },
    Heal {
        actor: Slot,
        aimed_at: Slot,
        target: Slot,
        amount: u32,
    },
    /// The actor had fallen before its turn.
    Lost {
        actor: Slot,
    },
    /// Everyone still standing loses this percentage of max health.
    Exhaustion {
        percent: u32,
    },
}

impl Matchup {
    /// Checks both sides' orders, plays the round and records it.
    pub fn play(&self, before: State, orders: [Orders; 2], luck: &mut impl Luck) -> Result<Round, IllegalOrder> {
        for side in Side::BOTH {
            self.check(&before, side, &orders[side])?;
        }
        let general = self.under_rulebook();
        let mut calculator = general.calculator(luck);
        let mut state = general.start(&mut calculator);
        state.set_rounds(before.rounds);
        for slot in self.slots() {
            general.set_health(&mut state, slot.into(), before.health[slot].into(), &mut calculator);
        }
        let given = self.general_orders(&orders);

        let round = Round { orders, sequence: Vec::new(), turns: Vec::new(), after: before };
        let mut recorder = RoundRecorder { matchup: self, round };
        Referee::new(general, &mut state, &mut calculator, &mut recorder).play_round(&given);
        recorder.round.after.rounds = state.rounds;
        Ok(recorder.round)
    }

    /// The same orders for the rulebook's referee, among whose skills Heal comes after the attacks.
    pub fn general_orders(&self, orders: &[Orders; 2]) -> rulebook::Orders {
        let mut general = rulebook::Orders::default();
        for (actor, action) in self.slots().filter_map(|actor| Some((actor, orders[actor]?))) {
            let skill =
                if let ActionKind::Attack(attack) = action.action_kind { attack } else { self.unit(actor).moves.len() };
            general[actor.into()] = OrderList::allowing(1);
            general[actor.into()].push(Order { skill: skill as u8, target: Some(action.target_of(actor).into()) });
        }
        general
    }

    /// The reverse of [`Self::general_orders`].
    pub fn classic_orders(&self, general: &rulebook::Orders) -> [Orders; 2] {
        let mut orders = <[Orders; 2]>::default();
        for actor in self.slots() {
            orders[actor] = general[actor.into()].first().and_then(|&order| self.action(actor, order));
        }
        orders
    }

    /// One order in Classic's terms.
    pub fn action(&self, actor: Slot, order: Order) -> Option<Action> {
        let (skill, target) = (usize::from(order.skill), order.target?.index());
        Some(if skill < self.unit(actor).moves.len() { Action::attack(skill, target) } else { Action::heal(target) })
    }
}

struct RoundRecorder<'a> {
    matchup: &'a Matchup,
    round: Round,
}

impl RoundRecorder<'_> {
    fn begin_turn(&mut self, event: Event) {
        self.round.turns.push(Turn { event, before: self.round.after, after: self.round.after });
    }

    fn strike(&self, actor: Slot, target: Slot, roll: rulebook::Roll, steps: &[f64]) -> Option<Event> {
        let action = self.round.orders[actor]?;
        let aimed_at = action.target_of(actor);
        Some(match action.action_kind {
            ActionKind::Attack(attack) => Event::Attack {
                actor,
                attack,
                aimed_at,
                target,
                blow: self.matchup.blow(actor, attack, target),
                // They are the first two steps of every attack's formula.
                rolls: [Roll(steps[0] as u32), Roll(steps[1] as u32)],
                landing: Landing::of(roll.is_crit, !roll.is_hit),
            },
            ActionKind::Heal => {
                Event::Heal { actor, aimed_at, target, amount: self.matchup.healing(&self.round.after, actor, target) }
            }
        })
    }
}

impl Observer for RoundRecorder<'_> {
    fn see(&mut self, event: rulebook::Event, _: &rulebook::State, steps: &[f64]) {
        match event {
            rulebook::Event::Strike { actor, target, roll, .. } => {
                if let Some(event) = self.strike(actor.into(), target.into(), roll, steps) {
                    self.begin_turn(event);
                }
            }
            rulebook::Event::Lost { actor, .. } => self.begin_turn(Event::Lost { actor: actor.into() }),
            rulebook::Event::RoundEnds => match self.matchup.exhaustion_due(&self.round.after) {
                0 => {}
                percent => self.begin_turn(Event::Exhaustion { percent }),
            },
            rulebook::Event::Pool { who, to, .. } => {
                self.round.after.health[Slot::from(who)] = to as u32;
                if let Some(turn) = self.round.turns.last_mut() {
                    turn.after = self.round.after;
                }
            }
            _ => {}
        }
    }

    fn sequence(&mut self, turns: &[PackedSlot]) {
        self.round.sequence = turns.iter().map(|&packed| packed.into()).collect();
    }
}
