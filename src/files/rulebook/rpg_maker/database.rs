//! A project's database, as its JSON has it.

use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

use super::folder::Folder;
use super::table::{Named, Table, plain, read_whole};

/// The codes of the traits that bear on a battle.
pub mod code {
    pub const ELEMENT_RATE: u32 = 11;
    pub const DEBUFF_RATE: u32 = 12;
    pub const STATE_RATE: u32 = 13;
    pub const STATE_RESIST: u32 = 14;
    pub const PARAMETER: u32 = 21;
    pub const EX_PARAMETER: u32 = 22;
    pub const SP_PARAMETER: u32 = 23;
    pub const ATTACK_ELEMENT: u32 = 31;
    pub const ATTACK_STATE: u32 = 32;
    pub const ATTACK_SPEED: u32 = 33;
    pub const ATTACK_TIMES: u32 = 34;
    pub const ATTACK_SKILL: u32 = 35;
    pub const ADD_SKILL_TYPE: u32 = 41;
    pub const SEAL_SKILL_TYPE: u32 = 42;
    pub const ADD_SKILL: u32 = 43;
    pub const SEAL_SKILL: u32 = 44;
    pub const EQUIP_WEAPON: u32 = 51;
    pub const EQUIP_ARMOR: u32 = 52;
    pub const SEAL_EQUIP: u32 = 54;
    pub const SLOT_TYPE: u32 = 55;
    pub const ACTION_TIMES: u32 = 61;
    pub const SPECIAL_FLAG: u32 = 62;
}

/// Each parameter's stat in a rulebook, its name in a damage formula, and what the editor calls it.
pub const PARAMETERS: [(&str, &str, &str); 8] = [
    ("max_health", "mhp", "Max HP"),
    ("max_mp", "mmp", "Max MP"),
    ("atk", "atk", "Attack"),
    ("def", "def", "Defense"),
    ("mat", "mat", "M.Attack"),
    ("mdf", "mdf", "M.Defense"),
    ("speed", "agi", "Agility"),
    ("luk", "luk", "Luck"),
];

/// The state of the fallen.
pub const DEATH: usize = 1;
/// Skills that the engine knows by their number.
pub const ATTACK: usize = 1;
pub const GUARD: usize = 2;

#[derive(Debug)]
pub struct Database {
    pub system: System,
    pub is_mz: bool,
    pub actors: Table<Actor>,
    pub classes: Table<Class>,
    pub skills: Table<Usable>,
    pub items: Table<Usable>,
    pub weapons: Table<Gear>,
    pub armors: Table<Gear>,
    pub enemies: Table<Enemy>,
    pub troops: Table<Troop>,
    pub states: Table<State>,
    pub common_events: Table<CommonEvent>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct System {
    pub game_title: String,
    pub party_members: Vec<usize>,
    pub opt_slip_death: bool,
    pub battle_system: u32,
    advanced: Option<IgnoredAny>,
    pub elements: Words,
    pub equip_types: Words,
    pub switches: Words,
    pub variables: Words,
    pub terms: Terms,
    #[serde(skip)]
    pub was_read: bool,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Terms {
    pub basic: Words,
    pub params: Words,
}

/// A list of names, any of which may be null.
#[derive(Debug, Default, Deserialize)]
pub struct Words(pub Vec<Option<String>>);

impl Words {
    /// `None` if it is blank.
    pub fn get(&self, id: usize) -> Option<String> {
        Some(plain(self.0.get(id)?.as_ref()?)).filter(|it| !it.is_empty())
    }
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Trait {
    pub code: u32,
    pub data_id: usize,
    pub value: f64,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Actor {
    pub name: String,
    pub note: String,
    pub traits: Vec<Trait>,
    pub class_id: usize,
    pub initial_level: u32,
    pub max_level: Option<u32>,
    pub equips: Vec<usize>,
}

#[derive(Debug, Deserialize)]
pub struct Class {
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub note: String,
    #[serde(default)]
    pub traits: Vec<Trait>,
    #[serde(default)]
    pub learnings: Vec<Learning>,
    /// Each by level, from 0.
    pub params: [Vec<Option<f64>>; 8],
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Learning {
    pub level: u32,
    pub skill_id: usize,
}

/// A skill or an item.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Usable {
    pub name: String,
    pub note: String,
    pub scope: u32,
    occasion: u32,
    pub hit_type: u32,
    pub stype_id: usize,
    pub mp_cost: f64,
    pub tp_cost: f64,
    pub tp_gain: f64,
    pub repeats: Option<f64>,
    pub speed: f64,
    pub success_rate: Option<f64>,
    pub required_wtype_id1: usize,
    pub required_wtype_id2: usize,
    pub consumable: Option<bool>,
    pub damage: Damage,
    pub effects: Vec<Effect>,
}

impl Usable {
    pub fn is_for_battle(&self) -> bool {
        self.occasion <= 1
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Damage {
    #[serde(rename = "type")]
    pub kind: u32,
    /// −1 is the user's attack element.
    pub element_id: i32,
    #[serde(deserialize_with = "text_or_number")]
    pub formula: String,
    pub variance: f64,
    pub critical: bool,
}

fn text_or_number<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    Ok(match Value::deserialize(deserializer)? {
        Value::String(text) => text,
        Value::Null => String::new(),
        other => other.to_string(),
    })
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Effect {
    pub code: u32,
    pub data_id: usize,
    pub value1: f64,
    pub value2: f64,
}

impl Effect {
    pub const RECOVER_HP: u32 = 11;
    pub const RECOVER_MP: u32 = 12;
    pub const GAIN_TP: u32 = 13;
    pub const ADD_STATE: u32 = 21;
    pub const REMOVE_STATE: u32 = 22;
    pub const ADD_BUFF: u32 = 31;
    pub const ADD_DEBUFF: u32 = 32;
    pub const REMOVE_BUFF: u32 = 33;
    pub const REMOVE_DEBUFF: u32 = 34;
    pub const ESCAPE: u32 = 41;
    pub const GROW: u32 = 42;
    pub const LEARN_SKILL: u32 = 43;
    pub const COMMON_EVENT: u32 = 44;
}

/// A weapon or an armor.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Gear {
    pub name: String,
    pub note: String,
    pub traits: Vec<Trait>,
    pub params: Vec<f64>,
    pub etype_id: usize,
    pub wtype_id: usize,
    pub atype_id: usize,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Enemy {
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub note: String,
    /// The name of its picture.
    #[serde(default)]
    pub battler_name: String,
    #[serde(default)]
    pub traits: Vec<Trait>,
    #[serde(default)]
    pub actions: Vec<Action>,
    /// The first eight count.
    #[serde(deserialize_with = "at_least_eight")]
    pub params: Vec<f64>,
}

fn at_least_eight<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<f64>, D::Error> {
    let all = Vec::deserialize(deserializer)?;
    if all.len() < 8 { Err(serde::de::Error::invalid_length(all.len(), &"8 params")) } else { Ok(all) }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Action {
    pub skill_id: usize,
    pub rating: f64,
    pub condition_type: u32,
    pub condition_param1: f64,
    pub condition_param2: f64,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Troop {
    pub name: String,
    pub members: Vec<TroopMember>,
    pub pages: Vec<Page>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TroopMember {
    pub enemy_id: usize,
    pub hidden: bool,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Page {
    pub conditions: Conditions,
    /// Once a battle, once a turn, or at any moment.
    pub span: u32,
    pub list: Vec<Command>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Conditions {
    pub turn_ending: bool,
    pub turn_valid: bool,
    pub turn_a: f64,
    pub turn_b: f64,
    pub enemy_valid: bool,
    pub enemy_index: i64,
    pub enemy_hp: f64,
    pub actor_valid: bool,
    pub actor_id: usize,
    pub actor_hp: f64,
    pub switch_valid: bool,
    pub switch_id: usize,
}

impl Conditions {
    /// Whether its turn is "Turn 0", which comes before the first orders.
    pub fn is_turn_zero(&self) -> bool {
        self.turn_a == 0.0 && self.turn_b == 0.0
    }
}

/// One line of an event.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Command {
    pub code: u32,
    pub indent: Option<u32>,
    /// They are parsed only if they are needed, which few are.
    parameters: Option<Box<RawValue>>,
}

impl Command {
    /// Its parameters as JSON.
    pub fn text(&self) -> &str {
        self.parameters.as_ref().map_or("", |it| it.get())
    }

    /// Its parameters as whole numbers. True is 1, and whatever is not a number is 0.
    pub fn numbers(&self) -> [i64; 6] {
        let all: Vec<Value> = serde_json::from_str(self.text()).unwrap_or_default();
        let number = |it: &Value| it.as_f64().map(|it| it.clamp(-1e15, 1e15) as i64).or(it.as_bool().map(i64::from));
        std::array::from_fn(|place| all.get(place).and_then(number).unwrap_or(0))
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct State {
    pub name: String,
    pub note: String,
    pub traits: Vec<Trait>,
    pub restriction: u32,
    pub auto_removal_timing: u32,
    pub min_turns: f64,
    pub max_turns: f64,
    pub remove_by_damage: bool,
    pub chance_by_damage: f64,
    pub remove_by_restriction: bool,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct CommonEvent {
    pub name: String,
    pub list: Vec<Command>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct MapInfo {
    pub name: String,
}

macro_rules! named {
    ($($kind:ty),*) => {
        $(impl Named for $kind {
            fn name(&self) -> &str {
                &self.name
            }
        })*
    };
}
named!(Actor, Class, Usable, Gear, Enemy, Troop, State, CommonEvent, MapInfo);

impl Database {
    /// What the project calls a parameter.
    pub fn term(&self, parameter: usize) -> String {
        self.system.terms.params.get(parameter).unwrap_or_else(|| PARAMETERS[parameter].2.to_owned())
    }

    pub fn read(folder: &Folder, problems: &mut Vec<String>) -> Self {
        let system = match read_whole(folder, "System.json") {
            Ok(system) => System { was_read: true, ..system },
            Err(reason) => {
                problems.push(format!("System.json {reason}"));
                System::default()
            }
        };
        let has_mz_files = || ["game.rmmzproject", "js/rmmz_core.js"].iter().any(|file| folder.has(file));
        Self {
            is_mz: if system.was_read { system.advanced.is_some() } else { has_mz_files() },
            system,
            actors: Table::read(folder, "Actors", problems),
            classes: Table::read(folder, "Classes", problems),
            skills: Table::read(folder, "Skills", problems),
            items: Table::read(folder, "Items", problems),
            weapons: Table::read(folder, "Weapons", problems),
            armors: Table::read(folder, "Armors", problems),
            enemies: Table::read(folder, "Enemies", problems),
            troops: Table::read(folder, "Troops", problems),
            states: Table::read(folder, "States", problems),
            common_events: Table::read(folder, "Common Events", problems),
        }
    }
}
