//! The odds of a melee, and finding one with the odds that are wanted. Start at [`MeleeOdds`].

pub mod build;
mod danger;
mod encounter_state;
mod exact;
mod odds;
mod questions;
mod simulate;
mod tally;
mod troops;

pub use danger::Danger;
pub use encounter_state::EncounterState;
pub use odds::{FightOdds, MeleeOdds};
pub use questions::{EachRuleSwitched, EstimateOf, OddsOf, QuickOddsOf};
