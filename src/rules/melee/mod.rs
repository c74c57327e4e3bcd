//! The melee: dice fights with up to 12 a side, one after another. A duel is its smallest case.
//!
//! An [`Encounter`] says who fights, [`MeleeState::settle`] is one round, and [`Melee`] is the whole record.

mod attack;
mod encounter;
mod fight;
mod fighter;
mod rolls;
mod round;
mod state;
mod table;
mod troop;

pub use attack::{Adds, Attack, FixedAdds};
pub(crate) use encounter::Copies;
pub use encounter::{Encounter, Group};
pub(crate) use fight::CrChange;
pub use fight::Melee;
pub use fighter::{Fighter, Stats};
pub(crate) use rolls::Hand;
pub use round::Round;
pub(crate) use state::Throw;
pub use state::{MeleeState, RuleEffect};
pub(crate) use table::{Call, TableLog};
pub use troop::{Blow, Troop};

pub use super::fighter_stats::{Armor, AttackDice, CombatRating};
pub use super::house_rules::{HouseRule, HouseRules};
