//! Searching one tunable with tactics that are already known.

use std::ops::RangeInclusive;

use super::{AIM, Players, TunableMatchup, Tuning};
use crate::analysis::Cancelled;
use crate::analysis::party::adjustment::{Adjustment, TunableStat};
use crate::analysis::party::playable::Playable;
use crate::analysis::party::series::Series;
use crate::analysis::search::{Found, bisect, growing, stride_and_bisect};
use crate::rules::{Seed, Side};

/// Scores this close are as good as the same.
const SAME: f64 = 0.004;
const SEARCH_BATTLES: u32 = 2_500;

/// Adjustments, the last of which is still being searched.
#[derive(Clone)]
pub struct Candidate<Stat> {
    pub settled: Vec<Adjustment<Stat>>,
    pub last: Adjustment<Stat>,
    /// Whether more of its tunable helps the first side.
    pub helps: bool,
    /// How far its estimated score is above the target.
    pub excess: f64,
    /// The estimated share of battles that nobody wins.
    pub unwon: f64,
    /// The estimated length of a battle.
    pub rounds: f64,
    /// Whether its tunable can pass the target, even if only in a leap.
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
        Self { last: self.last.tunable.by(amount), ..self.clone() }
    }
}

impl<T: TunableMatchup> Tuning<'_, T> {
    /// `coarse` with the first other tunable that can finish it off, or else with the one that comes nearest.
    pub(super) fn finish(
        &self,
        players: &Players<T>,
        coarse: Adjustment<T::Stat>,
    ) -> Result<Option<Candidate<T::Stat>>, Cancelled> {
        const MOST_TRIED: usize = 20;
        let mut nearest: Option<Candidate<_>> = None;
        let others = self.subject.tunables().into_iter().filter(|tunable| tunable.stat != coarse.tunable.stat);
        for tunable in others.take(MOST_TRIED) {
            let Some(finished) = self.first_search(players, vec![coarse], tunable, SEARCH_BATTLES)? else { continue };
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
        let excess = series.score(Side::First) + bias - self.target;
        Ok(Candidate { excess, unwon: series.unwon(), rounds: series.mean_rounds(), ..candidate })
    }

    fn series(&self, players: &Players<T>, candidate: &Candidate<T::Stat>) -> Result<Series, Cancelled> {
        // Other luck than the check's, so that the check is on fresh battles.
        let seed = Seed(!self.sampling.seed.0);
        self.subject.matchup(&candidate.adjustments()).series(players, candidate.battles, seed, self.progress)
    }

    /// Searches a tunable's whole range. `None` if it makes no difference.
    pub(super) fn first_search(
        &self,
        players: &Players<T>,
        settled: Vec<Adjustment<T::Stat>>,
        tunable: TunableStat<T::Stat>,
        battles: u32,
    ) -> Result<Option<Candidate<T::Stat>>, Cancelled> {
        let (last, range) = (tunable.by(0), self.subject.range(tunable));
        let start =
            Candidate { settled, last, helps: true, excess: 0.0, unwon: 0.0, rounds: 0.0, can_pass: false, battles };
        let Some(helps) =
            self.subject.helps(tunable).map_or_else(|| self.find_direction(players, &start), |it| Ok(Some(it)))?
        else {
            return Ok(None);
        };
        let found = self.search(players, &Candidate { helps, ..start }, range, 0.0)?;
        Ok(Some(Candidate { battles: SEARCH_BATTLES, ..found }))
    }

    /// Whether more of a tunable helps the first side, by trying much less and much more. `None` if neither matters.
    fn find_direction(&self, players: &Players<T>, start: &Candidate<T::Stat>) -> Result<Option<bool>, Cancelled> {
        let (range, origin) = (self.subject.range(start.last.tunable), self.subject.origin(start.last.tunable));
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
        let start = try_amount(within_range(0))?;
        let must_rise = start.excess < 0.0;
        let has_passed = |it: &Candidate<_>| (it.excess >= 0.0) == must_rise;
        let tried = |it: &Candidate<T::Stat>| (it.last.amount, it.clone());
        let strides = growing(if must_rise == candidate.helps { 8 } else { -8 }, 3);
        let (Found::Crossing([(_, near), (_, far)]) | Found::Limit([(_, near), (_, far)])) =
            stride_and_bisect(tried(&start), strides, range.clone(), try_amount, has_passed)?;
        let can_pass = has_passed(&far);
        // Where one step leaps the target, stopping short lets a second tunable finish in the same direction.
        let has_others = self.subject.tunables().iter().any(|tunable| tunable.stat != candidate.last.tunable.stat);
        let leaps = can_pass && far.excess.abs() > AIM && near.last.amount != 0 && has_others;
        let nearest = if leaps || near.excess.abs() <= far.excess.abs() { near } else { far };

        // The score levels off between breakpoints, and for good once one hit is enough.
        let level = nearest.excess;
        let is_level = |it: &Candidate<_>| (it.excess - level).abs() < SAME;
        let least = if is_level(&start) {
            start
        } else {
            bisect([tried(&start), tried(&nearest)], try_amount, is_level)?[1].1.clone()
        };

        let origin = i64::from(self.subject.origin(candidate.last.tunable));
        let round = (origin + i64::from(least.last.amount) + 2).div_euclid(5) * 5 - origin;
        let round = try_amount(within_range(i32::try_from(round).unwrap_or(least.last.amount)))?;
        let is_round_enough = least.last.amount != 0 && round.excess.abs() <= AIM * 0.75;
        Ok(Candidate { can_pass, ..if is_round_enough { round } else { least } })
    }
}
