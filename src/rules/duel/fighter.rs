//! A duellist and the three numbers that describe one.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::rules::fighter_stats::{self, Armor, AttackDice, CombatRating};
use crate::rules::{Figure, InputError, Name, melee};

/// Everything about a fighter that affects a duel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Stats {
    /// Combat rating.
    pub cr: CombatRating,
    /// Armor.
    pub armor: Armor,
    /// Attack dice.
    pub dice: AttackDice,
}

impl Stats {
    /// What is added to the dice: half the current CR, rounded down.
    pub fn bonus(self) -> u32 {
        melee::Stats::from(self).bonus() as u32
    }

    /// Whether the fighter has any CR left.
    pub fn is_standing(self) -> bool {
        melee::Stats::from(self).is_standing()
    }

    /// The same fighter, if it is a plain one.
    pub(crate) fn of_plain(melee::Stats { cr, armor, dice, adds }: melee::Stats) -> Option<Self> {
        (adds == melee::Adds::Plain).then_some(Self { cr, armor, dice })
    }
}

impl From<Stats> for melee::Stats {
    fn from(Stats { cr, armor, dice }: Stats) -> Self {
        Self { cr, armor, dice, adds: melee::Adds::Plain }
    }
}

/// A duellist. Parses from `NAME:CR:ARMOR:DICE`, as in `Conan:10:2:5`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fighter {
    /// The name, which the opponent may share.
    pub name: Name,
    /// The stats at the start of a duel.
    #[serde(flatten)]
    pub stats: Stats,
    /// The look, if one was chosen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub figure: Option<Figure>,
}

impl Fighter {
    /// A fighter with no particular figure.
    pub fn new(name: Name, stats: Stats) -> Self {
        Self { name, stats, figure: None }
    }
}

impl FromStr for Fighter {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let [name, cr, armor, dice] = fighter_stats::fields(text)?;
        Ok(Self::new(name.parse()?, Stats { cr: cr.parse()?, armor: armor.parse()?, dice: dice.parse()? }))
    }
}

impl From<Fighter> for melee::Fighter {
    fn from(Fighter { name, stats, figure }: Fighter) -> Self {
        Self { name, stats: stats.into(), figure }
    }
}
