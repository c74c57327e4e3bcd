//! What `hard` searches through under a rulebook. After the orders in question, `normal` plays on.

use super::simple::View;
use crate::analysis::computer::Level;
use crate::analysis::computer::search::{self, Decision};
use crate::rules::rulebook::{Calculator, KeyedLuck, Order, Orders, PackedSlot, Referee};
use crate::rules::{Seed, Side};

/// The work of all the play-outs for one decision.
const BUDGET: u64 = 6_000_000;
const MOST_PLAY_OUTS: u64 = 4_000;
/// What choosing an order counts for.
const WORK_OF_AN_ORDER: u64 = 20;

/// Fills in a side's orders. An enemy who plays by script is expected to.
pub fn give_orders(view: View, side: Side, enemy: Level, orders: &mut Orders, calculator: &mut Calculator<KeyedLuck>) {
    let (actors, choices) = view.matchup.choices(view.state, side, orders, calculator);
    let mut usual = *orders;
    view.give_orders(Level::Normal, side, &mut usual, calculator);
    let enemy = if enemy == Level::Script { enemy } else { Level::Normal };
    let decision = RulebookDecision { view, side, enemy, actors, choices, usual };

    let plan = decision.plans().swap_remove(0);
    let play_outs = (BUDGET / decision.play_on(&plan, 0).1.max(1)).min(MOST_PLAY_OUTS) as usize;
    // Every choice is played out at least once, which formulas of great length cannot afford.
    let can_search = 8 * play_outs > decision.choices.iter().map(Vec::len).sum::<usize>().max(128);
    let best = if can_search { search::best_orders(&decision, play_outs, calculator.luck.word()) } else { plan };
    decision.actors.iter().zip(best).for_each(|(&actor, order)| orders[actor].push(order));
}

struct RulebookDecision<'a> {
    view: View<'a>,
    side: Side,
    enemy: Level,
    /// Whose each choice is.
    actors: Vec<PackedSlot>,
    choices: Vec<Vec<Order>>,
    /// What `normal` would do.
    usual: Orders,
}

impl RulebookDecision<'_> {
    /// How well it turns out, and the work that it took.
    fn play_on(&self, first_orders: &[Order], key: u64) -> (f32, u64) {
        let (matchup, own) = (self.view.matchup, self.side);
        let (mut state, mut calculator) =
            (self.view.state.clone(), matchup.calculator(KeyedLuck::of_battle(Seed(key))));
        let first_round = state.rounds;
        while matchup.goes_on(&state) && state.rounds < first_round + Self::HORIZON && calculator.work < BUDGET {
            calculator.luck.round_begins(state.rounds);
            let (mut orders, view) =
                (matchup.blank_orders(&state, &mut calculator), View { state: &state, ..self.view });
            view.give_orders(self.enemy, own.other(), &mut orders, &mut calculator);
            if state.rounds == first_round {
                self.actors.iter().zip(first_orders).for_each(|(&actor, &order)| orders[actor].push(order));
            }
            view.give_orders(Level::Normal, own, &mut orders, &mut calculator);
            calculator.work += WORK_OF_AN_ORDER * state.standing.size() as u64;
            Referee::new(matchup, &mut state, &mut calculator, &mut ()).play_round(&orders);
        }
        let view = View { state: &state, ..self.view };
        let [own, other] = [own, own.other()].map(|side| view.share_of_health(side));
        let encounter_states = if own + other > 0.0 { own * own / (own * own + other * other) } else { 0.5 };
        // The margin keeps it playing well when a battle is already won or lost.
        (encounter_states + 0.3 * (own - other), calculator.work)
    }
}

impl Decision for RulebookDecision<'_> {
    type Order = Order;

    fn choices(&self) -> &[Vec<Order>] {
        &self.choices
    }

    /// What `normal` would do, and the same with every attack turned on one enemy.
    fn plans(&self) -> Vec<Vec<Order>> {
        let usual_order =
            |(&actor, all): (&PackedSlot, &Vec<Order>)| self.usual[actor].first().copied().unwrap_or(all[0]);
        let usual: Vec<_> = self.actors.iter().zip(&self.choices).map(usual_order).collect();
        let turned = |order: Order, enemy: PackedSlot| Order {
            target: order.target.map(|it| if it.side() == self.side { it } else { enemy }),
            ..order
        };
        let gang_up = |enemy: PackedSlot| usual.iter().map(|&order| turned(order, enemy)).collect();
        [usual.clone()].into_iter().chain(self.view.state.standing.on(self.side.other()).map(gang_up)).collect()
    }

    fn play_out(&self, orders: &[Order], _: usize, key: u64) -> f32 {
        self.play_on(orders, key).0
    }
}
