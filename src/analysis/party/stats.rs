//! A character's stats, by name, and the differences between two versions of a team.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::rules::party::{Character, Team};
use crate::rules::{InputError, Percent, Stat, choose};

/// A stat that can be weighed and changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum TeamStat {
    /// Max health. Any start health keeps in proportion.
    Health,
    Armor,
    Dodge,
    Crit,
    Mitigation,
    Healing,
    Speed,
    /// That of the strongest attack. The others keep in proportion.
    Damage,
}

impl TeamStat {
    pub const ALL: [Self; 8] = [
        Self::Health,
        Self::Armor,
        Self::Dodge,
        Self::Crit,
        Self::Mitigation,
        Self::Healing,
        Self::Speed,
        Self::Damage,
    ];

    pub fn label(self) -> &'static str {
        ["health", "armor", "dodge", "crit", "mitigation", "healing", "speed", "damage"][self as usize]
    }

    /// Its field in a character's JSON.
    pub fn key(self) -> &'static str {
        if self == Self::Health { "max_health" } else { self.label() }
    }

    pub fn is_percentage(self) -> bool {
        matches!(self, Self::Dodge | Self::Crit | Self::Mitigation)
    }

    /// What one point is in [`Self::of`], which gives a percentage in hundredths.
    pub fn point(self) -> u32 {
        if self.is_percentage() { 100 } else { 1 }
    }

    pub fn of(self, character: &Character) -> u32 {
        match self {
            Self::Health => character.max_health.get(),
            Self::Armor => character.armor.get(),
            Self::Dodge => character.dodge.hundredths(),
            Self::Crit => character.crit.hundredths(),
            Self::Mitigation => character.mitigation.hundredths(),
            Self::Healing => character.healing.get(),
            Self::Speed => character.speed.get(),
            Self::Damage => character.attacks[character.strongest_attack()].damage.get(),
        }
    }

    /// Sets it, as far as its range allows.
    pub fn set(self, character: &mut Character, value: u32) {
        let old = self.of(character);
        let in_proportion = |part: u32| if part == old { value } else { times(part, value, old) };
        match self {
            Self::Health => {
                put(&mut character.max_health, value);
                if let Some(start) = &mut character.start_health {
                    put(start, in_proportion(start.get()).min(character.max_health.get()));
                }
            }
            Self::Armor => put(&mut character.armor, value),
            Self::Dodge => character.dodge = Percent::from_hundredths(value),
            Self::Crit => character.crit = Percent::from_hundredths(value),
            Self::Mitigation => character.mitigation = Percent::from_hundredths(value),
            Self::Healing => put(&mut character.healing, value),
            Self::Speed => put(&mut character.speed, value),
            Self::Damage => {
                for attack in character.attacks.iter_mut() {
                    let damage = in_proportion(attack.damage.get());
                    put(&mut attack.damage, damage);
                }
            }
        }
    }
}

fn put<S: Stat>(stat: &mut S, value: u32) {
    *stat = S::new(value.clamp(S::MIN, S::MAX)).unwrap_or(*stat);
}

/// `value` × `above` ÷ `below`, rounded halves up.
pub(super) fn times(value: u32, above: u32, below: u32) -> u32 {
    let below = u64::from(below.max(1));
    u32::try_from((u64::from(value) * u64::from(above) + below / 2) / below).unwrap_or(u32::MAX)
}

impl FromStr for TeamStat {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        choose("A stat", text, &Self::ALL, Self::key).or_else(|_| choose("A stat", text, &Self::ALL, Self::label))
    }
}

/// One number that differs between two versions of a team.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change {
    pub character: usize,
    /// Its field in a character's JSON.
    pub field: &'static str,
    /// Which attack, for damage.
    pub attack: Option<usize>,
    pub from: f64,
    pub to: f64,
}

impl Change {
    pub fn between(before: &Team, after: &Team) -> Vec<Self> {
        let mut changes = Vec::new();
        for (character, (old, new)) in before.characters.iter().zip(after.characters.iter()).enumerate() {
            let mut note = |field, attack, values: [u32; 2], point: u32| {
                let [from, to] = values.map(|value| f64::from(value) / f64::from(point));
                changes.extend((values[0] != values[1]).then_some(Self { character, field, attack, from, to }));
            };
            for stat in TeamStat::ALL.into_iter().filter(|&stat| stat != TeamStat::Damage) {
                note(stat.key(), None, [stat.of(old), stat.of(new)], stat.point());
            }
            if let Some((old, new)) = old.start_health.zip(new.start_health) {
                note("start_health", None, [old.get(), new.get()], 1);
            }
            for (attack, (old, new)) in old.attacks.iter().zip(new.attacks.iter()).enumerate() {
                note(TeamStat::Damage.key(), Some(attack), [old.damage.get(), new.damage.get()], 1);
            }
        }
        changes
    }
}
