//! Small changes that bring the first side to a wanted score.
//!
//! A tunable is first searched with tactics that are already known, which is quick. Both sides then practise the
//! changed match-up afresh, and it is checked on new battles. If that misses, the search goes on from there.

mod classic;
mod search;

use std::ops::RangeInclusive;

use rayon::prelude::*;

pub use classic::{Locks, Remedy, TeamGoal};

use serde::{Deserialize, Serialize};

use super::adjustment::{Adjustment, TunableStat};
use super::playable::Playable;
use super::trial::{PartyOdds, Sampling, Trial};
use crate::analysis::{Cancelled, Progress};
use crate::rules::Side;
use search::Candidate;

/// A change that gains a lot at one stroke, and a tunable that can make up the rest.
pub(crate) type Leap<Stat> = (Adjustment<Stat>, TunableStat<Stat>);

/// A match-up with numbers that can be changed.
pub trait TunableMatchup: Sync {
    /// What a tunable changes.
    type Stat: Copy + PartialEq + Send + Sync;
    type Matchup: Playable;

    /// How many battles judge each amount in the first search of every tunable.
    const FIRST_BATTLES: u32;

    /// Every tunable that may be moved, the finest first.
    fn tunables(&self) -> Vec<TunableStat<Self::Stat>>;

    /// The leaps that are worth trying.
    fn leaps(&self) -> Vec<Leap<Self::Stat>> {
        Vec::new()
    }

    /// The amounts that are worth trying.
    fn range(&self, tunable: TunableStat<Self::Stat>) -> RangeInclusive<i32>;

    /// Whether more of it helps the first side. `None` if only trying can tell.
    fn helps(&self, tunable: TunableStat<Self::Stat>) -> Option<bool>;

    /// The number that an amount is added to, so that the sum can be a round one.
    fn origin(&self, tunable: TunableStat<Self::Stat>) -> i32;

    /// Whether it is the kind of change that people think of first.
    fn is_plain(&self, tunable: TunableStat<Self::Stat>) -> bool;

    /// How large a change looks: about 1 for doubling a middling character's stat.
    fn size(&self, adjustments: &[Adjustment<Self::Stat>]) -> f64;

    /// Whether to pass over changes that only drag a battle out, if others will do. They are very slow to check.
    fn avoids_long_battles(&self) -> bool {
        false
    }

    fn matchup(&self, adjustments: &[Adjustment<Self::Stat>]) -> Self::Matchup;
}

type Players<T> = <<T as TunableMatchup>::Matchup as Playable>::Players;

/// Some adjustments, and their odds with tactics found afresh.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checked<Stat> {
    pub adjustments: Vec<Adjustment<Stat>>,
    pub odds: PartyOdds,
}

/// A score this close to the target has reached it.
const TOLERANCE: f64 = 0.03;
/// The search goes on until it is this close, which leaves room for the margin of the check.
const AIM: f64 = 0.018;
/// A battle that mostly nobody wins scores a half, but is not what anyone means by fair.
const MOST_UNWON: f64 = 0.5;
const MOST_REMEDIES: usize = 4;
const MOST_CHECKS: usize = 4;

/// Whether the first side's score is as good as `target`.
pub fn reaches(odds: &PartyOdds, target: f64) -> bool {
    (odds.series.score(Side::First) - target).abs() <= TOLERANCE && odds.series.unwon() < MOST_UNWON
}

/// The search for remedies.
pub struct Tuning<'a, T> {
    pub subject: &'a T,
    /// The first side's score.
    pub target: f64,
    pub sampling: Sampling,
    pub progress: &'a Progress,
}

/// A tunable that has been followed up, with every check of it.
struct Attempt<Stat> {
    candidate: Candidate<Stat>,
    /// Each amount, with what it gave.
    checks: Vec<(i32, Checked<Stat>)>,
    nearest: Checked<Stat>,
}

impl<T: TunableMatchup> Tuning<'_, T> {
    /// The remedies that reach the target, smallest first; or else the one that comes nearest.
    ///
    /// A match-up that is already there gets one remedy that changes nothing. So does one whose battles go on for
    /// thousands of rounds, since each of the hundreds of tries would too.
    pub fn advise(&self) -> Result<Vec<Checked<T::Stat>>, Cancelled> {
        const ENDLESS: f64 = 2_000.0;
        self.progress.expect(2 + 2 * MOST_REMEDIES as u64);
        let (unchanged, players) = self.check(Vec::new())?;
        self.progress.advance(1);
        let is_there = self.excess(&unchanged).abs() <= AIM && self.is_reached_by(&unchanged);
        if is_there || unchanged.odds.series.stall().is_some() && unchanged.odds.series.mean_rounds() > ENDLESS {
            return Ok(vec![unchanged]);
        }
        let shortlist = self.shortlist(&players, self.excess(&unchanged) < 0.0)?;
        self.progress.advance(1);
        let mut attempts: Vec<_> = shortlist.into_par_iter().map(|it| self.refine(it)).collect::<Result<_, _>>()?;
        let miss = |attempt: &Attempt<_>| self.excess(&attempt.nearest).abs();
        if let Some(best) = attempts.iter_mut().min_by(|one, other| miss(one).total_cmp(&miss(other))) {
            self.close_in(best, &unchanged)?;
        }

        let size = |remedy: &Checked<_>| self.subject.size(&remedy.adjustments);
        let mut remedies: Vec<_> = attempts.into_iter().map(|attempt| attempt.nearest).collect();
        remedies.sort_by(|one, other| size(one).total_cmp(&size(other)));
        remedies.dedup_by(|one, other| size(one) == size(other) && one.odds == other.odds);
        if remedies.iter().any(|remedy| self.is_reached_by(remedy)) {
            remedies.retain(|remedy| self.is_reached_by(remedy));
            // Nobody wants a change that is many times the size of another which does as well.
            let largest = 4.0 * remedies.first().map_or(0.0, size) + 0.5;
            remedies.retain(|remedy| size(remedy) <= largest);
            return Ok(remedies);
        }
        Ok(vec![remedies.into_iter().fold(unchanged, |one, other| self.nearer(one, other))])
    }

    fn is_reached_by(&self, remedy: &Checked<T::Stat>) -> bool {
        reaches(&remedy.odds, self.target)
    }

    fn excess(&self, remedy: &Checked<T::Stat>) -> f64 {
        remedy.odds.series.score(Side::First) - self.target
    }

    fn nearer(&self, one: Checked<T::Stat>, other: Checked<T::Stat>) -> Checked<T::Stat> {
        if self.excess(&other).abs() < self.excess(&one).abs() { other } else { one }
    }

    /// A few candidates of different kinds, from a first search of every tunable.
    fn shortlist(&self, players: &Players<T>, must_rise: bool) -> Result<Vec<Candidate<T::Stat>>, Cancelled> {
        let alone = self.subject.tunables().into_iter().map(|tunable| (Vec::new(), tunable));
        let leaps = self.subject.leaps().into_iter().filter(|_| must_rise).map(|(leap, tunable)| (vec![leap], tunable));
        let search = |(settled, tunable)| self.first_search(players, settled, tunable, T::FIRST_BATTLES).transpose();
        let starts: Vec<_> = alone.chain(leaps).collect();
        let mut candidates: Vec<_> = starts.into_par_iter().filter_map(search).collect::<Result<_, _>>()?;
        if self.subject.avoids_long_battles() {
            const LONG: f64 = 20.0;
            let enough = candidates.iter().filter(|it| it.can_pass && it.unwon < MOST_UNWON);
            if let Some(shortest) = enough.map(|it| it.rounds).min_by(f64::total_cmp) {
                candidates.retain(|it| it.can_pass && it.rounds <= LONG.max(2.0 * shortest));
            }
        }

        // One that is far off, or needs a second tunable to finish it, goes after one that does not.
        let cost = |it: &Candidate<_>| {
            let size =
                self.subject.size(&it.adjustments()) * if self.subject.is_plain(it.last.tunable) { 0.5 } else { 1.0 };
            let miss = (it.excess.abs() - AIM).max(0.0);
            size.min(20.0)
                + miss * if it.can_pass { 3.0 } else { 100.0 }
                + if it.unwon < MOST_UNWON { 0.0 } else { 50.0 }
        };
        candidates.sort_by(|one, other| cost(one).total_cmp(&cost(other)));
        let kind = |it: &Candidate<_>| (it.last.tunable.stat, it.last.tunable.character.is_some());
        let mut shortlist: Vec<Candidate<_>> = Vec::new();
        for candidate in candidates {
            if shortlist.len() < MOST_REMEDIES && shortlist.iter().all(|listed| kind(listed) != kind(&candidate)) {
                shortlist.push(candidate);
            }
        }
        Ok(shortlist)
    }

    /// Searches and checks by turns.
    fn refine(&self, mut candidate: Candidate<T::Stat>) -> Result<Attempt<T::Stat>, Cancelled> {
        let mut range = self.subject.range(candidate.last.tunable);
        let first = Trial { matchup: self.subject.matchup(&candidate.adjustments()), sampling: self.sampling.quick() };
        let mut players = first.players(self.progress)?;
        let (mut checks, mut nearest, mut bias) = (Vec::new(), None, 0.0);
        self.progress.advance(1);
        for _ in 0..MOST_CHECKS {
            if !range.is_empty() {
                candidate = self.search(&players, &candidate, range.clone(), bias)?;
            }
            // A tunable too coarse to land on the target is left where it is, and another one finishes.
            let is_too_coarse = range.is_empty() || candidate.excess.abs() > AIM;
            if is_too_coarse
                && candidate.settled.is_empty()
                && let Some(finished) = self.finish(&players, candidate.last)?
            {
                (range, checks) = (self.subject.range(finished.last.tunable), Vec::new());
                candidate = finished;
            } else if range.is_empty() {
                break;
            }

            let remedy;
            (remedy, players) = self.check(candidate.adjustments())?;
            let (excess, amount) = (self.excess(&remedy), candidate.last.amount);
            checks.push((amount, remedy.clone()));
            nearest = nearest.into_iter().chain([remedy]).reduce(|one, other| self.nearer(one, other));
            if excess.abs() <= AIM {
                break;
            }
            // The next search goes on from what the check found, and not from what its own few battles say.
            bias = excess - self.estimate(&players, &candidate, amount, 0.0)?.excess;
            range =
                if (excess > 0.0) == candidate.helps { *range.start()..=amount - 1 } else { amount + 1..=*range.end() };
        }
        self.progress.advance(1);
        let nearest = nearest.map_or_else(|| Ok(self.check(candidate.adjustments())?.0), Ok)?;
        Ok(Attempt { candidate, checks, nearest })
    }

    /// Known tactics can mislead a search, so an attempt that is still off goes on by checks alone.
    fn close_in(&self, attempt: &mut Attempt<T::Stat>, unchanged: &Checked<T::Stat>) -> Result<(), Cancelled> {
        const MOST_TRIES: usize = 14;
        let (candidate, checks, nearest) = (&attempt.candidate, &mut attempt.checks, &mut attempt.nearest);
        checks.extend(candidate.settled.is_empty().then(|| (0, unchanged.clone())));
        let range = self.subject.range(candidate.last.tunable);
        let mut stride = (candidate.last.amount.abs() / 16).max(1);
        for _ in 0..MOST_TRIES {
            let amounts = |are_too_high: bool| {
                let on_that_side =
                    move |(_, it): &&(i32, _)| ((self.excess(it) > 0.0) == candidate.helps) == are_too_high;
                checks.iter().filter(on_that_side).map(|&(amount, _)| amount).collect::<Vec<_>>()
            };
            let amount = match (amounts(false).into_iter().max(), amounts(true).into_iter().min()) {
                (Some(low), Some(high)) => low.midpoint(high),
                (Some(low), None) => low.saturating_add(stride).min(*range.end()),
                (None, high) => high.unwrap_or(0).saturating_sub(stride).max(*range.start()),
            };
            if self.excess(nearest).abs() <= AIM || checks.iter().any(|&(tried, _)| tried == amount) {
                break;
            }
            stride = stride.saturating_mul(3);
            self.progress.expect(1);
            let (remedy, _) = self.check(candidate.at(amount).adjustments())?;
            self.progress.advance(1);
            checks.push((amount, remedy.clone()));
            *nearest = self.nearer(nearest.clone(), remedy);
        }
        Ok(())
    }

    fn check(&self, adjustments: Vec<Adjustment<T::Stat>>) -> Result<(Checked<T::Stat>, Players<T>), Cancelled> {
        let trial = Trial { matchup: self.subject.matchup(&adjustments), sampling: self.sampling };
        let players = trial.players(self.progress)?;
        Ok((Checked { adjustments, odds: trial.odds_with(&players, &self.progress.uncounted())? }, players))
    }
}
