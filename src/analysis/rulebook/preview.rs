//! A round played in advance with middling luck, to show what some orders would come to against intentions.

use crate::rules::rulebook::{Event, Matchup, Middling, Observer, Orders, PackedSlot, Referee, State};

/// One order, as it would turn out.
#[derive(Clone, Debug, PartialEq)]
pub struct Foreseen {
    pub actor: PackedSlot,
    pub skill: u8,
    /// Whom each strike would land on, and its amount. `None` is a miss, or a strike that is countered.
    pub strikes: Vec<(PackedSlot, Option<f64>)>,
}

#[derive(Clone, Debug, Default)]
pub struct Preview {
    /// The orders that would be carried out, in turn. The others would be lost.
    pub orders: Vec<Foreseen>,
    pub sequence: Vec<PackedSlot>,
    pub after: State,
}

impl Preview {
    pub fn of(matchup: &Matchup, state: &State, orders: &Orders) -> Self {
        let (mut preview, mut after) = (Self::default(), state.clone());
        Referee::new(matchup, &mut after, &mut matchup.calculator(Middling), &mut preview).play_round(orders);
        Self { after, ..preview }
    }

    /// What would come of a character's order, given its place among that character's.
    pub fn of_order(&self, orders: &Orders, actor: PackedSlot, place: usize) -> Option<&Foreseen> {
        let skill = orders[actor].get(place)?.skill;
        let earlier = orders[actor][..place].iter().filter(|order| order.skill == skill).count();
        self.orders.iter().filter(|it| (it.actor, it.skill) == (actor, skill)).nth(earlier)
    }
}

impl Observer for Preview {
    fn see(&mut self, event: Event, _: &State, _: &[f64]) {
        match (event, self.orders.last_mut()) {
            (Event::Uses { actor, skill, .. }, _) => self.orders.push(Foreseen { actor, skill, strikes: Vec::new() }),
            (Event::Strike { actor, target, roll, .. }, Some(order)) if actor == order.actor => {
                order.strikes.push((target, roll.is_hit.then_some(roll.amount)));
            }
            (Event::Strike { actor: counterer, .. }, Some(order)) => order.strikes.push((counterer, None)),
            _ => {}
        }
    }

    fn sequence(&mut self, turns: &[PackedSlot]) {
        self.sequence = turns.to_vec();
    }
}
