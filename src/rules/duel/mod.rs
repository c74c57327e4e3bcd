//! PyFighter, the dice duel. [`DuelState::settle`] is one round; [`Duel`] is a whole fight.

mod fight;
mod fighter;
mod house_rules;
mod round;

pub use fight::Duel;
pub use fighter::{Armor, AttackDice, CombatRating, Fighter, Stats};
pub use house_rules::{HouseRule, HouseRules};
pub use round::{DuelState, Round, RuleEffect};
