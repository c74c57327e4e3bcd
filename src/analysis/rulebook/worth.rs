//! What a little more of each of a rulebook's stats would do for a side, and a little off each skill's cost.

use rayon::prelude::*;

use super::contest::{Contest, Players};
use super::tuning::Number;
use crate::analysis::party::{Baseline, Sampling};
use crate::analysis::{Cancelled, Progress};
use crate::rules::rulebook::{Matchup, PackedSlot};

/// One number of one character, bettered by a tenth and by at least one point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NumberWorth {
    pub slot: PackedSlot,
    pub number: Number,
    pub from: f64,
    pub to: f64,
    /// The rise in its side's score.
    pub gain: f64,
}

/// A number at its limit is left out, and so is an empty pool's ceiling.
pub fn worth(
    matchup: &Matchup,
    players: Players,
    sampling: Sampling,
    progress: &Progress,
) -> Result<Vec<NumberWorth>, Cancelled> {
    // A copy is played as the changed ones will be, even if the match-up itself has been solved.
    let contest = |teams| Contest::from(Matchup::of_accepted(&matchup.book, teams));
    let baseline = Baseline::new(&contest(matchup.teams.clone()), players, sampling, progress)?;
    let numbers_of = |slot| Number::all_of(matchup, matchup.member(slot)).into_iter().map(move |number| (slot, number));
    let bettered = |(slot, number): (PackedSlot, Number)| {
        let (mut member, point) = (matchup.member(slot).clone(), number.point(&matchup.teams));
        let from = number.of(&member)?;
        let change = point * (from.abs() / point / 10.0).round().max(1.0);
        let to = if let Number::Cost { .. } = number { from - change } else { from + change };
        number.set(&matchup.book, &mut member, (to * 1e9).round() / 1e9);
        let is_unused_pool = from == 0.0 && matchup.book.pools.iter().any(|pool| number == Number::Stat(pool.ceiling));
        let to = number.of(&member).filter(|&to| to != from && !is_unused_pool)?;
        Some((NumberWorth { slot, number, from, to, gain: 0.0 }, member))
    };
    let changes: Vec<_> = matchup.everyone.flat_map(numbers_of).filter_map(bettered).collect();
    progress.expect(changes.len() as u64);
    let weigh = |(worth, member): (NumberWorth, _)| {
        let mut teams = matchup.teams.clone();
        teams[worth.slot.side()].members[worth.slot.index()] = member;
        Ok(NumberWorth { gain: baseline.gain(&contest(teams), worth.slot.side(), progress)?, ..worth })
    };
    changes.into_par_iter().map(weigh).collect()
}
