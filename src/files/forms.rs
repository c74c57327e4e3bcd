//! The contents of `forms.json`. Numbers are text, because a form is saved as typed, valid or not.

use serde::{Deserialize, Serialize};

use crate::analysis::computer::Level;
use crate::rules::duel::HouseRules;
use crate::rules::party::Element;
use crate::rules::{Figure, Side};

#[derive(Serialize, Deserialize)]
pub struct FormsFile {
    pub duel: TypedDuel,
    pub party: TypedParty,
}

#[derive(Serialize, Deserialize)]
pub struct TypedDuel {
    pub fighters: [TypedFighter; 2],
    pub rules: HouseRules,
    pub seed: String,
    pub use_table_dice: bool,
    pub table_dice: String,
}

#[derive(Serialize, Deserialize)]
pub struct TypedFighter {
    pub name: String,
    pub cr: String,
    pub armor: String,
    pub dice: String,
    pub figure: Figure,
}

#[derive(Serialize, Deserialize)]
pub struct TypedParty {
    pub teams: [TypedTeam; 2],
    pub players: [SavedPlayer; 2],
    pub open: Side,
    pub has_exhaustion: bool,
    pub exhaustion: String,
    pub seed: String,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SavedPlayer {
    Human,
    Computer(Level),
}

#[derive(Serialize, Deserialize)]
pub struct TypedTeam {
    pub name: String,
    pub characters: Vec<TypedCharacter>,
}

#[derive(Serialize, Deserialize)]
pub struct TypedCharacter {
    pub name: String,
    pub element: Element,
    pub max_health: String,
    pub dodge: String,
    pub crit: String,
    pub mitigation: String,
    pub healing: String,
    pub speed: String,
    pub attacks: Vec<TypedAttack>,
}

#[derive(Serialize, Deserialize)]
pub struct TypedAttack {
    pub name: String,
    pub element: Element,
    pub damage: String,
}
