//! Searching one lever with tactics that are already known.

use std::ops::RangeInclusive;

use super::{AIM, Players, Tunable, Tuning};
use crate::analysis::Cancelled;
use crate::analysis::party::adjustment::{Adjustment, Lever};
use crate::analysis::party::playable::Playable;
use crate::analysis::party::series::Series;
use crate::rules::{Seed, Side};

/// Scores this close are as good as the same.
const SAME: f64 = 0.004;
const SEARCH_BATTLES: u32 = 2_500;

/// Adjustments, the last of which is still being searched.
#[derive(Clone)]
pub struct Candidate<Stat> {
    pub settled: Vec<Adjustment<Stat>>,
    pub last: Adjustment<Stat>,
    /// Whether more of its lever helps the first side.
    pub helps: bool,
    /// How far its estimated score is above the target.
    pub excess: f64,
    /// The estimated share of battles that nobody wins.
    pub unwon: f64,
    /// Whether its lever can pass the target, even if only in a leap.
    pub can_pass: bool,
    /// How many battles it is estimated from.
    battles: u32,
}

impl<Stat: Copy> Candidate<Stat> {
    pub fn adjustments(&self) -> Vec<Adjustment<Stat>> {
        self.settled.iter().copied().chain([self.last]).filter(|adjustment| adjustment.amount != 0).collect()
    }

    /// The same with another amount, which has yet to be estimated.
    pub fn at(&self, amount: i32) -> Self {
        Self { last: self.last.lever.by(amount), ..self.clone() }
    }
}

impl<T: Tunable> Tuning<'_, T> {
    /// `coarse` with the first other lever that can finish it off, or else with the one that comes nearest.
    pub(super) fn finish(
        &self,
        players: &Players<T>,
        coarse: Adjustment<T::Stat>,
    ) -> Result<Option<Candidate<T::Stat>>, Cancelled> {
        const MOST_TRIED: usize = 20;
        let mut nearest: Option<Candidate<_>> = None;
        let others = self.subject.levers().into_iter().filter(|lever| lever.stat != coarse.lever.stat);
        for lever in others.take(MOST_TRIED) {
            let Some(finished) = self.first_search(players, vec![coarse], lever, SEARCH_BATTLES)? else { continue };
            if nearest.as_ref().is_none_or(|nearest| finished.excess.abs() < nearest.excess.abs() - SAME) {
                nearest = Some(finished);
            }
            if nearest.as_ref().is_some_and(|nearest| nearest.excess.abs() <= AIM) {
                break;
            }
        }
        let Some(finished) = nearest else { return Ok(None) };
        let alone =
            self.estimate(players, &Candidate { settled: Vec::new(), ..finished }, finished.last.amount, 0.0)?;
        Ok(Some(if (alone.excess - finished.excess).abs() < SAME { alone } else { finished }))
    }

    /// `bias` is what a check has shown these players' estimates to lack.
    pub(super) fn estimate(
        &self,
        players: &Players<T>,
        candidate: &Candidate<T::Stat>,
        amount: i32,
        bias: f64,
    ) -> Result<Candidate<T::Stat>, Cancelled> {
        let candidate = candidate.at(amount);
        let series = self.series(players, &candidate)?;
        Ok(Candidate { excess: series.score(Side::First) + bias - self.target, unwon: series.unwon(), ..candidate })
    }

    fn series(&self, players: &Players<T>, candidate: &Candidate<T::Stat>) -> Result<Series, Cancelled> {
        // Other luck than the check's, so that the check is on fresh battles.
        let seed = Seed(!self.sampling.seed.0);
        self.subject.matchup(&candidate.adjustments()).series(players, candidate.battles, seed, self.progress)
    }

    /// Searches a lever's whole range. `None` if it makes no difference.
    pub(super) fn first_search(
        &self,
        players: &Players<T>,
        settled: Vec<Adjustment<T::Stat>>,
        lever: Lever<T::Stat>,
        battles: u32,
    ) -> Result<Option<Candidate<T::Stat>>, Cancelled> {
        let (last, range) = (lever.by(0), self.subject.range(lever));
        let start = Candidate { settled, last, helps: true, excess: 0.0, unwon: 0.0, can_pass: false, battles };
        let Some(helps) =
            self.subject.helps(lever).map_or_else(|| self.find_direction(players, &start), |it| Ok(Some(it)))?
        else {
            return Ok(None);
        };
        let found = self.search(players, &Candidate { helps, ..start }, range, 0.0)?;
        Ok(Some(Candidate { battles: SEARCH_BATTLES, ..found }))
    }

    /// Whether more of a lever helps the first side, by trying much less and much more. `None` if neither matters.
    fn find_direction(&self, players: &Players<T>, start: &Candidate<T::Stat>) -> Result<Option<bool>, Cancelled> {
        let (range, origin) = (self.subject.range(start.last.lever), self.subject.origin(start.last.lever));
        let more = origin.saturating_mul(2).saturating_abs().saturating_add(100).min(*range.end());
        let [less, more] = [*range.start(), more].map(|amount| self.series(players, &start.at(amount)));
        // Where the result does not change, the health that is left or dealt may still tell.
        let [less, more] = [less?, more?].map(|it| (it.score(Side::First), it.health_left, it.rounds));
        let outlasts =
            |(score, health, rounds): (f64, u64, u64)| (score, health, if score < 0.5 { rounds } else { !rounds });
        Ok((less != more).then(|| outlasts(more) > outlasts(less)))
    }

    /// The smallest amount in `range` that comes nearest to the target with these players, or a round one that will do.
    pub(super) fn search(
        &self,
        players: &Players<T>,
        candidate: &Candidate<T::Stat>,
        range: RangeInclusive<i32>,
        bias: f64,
    ) -> Result<Candidate<T::Stat>, Cancelled> {
        let try_amount = |amount: i32| self.estimate(players, candidate, amount, bias);
        let within_range = |amount: i32| amount.min(*range.end()).max(*range.start());
        // Given that `near` fails `test` and `far` passes it, finds neighbours that do the same.
        let bisect = |mut near: Candidate<_>, mut far: Candidate<_>, test: &dyn Fn(&Candidate<T::Stat>) -> bool| {
            while near.last.amount.abs_diff(far.last.amount) > 1 {
                let middle = try_amount(near.last.amount.midpoint(far.last.amount))?;
                if test(&middle) { far = middle } else { near = middle }
            }
            Ok((near, far))
        };

        let start = try_amount(within_range(0))?;
        let must_rise = start.excess < 0.0;
        let has_passed = |it: &Candidate<_>| (it.excess >= 0.0) == must_rise;
        let (mut near, mut far) = (start.clone(), start.clone());
        let mut stride: i32 = if must_rise == candidate.helps { 8 } else { -8 };
        while !has_passed(&far) && within_range(far.last.amount.saturating_add(stride)) != far.last.amount {
            near = far;
            far = try_amount(within_range(near.last.amount.saturating_add(stride)))?;
            stride = stride.saturating_mul(3);
        }
        let can_pass = has_passed(&far);
        if can_pass {
            (near, far) = bisect(near, far, &has_passed)?;
        }
        // Where one step leaps the target, stopping short lets a second lever finish in the same direction.
        let has_others = self.subject.levers().iter().any(|lever| lever.stat != candidate.last.lever.stat);
        let leaps = can_pass && far.excess.abs() > AIM && near.last.amount != 0 && has_others;
        let nearest = if leaps || near.excess.abs() <= far.excess.abs() { near } else { far };

        // The score levels off between breakpoints, and for good once one hit is enough.
        let level = nearest.excess;
        let is_level = |it: &Candidate<_>| (it.excess - level).abs() < SAME;
        let least = if is_level(&start) { start } else { bisect(start, nearest, &is_level)?.1 };

        let origin = i64::from(self.subject.origin(candidate.last.lever));
        let round = (origin + i64::from(least.last.amount) + 2).div_euclid(5) * 5 - origin;
        let round = try_amount(within_range(i32::try_from(round).unwrap_or(least.last.amount)))?;
        let is_round_enough = least.last.amount != 0 && round.excess.abs() <= AIM * 0.75;
        Ok(Candidate { can_pass, ..if is_round_enough { round } else { least } })
    }
}
