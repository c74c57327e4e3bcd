//! A change to a team that can be said in a few words, such as "everyone's damage +15%".

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::stats::{TeamStat, times};
use crate::rules::party::Team;

/// One stat of one character, or of everyone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TunableStat<Stat = TeamStat> {
    pub stat: Stat,
    /// `None` for everyone.
    pub character: Option<usize>,
}

impl TunableStat {
    /// Whether it moves in percent of what each has, rather than in points.
    pub fn is_proportional(self) -> bool {
        self.character.is_none() && matches!(self.stat, TeamStat::Health | TeamStat::Damage | TeamStat::Healing)
    }

    /// The amounts that are worth trying.
    pub(super) fn range(self, team: &Team) -> RangeInclusive<i32> {
        let points = |index: usize| (self.stat.of(&team.characters[index]) / self.stat.point()) as i32;
        let highest = (0..team.characters.len()).map(points).max().unwrap_or(0);
        let now = self.character.map_or(highest, points);
        match self.stat {
            _ if self.is_proportional() => -99..=10_000,
            stat if stat.is_percentage() => -now..=(90 - now).max(0),
            TeamStat::Health => 1 - now..=99_999 - now,
            _ => -now..=99_999 - now,
        }
    }
}

impl<Stat> TunableStat<Stat> {
    pub fn by(self, amount: i32) -> Adjustment<Stat> {
        Adjustment { tunable: self, amount }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Adjustment<Stat = TeamStat> {
    pub tunable: TunableStat<Stat>,
    pub amount: i32,
}

impl Adjustment {
    /// `team` with all of them made, except to the characters for whom `is_locked` holds.
    pub(super) fn apply_all(adjustments: &[Self], team: &Team, is_locked: impl Fn(usize) -> bool) -> Team {
        let mut team = team.clone();
        for &Self { tunable, amount } in adjustments {
            for (index, character) in team.characters.iter_mut().enumerate() {
                if tunable.character.is_none_or(|only| only == index) && !is_locked(index) {
                    let old = tunable.stat.of(character);
                    let new = if tunable.is_proportional() {
                        times(old, 100_u32.saturating_add_signed(amount), 100)
                    } else {
                        old.saturating_add_signed(amount * tunable.stat.point() as i32)
                    };
                    tunable.stat.set(character, new);
                }
            }
        }
        team
    }
}
