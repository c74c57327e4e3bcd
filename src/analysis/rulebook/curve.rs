//! A party's odds against several enemies, step by step along its level or any other number.

use rayon::prelude::*;

use super::contest::Contest;
use crate::analysis::party::{PartyOdds, Trial};
use crate::analysis::{Cancelled, Progress};

/// By enemy, then by step.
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
