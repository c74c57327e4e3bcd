//! PyFighter, the dice duel. [`DuelState::settle`] is one round; [`Duel`] is a whole fight.
//!
//! A duel is a [`melee`](super::melee) of one plain fighter a side. These types are a simpler view of that.

mod fight;
mod fighter;
mod round;

pub use fight::Duel;
pub use fighter::{Fighter, Stats};
pub use round::{DuelState, Round, RuleEffect};

pub use super::fighter_stats::{Armor, AttackDice, CombatRating};
pub use super::house_rules::{HouseRule, HouseRules};
