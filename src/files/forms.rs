//! The contents of `forms.json`. Numbers are text, because a form is saved as typed, valid or not.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::format::Format;
use crate::analysis::computer::Level;
use crate::rules::melee::HouseRules;
use crate::rules::party::Element;
use crate::rules::{Figure, Side};

pub const FORMAT: Format = Format { migrations: &[Some(add_damage_settings), Some(make_duel_a_melee)] };

/// Version 2 added the party's damage settings, the level `tactical`, the type `none` and more to a character.
fn add_damage_settings(file: &mut Value) {
    if let Some(party) = file.get_mut("party").and_then(Value::as_object_mut) {
        let usual = json!({"advantage": "20", "disadvantage": "20", "crit_multiplier": "2", "least_damage": "0"});
        party.insert("damage".to_owned(), usual);
    }
}

/// Version 3 turned the duel's two fighters into groups, and added the encounter's name and the next round's dice.
fn make_duel_a_melee(file: &mut Value) {
    let Some(duel) = file.get_mut("duel").and_then(Value::as_object_mut) else { return };
    if let Some(Value::Array(fighters)) = duel.remove("fighters") {
        let alone = |fighter: Value| json!([{"copies": "1", "fighter": fighter}]);
        duel.insert("groups".to_owned(), fighters.into_iter().map(alone).collect());
    }
    duel.extend(["name", "next_dice"].map(|field| (field.to_owned(), json!(""))));
}

#[derive(Serialize, Deserialize)]
pub struct FormsFile {
    pub duel: TypedDuel,
    pub party: TypedParty,
}

#[derive(Serialize, Deserialize)]
pub struct TypedDuel {
    pub name: String,
    /// The party, then the enemies of each fight.
    pub groups: Vec<Vec<TypedRow>>,
    pub rules: HouseRules,
    pub seed: String,
    pub use_table_dice: bool,
    pub table_dice: String,
    pub next_dice: String,
}

#[derive(Serialize, Deserialize)]
pub struct TypedRow {
    pub copies: String,
    pub fighter: TypedFighter,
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
    pub damage: TypedDamageSettings,
    pub seed: String,
}

#[derive(Serialize, Deserialize)]
pub struct TypedDamageSettings {
    pub advantage: String,
    pub disadvantage: String,
    pub crit_multiplier: String,
    pub least_damage: String,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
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
    #[serde(default = "no_armor")]
    pub armor: String,
    /// Empty for full health.
    #[serde(default)]
    pub start_health: String,
    pub figure: Option<Figure>,
}

fn no_armor() -> String {
    "0".to_owned()
}

#[derive(Serialize, Deserialize)]
pub struct TypedAttack {
    pub name: String,
    pub element: Element,
    pub damage: String,
}
