//! Characters and teams, as people write them.

use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};

use super::Element;
use crate::rules::{Figure, InputError, Name, Percent, Stat, grouped, stat::stat};

pub const MOST_CHARACTERS: usize = 6;
pub const MOST_ATTACKS: usize = 8;

stat! {
    /// The most health that a character can have.
    MaxHealth, "Max health", 1..=99_999
}

stat! {
    /// The health that a character starts with. It may not be more than its max health.
    StartHealth, "Start health", 1..=99_999
}

impl StartHealth {
    /// Checks it against the character's max health. `None` if it is just that.
    pub fn below(self, most: MaxHealth) -> Result<Option<Self>, InputError> {
        if self.0 <= most.0 {
            return Ok((self.0 < most.0).then_some(self));
        }
        let allowed = format!("a whole number from 1 to the max health, {}", grouped(most.0));
        Err(InputError::new(Self::LABEL, allowed, &self.to_string()))
    }
}

stat! {
    /// Taken off each attack on a character.
    FlatArmor, "Armor", 0..=99_999
}

impl FlatArmor {
    pub const NONE: Self = Self(0);

    pub fn none() -> Self {
        Self::NONE
    }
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

impl<T: Listed> std::ops::DerefMut for BoundedList<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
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

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(remote = "Self")]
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
    #[serde(default = "FlatArmor::none")]
    pub armor: FlatArmor,
    /// `None` for full health.
    pub start_health: Option<StartHealth>,
    /// `None` to go by its name, and then by its type.
    pub figure: Option<Figure>,
}

impl Character {
    pub const DODGE: &str = "Dodge chance";
    pub const CRIT: &str = "Crit chance";
    pub const MITIGATION: &str = "Mitigation";

    /// The index of the attack with the most base damage; on a tie, the first.
    pub fn strongest_attack(&self) -> usize {
        (0..self.attacks.len()).min_by_key(|&attack| std::cmp::Reverse(self.attacks[attack].damage)).unwrap_or(0)
    }

    pub fn health_at_start(&self) -> StartHealth {
        StartHealth(self.start_health.map_or(u32::MAX, Stat::get).min(self.max_health.get()))
    }
}

/// Every stat is spelled out, so that a reader need not know the defaults.
impl Serialize for Character {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("name", &self.name)?;
        fields.serialize_entry("type", &self.element)?;
        fields.serialize_entry("max_health", &self.max_health)?;
        fields.serialize_entry("dodge", &self.dodge)?;
        fields.serialize_entry("crit", &self.crit)?;
        fields.serialize_entry("mitigation", &self.mitigation)?;
        fields.serialize_entry("healing", &self.healing)?;
        fields.serialize_entry("speed", &self.speed)?;
        fields.serialize_entry("attacks", &self.attacks)?;
        fields.serialize_entry("armor", &self.armor)?;
        fields.serialize_entry("start_health", &self.health_at_start())?;
        fields.serialize_entry("figure", &self.figure)?;
        fields.end()
    }
}

/// A start at full health is read back as `None`, so that it goes on following the max health.
impl<'de> Deserialize<'de> for Character {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let read = Self::deserialize(deserializer)?;
        Ok(Self { start_health: read.start_health.filter(|start| start.get() != read.max_health.get()), ..read })
    }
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

impl Team {
    /// The character with the most health, who stands for the team in a picture. On a tie, the first.
    pub(crate) fn leader(&self) -> &Character {
        self.characters.iter().rev().max_by_key(|character| character.max_health).unwrap_or(&self.characters[0])
    }

    /// A character on its own, under its own name.
    pub(crate) fn of_one(character: Character) -> Self {
        Self { name: character.name.clone(), characters: BoundedList(vec![character]) }
    }
}
