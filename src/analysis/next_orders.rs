//! The computer's orders for the next round of a battle in the window, under any rules.

use serde::{Deserialize, Serialize};

use super::computer::{Level, Situation};
use super::{Cancelled, Progress, Question, rulebook};
use crate::rules::rulebook::{Orders, Selection, State};
use crate::rules::{Seed, Side, party};

/// A party battle between two rounds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Position {
    Classic(party::Matchup, party::State),
    Rulebook(Selection, State),
}

/// Asks for one side's orders. The other side's, in the answer, mean nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OrdersFor {
    pub position: Position,
    pub side: Side,
    /// How both sides play. Under a rulebook, the computer prepares for its opponent's level.
    pub levels: [Level; 2],
    pub seed: Seed,
}

impl Question for OrdersFor {
    type Answer = Orders;
    const DOING: &'static str = "choosing orders";

    fn answer(&self, progress: &Progress) -> Result<Orders, Cancelled> {
        let Self { ref position, side, levels, seed } = *self;
        match position {
            Position::Classic(matchup, state) => {
                let own = Situation::new(matchup, *state, side, seed).answer(levels[side], progress)?;
                Ok(matchup.general_orders(&Side::BOTH.map(|it| if it == side { own } else { Default::default() })))
            }
            Position::Rulebook(selection, state) => {
                rulebook::live::orders(selection, levels, side, state, seed, progress)
            }
        }
    }
}
