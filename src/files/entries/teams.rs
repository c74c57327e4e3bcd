//! Teams and their characters.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::files::format::items;
use crate::rules::party::{
    Attack, BaseDamage, Character, Element, FlatArmor, Healing, MaxHealth, Speed, StartHealth, Team,
};
use crate::rules::{Figure, InputError, Name, Percent};

/// A team, whose size is checked when it becomes a [`Team`].
#[derive(Serialize, Deserialize)]
pub struct SavedTeam {
    name: Name,
    characters: Vec<SavedCharacter>,
}

impl SavedTeam {
    /// Whether it has anything that version 1 of the roster or the replay has no place for.
    pub fn needs_version_2(&self) -> bool {
        self.characters.iter().any(|it| {
            let mut elements = it.attacks.iter().map(|attack| attack.element).chain([it.element]);
            elements.any(|element| element == Element::None)
                || it.armor.is_some()
                || it.start_health.is_some()
                || it.figure.is_some()
        })
    }
}

/// Brings a file's `teams` from version 1 to 2. Version 1 ignored these fields, so they must not come to life.
pub fn migrate_teams_to_version_2(file: &mut Value) {
    for character in items(file, "teams").flat_map(|team| items(team, "characters")).filter_map(Value::as_object_mut) {
        character.retain(|field, _| !["armor", "start_health", "figure"].contains(&field.as_str()));
    }
}

impl From<&Team> for SavedTeam {
    fn from(team: &Team) -> Self {
        Self { name: team.name.clone(), characters: team.characters.iter().map(SavedCharacter::from).collect() }
    }
}

impl TryFrom<SavedTeam> for Team {
    type Error = InputError;

    fn try_from(saved: SavedTeam) -> Result<Self, InputError> {
        let characters: Vec<_> = saved.characters.into_iter().map(Character::try_from).collect::<Result<_, _>>()?;
        Ok(Self { name: saved.name, characters: characters.try_into()? })
    }
}

#[derive(Serialize, Deserialize)]
pub struct SavedCharacter {
    name: Name,
    #[serde(rename = "type")]
    element: Element,
    max_health: MaxHealth,
    dodge: Percent,
    crit: Percent,
    mitigation: Percent,
    healing: Healing,
    speed: Speed,
    attacks: Vec<SavedAttack>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    armor: Option<FlatArmor>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    start_health: Option<StartHealth>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    figure: Option<Figure>,
}

#[derive(Serialize, Deserialize)]
struct SavedAttack {
    name: Name,
    #[serde(rename = "type")]
    element: Element,
    damage: BaseDamage,
}

impl From<&Character> for SavedCharacter {
    fn from(character: &Character) -> Self {
        let Character {
            name,
            element,
            max_health,
            dodge,
            crit,
            mitigation,
            healing,
            speed,
            attacks,
            armor,
            start_health,
            figure,
        } = character.clone();
        let armor = Some(armor).filter(|&armor| armor != FlatArmor::NONE);
        let saved = |Attack { name, element, damage }| SavedAttack { name, element, damage };
        let attacks = attacks.iter().cloned().map(saved).collect();
        Self {
            name,
            element,
            max_health,
            dodge,
            crit,
            mitigation,
            healing,
            speed,
            attacks,
            armor,
            start_health,
            figure,
        }
    }
}

impl TryFrom<SavedCharacter> for Character {
    type Error = InputError;

    fn try_from(saved: SavedCharacter) -> Result<Self, InputError> {
        let SavedCharacter {
            name,
            element,
            max_health,
            dodge,
            crit,
            mitigation,
            healing,
            speed,
            attacks,
            armor,
            start_health,
            figure,
        } = saved;
        let armor = armor.unwrap_or(FlatArmor::NONE);
        let start_health = start_health.map_or(Ok(None), |start| start.below(max_health))?;
        let attack = |SavedAttack { name, element, damage }| Attack { name, element, damage };
        let attacks = attacks.into_iter().map(attack).collect::<Vec<_>>().try_into()?;
        Ok(Self {
            name,
            element,
            max_health,
            dodge,
            crit,
            mitigation,
            healing,
            speed,
            attacks,
            armor,
            start_health,
            figure,
        })
    }
}
