//! The chances in a run of the Gauntlet, and runs as the computer plays them.

pub mod adventure;
mod choice;
mod review;
mod runs;
#[cfg(feature = "scaling")]
pub mod scaling;

pub use review::{Review, ReviewOf};
pub use runs::{Count, Series, Totals};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::computer::Level;
use super::party::{Sampling, Trial};
use super::tactics::Practice;
use super::{Cancelled, Chance, Progress, Question, classic_tactics};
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

/// Asks for each company's chance against the next enemy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CardChances {
    pub companies: Vec<Team>,
    pub enemies: Team,
}

impl Question for CardChances {
    type Answer = Vec<Chance>;
    const DOING: &'static str = "working out what the cards are worth";

    fn answer(&self, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        self.companies.par_iter().map(|company| chance(company, &self.enemies, progress)).collect()
    }
}

/// Asks for the practice that the enemies' first orders would otherwise wait for. It changes no order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rehearsal {
    pub companies: Vec<Team>,
    pub enemies: Team,
}

impl Question for Rehearsal {
    type Answer = ();
    const DOING: &'static str = "preparing the next fight";
    const CACHE: &'static str = super::next_orders::OrdersFor::CACHE;

    fn answer(&self, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        let practise = |company| classic_tactics::tactics(&matchup(company, &self.enemies), Practice::Full, progress);
        self.companies.iter().try_for_each(|company| practise(company).map(drop))
    }
}

fn matchup(company: &Team, enemies: &Team) -> Matchup {
    Matchup::new(&[company.clone(), enemies.clone()], settings())
}
