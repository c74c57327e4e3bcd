//! `ironroll roster`, and the data folder behind it.

use std::fs;
use std::path::Path;
use std::process::Stdio;

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::support::{assert_mentions, ironroll, json, process, refusal, stdout};

fn show(file: &str) -> assert_cmd::Command {
    let mut command = ironroll();
    command.args(["roster", "show", &format!("tests/cases/{file}")]);
    command
}

fn roster(home: &TempDir, arguments: &[&str]) -> assert_cmd::Command {
    let mut command = ironroll();
    command.env("IRONROLL_HOME", home.path()).arg("roster").args(arguments);
    command
}

fn clean() -> Value {
    json!([
        {"name": "Conan", "cr": 10, "armor": 2, "dice": 5},
        {"name": "Zoë the Bold", "cr": 24, "armor": 0, "dice": 3},
        {"name": "Grub, Jr.", "cr": 1200, "armor": 6, "dice": 88},
    ])
}

fn sheet_of(folder: &Path, prefix: &str, count: usize) -> String {
    let path = folder.join(format!("{prefix}.csv"));
    fs::write(
        &path,
        (0..count).fold("Name,CR,Armor,Dice\n".to_owned(), |text, row| text + &format!("{prefix}{row},9,1,3\n")),
    )
    .unwrap();
    path.to_str().unwrap().to_owned()
}

#[test]
fn files_as_people_save_them_read_like_the_clean_one() {
    let sheets = ["clean.csv", "european.csv", "titled.csv", "unicode-text.txt"].map(|file| format!("sheets/{file}"));
    for file in sheets.iter().map(String::as_str).chain(["workbooks/fighters.xlsx", "workbooks/fighters.ods"]) {
        let shown = json(&mut show(file));
        assert_eq!((&shown["fighters"], &shown["teams"]), (&clean(), &json!([])), "{file}");
    }
    assert_eq!(json(show("workbooks/fighters.ods").args(["--sheet", "monsters"]))["fighters"], json!([clean()[2]]));
}

#[test]
fn percentages_come_through_formats_formulas_and_fractions() {
    let characters = |command: &mut assert_cmd::Command| json(command)["teams"][0]["characters"].clone();
    let trio = characters(&mut show("sheets/trio.csv"));
    assert_eq!(trio[0]["dodge"], 2.0);
    for file in ["workbooks/party.xlsx", "workbooks/party.ods"] {
        assert_eq!(characters(&mut show(file)), trio, "{file}");
        assert_eq!(json(&mut show(file))["fighters"], json!([]), "the hidden sheet is not read");
    }
    assert_mentions(&refusal(&mut show("sheets/fractions.csv")), &["0.02", "--percent-as"]);
    assert_eq!(characters(show("sheets/fractions.csv").args(["--percent-as", "fraction"])), trio);
    assert_eq!(characters(show("sheets/fractions.csv").args(["--percent-as", "percent"]))[0]["dodge"], 0.02);
}

#[test]
fn every_bad_cell_is_listed_and_nothing_is_imported() {
    let home = tempdir().unwrap();
    let message = refusal(&mut roster(&home, &["import", "tests/cases/sheets/bad-cells.csv"]));
    assert_mentions(
        &message,
        &[
            "4 bad cells",
            "row 2, column B (CR)",
            "row 3, column C (Armor)",
            "row 4, column D (Attack Dice)",
            "six-sided",
            "row 5, column B (CR)",
        ],
    );
    assert_eq!(json(&mut roster(&home, &["list"]))["fighters"], json!([]));
    for file in ["workbooks/bad.xlsx", "workbooks/bad.ods"] {
        assert_mentions(&refusal(&mut show(file)), &["4 bad cells", "#DIV/0!", "a date", "\"100%\"", "TRUE"]);
    }
}

#[test]
fn names_like_formulas_are_guarded_on_export_and_come_back() {
    let home = tempdir().unwrap();
    let file = home.path().join("out.csv");
    stdout(&mut roster(&home, &["import", "tests/cases/sheets/formula-names.csv"]));
    stdout(roster(&home, &["export"]).arg(&file));
    assert!(
        fs::read_to_string(&file)
            .unwrap()
            .starts_with("\u{feff}Name,CR,Armor,Attack Dice,Figure\r\n'=Equalizer,10,2,5,\r\n'-Minus-")
    );
    let again = json(roster(&home, &["show"]).arg(&file));
    assert_eq!(again, json(&mut show("sheets/formula-names.csv")));
    assert_eq!(again["fighters"][2]["name"], "+1 Sword");
    assert_mentions(&refusal(roster(&home, &["export", "--kind", "teams"]).arg(&file)), &["left as it is"]);
}

#[test]
fn a_taken_name_is_the_users_choice_and_saved_names_fight() {
    let home = tempdir().unwrap();
    stdout(&mut roster(&home, &["import", "tests/cases/sheets/clean.csv"]));
    let newer = home.path().join("newer.csv");
    fs::write(&newer, "Name,CR,Armor,Dice\nCONAN,77,0,1\nImp,1,0,1").unwrap();
    let conan = || {
        json(ironroll().env("IRONROLL_HOME", home.path()).args(["duel", "conan", "Dragon"]))["fighters"][0]["cr"]
            .clone()
    };

    assert_mentions(&refusal(roster(&home, &["import"]).arg(&newer)), &["CONAN", "--on-conflict"]);
    assert_eq!(json(&mut roster(&home, &["list"]))["fighters"], clean());
    assert_eq!(json(roster(&home, &["import", "--on-conflict", "keep"]).arg(&newer))["added"], 1);
    assert_eq!(conan(), 10);
    stdout(roster(&home, &["import", "--on-conflict", "replace"]).arg(&newer));
    assert_eq!(conan(), 77);
}

#[test]
fn a_team_can_be_a_file() {
    let rounds = |team| json(ironroll().args(["party", team, "Rabble", "--seed", "3"]))["rounds"].clone();
    assert_eq!(rounds("tests/cases/workbooks/party.ods"), rounds("Trio"));
    assert_mentions(
        &refusal(ironroll().args(["party", "tests/cases/sheets/clean.csv", "Trio"])),
        &["team 1", "no characters"],
    );
}

#[test]
fn a_damaged_roster_is_set_aside_and_a_newer_one_is_left_alone() {
    let home = tempdir().unwrap();
    let (file, import) = (home.path().join("roster.json"), ["import", "tests/cases/sheets/clean.csv"]);
    for (number, damage) in [(1, r#"{"format": 1, "fighters": [{"na"#), (2, "")] {
        fs::write(&file, damage).unwrap();
        let run = roster(&home, &import).assert().success();
        let aside = format!("roster.damaged-{number}.json");
        assert_mentions(&String::from_utf8_lossy(&run.get_output().stderr), &["damaged", &aside]);
        assert_eq!(fs::read_to_string(home.path().join(aside)).unwrap(), damage);
    }
    let newer = r#"{"format": 4, "everyone": []}"#;
    fs::write(&file, newer).unwrap();
    assert_mentions(&refusal(&mut roster(&home, &import)), &["newer", "format 4"]);
    assert_eq!(fs::read_to_string(&file).unwrap(), newer);
}

#[test]
fn a_folder_that_cannot_be_written_is_an_error() {
    let run = ironroll()
        .env("IRONROLL_HOME", "Cargo.toml/data")
        .args(["roster", "import", "tests/cases/sheets/clean.csv"])
        .assert()
        .code(1);
    assert_mentions(&String::from_utf8_lossy(&run.get_output().stderr), &["cannot save in Cargo.toml/data"]);
}

#[test]
fn imports_at_the_same_time_keep_each_others_entries() {
    let home = tempdir().unwrap();
    let start = |prefix| {
        process()
            .env("IRONROLL_HOME", home.path())
            .args(["roster", "import", &sheet_of(home.path(), prefix, 300)])
            .stdout(Stdio::null())
            .spawn()
            .unwrap()
    };
    for mut import in ["a", "b", "c", "d", "e", "f"].map(start) {
        assert!(import.wait().unwrap().success());
    }
    assert_eq!(json(&mut roster(&home, &["list"]))["fighters"].as_array().unwrap().len(), 1_800);
}

#[test]
fn a_process_killed_while_saving_leaves_the_old_roster_or_the_new() {
    let home = tempdir().unwrap();
    stdout(&mut roster(&home, &["import", &sheet_of(home.path(), "old", 20_000)]));
    let is_writing = || {
        fs::read_dir(home.path())
            .unwrap()
            .flatten()
            .any(|entry| entry.file_name().to_string_lossy().contains("unfinished"))
    };
    let mut count = 20_000;
    let caught_writing = (0..30).any(|attempt| {
        let sheet = sheet_of(home.path(), &format!("new{attempt}-"), 10);
        let mut import = process()
            .env("IRONROLL_HOME", home.path())
            .args(["roster", "import", &sheet])
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        while !is_writing() && import.try_wait().unwrap().is_none() {}
        import.kill().unwrap();
        import.wait().unwrap();
        let now = json(&mut roster(&home, &["list"]))["fighters"].as_array().unwrap().len();
        assert!(now == count || now == count + 10, "{now} after {count}");
        count = now;
        is_writing()
    });
    assert!(caught_writing);
    stdout(&mut roster(&home, &["import", "tests/cases/sheets/clean.csv"]));
    assert!(!is_writing(), "the next save clears up");
}

#[test]
fn a_roster_of_each_version_opens_whole_and_keeps_its_version() {
    for version in [1, 2] {
        let (home, sample) = (tempdir().unwrap(), format!("tests/saved/roster-{version}.json"));
        let read = |path: &std::path::Path| serde_json::from_slice::<Value>(&fs::read(path).unwrap()).unwrap();
        fs::copy(&sample, home.path().join("roster.json")).unwrap();
        let saved = read(sample.as_ref());

        let mut spelled_out = saved["teams"].clone();
        let teams = spelled_out.as_array_mut().unwrap().iter_mut().filter(|_| version == 1);
        for character in teams.flat_map(|team| team["characters"].as_array_mut().unwrap()) {
            (character["armor"], character["start_health"]) = (0.into(), character["max_health"].clone());
            character["figure"] = Value::Null;
        }
        let listed = json(&mut roster(&home, &["list"]));
        assert_eq!((&listed["fighters"], &listed["teams"]), (&saved["fighters"], &spelled_out));

        stdout(&mut roster(&home, &["import", "tests/cases/sheets/clean.csv", "--on-conflict", "keep"]));
        let rewritten = read(&home.path().join("roster.json"));
        assert_eq!((&rewritten["format"], &rewritten["teams"]), (&saved["format"], &saved["teams"]));
    }
}
