//! The party battle. [`Matchup::play`] is one round; [`Battle`] is the record of a whole fight.

mod battle;
mod character;
mod damage;
mod element;
mod luck;
mod matchup;
mod orders;
mod round;
#[cfg(test)]
pub mod tests;

pub use battle::{Battle, Round, Tally, Turn};
pub use character::{Attack, BaseDamage, Character, Healing, MOST_ATTACKS, MOST_CHARACTERS, MaxHealth, Speed, Team};
pub use damage::{Blow, Landing};
pub use element::{Effectiveness, Element};
pub use luck::{Luck, Roll, ScriptedLuck, SeededLuck};
pub use matchup::{Exhaustion, ExhaustionRound, Matchup, Move, Slot, State, Unit};
pub use orders::{Action, Deed, Orders};
pub use round::Event;
