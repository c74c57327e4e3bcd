//! What a little more of each stat would do for a side.
//!
//! Each change first meets the same luck and the same tactics as the team as it is, so that only the change differs.
//! That flatters a change which the enemy would answer with a new plan, so a large gain is practised afresh.

use rayon::prelude::*;

use super::breakpoints::{Breakpoint, Gain};
use super::players::Players;
use super::stats::{TeamStat, times};
use super::trial::{Sampling, Trial};
use crate::analysis::{Cancelled, Progress};
use crate::rules::Side;
use crate::rules::party::{BaseDamage, BattleSettings, Character, Matchup, Slot, Team};

/// One stat of one character, raised by a tenth and by at least one point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StatWorth {
    pub slot: Slot,
    pub stat: TeamStat,
    /// As [`TeamStat::of`] gives them.
    pub from: u32,
    pub to: u32,
    /// The rise in its side's score.
    pub gain: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Worth {
    /// A stat at its limit is left out, and so is the healing of a character who has no Heal.
    pub stats: Vec<StatWorth>,
    /// Each with the rise in its side's score, the greatest first.
    pub breakpoints: Vec<(Breakpoint, f64)>,
    pub sampling: Sampling,
}

impl Worth {
    const LARGE_GAIN: f64 = 0.03;

    pub fn of(
        teams: &[Team; 2],
        settings: BattleSettings,
        sampling: Sampling,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let trial = Trial { matchup: Matchup::new(teams, settings), sampling: sampling.without_hard() };
        let Sampling { levels, practice, battles, seed } = trial.sampling;
        let raises: Vec<_> = trial.matchup.slots().flat_map(|slot| TeamStat::ALL.map(|stat| (slot, stat))).collect();
        let breakpoints = Breakpoint::all(&trial.matchup);
        progress.expect((raises.len() + breakpoints.len()) as u64);

        let players = trial.players(progress)?;
        let score_now = players.score(&trial.matchup, battles, seed, progress)?;
        let gain = |slot: Slot, changed: Character| {
            let mut teams = teams.clone();
            teams[slot.side].characters[slot.index] = changed;
            let matchup = Matchup::new(&teams, settings);
            let gain_with = |players: &Players| {
                let rise = players.score(&matchup, battles, seed, progress)? - score_now;
                Ok(if slot.side == Side::First { rise } else { 0.0 - rise })
            };
            let mut gain: f64 = gain_with(&players)?;
            if gain.abs() >= Self::LARGE_GAIN {
                gain = gain_with(&Players::prepare(&matchup, levels, practice, progress)?)?;
            }
            progress.advance(1);
            Ok(gain)
        };
        let of_stat = |(slot, stat): (Slot, TeamStat)| {
            let mut character = teams[slot.side].characters[slot.index].clone();
            let from = stat.of(&character);
            stat.set(&mut character, from + stat.point() * times(from, 1, 10 * stat.point()).max(1));
            let to = stat.of(&character);
            let can_rise = to > from && (stat, from) != (TeamStat::Healing, 0);
            progress.advance(u64::from(!can_rise));
            can_rise.then(|| Ok(StatWorth { slot, stat, from, to, gain: gain(slot, character)? }))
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
        let stats = raises.into_par_iter().filter_map(of_stat).collect::<Result<_, _>>()?;
        let mut breakpoints: Vec<_> = breakpoints.into_par_iter().map(of_breakpoint).collect::<Result<_, _>>()?;
        breakpoints.sort_by(|(_, one): &(_, f64), (_, other)| other.total_cmp(one));
        Ok(Self { stats, breakpoints, sampling: trial.sampling })
    }

    pub fn of_stat(&self, slot: Slot, stat: TeamStat) -> Option<&StatWorth> {
        self.stats.iter().find(|it| it.slot == slot && it.stat == stat)
    }
}
