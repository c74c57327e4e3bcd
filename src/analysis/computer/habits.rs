//! Quick ways of choosing orders without looking ahead.

use crate::rules::party::{Action, Blow, MOST_CHARACTERS, Matchup, Orders, Slot, State};
use crate::rules::{Side, Stat};

/// A character's best attack on one enemy.
#[derive(Clone, Copy, Default)]
struct BestAttack {
    attack: usize,
    /// In [`Blow::CHANCE_PARTS`].
    expected: u64,
    mean: f32,
}

/// Who can do what to whom, worked out once.
pub struct Habits<'a> {
    pub matchup: &'a Matchup,
    best: [[[BestAttack; MOST_CHARACTERS]; MOST_CHARACTERS]; 2],
    /// Each character's worth a round: its damage, averaged over the enemies, and some of its healing.
    threat: [[f32; MOST_CHARACTERS]; 2],
}

impl<'a> Habits<'a> {
    pub fn new(matchup: &'a Matchup) -> Self {
        let mut habits = Self { matchup, best: Default::default(), threat: Default::default() };
        let everyone = matchup.start();
        for actor in matchup.slots() {
            for target in everyone.living(actor.side.other()) {
                let (attack, blow) = matchup.best_blow(actor, target);
                habits.best[actor][target.index] =
                    BestAttack { attack, expected: blow.expected(), mean: blow.mean() as f32 };
            }
            let enemies = everyone.living(actor.side.other()).count() as f32;
            let damage = habits.best[actor].iter().map(|best| best.mean).sum::<f32>() / enemies;
            habits.threat[actor] = 0.01 + damage.max(0.8 * matchup.unit(actor).healing.get() as f32);
        }
        habits
    }

    /// The actor's best attack on `target`.
    pub fn attack(&self, actor: Slot, target: Slot) -> Action {
        Action::attack(self.best[actor][target.index].attack, target.index)
    }

    /// The `normal` level: each character alone takes its highest expected damage, or saves an ally.
    pub fn greedy(&self, state: &State, side: Side) -> Orders {
        let mut orders = Orders::default();
        let in_danger = |&ally: &Slot| 3 * state.health[ally] < self.matchup.unit(ally).max_health.get();
        let patient = self.matchup.weakest(state, side).filter(in_danger);
        for actor in state.living(side) {
            let expected = |target: Slot| self.best[actor][target.index].expected;
            let Some(target) = state.living(side.other()).min_by_key(|&target| std::cmp::Reverse(expected(target)))
            else {
                break;
            };
            let healing = u64::from(self.matchup.unit(actor).healing.get()) * Blow::CHANCE_PARTS;
            orders[actor.index] = Some(match patient {
                Some(patient) if healing > expected(target) && self.matchup.can_heal(state, actor) => {
                    Action::heal(patient.index)
                }
                _ => self.attack(actor, target),
            });
        }
        orders
    }

    /// Team play: each attack goes where it removes the most threat, and moves on once an enemy looks doomed.
    pub fn focused(&self, state: &State, side: Side) -> Orders {
        let mut orders = Orders::default();
        let mut left = state.health[side.other()].map(|health| health as f32);
        for actor in self.matchup.by_speed(state).filter(|actor| actor.side == side) {
            let mut choice: Option<(f32, Slot)> = None;
            for target in state.living(side.other()) {
                let (damage, left) = (self.best[actor][target.index].mean, left[target.index]);
                let share = if left > 0.0 { (damage / left).min(1.0) } else { 0.05 };
                let gain = self.threat[target] * share;
                if choice.is_none_or(|(best, _)| gain > best) {
                    choice = Some((gain, target));
                }
            }
            if let Some((_, target)) = choice {
                left[target.index] -= self.best[actor][target.index].mean;
                orders[actor.index] = Some(self.attack(actor, target));
            }
        }
        orders
    }

    /// A guess at a side's chance from here: its health times its threat, against the enemy's.
    pub fn encounter_states(&self, state: &State, side: Side) -> f32 {
        let strength = |side: Side| {
            let sum = |value: &dyn Fn(Slot) -> f32| state.living(side).map(value).sum::<f32>();
            sum(&|slot| state.health[slot] as f32) * sum(&|slot| self.threat[slot])
        };
        let (own, other) = (strength(side), strength(side.other()));
        if own + other > 0.0 { own / (own + other) } else { 0.5 }
    }

    /// The share of its full health that a side has left.
    pub fn health_left(&self, state: &State, side: Side) -> f32 {
        let full: u32 = self
            .matchup
            .slots()
            .filter(|slot| slot.side == side)
            .map(|slot| self.matchup.unit(slot).max_health.get())
            .sum();
        state.health[side].iter().sum::<u32>() as f32 / full as f32
    }
}
