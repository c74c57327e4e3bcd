//! What `hard` searches through in a Classic battle.

use super::habits::Habits;
use super::search::{self, Decision};
use crate::analysis::fast_party::{FastState, MatchupTables, Order, RoundLuck};
use crate::rules::party::{Action, Orders, Roll, Slot, State};
use crate::rules::rulebook::{PackedSlot, PerSlot};
use crate::rules::{Side, Stat, splitmix};

/// Play-outs for one decision, times the number of characters standing.
const BUDGET: usize = 150_000;

pub(super) fn best_orders(habits: &Habits, state: State, side: Side, key: u64) -> Orders {
    let standing = Side::BOTH.into_iter().flat_map(|side| state.living(side)).count();
    let choices = state.living(side).map(|actor| sensible_actions(habits, &state, actor)).collect();
    let decision = ClassicDecision { habits, table: MatchupTables::new(habits.matchup), state, side, choices };
    decision.orders(&search::best_orders(&decision, BUDGET / standing.max(6), key))
}

/// The best attack on each enemy, and Heal on each ally who is hurt.
fn sensible_actions(habits: &Habits, state: &State, actor: Slot) -> Vec<Action> {
    let matchup = habits.matchup;
    let attacks = state.living(actor.side.other()).map(|target| habits.attack(actor, target));
    let is_useful = |&ally: &Slot| matchup.can_heal(state, actor) && matchup.healing(state, actor, ally) > 0;
    attacks.chain(state.living(actor.side).filter(is_useful).map(|ally| Action::heal(ally.index))).collect()
}

struct ClassicDecision<'a> {
    habits: &'a Habits<'a>,
    table: MatchupTables,
    state: State,
    side: Side,
    choices: Vec<Vec<Action>>,
}

impl ClassicDecision<'_> {
    fn orders(&self, actions: &[Action]) -> Orders {
        let mut orders = Orders::default();
        self.state.living(self.side).zip(actions).for_each(|(actor, &action)| orders[actor.index] = Some(action));
        orders
    }
}

impl Decision for ClassicDecision<'_> {
    type Order = Action;

    fn choices(&self) -> &[Vec<Action>] {
        &self.choices
    }

    fn plans(&self) -> Vec<Vec<Action>> {
        let (habits, state, side) = (self.habits, &self.state, self.side);
        let usual = [habits.focused(state, side), habits.greedy(state, side)];
        let gang_up = |target| state.living(side).map(|actor| habits.attack(actor, target)).collect();
        let usual = usual.into_iter().map(|orders| orders.into_iter().flatten().collect());
        usual.chain(state.living(side.other()).map(gang_up)).collect()
    }

    fn play_out(&self, first_orders: &[Action], future: usize, key: u64) -> f32 {
        let (habits, own, enemy) = (self.habits, self.side, self.side.other());
        let mut luck = Imagined { key, first_round: self.state.rounds };
        // The enemy's style is unknown, so the futures hold both.
        let enemy_is_focused = future % 3 == 2;
        let (mut state, mut field, mut orders) = (self.state, FastState::from(&self.state), PerSlot::default());
        while !field.is_over() && field.rounds < luck.first_round + Self::HORIZON {
            let is_first = field.rounds == luck.first_round;
            let own_orders = if is_first { self.orders(first_orders) } else { habits.focused(&state, own) };
            let reply = if enemy_is_focused { habits.focused(&state, enemy) } else { habits.greedy(&state, enemy) };
            Order::enter(own_orders, own, &mut orders);
            Order::enter(reply, enemy, &mut orders);
            self.table.play_round(&mut field, &orders, &mut luck, &mut ());
            state = field.state();
        }
        // The margin keeps it playing well when a battle is already won or lost.
        habits.encounter_states(&state, own)
            + 0.3 * (habits.health_left(&state, own) - habits.health_left(&state, enemy))
    }
}

/// The luck of one imagined future. A character's rolls depend only on the round, not on what came before.
struct Imagined {
    key: u64,
    first_round: u32,
}

impl Imagined {
    fn draw(&self, round: u32, slot: PackedSlot, purpose: u64) -> u64 {
        splitmix::nth(self.key, u64::from(round - self.first_round) << 8 | purpose << 4 | slot.number() as u64)
    }
}

impl RoundLuck for Imagined {
    fn rolls(&mut self, round: u32, attacker: PackedSlot) -> [u32; 2] {
        let bits = self.draw(round, attacker, 2);
        [bits as u32, (bits >> 32) as u32].map(|word| word % Roll::MAX)
    }

    fn break_tie(&mut self, round: u32, tied: &mut [PackedSlot]) {
        tied.sort_unstable_by_key(|&slot| self.draw(round, slot, 1));
    }
}
