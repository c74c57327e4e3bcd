//! The odds of two of a rulebook's teams, as a question.

use serde::{Deserialize, Serialize};

use super::contest::Contest;
use super::estimates::{Estimates, hits_to_knock_out};
use super::remarks::{Remark, remarks};
use crate::analysis::computer::Level;
use crate::analysis::party::{Findings, Sampling, Trial};
use crate::analysis::tactics::Practice;
use crate::analysis::{Cancelled, Progress, Question};
use crate::rules::Side;
use crate::rules::rulebook::{LineUp, Selection, TooLarge};

/// `script` for a team that says so, and otherwise `tactical`.
pub fn usual_level(line_up: &LineUp) -> Level {
    if line_up.plays_by_script { Level::Script } else { Level::Tactical }
}

/// Asks for the verdict on two teams.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OddsOf {
    pub selection: Selection,
    pub sampling: Sampling,
}

impl OddsOf {
    /// A side with no level plays as its team says.
    pub fn new(selection: Selection, levels: [Option<Level>; 2]) -> Self {
        let levels = [0, 1].map(|side| levels[side].unwrap_or(usual_level(&selection.line_ups[side])));
        Self { selection, sampling: Sampling { levels, ..Sampling::VERDICT } }
    }

    pub fn trial(&self) -> Result<Trial<Contest>, TooLarge> {
        Ok(Trial { matchup: self.selection.matchup()?.into(), sampling: self.sampling })
    }
}

/// What came of playing two teams.
#[derive(Serialize, Deserialize)]
pub struct Verdict {
    pub contest: Contest,
    pub findings: Findings,
    /// See [`hits_to_knock_out`].
    pub hits: [Vec<Vec<Option<u32>>>; 2],
    /// The first side's, in all.
    pub start_health: f64,
    /// What stands out. A first estimate is too rough to have any.
    pub remarks: Vec<Remark>,
}

impl Question for OddsOf {
    type Answer = Result<Verdict, TooLarge>;
    const DOING: &'static str = "working out the odds of two teams";
    const SUITS_LOCKSTEP: bool = true;

    fn answer(&self, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        let trial = match self.trial() {
            Ok(trial) => trial,
            Err(too_large) => return Ok(Err(too_large)),
        };
        let players = trial.players(progress)?;
        let (odds, details) = trial.details_with(&players, progress)?;
        let findings = Findings { odds, details, is_final: self.sampling.practice != Practice::Quick };
        let hits = hits_to_knock_out(&trial.matchup.0);
        let remarks =
            if findings.is_final { remarks(&trial, &players, &findings.details, &hits, progress)? } else { Vec::new() };
        let start_health = trial.matchup.0.health_left(&Estimates::new(&trial.matchup.0).start, Side::First);
        let book = &self.selection.book;
        // A worker has seen only its own battles.
        book.take_warnings(progress.of_each_worker(book.warnings_by_formula())?.concat());
        Ok(Ok(Verdict { contest: trial.matchup, findings, hits, start_health, remarks }))
    }
}

/// The first estimate of the same.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QuickOddsOf(pub OddsOf);

impl Question for QuickOddsOf {
    type Answer = Result<Verdict, TooLarge>;
    const DOING: &'static str = "estimating the odds of two teams";

    fn answer(&self, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        OddsOf { sampling: self.0.sampling.quick(), ..self.0.clone() }.answer(progress)
    }
}
