//! A grid of odds, filled in from coarse to fine.
//!
//! A verdict on every cell would take minutes. Here what `tactical` learns in one cell is carried along its row, only
//! the cells that are in doubt get practice of their own, and those get most of the battles too.

use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::contest::{Contest, Players};
use super::tactical::{FeatureLayout, RulebookGame};
use crate::analysis::computer::Level;
use crate::analysis::party::{Details, PartyOdds, Playable, Sampling, Series, Totals, Trial};
use crate::analysis::tactics::{Practice, Tactics};
use crate::analysis::{Cancelled, Chance, Progress};
use crate::rules::{Seed, Side};

/// What is known of one cell.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Point {
    pub odds: PartyOdds,
    /// The first side's chance when it is played simply instead of well.
    pub simply: Option<Chance>,
    /// `None` until the cell is finished.
    pub details: Option<Arc<Details>>,
}

impl Point {
    /// The first side's chance of winning.
    pub fn chance(&self) -> Chance {
        self.odds.win(Side::First)
    }
}

/// By row, then by step. A row is empty until it has been sketched.
pub type Points = Vec<Vec<Point>>;

/// `trial` gives the match-up of a row and a step. The steps of a row may differ only in numbers and in skills.
///
/// `show` is given all that is known, whenever there is more. The result does not depend on the number of cores.
pub fn survey(
    rows: usize,
    steps: usize,
    trial: impl Fn(usize, usize) -> Trial<Contest> + Sync,
    show: impl Fn(&Points) + Sync,
    progress: &Progress,
) -> Result<Points, Cancelled> {
    let known = Mutex::new(vec![Vec::new(); rows]);
    progress.expect((rows * steps) as u64 * Pass::ALL.map(Pass::weight).iter().sum::<u64>());
    progress.share_out(rows, |rows| {
        let mut states = vec![RowState::default(); rows.len()];
        for pass in Pass::ALL {
            // A bridge hands out the rows in order, so that the picture fills in from the top.
            rows.iter().zip(&mut states).par_bridge().try_for_each(|(&row, state)| {
                let show = |points: &[Point]| {
                    let mut known = known.lock().unwrap_or_else(PoisonError::into_inner);
                    known[row] = points.to_vec();
                    show(&known);
                };
                let trials: Vec<_> = (0..steps).map(|step| trial(row, step)).collect();
                Row { trials: &trials, state, progress }.pass(pass, show)
            })?;
        }
        Ok(states.into_iter().map(|state| state.points).collect())
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Pass {
    /// One brief practice for the whole row, and a few battles a cell.
    Sketch,
    /// A short practice for each cell in doubt.
    Rough,
    /// A long one for those that still are, and then the count.
    Fine,
}

impl Pass {
    const ALL: [Self; 3] = [Self::Sketch, Self::Rough, Self::Fine];

    /// Its share of the time.
    fn weight(self) -> u64 {
        [1, 8, 30][self as usize]
    }
}

#[derive(Clone, Default)]
struct RowState {
    points: Vec<Point>,
    /// Those that each step has practised for itself.
    tactics: Vec<Option<Tactics>>,
    /// The step that was practised first.
    anchor: usize,
}

struct Row<'a> {
    trials: &'a [Trial<Contest>],
    state: &'a mut RowState,
    progress: &'a Progress,
}

impl Row<'_> {
    /// The luck of every battle that a choice rests on. The final count has other luck.
    const CHOOSING: Seed = Seed(u64::MAX);

    fn pass(&mut self, pass: Pass, show: impl Fn(&[Point])) -> Result<(), Cancelled> {
        let steps = self.trials.len();
        if pass == Pass::Sketch {
            self.sketch()?;
            self.progress.advance(steps as u64);
        } else {
            // Outwards from the anchor, so that each step starts from a neighbour that has just practised.
            for step in (self.state.anchor..steps).chain((0..self.state.anchor).rev()) {
                self.refine(step, pass)?;
                self.progress.advance(pass.weight());
                show(&self.state.points);
            }
        }
        if pass == Pass::Fine {
            (0..steps).try_for_each(|step| self.finish(step))?;
            self.state.tactics = Vec::new();
        }
        show(&self.state.points);
        Ok(())
    }

    fn levels(&self) -> [Level; 2] {
        self.trials[0].sampling.levels
    }

    fn learners(&self) -> Vec<Side> {
        Side::BOTH.into_iter().filter(|&side| self.levels()[side] == Level::Tactical).collect()
    }

    fn sketch(&mut self) -> Result<(), Cancelled> {
        const BATTLES: u32 = 24;
        /// Where simple play wins this often, good play is likely to be in doubt.
        const TELLING: f64 = 0.15;
        let steps = 0..self.trials.len();
        self.state.tactics = vec![None; steps.len()];
        if let Some(&learner) = self.learners().first() {
            let simple = Players::new(self.levels().map(simplified), None);
            let play = |step| self.series(step, &simple, BATTLES / 2);
            let results = steps.clone().map(play).collect::<Result<Vec<_>, _>>()?;
            // Among fights that all go one way, the longest is the closest.
            let miss = |it: &Series| (it.score(learner) - TELLING).abs() - 1e-6 * it.mean_rounds();
            let anchor = steps.clone().min_by(|&one, &other| miss(&results[one]).total_cmp(&miss(&results[other])));
            self.state.anchor = anchor.unwrap_or(0);
            let game = RulebookGame::new(&self.trials[self.state.anchor].matchup.0, self.levels());
            self.state.tactics[self.state.anchor] = Some(Practice::Brief.run(&game, self.progress)?);
        }
        self.state.points = steps.map(|step| self.estimate(step, BATTLES)).collect::<Result<_, _>>()?;
        Ok(())
    }

    fn refine(&mut self, step: usize, pass: Pass) -> Result<(), Cancelled> {
        const BATTLES: u32 = 150;
        if pass == Pass::Rough {
            self.state.points[step] = self.estimate(step, BATTLES)?;
        }
        let Some(start) = self.tactics_for(step).filter(|_| self.is_in_doubt(step, pass)) else { return Ok(()) };
        let game = RulebookGame::new(&self.trials[step].matchup.0, self.levels());
        let (batches, actions) = if pass == Pass::Rough { (40, 16_000) } else { (70, 50_000) };
        self.state.tactics[step] = Some(start.resumed(&game, batches, actions, self.progress)?);
        self.state.points[step] = self.estimate(step, 2 * BATTLES)?;
        Ok(())
    }

    /// Whether more practice could move the cell by much.
    fn is_in_doubt(&self, step: usize, pass: Pass) -> bool {
        const SURE: f64 = 0.975;
        // A lost cell may only seem so, if the next one can be won.
        let promising = if pass == Pass::Rough { 0.02 } else { 0.5 };
        let can_gain = |side: Side| {
            let score = |step: usize| self.state.points[step].odds.series.score(side);
            let is_best_hope = step == self.state.anchor && (0..self.trials.len()).all(|it| score(it) < promising);
            let has_hope = score(step) > 0.005 || self.around(step).any(|it| score(it) > promising) || is_best_hope;
            score(step) < SURE && has_hope
        };
        self.learners().into_iter().any(can_gain)
    }

    /// Counts fresh battles, with the best of the tactics near by.
    fn finish(&mut self, step: usize) -> Result<(), Cancelled> {
        const TRYOUT: u32 = 600;
        let mut players = Players::new(self.levels(), self.tactics_for(step));
        // Where both sides learn, a higher score may only mean a worse enemy.
        if let [learner] = self.learners()[..]
            && self.is_in_doubt(step, Pass::Fine)
        {
            let mut best = f64::MIN;
            for tactics in self.around(step).filter_map(|from| self.carried(from, step)) {
                let candidate = Players::new(self.levels(), Some(tactics));
                let score = self.series(step, &candidate, TRYOUT)?.score(learner);
                if score > best {
                    (best, players) = (score, candidate);
                }
            }
        }
        let details: Details = self.count(step, &players)?;
        let simply = match self.levels() {
            [Level::Tactical, enemy] if enemy != Level::Tactical => {
                let series: Series = self.count(step, &Players::new([Level::Normal, enemy], None))?;
                Some(Chance::counted(series.wins[Side::First], series.battles))
            }
            _ => None,
        };
        let odds = self.trials[step].odds_of(details.series, &players);
        self.state.points[step] = Point { odds, simply, details: Some(Arc::new(details)) };
        Ok(())
    }

    /// As many battles as it takes to reach the margin, which is few where the chance is near 0 or 1.
    fn count<T: Totals>(&self, step: usize, players: &Players) -> Result<T, Cancelled> {
        const BATCH: u32 = 400;
        const MARGIN: f64 = 0.019;
        let Trial { matchup, sampling: Sampling { seed, .. } } = &self.trials[step];
        let (mut totals, battles) = (T::default(), matchup.affordable(players, BATCH, self.progress)?);
        for batch in 0.. {
            totals.add(&matchup.play(players, battles, seed.nth(batch), &self.progress.uncounted())?);
            if totals.series().margin() <= MARGIN || battles < BATCH {
                break;
            }
        }
        Ok(totals)
    }

    fn estimate(&self, step: usize, battles: u32) -> Result<Point, Cancelled> {
        let players = Players::new(self.levels(), self.tactics_for(step));
        let odds = self.trials[step].odds_of(self.series(step, &players, battles)?, &players);
        Ok(Point { odds, simply: None, details: None })
    }

    fn series(&self, step: usize, players: &Players, battles: u32) -> Result<Series, Cancelled> {
        self.trials[step].matchup.series(players, battles, Self::CHOOSING, self.progress)
    }

    /// A step and its neighbours.
    fn around(&self, step: usize) -> impl Iterator<Item = usize> + use<> {
        step.saturating_sub(1)..(step + 2).min(self.trials.len())
    }

    /// Those of the nearest step that has any.
    fn tactics_for(&self, step: usize) -> Option<Tactics> {
        let practised = (0..self.trials.len()).filter(|&it| self.state.tactics[it].is_some());
        self.carried(practised.min_by_key(|it| it.abs_diff(step))?, step)
    }

    fn carried(&self, from: usize, to: usize) -> Option<Tactics> {
        let [old, new] = [from, to].map(|step| &*self.trials[step].matchup.0);
        Some(self.state.tactics[from].as_ref()?.map(|side, weights| FeatureLayout::carry(weights, side, old, new)))
    }
}

fn simplified(level: Level) -> Level {
    if level == Level::Tactical { Level::Normal } else { level }
}
