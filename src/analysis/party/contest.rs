//! What can be asked about two Classic teams.

use serde::{Deserialize, Serialize};

use super::details::Details;
use super::trial::{PartyOdds, Sampling, Trial};
use super::worth::Worth;
use crate::analysis::tactics::Practice;
use crate::analysis::{Cancelled, Progress, Question};
use crate::rules::party::{BattleSettings, Matchup, Team};

/// Two teams, and how they are to be played against each other.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contest {
    pub teams: [Team; 2],
    pub settings: BattleSettings,
    pub sampling: Sampling,
}

impl Contest {
    pub fn matchup(&self) -> Matchup {
        Matchup::new(&self.teams, self.settings)
    }
}

/// What came of playing a [`Contest`].
#[derive(Serialize, Deserialize)]
pub struct Findings {
    pub odds: PartyOdds,
    pub details: Details,
    pub is_final: bool,
}

impl Question for Contest {
    type Answer = Findings;
    const DOING: &'static str = "working out the odds of two teams";
    const SUITS_LOCKSTEP: bool = true;

    fn answer(&self, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        let (odds, details) = Trial { matchup: self.matchup(), sampling: self.sampling }.details(progress)?;
        Ok(Findings { odds, details, is_final: self.sampling.practice != Practice::Quick })
    }
}

/// The first estimate of a contest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FirstLook(pub Contest);

impl Question for FirstLook {
    type Answer = Findings;
    const DOING: &'static str = "estimating the odds of two teams";

    fn answer(&self, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        Contest { sampling: self.0.sampling.quick(), ..self.0.clone() }.answer(progress)
    }
}

/// What each stat is worth in a contest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WorthOf(pub Contest);

impl Question for WorthOf {
    type Answer = Worth;
    const DOING: &'static str = "working out what each stat is worth";

    fn answer(&self, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        Worth::of(&self.0.teams, self.0.settings, self.0.sampling, progress)
    }
}
