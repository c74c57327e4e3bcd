//! What a little more of each stat would do for a side.
//!
//! Each change first meets the same luck and the same tactics as the team as it is, so that only the change differs.
//! That flatters a change which the enemy would answer with a new plan, so a large gain is practised afresh.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::breakpoints::{Breakpoint, Gain};
use super::playable::Playable;
use super::stats::{TeamStat, times};
use super::trial::{Sampling, Trial};
use crate::analysis::computer::Level;
use crate::analysis::tactics::Practice;
use crate::analysis::{Cancelled, Progress};
use crate::rules::Side;
use crate::rules::party::{BaseDamage, BattleSettings, Character, Matchup, Slot, Team};

/// How a match-up goes as it is, to weigh changes against.
pub struct Baseline<M: Playable> {
    sampling: Sampling,
    players: M::Players,
    score: f64,
    /// The score after a practice with no check, if a change is to be weighed that way too.
    unchecked_score: Option<f64>,
}

impl<M: Playable> Baseline<M> {
    const LARGE_GAIN: f64 = 0.03;

    pub fn new(matchup: &M, players: M::Players, sampling: Sampling, progress: &Progress) -> Result<Self, Cancelled> {
        let mut baseline = Self { sampling, players, score: 0.0, unchecked_score: None };
        baseline.score = baseline.score_with(matchup, &baseline.players, progress)?;
        // Only a side that learns has an answer to a change. A check would take too long for every change, so fresh
        // practice is of use only where the check agreed with it.
        if sampling.levels == [Level::Tactical; 2] && M::range(&baseline.players).is_none() {
            let unchecked = baseline.practised_score(matchup, progress)?;
            baseline.unchecked_score = ((unchecked - baseline.score).abs() < Self::LARGE_GAIN).then_some(unchecked);
        }
        Ok(baseline)
    }

    /// The rise in a side's score.
    pub fn gain(&self, changed: &M, side: Side, progress: &Progress) -> Result<f64, Cancelled> {
        let mut rise = self.score_with(changed, &self.players, progress)? - self.score;
        if let Some(unchecked) = self.unchecked_score.filter(|_| rise.abs() >= Self::LARGE_GAIN) {
            rise = self.practised_score(changed, progress)? - unchecked;
        }
        progress.advance(1);
        Ok(if side == Side::First { rise } else { 0.0 - rise })
    }

    fn practised_score(&self, matchup: &M, progress: &Progress) -> Result<f64, Cancelled> {
        let practice =
            if self.sampling.practice == Practice::Checked { Practice::Full } else { self.sampling.practice };
        self.score_with(matchup, &matchup.players(self.sampling.levels, practice, progress)?, progress)
    }

    fn score_with(&self, matchup: &M, players: &M::Players, progress: &Progress) -> Result<f64, Cancelled> {
        Ok(matchup.series(players, self.sampling.battles, self.sampling.seed, progress)?.score(Side::First))
    }
}

/// One stat of one character, raised by a tenth and by at least one point.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct StatWorth {
    pub slot: Slot,
    pub stat: TeamStat,
    /// As [`TeamStat::of`] gives them.
    pub from: u32,
    pub to: u32,
    /// The rise in its side's score.
    pub gain: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Worth {
    /// A stat at its limit is left out, and so is the healing of a character who has no Heal.
    pub stats: Vec<StatWorth>,
    /// Each with the rise in its side's score, the greatest first.
    pub breakpoints: Vec<(Breakpoint, f64)>,
    pub sampling: Sampling,
}

impl Worth {
    pub fn of(
        teams: &[Team; 2],
        settings: BattleSettings,
        sampling: Sampling,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let trial = Trial { matchup: Matchup::new(teams, settings), sampling: sampling.without_hard() };
        let raises: Vec<_> = trial.matchup.slots().flat_map(|slot| TeamStat::ALL.map(|stat| (slot, stat))).collect();
        let breakpoints = Breakpoint::all(&trial.matchup);
        progress.expect((raises.len() + breakpoints.len()) as u64);

        let baseline = Baseline::new(&trial.matchup, trial.players(progress)?, trial.sampling, progress)?;
        let gain = |slot: Slot, changed: Character| {
            let mut teams = teams.clone();
            teams[slot.side].characters[slot.index] = changed;
            baseline.gain(&Matchup::new(&teams, settings), slot.side, progress)
        };
        let of_stat = |&(slot, stat): &(Slot, TeamStat)| {
            let mut character = teams[slot.side].characters[slot.index].clone();
            let from = stat.of(&character);
            stat.set(&mut character, from + stat.point() * times(from, 1, 10 * stat.point()).max(1));
            let to = stat.of(&character);
            let can_rise = to > from && (stat, from) != (TeamStat::Healing, 0);
            progress.advance(u64::from(!can_rise));
            can_rise.then(|| Ok(StatWorth { slot, stat, from, to, gain: gain(slot, character)? })).transpose()
        };
        let of_breakpoint = |breakpoint: Breakpoint| {
            let Breakpoint { slot, to, .. } = breakpoint;
            let mut character = teams[slot.side].characters[slot.index].clone();
            match breakpoint.gain {
                Gain::ActsFirst => TeamStat::Speed.set(&mut character, to),
                Gain::FewerHits { attack, .. } => character.attacks[attack].damage = BaseDamage(to),
            }
            Ok((breakpoint, gain(slot, character)?))
        };
        let stats = progress.on_all_cores(&raises, of_stat)?.into_iter().flatten().collect();
        let mut breakpoints: Vec<_> = breakpoints.into_par_iter().map(of_breakpoint).collect::<Result<_, _>>()?;
        breakpoints.sort_by(|(_, one): &(_, f64), (_, other)| other.total_cmp(one));
        Ok(Self { stats, breakpoints, sampling: trial.sampling })
    }

    pub fn of_stat(&self, slot: Slot, stat: TeamStat) -> Option<&StatWorth> {
        self.stats.iter().find(|it| it.slot == slot && it.stat == stat)
    }
}
