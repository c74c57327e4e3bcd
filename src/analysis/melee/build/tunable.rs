//! The ways in which an encounter can be made harder or easier, a whole number at a time.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::analysis::tune::DuelStat;
use crate::rules::melee::{Adds, Armor, AttackDice, CombatRating, Encounter, Fighter, FixedAdds, Group, Stats};
use crate::rules::{Side, Stat};

/// A stat of the party that can be changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PartyStat {
    Cr,
    Armor,
    Dice,
    Adds,
}

impl PartyStat {
    pub const ALL: [Self; 4] = [Self::Cr, Self::Armor, Self::Dice, Self::Adds];

    pub fn label(self) -> &'static str {
        match self {
            Self::Cr => "CR",
            Self::Armor => "armor",
            Self::Dice => "dice",
            Self::Adds => "adds",
        }
    }

    /// The same stat of a plain fighter, which has no adds of its own.
    pub fn of_a_duellist(self) -> Option<DuelStat> {
        DuelStat::ALL.get(self as usize).copied()
    }

    /// `None` for a fighter who has no such number of its own.
    pub fn of(self, stats: Stats) -> Option<i32> {
        match (self, stats.adds) {
            (Self::Cr, _) => Some(stats.cr.get() as i32),
            (Self::Armor, _) => Some(stats.armor.get() as i32),
            (Self::Dice, Adds::Plain | Adds::Fixed(_)) => Some(stats.dice.get() as i32),
            (Self::Adds, Adds::Fixed(adds)) => Some(adds.get()),
            (Self::Dice | Self::Adds, _) => None,
        }
    }

    fn limits(self) -> [i32; 2] {
        match self {
            Self::Cr => [CombatRating::MIN, CombatRating::MAX].map(|limit| limit as i32),
            Self::Armor => [Armor::MIN, Armor::MAX].map(|limit| limit as i32),
            Self::Dice => [AttackDice::MIN, AttackDice::MAX].map(|limit| limit as i32),
            Self::Adds => [FixedAdds::MIN, FixedAdds::MAX],
        }
    }

    /// `stats` with this one raised or lowered, as far as its limits allow.
    fn shifted(self, stats: Stats, by: i32) -> Stats {
        let [least, most] = self.limits();
        let Some(value) = self.of(stats).map(|value| (value + by).clamp(least, most)) else { return stats };
        match self {
            Self::Cr => stats.starting_with(CombatRating(value as u32)),
            Self::Armor => Stats { armor: Armor(value as u32), ..stats },
            Self::Dice => Stats { dice: AttackDice(value as u32), ..stats },
            Self::Adds => Stats { adds: FixedAdds::new(value).map_or(stats.adds, Adds::Fixed), ..stats },
        }
    }
}

/// `kinds` is the enemies of one fight: so many of each fighter. `kind` is the one of them that changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Tunable {
    Number {
        kinds: Vec<(usize, Fighter)>,
        kind: usize,
    },
    Rating {
        kinds: Vec<(usize, Fighter)>,
        kind: usize,
    },
    /// Is added to a stat of everyone in the party, or of the one at `place`.
    Party {
        stat: PartyStat,
        place: Option<usize>,
    },
}

impl Tunable {
    /// Each stat for the whole party, and in a small party for each one alone.
    pub(super) fn of_party(party: &Group, stats: &[PartyStat]) -> Vec<Self> {
        const SMALL: RangeInclusive<usize> = 2..=6;
        let places = (0..party.len()).filter(|_| SMALL.contains(&party.len())).map(Some);
        let tunables = [None].into_iter().chain(places).flat_map(|place| stats.iter().map(move |&stat| (stat, place)));
        tunables
            .filter(|&(stat, place)| values(party, stat, place).next().is_some())
            .map(|(stat, place)| Self::Party { stat, place })
            .collect()
    }

    /// The first kind among the enemies.
    pub(super) fn leader(&self) -> Option<&Fighter> {
        match self {
            Self::Number { kinds, .. } | Self::Rating { kinds, .. } => kinds.first().map(|(_, fighter)| fighter),
            Self::Party { .. } => None,
        }
    }

    /// Whether a higher setting is better for the party.
    pub(super) fn helps_party(&self) -> bool {
        matches!(self, Self::Party { .. })
    }

    /// The setting that changes nothing.
    pub(super) fn present(&self) -> i32 {
        match self {
            Self::Number { kinds, kind } => kinds[*kind].0 as i32,
            Self::Rating { kinds, kind } => kinds[*kind].1.stats.cr.get() as i32,
            Self::Party { .. } => 0,
        }
    }

    pub(super) fn settings(&self, encounter: &Encounter) -> RangeInclusive<i32> {
        match self {
            Self::Number { kinds, kind } => {
                let others = kinds.iter().map(|(copies, _)| copies).sum::<usize>() - kinds[*kind].0;
                i32::from(others == 0)..=(Group::MOST - others) as i32
            }
            Self::Rating { .. } => CombatRating::MIN as i32..=CombatRating::MAX as i32,
            &Self::Party { stat, place } => {
                let ([least, most], values) = (stat.limits(), values(encounter.party(), stat, place));
                least - values.clone().max().unwrap_or(least)..=most - values.min().unwrap_or(most)
            }
        }
    }

    /// `encounter` with the tunable at one of its settings.
    pub(super) fn set(&self, encounter: &Encounter, fight: usize, setting: i32) -> Encounter {
        let enemies = Encounter::group_of(Side::Second, fight);
        let (group, fighters) = match self.clone() {
            Self::Number { mut kinds, kind } => {
                kinds[kind].0 = setting as usize;
                (enemies, Group::of_kinds(kinds))
            }
            Self::Rating { mut kinds, kind } => {
                let stats = &mut kinds[kind].1.stats;
                *stats = stats.starting_with(CombatRating(setting as u32));
                (enemies, Group::of_kinds(kinds))
            }
            Self::Party { stat, place } => {
                let mut party = encounter.party().to_vec();
                for (_, fighter) in party.iter_mut().enumerate().filter(|(at, _)| place.is_none_or(|it| it == *at)) {
                    fighter.stats = stat.shifted(fighter.stats, setting);
                }
                (0, Group::new(party))
            }
        };
        let mut changed = encounter.clone();
        changed.groups_mut()[group] = fighters.expect("a tunable's settings keep a group within its size");
        changed
    }
}

/// The stat of those that a tunable of the party changes.
fn values(party: &Group, stat: PartyStat, place: Option<usize>) -> impl Iterator<Item = i32> + Clone {
    let changed = party.iter().enumerate().filter(move |(at, _)| place.is_none_or(|it| it == *at));
    changed.filter_map(move |(_, fighter)| stat.of(fighter.stats))
}
