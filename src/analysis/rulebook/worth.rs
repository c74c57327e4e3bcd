//! What a little more of each of a rulebook's stats would do for a side, and a little off each skill's cost.

use serde::{Deserialize, Serialize};

use super::contest::{Contest, Players};
use super::remarks::is_first_of_its_kind;
use super::tuning::Number;
use super::verdict::OddsOf;
use crate::analysis::party::{Baseline, Sampling};
use crate::analysis::{Cancelled, Progress, Question};
use crate::rules::Side;
use crate::rules::rulebook::{Matchup, Member, PackedSlot, SlotSet};

/// One number of one character, bettered by a tenth and by at least one point.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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
    weigh(matchup, matchup.everyone, |slot| std::iter::once(slot).collect(), players, sampling, progress)
}

/// Asks for [`worth`] on one side. Copies of a character change together, and the first stands for them all.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WorthOf(pub OddsOf, pub Side);

impl Question for WorthOf {
    type Answer = Vec<NumberWorth>;
    const DOING: &'static str = "working out what each stat is worth";

    fn answer(&self, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        let Ok(trial) = self.0.trial() else { return Ok(Vec::new()) };
        let (matchup, own) = (&*trial.matchup.0, trial.matchup.0.everyone.on(self.1));
        let firsts = own.filter(|&slot| is_first_of_its_kind(matchup, slot)).collect();
        let copies =
            |first| own.filter(|&it| matchup.member(it).character == matchup.member(first).character).collect();
        weigh(matchup, firsts, copies, trial.players(progress)?, trial.sampling, progress)
    }
}

/// `changed_with` gives all who change when one of `slots` does.
fn weigh(
    matchup: &Matchup,
    slots: SlotSet,
    changed_with: impl Fn(PackedSlot) -> SlotSet + Sync,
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
    let changes: Vec<_> = slots.flat_map(numbers_of).filter_map(bettered).collect();
    progress.expect(changes.len() as u64);
    let weigh = |(worth, member): &(NumberWorth, Member)| {
        let mut teams = matchup.teams.clone();
        changed_with(worth.slot).for_each(|slot| teams[slot.side()].members[slot.index()] = member.clone());
        Ok(NumberWorth { gain: baseline.gain(&contest(teams), worth.slot.side(), progress)?, ..*worth })
    };
    progress.on_all_cores(&changes, weigh)
}
