//! The chances in a run of the Gauntlet, and runs as the computer plays them.

mod choice;
mod review;
mod runs;
#[cfg(feature = "scaling")]
pub mod scaling;

pub use review::Review;
pub use runs::{Series, Totals};

use super::computer::Level;
use super::party::{Sampling, Trial};
use super::tactics::Practice;
use super::{Cancelled, Chance, Progress, classic_tactics};
use crate::rules::Side;
use crate::rules::gauntlet::settings;
use crate::rules::party::{Matchup, Team};

/// The level that plays the enemies, at every difficulty.
pub const ENEMY: Level = Level::Tactical;

/// The Lab's first estimate, which is quick enough for a hand of cards.
fn trial(matchup: Matchup) -> Trial {
    Trial { matchup, sampling: Sampling::AS_PLAYED.quick() }
}

/// The company's chance, if it is played well.
pub fn chance(company: &Team, enemies: &Team, progress: &Progress) -> Result<Chance, Cancelled> {
    Ok(trial(matchup(company, enemies)).odds(progress)?.win(Side::First))
}

/// Does the practice that the enemies' first orders would otherwise wait for. It changes no order.
pub fn rehearse(company: &Team, enemies: &Team, progress: &Progress) -> Result<(), Cancelled> {
    classic_tactics::tactics(&matchup(company, enemies), Practice::Full, progress).map(drop)
}

fn matchup(company: &Team, enemies: &Team) -> Matchup {
    Matchup::new(&[company.clone(), enemies.clone()], settings())
}
