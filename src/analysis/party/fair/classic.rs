//! What can be changed in a Classic team.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Checked, TunableMatchup, Tuning};
use crate::analysis::party::adjustment::{Adjustment, TunableStat};
use crate::analysis::party::breakpoints::Breakpoint;
use crate::analysis::party::stats::TeamStat;
use crate::analysis::party::trial::{PartyOdds, Sampling};
use crate::analysis::{Cancelled, Progress, Question};
use crate::rules::Side;
use crate::rules::party::{BattleSettings, MOST_CHARACTERS, Matchup, Slot, Team};

/// What may not be changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Locks {
    /// In the order of [`TeamStat::ALL`].
    pub stats: [bool; TeamStat::ALL.len()],
    pub characters: [bool; MOST_CHARACTERS],
}

/// What is wanted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TeamGoal {
    pub teams: [Team; 2],
    /// The one to change.
    pub side: Side,
    pub settings: BattleSettings,
    /// The first team's score.
    pub target: f64,
    pub locks: Locks,
    pub sampling: Sampling,
}

/// A changed team, and its odds with tactics found afresh.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remedy {
    pub adjustments: Vec<Adjustment>,
    pub team: Team,
    pub odds: PartyOdds,
}

impl TeamGoal {
    /// See [`Tuning::advise`].
    pub fn advise(&self, progress: &Progress) -> Result<Vec<Remedy>, Cancelled> {
        let remedy = |Checked { adjustments, odds }| Remedy { team: self.changed(&adjustments), adjustments, odds };
        let tuning = Tuning { subject: self, target: self.target, sampling: self.sampling, progress };
        Ok(tuning.advise()?.into_iter().map(remedy).collect())
    }

    fn changed(&self, adjustments: &[Adjustment]) -> Team {
        Adjustment::apply_all(adjustments, &self.teams[self.side], |index| self.locks.characters[index])
    }
}

impl TunableMatchup for TeamGoal {
    type Stat = TeamStat;
    type Matchup = Matchup;

    const FIRST_BATTLES: u32 = 2_500;

    fn tunables(&self) -> Vec<TunableStat> {
        use TeamStat::*;
        let team = &self.teams[self.side].characters;
        let free: Vec<_> = (0..team.len()).filter(|&index| !self.locks.characters[index]).collect();
        let all_stats = [Health, Damage, Mitigation, Dodge, Crit, Armor, Healing, Speed];
        let for_everyone =
            all_stats.map(|stat| TunableStat { stat, character: None }).into_iter().filter(|_| free.len() > 1);
        let own_stats: &[_] = if free.len() > 1 { &[Health, Damage] } else { &all_stats };
        let for_one = free
            .iter()
            .flat_map(|&index| own_stats.iter().map(move |&stat| TunableStat { stat, character: Some(index) }));
        // Giving a Heal to one who has none makes another character, unless that is all that is asked for.
        let has_others = all_stats.iter().any(|&stat| stat != Healing && !self.locks.stats[stat as usize]);
        let for_one = for_one.filter(|tunable| tunable.stat != Healing || self.origin(*tunable) > 0 || !has_others);
        for_everyone.chain(for_one).filter(|tunable| !self.locks.stats[tunable.stat as usize]).collect()
    }

    /// Acting sooner is a leap, so the same character's health makes up the rest.
    fn leaps(&self) -> Vec<(Adjustment, TunableStat)> {
        let (matchup, tunables) = (self.matchup(&[]), self.tunables());
        let leap = |slot: Slot| {
            let [speed, health] =
                [TeamStat::Speed, TeamStat::Health].map(|stat| TunableStat { stat, character: Some(slot.index) });
            let breakpoint = Breakpoint::of_speed(&matchup, slot).filter(|_| tunables.contains(&health))?;
            Some((speed.by((breakpoint.to - breakpoint.from) as i32), health))
        };
        let may_leap = self.side == Side::First && !self.locks.stats[TeamStat::Speed as usize];
        matchup.start().living(Side::First).filter(|_| may_leap).filter_map(leap).collect()
    }

    fn range(&self, tunable: TunableStat) -> RangeInclusive<i32> {
        tunable.range(&self.teams[self.side])
    }

    fn helps(&self, _: TunableStat) -> Option<bool> {
        Some(self.side == Side::First)
    }

    fn origin(&self, tunable: TunableStat) -> i32 {
        let now = |index: usize| tunable.stat.of(&self.teams[self.side].characters[index]) / tunable.stat.point();
        tunable.character.map_or(0, now) as i32
    }

    fn is_plain(&self, tunable: TunableStat) -> bool {
        tunable.is_proportional() && tunable.stat != TeamStat::Healing
    }

    fn size(&self, adjustments: &[Adjustment]) -> f64 {
        let changed = self.changed(adjustments);
        let everyone: Vec<_> = self.teams.iter().flat_map(|team| team.characters.iter()).collect();
        let mean =
            |stat: TeamStat| everyone.iter().map(|it| f64::from(stat.of(it))).sum::<f64>() / everyone.len() as f64;
        let of_stat = |stat: TeamStat| {
            let unit = match stat {
                TeamStat::Armor | TeamStat::Healing => mean(TeamStat::Damage),
                TeamStat::Speed => 3.0 * mean(stat),
                _ if stat.is_percentage() => 50.0 * f64::from(stat.point()),
                _ => mean(stat),
            };
            let pairs = self.teams[self.side].characters.iter().zip(changed.characters.iter());
            pairs.map(|(old, new)| f64::from(stat.of(old).abs_diff(stat.of(new)))).sum::<f64>() / unit.max(1.0)
        };
        TeamStat::ALL.into_iter().map(of_stat).sum()
    }

    fn matchup(&self, adjustments: &[Adjustment]) -> Matchup {
        let mut teams = self.teams.clone();
        teams[self.side] = self.changed(adjustments);
        Matchup::new(&teams, self.settings)
    }
}

impl Question for TeamGoal {
    type Answer = Vec<Remedy>;
    const DOING: &'static str = "looking for a fair change to a team";

    fn answer(&self, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        self.advise(progress)
    }
}
