//! A duellist and the three numbers that describe one.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::rules::{Figure, InputError, Name, stat::stat};

stat! {
    /// Health, and the source of the attack bonus. Only a battle can bring it to 0.
    CombatRating, "Combat rating", 1..=9_999
}

stat! {
    /// Damage ignored each round.
    Armor, "Armor", 0..=9_999
}

stat! {
    /// How many dice are rolled each round.
    AttackDice, "Attack dice", 1..=999
}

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
        self.cr.0 / 2
    }

    /// Whether the fighter has any CR left.
    pub fn is_standing(self) -> bool {
        self.cr.0 > 0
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
        // Split from the right, so that a name may hold colons.
        let parts: Vec<_> = text.rsplitn(4, ':').collect();
        let [dice, armor, cr, name] = parts[..] else {
            return Err(InputError::new("A fighter", "NAME:CR:ARMOR:DICE, as in Conan:10:2:5", text));
        };
        Ok(Self::new(name.parse()?, Stats { cr: cr.parse()?, armor: armor.parse()?, dice: dice.parse()? }))
    }
}
