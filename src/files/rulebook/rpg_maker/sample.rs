//! A tiny project for tests, without luck in it.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tempfile::TempDir;

/// Ada, with 100 HP and 10 Attack, acts before the Ogre, with 50 HP and 7 Attack. An attack does its user's Attack.
pub struct Sample(TempDir);

pub fn skill(name: &str, scope: u32, formula: &str, effects: Value) -> Value {
    let damage = json!({"type": u8::from(!formula.is_empty()), "formula": formula, "elementId": 0});
    json!({"name": name, "scope": scope, "occasion": 1, "damage": damage, "effects": effects})
}

fn troop(name: &str, enemies: &[usize]) -> Value {
    json!({"name": name, "members": enemies.iter().map(|id| json!({"enemyId": id})).collect::<Value>(), "pages": []})
}

pub fn commands(list: &[(u32, Value)]) -> Value {
    list.iter().map(|(code, parameters)| json!({"code": code, "indent": 0, "parameters": parameters})).collect()
}

impl Sample {
    pub fn new() -> Self {
        let sample = Self(TempDir::new().unwrap());
        let curves = [(100, 20), (9, 0), (10, 1), (3, 0), (4, 0), (5, 0), (99, 0), (1, 0)];
        let params = curves.map(|(first, growth)| (-1..6).map(|it| first + growth * it).collect::<Vec<_>>());
        let class = json!({"name": "Knight", "params": params, "traits": [{"code": 51, "dataId": 1}]});
        let enemy = |name: &str, health: u32| json!({"name": name, "params": [health, 0, 7, 2, 1, 1, 1, 1], "actions": [{"skillId": 1, "rating": 5}]});
        let mut potion = skill("Potion", 7, "", json!([{"code": 11, "value2": 30}]));
        potion["consumable"] = true.into();
        let guard = skill("Guard", 11, "", json!([{"code": 21, "dataId": 2, "value1": 1}]));
        let guarding = json!({"name": "Guard", "autoRemovalTiming": 2, "minTurns": 1, "maxTurns": 1, "traits": [{"code": 62, "dataId": 1}]});
        let sword = json!({"name": "Sword", "etypeId": 1, "wtypeId": 1, "params": [0, 0, 15, 0, 0, 0, 0, 0]});
        let actor = |name: &str| json!({"name": name, "classId": 1, "initialLevel": 1, "maxLevel": 6});
        for (file, entries) in [
            ("Actors", vec![actor("Ada"), actor("Bo")]),
            ("Classes", vec![class]),
            ("Skills", vec![skill("Attack", 1, "a.atk", json!([])), guard]),
            ("Items", vec![potion]),
            ("Weapons", vec![sword]),
            ("Armors", vec![]),
            ("Enemies", vec![enemy("Ogre", 50), enemy("Bat", 20), enemy("Unmet", 1)]),
            ("Troops", vec![troop("Ogre", &[1]), troop("Bats", &[2, 2])]),
            (
                "States",
                vec![
                    json!({"name": "Down"}),
                    guarding,
                    json!({"name": "Immortal", "traits": [{"code": 14, "dataId": 1}]}),
                ],
            ),
            ("CommonEvents", vec![]),
            ("MapInfos", vec![json!({"name": "Cave"})]),
        ] {
            // As the editor writes it: a line for each entry, with its id first.
            let line = |(entry, id): (&Value, usize)| format!(",\n{{\"id\":{id},{}", &entry.to_string()[1..]);
            sample.write(
                &format!("data/{file}.json"),
                &format!("[\nnull{}\n]", entries.iter().zip(1..).map(line).collect::<String>()),
            );
        }
        let system = json!({"gameTitle": "Tiny Tale", "partyMembers": [1], "equipTypes": ["", "Weapon"], "variables": ["", "Courage"]});
        sample.write("data/System.json", &system.to_string());
        sample.write("data/Map001.json", &json!({"encounterList": [{"troopId": 1, "weight": 5}]}).to_string());
        sample.write("js/plugins.js", "var $plugins =\n[\n];");
        sample
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.file(name).parent().unwrap()).unwrap();
        fs::write(self.file(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.file(name)).unwrap()
    }

    /// Sets or adds a value, at a place such as `Enemies/1/params/0`.
    pub fn set(&self, place: &str, value: Value) -> &Self {
        let mut steps = place.split('/');
        let name = format!("data/{}.json", steps.next().unwrap());
        let mut all: Value = serde_json::from_str(&self.read(&name)).unwrap();
        *steps.fold(&mut all, |within, step| match (within, step.parse::<usize>()) {
            (Value::Array(list), Ok(index)) => {
                list.resize(list.len().max(index + 1), Value::Null);
                &mut list[index]
            }
            (table, _) => &mut table[step],
        }) = value;
        self.write(&name, &all.to_string());
        self
    }

    /// Adds a page to the Ogre's troop.
    pub fn page(&self, place: usize, conditions: Value, list: &[(u32, Value)]) -> &Self {
        self.set(&format!("Troops/1/pages/{place}"), json!({"conditions": conditions, "list": commands(list)}))
    }
}
