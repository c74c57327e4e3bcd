//! Other people's spreadsheets at the command line, and single characters.

use std::fs;

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::support::{assert_mentions, cases, ironroll, json, refusal, stdout};

fn sample(file: &str) -> String {
    format!("tests/cases/sheets/{file}")
}

fn run(home: &TempDir, arguments: &[&str]) -> assert_cmd::Command {
    let mut command = ironroll();
    command.env("IRONROLL_HOME", home.path()).args(arguments);
    command
}

/// Whether `printed` has all of `expected`. Objects may have more fields, but lists no more items.
fn includes(printed: &Value, expected: &Value) -> bool {
    match (printed, expected) {
        (Value::Object(_), Value::Object(fields)) => fields.iter().all(|(name, value)| includes(&printed[name], value)),
        (Value::Array(printed), Value::Array(expected)) => {
            printed.len() == expected.len() && printed.iter().zip(expected).all(|(one, other)| includes(one, other))
        }
        (Value::Number(printed), Value::Number(expected)) => printed.as_f64() == expected.as_f64(),
        _ => printed == expected,
    }
}

#[test]
fn every_sample_is_read_or_refused_as_expected() {
    let words = |list: &Value| -> Vec<String> { serde_json::from_value(list.clone()).unwrap() };
    let cases_in = |folder| cases(&format!("{folder}/expected.json")).into_iter().map(move |case| (folder, case));
    for (folder, case) in ["sheets", "tables"].into_iter().flat_map(cases_in) {
        let (mut command, file) = (ironroll(), format!("tests/cases/{folder}/{}", case["file"].as_str().unwrap()));
        command.args(["roster", "show", &file]).args(words(&case["options"]));
        if case["refused"].is_array() {
            let message = refusal(&mut command);
            words(&case["refused"]).iter().for_each(|word| assert_mentions(&message, &[word]));
        } else {
            let printed = json(&mut command);
            assert!(includes(&printed, &case["prints"]), "{case}\nprinted {printed}");
        }
    }
}

#[test]
fn many_bad_rows_give_the_first_twenty_and_a_count_for_each_cause() {
    let home = tempdir().unwrap();
    let file = home.path().join("bad.csv");
    fs::write(&file, format!("Name,HP,Dmg,Speed\n{}", "A,lots,1,fast\nB,,1,slow\n".repeat(1_500))).unwrap();
    let message = refusal(run(&home, &["roster", "show"]).arg(&file));
    assert_eq!(message.matches("\n  row ").count(), 20);
    let counts = ["(Max Health): 1,500 with no value", "(Max Health): 1,500 with a value that is not allowed"];
    assert_mentions(&message, &[counts[0], counts[1], "(Speed): 3,000 with", "--column \"Speed=ignore\""]);
}

#[test]
fn a_bad_answer_is_refused_with_what_is_allowed() {
    for (option, parts) in [
        ("--column=Live=Health", ["\"Live\"", "\"Vie\""]),
        ("--column=Vie=Mana", ["\"Mana\"", "Max Health"]),
        ("--default=Speed=fast", ["\"fast\"", "0 to 9,999"]),
        ("--type=Spear=lizard", ["\"lizard\"", "Rock, Paper"]),
        ("--type=Spear", ["\"Spear\"", "WORD=TYPE"]),
    ] {
        assert_mentions(&refusal(ironroll().args(["roster", "show", &sample("own-words.csv"), option])), &parts);
    }
}

#[test]
fn saved_characters_make_teams_and_come_back_single_from_either_format() {
    let home = tempdir().unwrap();
    let imported = json(&mut run(&home, &["roster", "import", &sample("elements.csv"), "--kind", "characters"]));
    assert_eq!((&imported["added"], &imported["teams"]), (&json!(3), &json!([])));
    for name in ["out.csv", "out.xlsx"] {
        let file = home.path().join(name);
        stdout(run(&home, &["roster", "export", "--kind", "characters"]).arg(&file));
        let again = json(run(&home, &["roster", "show"]).arg(&file));
        assert_eq!((&again["characters"], &again["unread"]), (&imported["characters"], &json!([])), "{name}");
    }

    let battle = json(&mut run(&home, &["party", "2xember + Fern", "Brook"]));
    let expected = json!([{"characters": [{"name": "Ember"}, {"name": "Ember"}, {"name": "Fern"}]}, {"name": "Brook"}]);
    assert!(includes(&battle["teams"], &expected), "{}", battle["teams"]);
    assert_mentions(&refusal(&mut run(&home, &["party", "Ember+Nobody", "Trio"])), &["\"Nobody\"", "Brook"]);
    assert_mentions(&refusal(&mut run(&home, &["party", "6xEmber+Fern", "Trio"])), &["1 to 6"]);

    stdout(&mut run(&home, &["roster", "import", &sample("hp-atk-def.csv"), "--default", "Team=Ember+Fern"]));
    assert_eq!(
        json(&mut run(&home, &["party", "Ember+Fern", "Trio"]))["teams"][0]["characters"][0]["name"],
        "mud crab"
    );
}

#[test]
fn a_bestiary_is_ranked_one_against_one() {
    let matrix = json(ironroll().args(["matrix", "--party", &sample("bestiary.csv")]));
    assert_eq!((&matrix["names"][7], &matrix["wins"][7][0]), (&json!("beast 8"), &json!(1.0)));
}

#[test]
fn a_verdict_under_classic_names_the_combat_stats_that_it_did_not_use() {
    let home = tempdir().unwrap();
    let file = home.path().join("foes.csv");
    fs::write(&file, "Team,Name,HP,Dmg,AC,magicPower,XP,Attack Text\nA,Ash,9,3,12,4,50,grr\nB,Bay,8,3,15,0,70,hiss\n")
        .unwrap();
    for command in ["matrix", "tournament", "tune"] {
        assert_eq!(
            json(run(&home, &[command, "--party"]).arg(&file))["unused_stats"],
            json!(["AC", "magicPower"]),
            "{command}"
        );
    }
    assert!(!stdout(run(&home, &["matrix", "--party", "--csv"]).arg(&file)).contains("magicPower"));

    let odds = |file| stdout(run(&home, &["odds", "--party", "--simulate", "20", "Trio"]).arg(file));
    fs::write(&file, "Name,HP,Dmg,Accuracy\nAsh,9,3,80\n").unwrap();
    assert_mentions(&odds(&file), &["do not use them: Accuracy.", "--formula"]);
    fs::write(&file, "Name,HP,Dmg,Gold\nAsh,9,3,80\n").unwrap();
    assert!(!odds(&file).contains("combat stats"));
}

#[test]
fn a_roster_with_single_characters_opens_whole() {
    let home = tempdir().unwrap();
    fs::copy("tests/saved/roster-3.json", home.path().join("roster.json")).unwrap();
    let saved: Value = serde_json::from_str(include_str!("../saved/roster-3.json")).unwrap();
    assert!(saved["characters"].is_array());
    assert!(includes(&json(&mut run(&home, &["roster", "list"]))["characters"], &saved["characters"]));
}

#[test]
#[cfg(target_os = "linux")]
fn an_export_to_a_full_disk_is_the_machines_fault() {
    ironroll().args(["roster", "export", "/dev/full"]).assert().code(1);
    assert_mentions(&refusal(ironroll().args(["roster", "export", "no/such/folder.csv"])), &["cannot be written"]);
}

#[test]
fn a_shift_jis_sheet_is_read_and_its_columns_line_up() {
    let printed = stdout(ironroll().args(["roster", "show", "tests/cases/faults/shift-jis.csv"]));
    assert_mentions(&printed, &["\nName      CR  Armor  Dice\n勇者       9      2     4\nゴブリン  18      3     5\n"]);
}

#[test]
fn a_fault_is_marked_in_line_after_wide_characters() {
    let home = tempdir().unwrap();
    let book = home.path().join("book.toml");
    fs::write(&book, "format = 1\nname = 'A'\n[characters]\n'勇者' = { skills = ['魔法'] }").unwrap();
    let message = refusal(ironroll().args(["rulebook", "check"]).arg(book));
    assert_mentions(&message, &[&format!("  | {}^^^^^^\n", " ".repeat(21))]);
}

#[test]
fn wrapped_names_are_read_with_or_without_a_rulebook() {
    let printed = json(ironroll().args(["roster", "show", "tests/cases/faults/newline-in-name.csv"]));
    assert_eq!(printed["fighters"][0]["name"], "Town Guard second line");

    let home = tempdir().unwrap();
    let [book, sheet] = ["book.toml", "sheet.csv"].map(|name| home.path().join(name));
    fs::write(&book, "format = 1\nname = 'A'\n[skills]\nJab = { power = 1 }\n'Low Blow' = { power = 2 }").unwrap();
    fs::write(
        &sheet,
        "Team,Name,HP,Skills\n\"The\nWatch\",\"Town\nGuard\",9,\"Jab, Low\nBlow\"\n,B,9,\"Low Blow\nJab\"",
    )
    .unwrap();
    let printed = json(ironroll().args(["roster", "show", "--rulebook"]).args([book, sheet]));
    let members = json!([{"name": "Town Guard", "skills": ["Jab", "Low Blow"]}, {"skills": ["Low Blow", "Jab"]}]);
    assert!(includes(&printed, &json!({"teams": [{"name": "The Watch", "characters": members}]})), "{printed}");
}
