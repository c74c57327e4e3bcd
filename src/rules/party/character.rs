//! Characters and teams, as people write them.

use serde::{Deserialize, Serialize};

use super::Element;
use crate::rules::{InputError, Name, Percent, stat::stat};

pub const MOST_CHARACTERS: usize = 6;
pub const MOST_ATTACKS: usize = 8;

stat! {
    /// The health that a character starts with.
    MaxHealth, "Max health", 1..=99_999
}

stat! {
    /// Health restored by a character's Heal. At 0 there is no Heal.
    Healing, "Healing", 0..=99_999
}

stat! {
    /// Higher acts earlier.
    Speed, "Speed", 0..=9_999
}

stat! {
    /// An attack's damage before type, luck and mitigation.
    BaseDamage, "Damage", 0..=99_999
}

/// A list that is never empty and never longer than `MOST`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<T>")]
pub struct BoundedList<T: Listed>(Vec<T>);

/// Something that comes in a [`BoundedList`].
pub trait Listed {
    const PLURAL: &'static str;
    const MOST: usize;
}

impl<T: Listed> TryFrom<Vec<T>> for BoundedList<T> {
    type Error = InputError;

    fn try_from(items: Vec<T>) -> Result<Self, InputError> {
        if (1..=T::MOST).contains(&items.len()) {
            return Ok(Self(items));
        }
        Err(InputError::new(
            format!("The number of {}", T::PLURAL),
            format!("from 1 to {}", T::MOST),
            &items.len().to_string(),
        ))
    }
}

impl<T: Listed> std::ops::Deref for BoundedList<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attack {
    pub name: Name,
    #[serde(rename = "type")]
    pub element: Element,
    pub damage: BaseDamage,
}

impl Listed for Attack {
    const PLURAL: &'static str = "attacks";
    const MOST: usize = MOST_ATTACKS;
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Character {
    pub name: Name,
    #[serde(rename = "type")]
    pub element: Element,
    pub max_health: MaxHealth,
    pub dodge: Percent,
    pub crit: Percent,
    pub mitigation: Percent,
    pub healing: Healing,
    pub speed: Speed,
    pub attacks: BoundedList<Attack>,
}

impl Character {
    pub const DODGE: &str = "Dodge chance";
    pub const CRIT: &str = "Crit chance";
    pub const MITIGATION: &str = "Mitigation";
}

impl Listed for Character {
    const PLURAL: &'static str = "characters in a team";
    const MOST: usize = MOST_CHARACTERS;
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Team {
    pub name: Name,
    /// In line-up order.
    pub characters: BoundedList<Character>,
}
