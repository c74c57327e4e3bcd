//! The Classic party battle, as a view of the [general one](super::rulebook).
//!
//! [`Matchup::play`] is one round; [`Battle`] is the record of a whole fight.

mod as_rulebook;
mod battle;
mod character;
mod damage;
mod element;
mod luck;
mod matchup;
mod orders;
mod round;
mod settings;
#[cfg(test)]
pub mod tests;

pub use super::rulebook::{Luck, SeededLuck};
pub use battle::{Battle, Round, Tally, Turn};
pub use character::{
    Attack, BaseDamage, Character, FlatArmor, Healing, MOST_ATTACKS, MOST_CHARACTERS, MaxHealth, Speed, StartHealth,
    Team,
};
pub use damage::{Blow, Landing};
pub use element::{Effectiveness, Element};
pub use luck::{Roll, ScriptedLuck};
pub use matchup::{Matchup, Slot, State};
pub use orders::{Action, ActionKind, Orders};
pub use round::Event;
pub use settings::{
    Advantage, BattleSettings, CritMultiplier, DamageSettings, Disadvantage, Exhaustion, ExhaustionRound, LeastDamage,
};
