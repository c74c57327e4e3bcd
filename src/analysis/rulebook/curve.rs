//! A party's odds against several enemies, step by step along its level or any other number.

use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::contest::Contest;
use super::survey::{Points, survey};
use super::trends::{Trend, trends};
use super::tuning::Number;
use super::verdict::usual_level;
use crate::analysis::computer::Level;
use crate::analysis::party::{PartyOdds, Sampling, Trial};
use crate::analysis::{Cancelled, Progress, Question};
use crate::rules::Side;
use crate::rules::rulebook::{LEVEL, LineUp, Matchup, Member, Rulebook, Team, TooLarge};

/// A verdict for each enemy, then for each step.
pub struct Curve(pub Vec<Vec<PartyOdds>>);

impl Curve {
    /// `trial` gives the match-up for an enemy and a step.
    pub fn of(
        enemies: usize,
        steps: usize,
        trial: impl Fn(usize, usize) -> Trial<Contest> + Sync,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        progress.expect((enemies * steps) as u64);
        let cell = |enemy, step| trial(enemy, step).odds(&progress.uncounted()).inspect(|_| progress.advance(1));
        let row = |enemy| (0..steps).into_par_iter().map(|step| cell(enemy, step)).collect();
        (0..enemies).into_par_iter().map(row).collect::<Result<_, _>>().map(Self)
    }

    /// The widest 95% margin of any point.
    pub fn margin(&self) -> f64 {
        self.0.iter().flatten().map(|odds| odds.series.margin()).fold(0.0, f64::max)
    }
}

/// What changes from step to step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Axis {
    Level(Side),
    /// A stat of one of the rulebook's characters, or with `None` a cost for whoever pays it.
    Number {
        character: Option<usize>,
        number: Number,
    },
}

impl Axis {
    /// The member's number, if this changes it.
    pub fn number_of(self, member: &Member) -> Option<f64> {
        let Self::Number { character, number } = self else { return None };
        number.of(member).filter(|_| character.is_none_or(|only| only == member.character))
    }
}

/// Asks for a curve that is filled in from coarse to fine. Its drafts come through [`Progress::offer_draft`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CurveOf {
    pub book: Arc<Rulebook>,
    pub party: LineUp,
    pub enemies: Vec<LineUp>,
    pub axis: Axis,
    /// There is at least one.
    pub values: Vec<f64>,
    /// A side with none plays as its team says.
    pub levels: [Option<Level>; 2],
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Survey {
    pub points: Points,
    /// Whether every step is the same fight. Only the first is then played.
    pub is_flat: bool,
    /// A draft has none.
    pub trends: Vec<Trend>,
}

impl CurveOf {
    /// The two teams of a cell, before any number is changed.
    pub fn line_ups(&self, row: usize, step: usize) -> [LineUp; 2] {
        let mut line_ups = [self.party.clone(), self.enemies[row].clone()];
        if let Axis::Level(side) = self.axis {
            line_ups[side].level = Some(self.values[step] as u32);
        }
        line_ups
    }

    pub fn teams(&self, row: usize, step: usize) -> [Team; 2] {
        let mut teams = self.line_ups(row, step).map(|line_up| self.book.team(&line_up, None));
        if let Axis::Number { number, .. } = self.axis {
            let members = teams.iter_mut().flat_map(|team| &mut team.members);
            for member in members.filter(|member| self.axis.number_of(member).is_some()) {
                number.set(&self.book, member, self.values[step]);
            }
        }
        teams
    }

    pub fn levels_against(&self, row: usize) -> [Level; 2] {
        Side::BOTH.map(|side| self.levels[side].unwrap_or(usual_level([&self.party, &self.enemies[row]][side])))
    }

    /// Whether nothing that a formula reads differs from step to step. It checks the size of the teams too.
    fn is_flat(&self) -> Result<bool, TooLarge> {
        let mut is_flat = self.values.len() > 1;
        for row in 0..self.enemies.len() {
            // The last step has the most skills, so it is the one that could be too large.
            let last = Matchup::new(&self.book, self.teams(row, self.values.len() - 1))?;
            let what_counts = |member: &Member| {
                let numbers = Number::all_of(&last, member).into_iter().map(|number| number.of(member));
                let reads_level = last.stats_read.contains(&LEVEL) || member.start_health.is_some();
                (numbers.collect::<Vec<_>>(), member.skills.len(), reads_level.then_some(member.stats[LEVEL]))
            };
            let all = |teams: &[Team; 2]| teams.iter().flat_map(|it| &it.members).map(what_counts).collect::<Vec<_>>();
            is_flat = is_flat && (0..self.values.len()).all(|step| all(&self.teams(row, step)) == all(&last.teams));
        }
        Ok(is_flat)
    }
}

impl Question for CurveOf {
    type Answer = Result<Survey, TooLarge>;
    const DOING: &'static str = "working out a curve";

    fn answer(&self, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        let is_flat = match self.is_flat() {
            Ok(is_flat) => is_flat,
            Err(too_large) => return Ok(Err(too_large)),
        };
        let matchup = |row, step| Matchup::of_accepted(&self.book, self.teams(row, step));
        let trial = |row, step| Trial {
            matchup: matchup(row, step).into(),
            sampling: Sampling { levels: self.levels_against(row), ..Sampling::VERDICT },
        };
        let show = |points: &Points| {
            progress.offer_draft::<Self::Answer>(Ok(Survey { points: points.clone(), is_flat, trends: Vec::new() }));
        };
        let points = survey(self.enemies.len(), if is_flat { 1 } else { self.values.len() }, trial, show, progress)?;
        Ok(Ok(Survey { trends: trends(&points, matchup), points, is_flat }))
    }

    fn merge_drafts(older: Self::Answer, mut newer: Self::Answer) -> Self::Answer {
        if let (Ok(older), Ok(newer)) = (older, &mut newer) {
            let rows = newer.points.iter_mut().zip(older.points);
            rows.filter(|(row, _)| row.is_empty()).for_each(|(row, known)| *row = known);
        }
        newer
    }
}

/// About ten values from `low` to `high`, both included. They are whole if the ends are.
pub fn steps_between(low: f64, high: f64) -> Vec<f64> {
    const INTERVALS: u32 = 10;
    let precision = if low.fract() == 0.0 && high.fract() == 0.0 { 1.0 } else { 1e6 };
    let between = (1..INTERVALS)
        .map(|step| ((low + (high - low) * f64::from(step) / f64::from(INTERVALS)) * precision).round() / precision);
    let mut values: Vec<_> = [low].into_iter().chain(between).chain([high]).collect();
    values.dedup();
    values
}

/// A dozen whole levels from `low` to `high`. They spread out as they rise, since a low level counts for more.
pub fn levels_between(low: f64, high: f64) -> Vec<f64> {
    const INTERVALS: u32 = 11;
    let mut levels = vec![low];
    for left in (1..=INTERVALS).rev() {
        let last = levels[levels.len() - 1];
        let next = (last.max(1.0) * libm::pow(high / last.max(1.0), 1.0 / f64::from(left))).round();
        levels.extend((last < high).then_some(next.max(last + 1.0)));
    }
    levels
}
