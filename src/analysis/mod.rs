//! Who will win, and how long it will take. Start at [`Odds`] for a duel, and [`MeleeOdds`] for a melee.

mod alias;
mod chance;
pub(crate) mod classic_tactics;
pub(crate) mod computer;
mod exact;
mod fast_party;
pub(crate) mod gauntlet;
#[allow(dead_code, reason = "only a browser has workers")]
pub(crate) mod lockstep;
mod matrix;
pub(crate) mod melee;
pub(crate) mod next_orders;
mod odds;
pub(crate) mod party;
pub(crate) mod progress;
mod question;
pub(crate) mod rulebook;
mod search;
mod simulate;
pub(crate) mod story;
mod sums;
pub(crate) mod tactics;
#[cfg(test)]
mod tests;
mod thrower;
pub(crate) mod tournament;
pub(crate) mod tune;
#[allow(dead_code, reason = "only a browser has workers")]
pub(crate) mod worker;

pub(crate) use chance::Chance;
pub use matrix::win_matrix;
pub(crate) use matrix::{MOST_FIGHTERS, Matrix, MatrixOf};
pub use melee::{FightOdds, MeleeOdds};
pub(crate) use odds::{DistributionsOf, Effort, OddsWithDistributions, margin};
pub use odds::{Method, Odds};
pub(crate) use progress::{Cancelled, Progress};
pub(crate) use question::{ByRules, Question};
