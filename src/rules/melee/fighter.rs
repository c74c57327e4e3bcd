//! A fighter of any kind: plain, with fixed adds, or a monster.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::attack::{Adds, Attack};
use crate::rules::fighter_stats::{Armor, AttackDice, CombatRating};
use crate::rules::{Figure, InputError, Name, Stat};

/// Everything about a fighter that affects a melee.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stats {
    /// Combat rating; for a monster, its monster rating.
    #[serde(deserialize_with = "CombatRating::deserialize_or_zero")]
    pub cr: CombatRating,
    /// Armor.
    pub armor: Armor,
    /// How many dice it rolls.
    pub dice: AttackDice,
    /// What it adds to them.
    pub adds: Adds,
}

impl Stats {
    /// A fighter who has not yet fought.
    pub fn new(cr: CombatRating, armor: Armor, attack: Attack) -> Self {
        let (dice, adds) = match attack {
            Attack::Plain(dice) => (dice, Adds::Plain),
            Attack::Fixed(dice, adds) => (dice, Adds::Fixed(adds)),
            Attack::Monster => (monster_dice(cr, 0), Adds::Monster),
        };
        Self { cr, armor, dice, adds }
    }

    /// The dice and adds as they are written.
    pub fn attack(self) -> Attack {
        match self.adds {
            Adds::Plain => Attack::Plain(self.dice),
            Adds::Fixed(adds) => Attack::Fixed(self.dice, adds),
            Adds::Monster => Attack::Monster,
        }
    }

    /// What is added to the dice now. The fallen add nothing.
    #[inline]
    pub fn bonus(self) -> i32 {
        match self.adds {
            Adds::Plain => (self.cr.0 / 2) as i32,
            Adds::Monster => self.cr.0.div_ceil(2) as i32,
            Adds::Fixed(adds) => adds.get() * i32::from(self.is_standing()),
        }
    }

    /// How many dice are rolled now. The fallen roll none.
    #[inline]
    pub fn pool(self) -> u32 {
        self.dice.0 * u32::from(self.is_standing())
    }

    /// Whether the fighter has any CR left.
    #[inline]
    pub fn is_standing(self) -> bool {
        self.cr.0 > 0
    }

    /// A fighter of the same kind who starts with `cr`, which for a monster changes its dice too.
    pub(crate) fn starting_with(self, cr: CombatRating) -> Self {
        Self::new(cr, self.armor, self.attack())
    }
}

/// A die for each full 10 of the rating, one more, and any `extra`.
pub(super) fn monster_dice(rating: CombatRating, extra: u32) -> AttackDice {
    AttackDice((rating.0 / 10 + 1).saturating_add(extra).min(AttackDice::MAX))
}

/// Parses from `NAME:CR:ARMOR:DICE`, as in `Conan:10:2:5`, `Odda:12:4:3d6+14` or `Troll:40:1:mr`, and prints so.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fighter {
    /// The name, which others may share.
    pub name: Name,
    /// The stats at the start of an encounter.
    pub stats: Stats,
    /// The look, if one was chosen.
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
        let [name, cr, armor, attack] = crate::rules::fighter_stats::fields(text)?;
        Ok(Self::new(name.parse()?, Stats::new(cr.parse()?, armor.parse()?, attack.parse()?)))
    }
}

impl fmt::Display for Fighter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}:{}", self.name, self.stats.cr, self.stats.armor, self.stats.attack())
    }
}
