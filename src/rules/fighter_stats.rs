//! The three numbers that every dice fighter has, in a duel or a melee.

use super::InputError;
use super::stat::stat;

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

/// The four fields of `NAME:CR:ARMOR:DICE`.
pub fn fields(text: &str) -> Result<[&str; 4], InputError> {
    // Split from the right, so that a name may hold colons.
    match text.rsplitn(4, ':').collect::<Vec<_>>()[..] {
        [dice, armor, cr, name] => Ok([name, cr, armor, dice]),
        _ => Err(InputError::new("A fighter", "NAME:CR:ARMOR:DICE, as in Conan:10:2:5", text)),
    }
}

impl CombatRating {
    /// What is left in the course of a fight, which unlike a typed rating may be 0.
    pub(crate) fn or_zero(value: u32) -> Result<Self, InputError> {
        if value == 0 { Ok(Self(0)) } else { value.try_into() }
    }

    pub(crate) fn deserialize_or_zero<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::or_zero(serde::Deserialize::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}
