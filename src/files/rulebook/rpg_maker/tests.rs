//! The sample project, changed in one way for each test.

use std::convert::Infallible;
use std::fs;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::sample::{Sample, commands, skill};
use super::*;
use crate::analysis::Progress;
use crate::analysis::computer::Level;
use crate::analysis::rulebook::{Contest, StrikeOdds};
use crate::report::rulebook::fidelity::entry;
use crate::rules::party::tests::seeded;
use crate::rules::rulebook::tests::matchup;
use crate::rules::rulebook::{Battle, Order, PackedSlot, SeededLuck};
use crate::rules::{Seed, Side};

impl Sample {
    fn with(&self, setup: &Setup) -> Arc<Rulebook> {
        Arc::new(Project::open(self.path()).unwrap().convert(setup).unwrap().book)
    }

    fn book(&self) -> Arc<Rulebook> {
        self.with(&Setup::default())
    }

    /// What the party's battle with a troop leaves out.
    fn left_out(&self, troop: &str) -> String {
        let book = self.book();
        let left_out = book.left_out(&matchup(&book, [PARTY, troop]).teams);
        left_out.into_iter().map(entry).collect::<Vec<_>>().join("\n")
    }

    fn notes(&self) -> String {
        self.book().notes.join("\n")
    }

    /// Everyone's health after each round, in which Ada attacks and the enemies do nothing.
    fn rounds(&self, count: usize) -> Vec<Vec<f64>> {
        let mut luck = SeededLuck::new(Seed(1));
        let mut battle = Battle::start(Arc::new(matchup(&self.book(), [PARTY, "#1"])), None, &mut luck);
        while battle.rounds.len() < count && battle.outcome().is_none() {
            let Ok(_) = battle.play_round(&mut luck, |_, orders| {
                orders[ada()].push(Order { skill: 0, target: None });
                Ok::<_, Infallible>(())
            });
        }
        battle.rounds.into_iter().map(|round| round.health).collect()
    }
}

fn ada() -> PackedSlot {
    PackedSlot::new(Side::First, 0)
}

/// Each amount that Ada's attack can do to the Ogre.
fn amounts(book: &Arc<Rulebook>) -> Vec<u32> {
    let matchup = matchup(book, [PARTY, "#1"]);
    StrikeOdds::of(&matchup, &matchup.moves(ada())[0], PackedSlot::new(Side::Second, 0)).amounts.into_keys().collect()
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is missing from:\n{text}");
}

#[test]
fn a_project_keeps_its_own_names_and_only_what_its_battles_reach() {
    let book = Sample::new().book();
    assert_eq!((&*book.name, &book.notes[..], book.all_left_out().len()), ("Tiny Tale", &[][..], 0));
    assert!(book.character_names.iter().eq(["Ada", "Bo", "Ogre", "Bat"]));
    assert!(book.team_names.iter().eq([PARTY, "#1", "#2"]) && book.names.statuses.iter().eq(["Guard"]));
    let places = |name| book.places_of(&book.line_up(name).unwrap()).to_vec();
    assert_eq!([places("#1"), places("Bats")], [vec!["Cave (at random)"], vec![]]);
}

#[test]
fn formulas_give_what_javascript_gives() {
    let sample = Sample::new();
    for (formula, expected) in [
        (json!(12), &[12][..]),
        (json!("a.atk * 4 - b.def * 2;"), &[36]),
        (json!("b.def - a.atk"), &[0]),
        (json!("a.agi - a.mhp / b.hp + a.level + a.mmp"), &[107]),
        (json!("100 - (a.atk - 4) - 8 / (4 / 2)"), &[90]),
        (json!("Math.floor(a.atk / 3) + Math.pow(2, 3) + Math.max(1, a.mat, 2) + Math.trunc(-1.5)"), &[14]),
        (json!("b.hpRate() < 0.5 ? 1 : a.isActor() ? 2 : 3"), &[2]),
        (json!("if (b.isStateAffected(2)) { 1 } else if (a.atk >= 10) 2; else 3"), &[2]),
        (json!("if (a.atk > 99) 5"), &[0]),
        (json!("var x = a.atk; if (x > 5) x *= 3; if (x < 5) x = 1; x + 1 // a note"), &[31]),
        (json!("(b.mp || 6) + (a.atk && 20)"), &[26]),
        (json!("a.atk + b.level"), &[0]),
        (json!("(a.atk * 9).clamp(1, 40) * b.elementRate(3)"), &[40]),
        (
            json!("$gameParty.aliveMembers().length + b.friendsUnit().deadMembers().length + $gameVariables.value(1)"),
            &[1],
        ),
        (json!("var l = b.level; l * 2 + 50"), &[0]),
        (json!("1 + Math.randomInt(3)"), &[1, 2, 3]),
    ] {
        let book = sample.set("Skills/1/damage/formula", formula.clone()).book();
        assert_eq!((&amounts(&book)[..], book.all_left_out().len()), (expected, 0), "{formula}");
    }
}

#[test]
fn what_cannot_be_translated_is_named() {
    let sample = Sample::new();
    for (formula, amount, words) in [
        ("a.setTp(0); 8", 8, "is not done: a.setTp(0)"),
        ("a.atk + Plugin.bonus(a)", 10, "counts as 0: Plugin.bonus(a)"),
        ("a.atk ^ 2", 0, "^ works on bits"),
        ("a.atk * (2", 0, "it stops too soon"),
        (&format!("{}1{}", "(".repeat(200), ")".repeat(200)), 0, "nested too deeply"),
    ] {
        sample.set("Skills/1/damage/formula", formula.into());
        assert_eq!(amounts(&sample.book()), [amount], "{formula}");
        assert_has(&sample.left_out("#1"), "Skills › 0001 Attack › Formula: ");
        assert_has(&sample.left_out("#1"), words);
    }
}

#[test]
fn a_variable_is_0_until_it_is_set_and_a_doubt_only_if_the_game_changes_it() {
    let sample = Sample::new();
    sample.set("Skills/1/damage/formula", "$gameVariables.value(1)".into());
    assert_has(&sample.notes(), "Variable 0001 Courage is taken to be 0");
    assert_eq!(sample.left_out("#1"), "");
    sample.set("Skills/1/damage/formula", "v[1] * 2 + $gameSwitches.value(4)".into());
    assert_has(&sample.left_out("#1"), "No event sets it, so in the game");
    sample.set("CommonEvents/1", json!({"list": commands(&[(122, json!([1, 1, 1, 0, 5]))])}));
    assert_has(&sample.left_out("#1"), "Variable 0001 Courage: It is taken to be 0, but the game's events change it");
    let book = sample.with(&Setup { variables: [(1, 4)].into(), switches: [(4, true)].into(), ..Setup::default() });
    assert_eq!((amounts(&book), book.all_left_out().len(), book.notes.len()), (vec![9], 0, 0));
}

#[test]
fn gear_counts_only_for_one_who_may_wear_it() {
    let sample = Sample::new();
    let armed = Setup { gear: [(1, vec![1])].into(), ..Setup::default() };
    assert_eq!(amounts(&sample.with(&armed)), [25]);
    sample.set("Actors/1/traits", json!([{"code": 21, "dataId": 2, "value": 2}]));
    assert_eq!(amounts(&sample.with(&armed)), [50]);
    let book = sample.set("Weapons/1/wtypeId", 2.into()).with(&armed);
    assert_eq!(amounts(&book), [20]);
    assert_has(&book.notes[0], "Actors › 0001 Ada cannot wear Weapons › 0001 Sword");
}

#[test]
fn only_mv_has_ceilings_and_only_mz_replaces_the_attack() {
    let sample = Sample::new();
    sample.set("Classes/1/params/2/1", 5000.into()).set("Skills/3", skill("Jab", 1, "a.atk + 1", json!([])));
    sample.set("Actors/1/traits", json!([{"code": 35, "dataId": 3}]));
    assert_eq!(amounts(&sample.book()), [999]);
    assert_eq!(amounts(&sample.set("System/advanced", json!({})).book()), [5001]);
    assert_eq!(sample.left_out("#1"), "");
    assert_has(&sample.set("System/battleSystem", 1.into()).left_out("#1"), "time-progress");
}

#[test]
fn pages_change_hp_give_states_and_bring_in_a_hidden_enemy() {
    let sample = Sample::new();
    sample.set("Troops/1/members/1", json!({"enemyId": 2, "hidden": true}));
    assert_eq!(sample.rounds(9).last().unwrap(), &[100.0, 0.0]);

    let turn = |turn: u32| json!({"turnValid": true, "turnA": turn, "turnB": 0});
    sample.page(0, turn(0), &[(401, json!(["Grr!"])), (333, json!([0, 0, 3]))]);
    sample.page(1, turn(2), &[(311, json!([0, 0, 1, 0, 500, false]))]);
    let is_spent = json!({"enemyValid": true, "enemyIndex": 0, "enemyHp": 0});
    sample.page(2, is_spent, &[(335, json!([1])), (333, json!([0, 1, 3]))]);
    let rounds = sample.rounds(9);
    assert_eq!(rounds[..2], [[100.0, 40.0, 20.0], [1.0, 30.0, 20.0]]);
    assert_eq!(rounds[4..], [[1.0, 0.0, 20.0], [1.0, 0.0, 10.0], [1.0, 0.0, 0.0]]);
    assert_eq!(sample.left_out("#1"), "");
}

#[test]
fn a_switch_that_a_troop_sets_is_followed_in_its_own_battle_and_a_doubt_in_any_other() {
    let (sample, is_on) = (Sample::new(), json!({"switchValid": true, "switchId": 3}));
    sample.page(0, json!({"turnValid": true}), &[(121, json!([3, 3, 0]))]);
    sample.page(1, is_on.clone(), &[(331, json!([0, 1, 0, 5, false]))]);
    sample.set("Troops/2/pages/0", json!({"conditions": is_on, "list": commands(&[(335, json!([0]))])}));
    let battle = Battle::start(Arc::new(matchup(&sample.book(), [PARTY, "#1"])), None, &mut SeededLuck::new(Seed(1)));
    assert_eq!(battle.matchup.health(&battle.state, PackedSlot::new(Side::Second, 0)), 45.0);
    assert_eq!(sample.left_out("#1"), "");
    assert_has(&sample.left_out("#2"), "Switch 0003: It is taken to be off, but the game's events change it");
}

#[test]
fn a_member_of_the_party_who_cannot_be_read_makes_every_battle_approximate() {
    let sample = Sample::new();
    assert_eq!(sample.set("System/partyMembers", json!([1, 2, 9])).left_out("#1"), "");
    assert_has(&sample.set("Actors/2/classId", 5.into()).left_out("#1"), "Actors › 0002 Bo: This member of the party");
}

#[test]
fn what_is_left_out_bears_only_on_its_own_troops() {
    let sample = Sample::new();
    sample.page(0, json!({"turnEnding": true}), &[(336, json!([0, 2]))]);
    sample.set("Enemies/2/note", "<Passive State: 4>\nshy".into());
    assert_eq!(
        sample.left_out("#1"),
        "Troops › 0001 Ogre › Page 1: This page is not run, because it has Enemy Transform"
    );
    assert_eq!(
        sample.left_out("#2"),
        "Enemies › 0002 Bat: Its note tags, which are for plugins, are not read: <Passive State>"
    );

    let branch = json!([{"code": 111, "indent": 0}, {"code": 331, "indent": 1, "parameters": [0, 0, 0, 9, false]}]);
    assert_has(&sample.set("Troops/1/pages/0/list", branch).left_out("#1"), "depends on a branch");
    sample.set("CommonEvents/1", json!({"name": "Echo", "list": commands(&[(117, json!([1]))])}));
    sample.set("Skills/2/effects/1", json!({"code": 44, "dataId": 1}));
    assert_has(&sample.left_out("#2"), "Skills › 0002 Guard: Its common event 0001 Echo is not run");
}

#[test]
fn a_plugin_counts_if_it_is_on_and_changes_a_rule_of_battle() {
    let sample = Sample::new();
    let list = [("Sharp", true), ("Blunt", false), ("BattleMusic", true), ("DamageCap", true), ("Weather", true)];
    let list = list.map(|(name, status)| json!({"name": name, "status": status}));
    sample.write("js/plugins.js", &format!("// Generated.\nvar $plugins =\n{};\n", json!(list)));
    for name in ["Sharp", "Blunt"] {
        sample.write(&format!("js/plugins/{name}.js"), "Game_Action.prototype.applyCritical = function () {};");
    }
    sample.write("js/plugins/BattleMusic.js", "BattleManager.playVictoryMe = function () {};");
    assert_eq!(
        sample.left_out("#2"),
        "Plugins › DamageCap: The plugin DamageCap is not run. By its name, it may change battles\n\
         Plugins › Sharp: The plugin Sharp is not run. It changes Game_Action.applyCritical"
    );
}

#[test]
fn damage_is_named_by_file_and_entry_and_the_rest_is_used() {
    let sample = Sample::new();
    sample.write("data/Enemies.json", &sample.read("data/Enemies.json").replace("[20,", "[20,,"));
    sample.write("data/Map001.json", "<<<<<<< HEAD\n{}");
    fs::remove_file(sample.file("data/Items.json")).unwrap();
    sample.set("Weapons/1/params", "many".into()).set("Troops/1/members/1", json!({"enemyId": 9}));
    sample.set("System/partyMembers", json!([7])).set("Classes/1/learnings", json!([{"level": 1, "skillId": 40}]));
    for words in [
        "Enemies.json is damaged",
        "Enemies.json: Enemies › 0002 cannot be read",
        "Map001.json is damaged",
        "Items.json is missing",
        "Weapons.json: Weapons › 0001 Sword cannot be read",
        "the starting party has actor 0007",
        "so the party is 0001 Ada",
        "Classes.json: Classes › 0001 Knight names Skills › 0040",
    ] {
        assert_has(&sample.notes(), words);
    }
    assert_has(&sample.left_out("#1"), "Troops › 0001 Ogre: It names Enemies › 0009");
    assert_eq!(sample.rounds(1), [[100.0, 40.0]]);
}

#[test]
fn numbers_with_a_point_and_nulls_are_read_as_the_game_reads_them() {
    let sample = Sample::new();
    sample.set("Troops/1/members/0/enemyId", 1.0.into()).set("System/partyMembers", json!([1.0]));
    sample
        .set("Enemies/1/note", Value::Null)
        .write("data/Items.json", &format!("\u{feff}{}", sample.read("data/Items.json")));
    assert_eq!((sample.notes(), sample.rounds(1)), (String::new(), vec![vec![100.0, 40.0]]));
}

#[test]
fn names_may_repeat_be_blank_or_hold_anything() {
    let sample = Sample::new();
    sample.set("Enemies/1/name", "ada".into()).set("Enemies/2/name", "".into());
    sample.set("States/2/name", "\\I[4]\"It's\"\n".into()).set("Troops/2/name", "Ogre".into());
    let book = sample.set("Skills/1/damage/formula", "1 + a.isStateAffected(2)".into()).book();
    assert!(book.character_names.iter().eq(["Ada", "Bo", "ada #1", "Enemy 2"]));
    assert!(book.names.statuses.iter().eq(["'It's'"]) && book.line_up("Ogre").is_err());
}

#[test]
fn a_project_is_found_from_any_of_its_folders_and_other_versions_are_named() {
    let (sample, outer) = (Sample::new(), TempDir::new().unwrap());
    let game = outer.path().join("Game");
    fs::create_dir(&game).unwrap();
    fs::rename(sample.path(), game.join("www")).unwrap();
    fs::write(game.join("www/Game.rpgproject"), "RPGMV 1.6.2").unwrap();
    for path in ["", "Game", "Game/www", "Game/www/data", "Game/www/Game.rpgproject"] {
        assert_eq!(Project::open(&outer.path().join(path)).unwrap().title(), "Tiny Tale", "{path}");
    }
    for (file, words) in [
        ("Game.rvproj2", "RPG Maker VX Ace."),
        ("Game.rxproj", "RPG Maker XP."),
        ("RPG_RT.ldb", "RPG Maker 2000 or 2003."),
        ("notes.txt", "no RPG Maker MV or MZ project"),
    ] {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join(file), "").unwrap();
        assert_has(&Project::open(folder.path()).unwrap_err().to_string(), words);
    }
}

#[test]
#[cfg(unix)]
fn nothing_outside_the_folder_is_read() {
    let (sample, other) = (Sample::new(), Sample::new());
    fs::remove_file(sample.file("data/Items.json")).unwrap();
    std::os::unix::fs::symlink(other.file("data/Items.json"), sample.file("data/Items.json")).unwrap();
    other.write("Far.js", "Game_Action.prototype.apply = function () {};");
    let name = format!("../../../{}/Far", other.path().file_name().unwrap().display());
    sample.write("js/plugins.js", &format!("var $plugins = {}", json!([{"name": name, "status": true}])));
    sample.write("js/plugins/Near.js", "");
    assert_has(&sample.notes(), "Items.json leads outside the project's folder");
    assert!(sample.book().skill_names.find("Potion").is_none() && !sample.left_out("#1").contains("Game_Action"));
}

/// The place of every value that is neither a list nor a table.
fn leaves(value: &Value, place: String, all: &mut Vec<String>) {
    match value {
        Value::Array(list) => {
            list.iter().take(32).zip(0..).for_each(|(it, at)| leaves(it, format!("{place}/{at}"), all))
        }
        Value::Object(table) => table.iter().for_each(|(key, it)| leaves(it, format!("{place}/{key}"), all)),
        _ => all.push(place),
    }
}

/// Fights the first two troops, if they are there.
fn fight(book: &Arc<Rulebook>) {
    for troop in ["#1", "#2"].into_iter().filter(|it| book.line_up(it).is_ok() && book.line_up(PARTY).is_ok()) {
        let contest = Contest::from(matchup(book, [PARTY, troop]));
        assert!(contest.fight([Level::Script; 2], Seed(1), &Progress::default()).unwrap().outcome().is_some());
    }
}

fn odd_values() -> impl Strategy<Value = Value> {
    let numbers = [0.0, -1.0, 0.5, 1.0, 2.0, 3.0, 14.0, 44.0, 1e9, -1e300]
        .map(|it: f64| if it.fract() == 0.0 && it.abs() < 2e9 { json!(it as i64) } else { json!(it) });
    select(
        [
            &numbers[..],
            &[Value::Null, json!(true), json!(""), json!("'\"\\"), json!("health"), json!(u64::MAX), json!([])],
        ]
        .concat(),
    )
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn odd_values_never_cost_the_whole_project(
        project in select(vec!["lantern-mv", "harbor-mz"]),
        changes in proptest::collection::vec((any::<Index>(), odd_values()), 60),
    ) {
        let sample = Sample::new();
        for (file, changes) in ["Actors", "Classes", "Skills", "Items", "Weapons", "Armors", "Enemies", "Troops", "States", "System"].iter().zip(changes.chunks(6)) {
            let text = fs::read_to_string(format!("tests/cases/rpg-maker/{project}/data/{file}.json")).unwrap();
            let (mut all, mut places) = (serde_json::from_str(&text).unwrap(), Vec::new());
            leaves(&all, String::new(), &mut places);
            for (place, value) in changes {
                *all.pointer_mut(place.get::<String>(&places)).unwrap() = value.clone();
            }
            sample.write(&format!("data/{file}.json"), &all.to_string());
        }
        fight(&sample.book());
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_formula_is_translated_or_reported(
        words in proptest::collection::vec(select(
            "a.atk b.level v[1] x x= var 2 .5 1e14 ( ) + - * / ** % < == && || ! ? : ; , if(a.hp) else { } Math.min( Math.random() a.isDead() é ' .".split(' ').collect::<Vec<_>>()
        ), 0..9),
    ) {
        fight(&Sample::new().set("Skills/1/damage/formula", words.join(" ").into()).book());
    }
}
