//! The wording of the Adventure's odds, and of its coach.

use crate::analysis::rulebook::Preview;
use crate::analysis::rulebook::coach::Advice;
use crate::analysis::rulebook::lookahead::Prospect;
use crate::report::rulebook::names;
use crate::rules::Side;
use crate::rules::gauntlet::adventure::Company;
use crate::rules::rulebook::{Matchup, Order, Orders, PackedSlot, State};

/// A sample cannot show that something is certain.
fn points(chance: f64) -> String {
    format!("{:.0}%", (100.0 * chance).clamp(1.0, 99.0))
}

/// "93% win, −24 health", for a company that is about to fight.
pub fn odds(company: &Company, prospect: Prospect) -> String {
    let cost = prospect
        .health_after_a_win()
        .map(|left| format!(", −{:.0} health", (f64::from(company.health()) - left).max(0.0)));
    points(prospect.chance) + " win" + &cost.unwrap_or_default()
}

/// "Wins 93%, with 88 health left."
pub fn prospect(prospect: Prospect) -> String {
    let with = |left| format!("Wins {}, with about {left:.0} health left.", points(prospect.chance));
    prospect.health_after_a_win().map_or("Never won, in the coach's trials.".to_owned(), with)
}

/// "Round 3 threw away the most: …", for advice that has a cost.
pub fn mistake(round: usize, advice: &Advice) -> String {
    let Advice { with_given, with_best, .. } = advice;
    match (advice.chance_lost(), advice.health_lost()) {
        (Some(_), _) => format!(
            "Round {} left you a chance of about {}, where better orders had {}.",
            round + 1,
            points(with_given.chance),
            points(with_best.chance)
        ),
        (None, Some(lost)) if with_best.items - with_given.items > 0.5 * lost => {
            format!("In round {}, better orders were likelier to save you a potion.", round + 1)
        }
        (None, Some(_)) => {
            let potion = if with_given.items - with_best.items > 1.0 { ", perhaps for a potion" } else { "" };
            format!(
                "In round {}, better orders would have saved about {:.0} health{potion}.",
                round + 1,
                with_best.health - with_given.health
            )
        }
        (None, None) => {
            format!("In round {}, your orders are about as good as the coach's, over the whole fight.", round + 1)
        }
    }
}

/// "Ambush on Wolf", for each hero's orders.
pub fn orders(matchup: &Matchup, orders: &Orders, actor: PackedSlot) -> Vec<String> {
    let names = names(matchup);
    let order = |order: &Order| {
        let target = order.target.map(|target| format!(" on {}", names[target])).unwrap_or_default();
        format!("{}{target}", matchup.move_name(actor, order.skill))
    };
    if orders[actor].is_empty() { vec!["No order".to_owned()] } else { orders[actor].iter().map(order).collect() }
}

/// What some orders come to within their own round, without any crit: the totals, and who falls or is stopped.
pub fn consequences(matchup: &Matchup, state: &State, orders: &Orders, own: Side) -> (String, String) {
    let (preview, names) = (Preview::of(matchup, state, orders), names(matchup));
    let loss = |slot| (matchup.health(state, slot) - matchup.health(&preview.after, slot)).max(0.0);
    let lost = |side| state.standing.on(side).map(loss).fold(0.0, |sum, loss| sum + loss);
    let fallen = state.standing.without(preview.after.standing);
    let is_stopped = |&enemy: &PackedSlot| !orders[enemy].is_empty() && preview.of_order(orders, enemy, 0).is_none();
    let fate = |slot: PackedSlot| match (fallen.has(slot), matchup.open.has(slot) && is_stopped(&slot)) {
        (true, true) => Some(format!("{} falls before it can act.", names[slot])),
        (true, false) => Some(format!("{} falls.", names[slot])),
        (false, true) => Some(format!("{} loses its turn.", names[slot])),
        (false, false) => None,
    };
    let totals = format!("You lose {} health, and they lose {}.", lost(own), lost(own.other()));
    (totals, state.standing.filter_map(fate).collect::<Vec<_>>().join(" "))
}
