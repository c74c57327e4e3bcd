//! The commands on an RPG Maker project.

use std::fs;

use ironroll::rulebook::{Fight, Player, Rulebook};
use ironroll::rules::{Seed, Side};
use serde_json::{Value, json};

use crate::support::{Folder, assert_mentions, cases, number, refusal, stdout};

/// A folder with a copy of a project in `game`.
fn with_game() -> Folder {
    let folder = Folder::new();
    fs::create_dir_all(folder.0.path().join("game/data")).unwrap();
    for file in fs::read_dir("tests/cases/rpg-maker/lantern-mv/data").unwrap().flatten() {
        folder.write(&format!("game/data/{}", file.file_name().display()), &fs::read_to_string(file.path()).unwrap());
    }
    folder
}

fn edit(folder: &Folder, table: &str, change: impl FnOnce(&mut Value)) {
    let file = format!("game/data/{table}.json");
    let mut all = serde_json::from_str(&folder.read(&file)).unwrap();
    change(&mut all);
    folder.write(&file, &all.to_string());
}

#[test]
fn the_odds_are_those_of_the_real_engines() {
    let miss = |case: &Value| {
        let book = Rulebook::open(format!("tests/cases/rpg-maker/{}", case["project"].as_str().unwrap())).unwrap();
        let fight = Fight::new(&book, "Party", case["troop"].as_str().unwrap()).players([Player::Script; 2]);
        let odds = fight.level(Side::First, number(&case["level"]) as u16).sample(10_000, Seed(1)).odds().unwrap();
        assert!((odds.mean_rounds / number(&case["mean_rounds"]) - 1.0).abs() <= 0.04, "{case}: {odds:?}");
        assert_eq!(book.left_out().next(), None);
        100.0 * (odds.first - number(&case["first"])).abs()
    };
    let misses: Vec<_> = cases("rpg-maker/expected.json").iter().map(miss).collect();
    assert!(
        misses.iter().sum::<f64>() / misses.len() as f64 <= 1.5 && misses.iter().all(|&it| it <= 4.0),
        "{misses:?}"
    );
}

#[test]
fn a_project_written_as_a_rulebook_fights_the_same_and_its_battles_replay() {
    let folder = with_game();
    folder.json("rulebook write game mine.toml");
    let [project, written] = ["game/data", "mine.toml"]
        .map(|book| folder.json(&format!("party Party Spider --rulebook {book} --level 5 --ai script --seed 3")));
    assert_eq!(project, written);
    folder.write("battle.json", &project.to_string());
    assert_eq!(folder.json("replay battle.json"), project);
}

#[test]
fn what_is_left_out_is_repeated_wherever_it_bears() {
    let folder = with_game();
    edit(&folder, "Enemies", |enemies| enemies[3]["note"] = "<Boss>".into());
    let left_out = json!([{
        "what": "Its note tags, which are for plugins, are not read: <Boss>", "where": "Enemies › 0003 Spider", "teams": ["#2"]
    }]);
    assert_eq!(folder.json("rulebook check game")["left_out"], left_out);
    let odds = |troop| format!("odds --party Party '{troop}' --rulebook game --ai script --simulate 100");
    let [faithful, approximate] = ["#1", "#2"].map(|troop| folder.json(&odds(troop)));
    assert_eq!([&faithful["left_out"], &faithful["faithful"]], [&json!([]), &json!(true)]);
    assert_eq!([&approximate["left_out"], &approximate["faithful"]], [&left_out, &json!(false)]);
    assert_mentions(&stdout(&mut folder.run(&odds("#2"))), &["Approximate: 1 thing", "<Boss>"]);

    let curve = folder.json("curve Party --rulebook game --levels 4..5 --ai script --simulate 100");
    let row = |row: &Value| json!([row["team"], row["name"], row["faithful"]]);
    assert_eq!(
        [row(&curve["rows"][1]), row(&curve["rows"][6])],
        [json!(["#2", "Spider", false]), json!(["#7", "Ghost", true])]
    );
    assert_eq!(curve["left_out"], left_out);
}

#[test]
fn a_remedy_made_in_the_editor_gives_the_odds_that_it_promised() {
    let folder = with_game();
    let fight = "--party Party '#2' --rulebook game --level 5 --ai script";
    let advice = folder.json(&format!("tune {fight} --target 95 --character Spider --stat max_health"));
    let (option, change) = (&advice["options"][0], &advice["options"][0]["changes"][0]);
    assert_eq!(option["text"], format!("Enemies › 0003 Spider › Max HP: 3033 to {}", change["to"]));
    assert_eq!((&change["where"], &advice["left_out"]), (&json!("Enemies › 0003 Spider › Max HP"), &json!([])));
    edit(&folder, "Enemies", |enemies| enemies[3]["params"][0] = change["to"].clone());
    assert!((number(&folder.json(&format!("odds {fight}"))["first"]) - 0.95).abs() <= 0.03);
}

#[test]
fn variables_are_set_by_their_ids() {
    let folder = with_game();
    edit(&folder, "Skills", |skills| {
        skills[14]["damage"] = json!({"type": 1, "formula": "v[22] * 3 + $gameSwitches.value(2)"})
    });
    let line = "damage --rulebook game --by Golem --skill Doom --on Fen";
    let most =
        |options| folder.json(&format!("{line} {options}"))["amounts"].as_array().unwrap().last().unwrap()[0].clone();
    assert_eq!([most(""), most("--variable 22=5 --switch 2=on")], [0, 16]);
    assert_mentions(&refusal(&mut folder.run(&format!("{line} --variable 22"))), &["as in 22=5"]);
    assert_mentions(&refusal(&mut folder.run("rulebook check d20 --switch 2=on")), &["are for an RPG Maker project"]);
}

#[test]
fn a_project_is_never_written_to() {
    let folder = with_game();
    for line in [
        "rulebook write game game/data/Enemies.json",
        "rulebook write game/data game/data/new.toml",
        "tune --party Party Spider --rulebook game --ai script --write game/data/Enemies.json",
    ] {
        assert_mentions(&refusal(&mut folder.run(line)), &["never writes to"]);
    }
}
