//! Searching one lever with tactics that are already known.

use std::ops::RangeInclusive;

use super::TeamGoal;
use crate::analysis::party::adjustment::{Adjustment, Lever};
use crate::analysis::party::players::Players;
use crate::analysis::{Cancelled, Progress};
use crate::rules::{Seed, Side};

/// Adjustments, the last of which is still being searched.
#[derive(Clone)]
pub struct Candidate {
    pub settled: Vec<Adjustment>,
    pub last: Adjustment,
    /// How far its estimated score is above the target.
    pub excess: f64,
    /// The estimated share of battles that nobody wins.
    pub unwon: f64,
    /// Whether its lever can pass the target, even if only in a leap.
    pub can_pass: bool,
}

impl Candidate {
    pub fn adjustments(&self) -> Vec<Adjustment> {
        self.settled.iter().copied().chain([self.last]).filter(|adjustment| adjustment.amount != 0).collect()
    }
}

impl TeamGoal {
    /// Scores this close are as good as the same.
    const SAME: f64 = 0.004;
    const SEARCH_BATTLES: u32 = 2_500;

    /// `coarse` with the first other lever that can finish it off, or else with the one that comes nearest.
    pub(super) fn finish(
        &self,
        players: &Players,
        coarse: Adjustment,
        progress: &Progress,
    ) -> Result<Option<Candidate>, Cancelled> {
        let mut nearest: Option<Candidate> = None;
        for lever in self.levers().into_iter().filter(|lever| lever.stat != coarse.lever.stat) {
            let finished =
                self.search(players, vec![coarse], lever, lever.range(&self.teams[Side::First]), progress)?;
            if nearest.as_ref().is_none_or(|nearest| finished.excess.abs() < nearest.excess.abs() - Self::SAME) {
                nearest = Some(finished);
            }
            if nearest.as_ref().is_some_and(|nearest| nearest.excess.abs() <= Self::AIM) {
                break;
            }
        }
        let Some(finished) = nearest else { return Ok(None) };
        let alone = self.estimate(players, Vec::new(), finished.last, progress)?;
        Ok(Some(if (alone.excess - finished.excess).abs() < Self::SAME { alone } else { finished }))
    }

    fn estimate(
        &self,
        players: &Players,
        settled: Vec<Adjustment>,
        last: Adjustment,
        progress: &Progress,
    ) -> Result<Candidate, Cancelled> {
        // Other luck than the check's, so that the check is on fresh battles.
        let seed = Seed(!self.sampling.seed.0);
        let matchup = self.matchup(&[&settled[..], &[last]].concat());
        let series = players.series(&matchup, Self::SEARCH_BATTLES, seed, progress)?;
        Ok(Candidate {
            settled,
            last,
            excess: series.score(Side::First) - self.target,
            unwon: series.unwon(),
            can_pass: false,
        })
    }

    /// The smallest amount in `range` that comes nearest to the target with these players, or a round one that will do.
    pub(super) fn search(
        &self,
        players: &Players,
        settled: Vec<Adjustment>,
        lever: Lever,
        range: RangeInclusive<i32>,
        progress: &Progress,
    ) -> Result<Candidate, Cancelled> {
        let try_amount = |amount: i32| self.estimate(players, settled.clone(), lever.by(amount), progress);
        let within_range = |amount: i32| amount.min(*range.end()).max(*range.start());
        // Given that `near` fails `test` and `far` passes it, finds neighbours that do the same.
        let bisect = |mut near: Candidate, mut far: Candidate, test: &dyn Fn(&Candidate) -> bool| {
            while near.last.amount.abs_diff(far.last.amount) > 1 {
                let middle = try_amount(near.last.amount.midpoint(far.last.amount))?;
                if test(&middle) { far = middle } else { near = middle }
            }
            Ok((near, far))
        };

        let start = try_amount(within_range(0))?;
        let must_rise = start.excess < 0.0;
        let has_passed = |it: &Candidate| (it.excess >= 0.0) == must_rise;
        let (mut near, mut far, mut stride) = (start.clone(), start.clone(), if must_rise { 8 } else { -8 });
        while !has_passed(&far) && within_range(far.last.amount + stride) != far.last.amount {
            near = far;
            far = try_amount(within_range(near.last.amount + stride))?;
            stride *= 3;
        }
        let can_pass = has_passed(&far);
        if can_pass {
            (near, far) = bisect(near, far, &has_passed)?;
        }
        // Where one step leaps the target, stopping short lets a second lever finish in the same direction.
        let leaps = can_pass && far.excess.abs() > Self::AIM && near.last.amount != 0;
        let nearest = if leaps || near.excess.abs() <= far.excess.abs() { near } else { far };

        // The score levels off between breakpoints, and for good once one hit is enough.
        let level = nearest.excess;
        let is_level = |it: &Candidate| (it.excess - level).abs() < Self::SAME;
        let least = if is_level(&start) { start } else { bisect(start, nearest, &is_level)?.1 };

        let stat_now = |index: usize| lever.stat.of(&self.teams[Side::First].characters[index]) / lever.stat.point();
        let now = lever.character.map_or(0, stat_now) as i32;
        let round = try_amount(within_range((now + least.last.amount + 2).div_euclid(5) * 5 - now))?;
        let is_round_enough = least.last.amount != 0 && round.excess.abs() <= Self::AIM * 0.75;
        Ok(Candidate { can_pass, ..if is_round_enough { round } else { least } })
    }
}
