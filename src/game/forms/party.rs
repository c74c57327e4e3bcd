//! What is typed into the party's form, and what the rules make of it.

use bevy::prelude::Resource;

use super::parse_seed;
use crate::analysis::computer::Level;
use crate::files::built_in;
use crate::game::battle::party::{PartySetup, Player};
use crate::rules::party::{Attack, Character, Element, Exhaustion, Team};
use crate::rules::{InputError, Percent, Side};

#[derive(Clone, Debug, PartialEq)]
pub struct AttackForm {
    pub name: String,
    pub element: Element,
    pub damage: String,
}

impl AttackForm {
    pub fn new(element: Element) -> Self {
        Self { name: "Strike".to_owned(), element, damage: "20".to_owned() }
    }

    fn attack(&self) -> Result<Attack, InputError> {
        Ok(Attack { name: self.name.parse()?, element: self.element, damage: self.damage.parse()? })
    }
}

/// One character's fields, exactly as typed.
#[derive(Clone, Debug, PartialEq)]
pub struct CharacterForm {
    pub name: String,
    pub element: Element,
    pub max_health: String,
    pub dodge: String,
    pub crit: String,
    pub mitigation: String,
    pub healing: String,
    pub speed: String,
    pub attacks: Vec<AttackForm>,
}

impl CharacterForm {
    /// A plain character to start from.
    pub fn recruit(element: Element) -> Self {
        let [name, max_health, dodge, crit, mitigation, healing, speed] =
            ["Recruit", "80", "10", "10", "10", "0", "5"].map(str::to_owned);
        Self {
            name,
            element,
            max_health,
            dodge,
            crit,
            mitigation,
            healing,
            speed,
            attacks: vec![AttackForm::new(element)],
        }
    }

    fn of(character: &Character) -> Self {
        let attack = |attack: &Attack| AttackForm {
            name: attack.name.to_string(),
            element: attack.element,
            damage: attack.damage.to_string(),
        };
        Self {
            name: character.name.to_string(),
            element: character.element,
            max_health: character.max_health.to_string(),
            dodge: character.dodge.number(),
            crit: character.crit.number(),
            mitigation: character.mitigation.number(),
            healing: character.healing.to_string(),
            speed: character.speed.to_string(),
            attacks: character.attacks.iter().map(attack).collect(),
        }
    }

    pub fn character(&self) -> Result<Character, InputError> {
        Ok(Character {
            name: self.name.parse()?,
            element: self.element,
            max_health: self.max_health.parse()?,
            dodge: Percent::read(Character::DODGE, &self.dodge)?,
            crit: Percent::read(Character::CRIT, &self.crit)?,
            mitigation: Percent::read(Character::MITIGATION, &self.mitigation)?,
            healing: self.healing.parse()?,
            speed: self.speed.parse()?,
            attacks: self.attacks.iter().map(AttackForm::attack).collect::<Result<Vec<_>, _>>()?.try_into()?,
        })
    }

    /// `last` with the fields that the stage shows, where they are valid now.
    fn over(&self, last: &Character) -> Character {
        Character {
            name: self.name.parse().unwrap_or_else(|_| last.name.clone()),
            element: self.element,
            max_health: self.max_health.parse().unwrap_or(last.max_health),
            speed: self.speed.parse().unwrap_or(last.speed),
            ..last.clone()
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct TeamForm {
    pub name: String,
    pub characters: Vec<CharacterForm>,
    /// The character whose fields are open.
    pub open: usize,
}

impl TeamForm {
    pub fn of(team: &Team) -> Self {
        Self {
            name: team.name.to_string(),
            characters: team.characters.iter().map(CharacterForm::of).collect(),
            open: 0,
        }
    }

    pub fn team(&self) -> Result<Team, InputError> {
        let characters: Result<Vec<_>, _> = self.characters.iter().map(CharacterForm::character).collect();
        Ok(Team { name: self.name.parse()?, characters: characters?.try_into()? })
    }

    /// `last` with everything that is valid now, so that one bad field does not freeze the preview.
    pub fn over(&self, last: &Team) -> Team {
        let before = |index: usize| last.characters.get(index).unwrap_or(&last.characters[0]);
        let characters: Vec<_> =
            self.characters.iter().enumerate().map(|(index, form)| form.over(before(index))).collect();
        Team {
            name: self.name.parse().unwrap_or_else(|_| last.name.clone()),
            characters: characters.try_into().unwrap_or_else(|_| last.characters.clone()),
        }
    }
}

/// The whole form.
#[derive(Resource, Clone, Debug, PartialEq)]
pub struct PartyForm {
    pub teams: [TeamForm; 2],
    pub players: [Player; 2],
    /// The team whose fields are open.
    pub open: Side,
    pub has_exhaustion: bool,
    pub exhaustion: String,
    /// Empty for a random one.
    pub seed: String,
}

impl Default for PartyForm {
    fn default() -> Self {
        Self {
            teams: [0, 1].map(|index| TeamForm::of(&built_in::teams()[index])),
            players: [Player::Human, Player::Computer(Level::Normal)],
            open: Side::First,
            has_exhaustion: true,
            exhaustion: Exhaustion::default().to_string(),
            seed: String::new(),
        }
    }
}

impl PartyForm {
    pub fn teams(&self) -> Result<[Team; 2], InputError> {
        Ok([self.teams[Side::First].team()?, self.teams[Side::Second].team()?])
    }

    pub fn exhaustion(&self) -> Result<Exhaustion, InputError> {
        Ok(Exhaustion(self.has_exhaustion.then(|| self.exhaustion.parse()).transpose()?))
    }

    /// The battle that Start would begin.
    pub fn setup(&self) -> Result<PartySetup, InputError> {
        Ok(PartySetup::live(self.teams()?, self.exhaustion()?, self.players, parse_seed(&self.seed)?))
    }
}
