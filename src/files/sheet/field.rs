//! What a column can hold, and the headings that people give it.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::rules::melee::{self, CombatRating, FixedAdds};
use crate::rules::party::{BaseDamage, Element, FlatArmor, Healing, MOST_ATTACKS, MaxHealth, Speed, StartHealth};
use crate::rules::{Figure, InputError, Name, Percent};

/// What a sheet's rows become.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Dice fighters, for duels and melees
    Fighters,
    /// Characters, gathered into teams
    Teams,
    /// Single characters
    Characters,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum SheetColumn {
    Team,
    Name,
    Cr,
    /// Monster rating.
    Mr,
    Dice,
    Adds,
    Type,
    Health,
    Armor,
    Dodge,
    Crit,
    Mitigation,
    Healing,
    Speed,
    /// Attacks are numbered from 1.
    Attack(u8, AttackPart),
    /// One attack of this type.
    TypedDamage(Element),
    /// The most that the first attack deals, where Damage is the least.
    DamageTop,
    StartHealth,
    Figure,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum AttackPart {
    Name,
    Type,
    Damage,
}

/// Each field's headings as [`plain`] writes them, in order of preference.
const HEADINGS: &[(SheetColumn, &[&str])] = &[
    (SheetColumn::Team, &["team", "teamname", "party", "group", "side"]),
    (
        SheetColumn::Name,
        &[
            "name",
            "charactername",
            "fightername",
            "creaturename",
            "monstername",
            "enemyname",
            "unitname",
            "heroname",
            "displayname",
            "character",
            "fighter",
            "creature",
            "monster",
            "enemy",
            "unit",
            "hero",
            "class",
        ],
    ),
    (SheetColumn::Cr, &["cr", "combatrating", "combatratingcr", "con", "constitution"]),
    (SheetColumn::Mr, &["mr", "monsterrating", "monsterratingmr"]),
    (SheetColumn::Dice, &["attackdice", "dice", "weapondice"]),
    (SheetColumn::Adds, &["adds", "combatadds", "personaladds"]),
    (
        SheetColumn::Armor,
        &[
            "armor",
            "armour",
            "armors",
            "armours",
            "armorvalue",
            "armourvalue",
            "defense",
            "defence",
            "def",
            "basedefense",
            "basedefence",
            "basedef",
        ],
    ),
    (
        SheetColumn::Health,
        &[
            "maxhealth",
            "maxhp",
            "hpmax",
            "healthmax",
            "maximumhealth",
            "maximumhp",
            "maxhitpoints",
            "mhp",
            "health",
            "hp",
            "hitpoints",
            "healthpoints",
            "basehealth",
            "basehp",
        ],
    ),
    (
        SheetColumn::DAMAGE,
        &[
            "attack1damage",
            "damage",
            "dmg",
            "attackdamage",
            "basedamage",
            "attack",
            "atk",
            "attackpower",
            "baseattack",
            "baseatk",
            "power",
            "strength",
            "str",
        ],
    ),
    (SheetColumn::DamageTop, &["topofdamagerange"]),
    (SheetColumn::ATTACK_NAME, &["attackname", "movename"]),
    (SheetColumn::ATTACK_TYPE, &["attacktype", "attackelement", "damagetype", "movetype"]),
    (SheetColumn::Type, &["type", "element", "type1"]),
    (SheetColumn::Speed, &["speed", "spd", "basespeed", "agility", "agi", "initiative"]),
    (SheetColumn::Dodge, &["dodgechance", "dodge", "dodgerate", "evasion"]),
    (SheetColumn::Crit, &["critchance", "crit", "critrate", "critical", "criticalchance", "criticalrate"]),
    (SheetColumn::Mitigation, &["damagemitigation", "mitigation", "resistance"]),
    (SheetColumn::Healing, &["healing", "heal"]),
    (SheetColumn::StartHealth, &["starthealth"]),
    (SheetColumn::Figure, &["figure"]),
];

/// From this place on in its list, a heading for damage may also be a stat that only adds to it.
pub const FIRST_LOOSE_DAMAGE_RANK: usize = 5;

/// The heading by which an export says that its rows are not a team.
pub const SINGLE_CHARACTER: &str = "Single Character";

/// A heading without its case, spaces and punctuation.
pub fn plain(heading: &str) -> String {
    heading.chars().map(half_width).filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The ASCII character for a full-width one, as East Asian keyboards type them.
pub fn half_width(character: char) -> char {
    const OFFSET: u32 = '！' as u32 - '!' as u32;
    match character {
        '！'..='～' => char::from_u32(character as u32 - OFFSET).unwrap_or(character),
        other => other,
    }
}

/// Water, Grass and Fire beat one another in the same order as Rock, Paper and Scissors.
pub fn elemental_type(word: &str) -> Option<Element> {
    let words = [("water", Element::Rock), ("grass", Element::Paper), ("fire", Element::Scissors)];
    words.into_iter().find(|(known, _)| word.eq_ignore_ascii_case(known)).map(|(_, element)| element)
}

impl SheetColumn {
    pub const DAMAGE: Self = Self::Attack(1, AttackPart::Damage);
    pub const ATTACK_NAME: Self = Self::Attack(1, AttackPart::Name);
    pub const ATTACK_TYPE: Self = Self::Attack(1, AttackPart::Type);

    pub fn of_attack(number: u8) -> [Self; 3] {
        [AttackPart::Name, AttackPart::Type, AttackPart::Damage].map(|part| Self::Attack(number, part))
    }

    /// The field that a heading means, and its place in the order of preference.
    pub fn headed(heading: &str) -> Option<(Self, usize)> {
        let heading = plain(heading);
        let listed = |&(field, headings): &(Self, &[&str])| {
            headings.iter().position(|known| *known == heading).map(|rank| (field, rank))
        };
        HEADINGS
            .iter()
            .find_map(listed)
            .or_else(|| Some((Self::numbered(&heading).or_else(|| Self::typed(&heading))?, 0)))
    }

    /// Attack 2, Attack 2 Type, Damage 2 and the like.
    fn numbered(heading: &str) -> Option<Self> {
        let (word, rest) = heading.split_at(heading.find(|c: char| c.is_ascii_digit())?);
        let part = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let part_of_attack = match (word, part) {
            ("attack" | "move", "" | "name") => AttackPart::Name,
            ("attack" | "move", "type" | "element") => AttackPart::Type,
            ("attack" | "move", "damage" | "dmg" | "power") | ("damage" | "dmg", "") => AttackPart::Damage,
            _ => return None,
        };
        let number = rest[..rest.len() - part.len()].parse().ok()?;
        Some(Self::Attack(number, part_of_attack))
    }

    /// Rock Damage, Fire Dmg and the like.
    fn typed(heading: &str) -> Option<Self> {
        let without = |word| heading.strip_suffix(word).or_else(|| heading.strip_prefix(word));
        let word = without("damage").or_else(|| without("dmg"))?;
        let element = elemental_type(word).or_else(|| word.parse().ok())?;
        Element::RIVALS.contains(&element).then_some(Self::TypedDamage(element))
    }

    /// Every field that a sheet of this kind can have, with this many attacks.
    pub fn all_of(kind: Kind, attacks: usize) -> Vec<Self> {
        use SheetColumn::*;
        let first = [Name, Health, Self::DAMAGE, Cr, Dice, Adds, Mr, Armor, Type, Team, Speed, Dodge, Crit, Mitigation];
        let later_attacks = (2..=attacks.min(MOST_ATTACKS) as u8).flat_map(Self::of_attack);
        first
            .into_iter()
            .chain([Healing, StartHealth, Figure, Self::ATTACK_NAME, Self::ATTACK_TYPE, DamageTop])
            .chain(Element::RIVALS.map(TypedDamage))
            .chain(later_attacks)
            .filter(|field| field.belongs_to(kind))
            .collect()
    }

    pub fn belongs_to(self, kind: Kind) -> bool {
        match self {
            Self::Name | Self::Armor | Self::Figure => true,
            Self::Cr | Self::Mr | Self::Dice | Self::Adds => kind == Kind::Fighters,
            Self::Team => kind == Kind::Teams,
            _ => kind != Kind::Fighters,
        }
    }

    pub fn is_percentage(self) -> bool {
        matches!(self, Self::Dodge | Self::Crit | Self::Mitigation)
    }

    pub fn is_damage(self) -> bool {
        matches!(self, Self::Attack(_, AttackPart::Damage) | Self::TypedDamage(_))
    }

    pub fn is_whole_number(self) -> bool {
        use SheetColumn::*;
        self.is_damage()
            || matches!(self, Cr | Mr | Dice | Adds | Armor | Health | Healing | Speed | StartHealth | DamageTop)
    }

    /// Whether any text at all is a value, even a dash.
    pub fn is_name(self) -> bool {
        matches!(self, Self::Name | Self::Team | Self::Attack(_, AttackPart::Name))
    }

    /// What a row has without it, in words. `None` if it cannot do without.
    pub fn usual_value(self) -> Option<&'static str> {
        use SheetColumn::*;
        Some(match self {
            Armor | Dodge | Crit | Mitigation | Healing | Speed => "0",
            Type => "none",
            Adds => "half the CR",
            StartHealth => "full",
            Figure => "by name",
            Attack(_, AttackPart::Name) => "Attack",
            Attack(_, AttackPart::Type) => "its owner's",
            Team | Name | Cr | Mr | Dice | Health | Attack(_, AttackPart::Damage) | TypedDamage(_) | DamageTop => {
                return None;
            }
        })
    }

    /// Whether `value` is one that the field can have.
    pub fn check(self, value: &str) -> Result<(), InputError> {
        match self {
            Self::Team | Self::Name | Self::Attack(_, AttackPart::Name) => value.parse::<Name>().map(drop),
            Self::Cr | Self::Mr => value.parse::<CombatRating>().map(drop),
            Self::Dice => value.parse::<melee::Attack>().map(drop),
            Self::Adds => value.parse::<FixedAdds>().map(drop),
            Self::Type | Self::Attack(_, AttackPart::Type) => value.parse::<Element>().map(drop),
            Self::Health => value.parse::<MaxHealth>().map(drop),
            Self::Armor => value.parse::<FlatArmor>().map(drop),
            Self::Dodge | Self::Crit | Self::Mitigation => Percent::read(&self.to_string(), value).map(drop),
            Self::Healing => value.parse::<Healing>().map(drop),
            Self::Speed => value.parse::<Speed>().map(drop),
            Self::Attack(_, AttackPart::Damage) | Self::TypedDamage(_) | Self::DamageTop => {
                value.parse::<BaseDamage>().map(drop)
            }
            Self::StartHealth => value.parse::<StartHealth>().map(drop),
            Self::Figure => value.parse::<Figure>().map(drop),
        }
    }

    /// Its name in a sentence or a menu, which is shorter than its heading in an export.
    pub fn label(self) -> String {
        match self {
            Self::DAMAGE => "Damage".to_owned(),
            Self::ATTACK_NAME => "Attack Name".to_owned(),
            Self::ATTACK_TYPE => "Attack Type".to_owned(),
            Self::Attack(number, AttackPart::Name) => format!("Attack {number} Name"),
            Self::Dice | Self::Dodge | Self::Crit | Self::Mitigation => format!("{self:?}"),
            _ => self.to_string(),
        }
    }
}

/// The heading that an export gives it.
impl fmt::Display for SheetColumn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cr => f.write_str("CR"),
            Self::Mr => f.write_str("MR"),
            Self::Dice => f.write_str("Attack Dice"),
            Self::Health => f.write_str("Max Health"),
            Self::DamageTop => f.write_str("Top of Damage Range"),
            Self::StartHealth => f.write_str("Start Health"),
            Self::Dodge | Self::Crit => write!(f, "{self:?} Chance"),
            Self::Mitigation => f.write_str("Damage Mitigation"),
            Self::Attack(number, AttackPart::Name) => write!(f, "Attack {number}"),
            Self::Attack(number, part) => write!(f, "Attack {number} {part:?}"),
            Self::TypedDamage(element) => write!(f, "{} Damage", element.label()),
            one_word => write!(f, "{one_word:?}"),
        }
    }
}

/// A field goes by any of its headings.
impl FromStr for SheetColumn {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Self::headed(text).map(|(field, _)| field).ok_or_else(|| {
            let fighters_only = Self::all_of(Kind::Fighters, 1).into_iter().filter(|it| !it.belongs_to(Kind::Teams));
            let labels: Vec<_> =
                Self::all_of(Kind::Teams, 2).into_iter().chain(fighters_only).map(Self::label).collect();
            InputError::new("A field", format!("one of {}", labels.join(", ")), text)
        })
    }
}

impl From<SheetColumn> for String {
    fn from(field: SheetColumn) -> Self {
        field.to_string()
    }
}

impl TryFrom<String> for SheetColumn {
    type Error = InputError;

    fn try_from(text: String) -> Result<Self, InputError> {
        text.parse()
    }
}
