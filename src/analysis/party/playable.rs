//! What the analysis needs of a match-up, whether it is Classic or under a rulebook.

use std::ops::Range;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::series::{Series, Totals};
use crate::analysis::computer::Level;
use crate::analysis::tactics::Practice;
use crate::analysis::{Cancelled, Progress};
use crate::rules::Seed;

/// A match-up that the computer can play many times.
pub trait Playable: Sync {
    /// Two levels, ready for this match-up or for small changes to its numbers.
    type Players: Send + Sync;

    fn players(&self, levels: [Level; 2], practice: Practice, progress: &Progress) -> Result<Self::Players, Cancelled>;

    /// Between which scores best play lies, if the players' own plans have been found wanting.
    fn range(players: &Self::Players) -> Option<[f64; 2]>;

    fn possible(&self) -> Possible;

    /// Plays on all cores. The same seed gives the same luck to whatever match-up is played.
    fn play<T: Totals>(
        &self,
        players: &Self::Players,
        battles: u32,
        seed: Seed,
        progress: &Progress,
    ) -> Result<T, Cancelled>;

    /// `wanted` battles, or fewer if the first few show that so many would take too long.
    fn affordable(&self, players: &Self::Players, wanted: u32, progress: &Progress) -> Result<u32, Cancelled> {
        const PILOT: u32 = 4;
        /// In the unit of [`Series::work`]: a fraction of a second if nobody wins, and otherwise about a minute.
        const MOST_WORK: [u64; 2] = [100_000_000, 10_000_000_000];
        let pilot: Series = self.play(players, PILOT, Seed(0), &progress.uncounted())?;
        let most = MOST_WORK[usize::from(pilot.undecided < pilot.battles)] * pilot.battles / pilot.work.max(1);
        Ok(most.max(PILOT.into()).min(wanted.into()) as u32)
    }

    /// Up to `battles` battles, for a search. They are not counted in `progress`.
    fn series(
        &self,
        players: &Self::Players,
        battles: u32,
        seed: Seed,
        progress: &Progress,
    ) -> Result<Series, Cancelled> {
        self.play(players, self.affordable(players, battles, progress)?, seed, &progress.uncounted())
    }
}

/// What the rules allow, whoever plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Possible {
    pub fall: [bool; 2],
    pub draw: bool,
    pub undecided: bool,
}

/// How a number of battles is shared out among the cores.
pub struct Batches {
    pub battles: u32,
    pub most_rounds: u32,
    /// Slow battles are played one at a time, and each of their rounds advances the progress.
    pub is_slow: bool,
}

impl Batches {
    /// `play` plays the battles with some indexes.
    pub fn play<T: Totals>(
        self,
        progress: &Progress,
        play: impl Fn(Range<u32>, &mut T) -> Result<(), Cancelled> + Sync,
    ) -> Result<T, Cancelled> {
        // Progress is counted in rounds, so that even one slow battle shows some.
        let most_rounds = u64::from(self.most_rounds);
        progress.expect(u64::from(self.battles) * most_rounds);
        let size = if self.is_slow { 1 } else { (self.battles / 32).clamp(1, 128) };
        let play_batch = |mut totals: T, batch: u32| {
            progress.check()?;
            let (indexes, before) = (batch * size..((batch + 1) * size).min(self.battles), totals.series().rounds);
            let steps = indexes.len() as u64 * most_rounds;
            play(indexes, &mut totals)?;
            progress.advance(steps.saturating_sub(if self.is_slow { totals.series().rounds - before } else { 0 }));
            Ok(totals)
        };
        let add = |mut totals: T, more: T| {
            totals.add(&more);
            totals
        };
        let workers = progress.workers();
        let mut lanes: Vec<_> = (0..workers).map(|_| T::default()).collect();
        progress.in_lanes(&mut lanes, |lane, totals| {
            let batches = (lane as u32..self.battles.div_ceil(size)).into_par_iter().step_by(workers);
            *totals = batches.try_fold(T::default, play_batch).try_reduce(T::default, |a, b| Ok(add(a, b)))?;
            Ok(())
        })?;
        Ok(lanes.into_iter().reduce(add).unwrap_or_default())
    }
}
