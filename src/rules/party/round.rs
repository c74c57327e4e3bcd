//! One round of a party battle, step by step. Start reading at [`Matchup::play`].

use super::orders::IllegalOrder;
use super::{Action, Blow, Deed, Landing, Luck, MOST_CHARACTERS, Matchup, Orders, Roll, Round, Slot, State, Turn};
use crate::rules::{Side, Stat};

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

impl Event {
    pub fn actor(self) -> Option<Slot> {
        match self {
            Self::Attack { actor, .. } | Self::Heal { actor, .. } | Self::Lost { actor } => Some(actor),
            Self::Exhaustion { .. } => None,
        }
    }
}

impl Matchup {
    /// Checks both sides' orders, plays the round and records it.
    pub fn play(&self, before: State, orders: [Orders; 2], luck: &mut impl Luck) -> Result<Round, IllegalOrder> {
        for side in Side::BOTH {
            self.check(&before, side, &orders[side])?;
        }
        let (mut after, mut turns, mut previous) = (before, Vec::new(), before);
        let (sequence, count) = self.run(&mut after, &orders, luck, |event, state| {
            turns.push(Turn { event, before: std::mem::replace(&mut previous, *state), after: *state });
        });
        Ok(Round { orders, sequence: sequence[..count].to_vec(), turns, after })
    }

    /// Plays a round of orders known to be legal, without allocating, so that searches can call it.
    /// Returns the order of the turns, and how many there were.
    pub fn run(
        &self,
        state: &mut State,
        orders: &[Orders; 2],
        luck: &mut impl Luck,
        mut report: impl FnMut(Event, &State),
    ) -> ([Slot; 2 * MOST_CHARACTERS], usize) {
        // Step 1. The living act in order of speed, and equal speeds are shuffled anew.
        let mut sequence = [Slot { side: Side::First, index: 0 }; 2 * MOST_CHARACTERS];
        let count = sequence.iter_mut().zip(self.by_speed(state)).map(|(turn, slot)| *turn = slot).count();
        for tied in sequence[..count].chunk_by_mut(|&one, &other| self.unit(one).speed == self.unit(other).speed) {
            luck.break_tie(tied);
        }

        // Step 2. One action at a time, until a side has nobody standing.
        let both_stand = |state: &State| state.has_anyone(Side::First) && state.has_anyone(Side::Second);
        for &actor in &sequence[..count] {
            if let Some(action) = orders[actor].filter(|_| both_stand(state)) {
                let event = self.act(state, actor, action, luck);
                report(event, state);
            }
        }

        // Step 3. Exhaustion takes its share from everyone at once, rounded up.
        let percent = self.exhaustion_due(state);
        if percent > 0 && both_stand(state) {
            for slot in self.slots() {
                let loss = (self.unit(slot).max_health.get() * percent.min(100)).div_ceil(100);
                state.health[slot] = state.health[slot].saturating_sub(loss);
            }
            report(Event::Exhaustion { percent }, state);
        }
        state.rounds += 1;
        (sequence, count)
    }

    fn act(&self, state: &mut State, actor: Slot, action: Action, luck: &mut impl Luck) -> Event {
        if state.health[actor] == 0 {
            return Event::Lost { actor };
        }
        let aimed_at = action.target_of(actor);
        match action.deed {
            Deed::Attack(attack) => {
                // An attack on a fallen enemy goes to the next living one, wrapping round.
                let mut onwards = (0..MOST_CHARACTERS)
                    .map(|ahead| Slot { index: (aimed_at.index + ahead) % MOST_CHARACTERS, ..aimed_at });
                let target = onwards.find(|&slot| state.health[slot] > 0).unwrap_or(aimed_at);
                let blow = self.blow(actor, attack, target);
                let rolls = luck.rolls(actor);
                let landing = Landing::of(rolls[0].is_within(blow.crit), rolls[1].is_within(blow.dodge));
                state.health[target] = state.health[target].saturating_sub(blow.damage(landing));
                Event::Attack { actor, attack, aimed_at, target, blow, rolls, landing }
            }
            Deed::Heal => {
                // Heal never revives: aimed at a fallen ally, it goes to the weakest living one.
                let target = if state.health[aimed_at] > 0 {
                    aimed_at
                } else {
                    self.weakest(state, actor.side).unwrap_or(actor)
                };
                let amount = self.healing(state, actor, target);
                state.health[target] += amount;
                Event::Heal { actor, aimed_at, target, amount }
            }
        }
    }
}
