//! The odds of a melee, and finding one with the odds that are wanted. Start at [`MeleeOdds`].

pub mod build;
mod danger;
mod exact;
mod odds;
mod prospect;
mod simulate;
mod tally;
mod troops;

pub use danger::Danger;
pub use odds::{FightOdds, MeleeOdds};
pub use prospect::Prospect;
