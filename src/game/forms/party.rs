//! What is typed into the party's form, and what the rules make of it.

use bevy::prelude::Resource;

use super::parse_seed;
use crate::analysis::computer::Level;
use crate::analysis::party::{Contest, Sampling, TeamStat};
use crate::files::built_in;
use crate::game::battle::party::{PartySetup, Player};
use crate::rules::party::{
    Attack, BaseDamage, BattleSettings, Character, DamageSettings, Element, Exhaustion, FlatArmor, Healing, MaxHealth,
    Speed, StartHealth, Team,
};
use crate::rules::{Figure, InputError, Percent, Side};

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
    pub armor: String,
    /// Empty for full health.
    pub start_health: String,
    pub figure: Option<Figure>,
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
            armor: FlatArmor::NONE.to_string(),
            start_health: String::new(),
            figure: None,
        }
    }

    pub fn of(character: &Character) -> Self {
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
            armor: character.armor.to_string(),
            start_health: character.start_health.map(|start| start.to_string()).unwrap_or_default(),
            figure: character.figure,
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
            armor: self.armor.parse()?,
            start_health: self.start_health()?,
            figure: self.figure,
        })
    }

    /// It is checked against max health only if that is valid itself.
    pub fn start_health(&self) -> Result<Option<StartHealth>, InputError> {
        if self.start_health.trim().is_empty() {
            return Ok(None);
        }
        let start: StartHealth = self.start_health.parse()?;
        self.max_health.parse().map_or(Ok(None), |most| start.below(most))
    }

    /// Whether any of the fields that are usually folded away has been used.
    pub fn has_extras(&self) -> bool {
        let has_armor = self.armor.parse() != Ok(FlatArmor::NONE);
        has_armor || !self.start_health.is_empty() || self.figure.is_some() || self.element == Element::None
    }

    /// The index of the attack with the most damage typed; on a tie, the first.
    pub fn strongest_attack(&self) -> usize {
        let damage = |&attack: &usize| std::cmp::Reverse(self.attacks[attack].damage.parse::<BaseDamage>().ok());
        // A bad value comes first of all, so that it stays in sight.
        let bad = (0..self.attacks.len()).find(|attack| damage(attack).0.is_none());
        bad.or((0..self.attacks.len()).min_by_key(damage)).unwrap_or(0)
    }

    /// A stat's text. Damage is that of `attack`.
    pub fn field(&mut self, stat: TeamStat, attack: usize) -> Option<&mut String> {
        Some(match stat {
            TeamStat::Health => &mut self.max_health,
            TeamStat::Armor => &mut self.armor,
            TeamStat::Dodge => &mut self.dodge,
            TeamStat::Crit => &mut self.crit,
            TeamStat::Mitigation => &mut self.mitigation,
            TeamStat::Healing => &mut self.healing,
            TeamStat::Speed => &mut self.speed,
            TeamStat::Damage => &mut self.attacks.get_mut(attack)?.damage,
        })
    }

    pub fn has_valid(&self, stat: TeamStat) -> bool {
        match stat {
            TeamStat::Health => self.max_health.parse::<MaxHealth>().is_ok() && self.start_health().is_ok(),
            TeamStat::Armor => self.armor.parse::<FlatArmor>().is_ok(),
            TeamStat::Dodge => self.dodge.parse::<Percent>().is_ok(),
            TeamStat::Crit => self.crit.parse::<Percent>().is_ok(),
            TeamStat::Mitigation => self.mitigation.parse::<Percent>().is_ok(),
            TeamStat::Healing => self.healing.parse::<Healing>().is_ok(),
            TeamStat::Speed => self.speed.parse::<Speed>().is_ok(),
            TeamStat::Damage => self.attacks.iter().all(|attack| attack.damage.parse::<BaseDamage>().is_ok()),
        }
    }

    /// `last` with the fields that the stage shows, where they are valid now.
    fn over(&self, last: &Character) -> Character {
        Character {
            name: self.name.parse().unwrap_or_else(|_| last.name.clone()),
            element: self.element,
            max_health: self.max_health.parse().unwrap_or(last.max_health),
            speed: self.speed.parse().unwrap_or(last.speed),
            armor: self.armor.parse().unwrap_or(last.armor),
            start_health: self.start_health().unwrap_or(last.start_health),
            figure: self.figure,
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

/// The damage settings, exactly as typed.
#[derive(Clone, Debug, PartialEq)]
pub struct DamageForm {
    pub advantage: String,
    pub disadvantage: String,
    pub crit_multiplier: String,
    pub least_damage: String,
}

impl Default for DamageForm {
    fn default() -> Self {
        let usual = DamageSettings::default();
        Self {
            advantage: usual.advantage.to_string(),
            disadvantage: usual.disadvantage.to_string(),
            crit_multiplier: usual.crit_multiplier.to_string(),
            least_damage: usual.least_damage.to_string(),
        }
    }
}

impl DamageForm {
    pub fn settings(&self) -> Result<DamageSettings, InputError> {
        Ok(DamageSettings {
            advantage: self.advantage.parse()?,
            disadvantage: self.disadvantage.parse()?,
            crit_multiplier: self.crit_multiplier.parse()?,
            least_damage: self.least_damage.parse()?,
        })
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
    pub damage: DamageForm,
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
            damage: DamageForm::default(),
            seed: String::new(),
        }
    }
}

impl PartyForm {
    pub fn teams(&self) -> Result<[Team; 2], InputError> {
        Ok([self.teams[Side::First].team()?, self.teams[Side::Second].team()?])
    }

    pub fn settings(&self) -> Result<BattleSettings, InputError> {
        let exhaustion = Exhaustion(self.has_exhaustion.then(|| self.exhaustion.parse()).transpose()?);
        Ok(BattleSettings { exhaustion, damage: self.damage.settings()? })
    }

    /// The teams and the settings, to be played as `sampling` says.
    pub fn contest(&self, sampling: Sampling) -> Result<Contest, InputError> {
        Ok(Contest { teams: self.teams()?, settings: self.settings()?, sampling })
    }

    /// The battle that Start would begin.
    pub fn setup(&self) -> Result<PartySetup, InputError> {
        Ok(PartySetup::live(self.teams()?, self.settings()?, self.players, parse_seed(&self.seed)?))
    }
}
