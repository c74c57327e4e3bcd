//! `ironroll tournament`.

use assert_cmd::Command;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{assert_mentions, ironroll, json, refusal, stdout};

/// The command for a sheet of these `NAME:CR:ARMOR:DICE`.
fn tournament(folder: &TempDir, fighters: &[impl AsRef<str>]) -> Command {
    let rows: String = fighters.iter().map(|fighter| fighter.as_ref().replace(':', ",") + "\n").collect();
    let file = folder.path().join("class.csv");
    std::fs::write(&file, format!("Name,CR,Armor,Dice\n{rows}")).unwrap();
    let mut command = ironroll();
    command.arg("tournament").arg(file);
    command
}

fn of_entrants<'a>(played: &'a Value, field: &str) -> Vec<&'a Value> {
    played["entrants"].as_array().unwrap().iter().map(|entrant| &entrant[field]).collect()
}

const THREE: [&str; 3] = ["A:2:0:2", "B:3:1:1", "C:2:0:2"];

#[test]
fn title_chances_follow_from_the_odds_with_draws_fought_again() {
    let rules = ["--rules", "critical,min-damage,rage"];
    let upset = |better: usize, worse: usize| {
        let odds = json(ironroll().args(["odds", THREE[better], THREE[worse]]).args(rules));
        let draw = odds["draw"].as_f64().unwrap();
        odds["second"].as_f64().unwrap() * (1.0 + draw + draw * draw)
    };
    let (b, c) = ((1.0 - upset(1, 2)) * upset(0, 1), upset(1, 2) * upset(0, 2));
    let played = json(tournament(&TempDir::new().unwrap(), &THREE).args(rules));
    assert_eq!(played["method"], "exact");
    for (chance, expected) in of_entrants(&played, "champion").into_iter().zip([1.0 - b - c, b, c]) {
        assert!((chance.as_f64().unwrap() - expected).abs() < 1e-9, "{chance} is not {expected}");
    }
}

#[test]
fn each_battle_is_the_duel_that_its_seed_gives() {
    let played = json(tournament(&TempDir::new().unwrap(), &THREE).args(["--seed", "5"]));
    let matches = played["matches"].as_array().unwrap();
    assert_eq!((&matches[0]["names"], &matches[1]["winner"]), (&json!(["B", "C"]), &played["champion"]));
    for result in matches {
        let fighters = [0, 1].map(|side| THREE[result["seeds"][side].as_u64().unwrap() as usize - 1]);
        let battle = &result["battles"][0];
        let duel = json(ironroll().arg("duel").args(fighters).args(["--seed", &battle["seed"].to_string()]));
        assert_eq!(
            (&duel["outcome"], json!(duel["rounds"].as_array().unwrap().len())),
            (&battle["outcome"], battle["rounds"].clone())
        );
    }
}

#[test]
fn a_stalemate_and_a_duel_that_meets_the_safety_stop_go_to_the_better_seed() {
    let folder = TempDir::new().unwrap();
    for (pair, reason) in
        [(["Wall:5:99:1", "Door:9:99:1"], "a stalemate"), (["Wall:9:58:12", "Door:9:99:12"], "an undecided")]
    {
        let played = json(tournament(&folder, &pair).args(["--rules", "none", "--seed", "1"]));
        assert_eq!((&played["champion"], &played["entrants"][0]["champion"]), (&json!("Wall"), &json!(1.0)));
        assert_mentions(&stdout(tournament(&folder, &pair).args(["--rules", "none", "--seed", "1"])), &[reason]);
    }
}

#[test]
fn seeding_is_by_the_file_by_strength_or_by_the_seed() {
    let folder = TempDir::new().unwrap();
    let fighters: Vec<_> = (1..=64).map(|cr| format!("F{cr}:{cr}:1:4")).collect();
    let order = |options: &str| {
        let played = json(tournament(&folder, &fighters).args(options.split(' ')));
        assert_eq!(played["matches"].as_array().unwrap().len(), 63);
        assert!(
            (of_entrants(&played, "champion").iter().map(|it| it.as_f64().unwrap()).sum::<f64>() - 1.0).abs() < 1e-9
        );
        of_entrants(&played, "name").iter().take(3).map(|name| name.as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(order("--seed 1"), ["F1", "F2", "F3"]);
    assert_eq!(order("--by-strength"), ["F64", "F63", "F62"]);
    assert_eq!(order("--shuffle --seed 1"), order("--shuffle --seed 1"));
    assert_ne!(order("--shuffle --seed 1"), order("--shuffle --seed 2"));
}

#[test]
fn one_entrant_or_65_or_the_wrong_kind_is_refused_clearly() {
    let folder = TempDir::new().unwrap();
    for size in [1, 65] {
        let message = refusal(&mut tournament(&folder, &vec![THREE[0]; size]));
        assert_mentions(&message, &["entrants must be from 2 to 64", &format!("\"{size}\"")]);
    }
    assert_mentions(&refusal(tournament(&folder, &THREE).arg("--party")), &["leave out --party"]);
}

#[test]
fn characters_meet_one_against_one_and_the_results_are_written() {
    let folder = TempDir::new().unwrap();
    let [sheet, results] = ["beasts.csv", "results.csv"].map(|name| folder.path().join(name));
    std::fs::write(&sheet, "name,hp,atk\nRat,10,3\nBear,90,20\nFox,20,6\n").unwrap();
    let options = ["--party", "--kind", "characters", "--write"];
    assert_eq!(json(ironroll().arg("tournament").arg(sheet).args(options).arg(&results))["champion"], "Bear");
    assert_mentions(
        &std::fs::read_to_string(results).unwrap(),
        &["Bear,2,>99.9%,Champion", "Final,Bear,Rat,in 1 round"],
    );
}

const TEAMS: &str = "Team,Name,HP,Damage\nReds,A,9,3\nBlues,B,9,3\n";

/// The program, run in a folder that is also its data folder.
fn run_in(folder: &TempDir, line: &str) -> Command {
    let mut command = ironroll();
    command.current_dir(folder).env("IRONROLL_HOME", folder.path()).args(line.split(' '));
    command
}

#[test]
fn no_command_writes_over_its_input_by_any_name() {
    let folder = TempDir::new().unwrap();
    let path = |name: &str| folder.path().join(name);
    let mut names = vec!["./input", "hard.csv"];
    std::fs::write(path("input"), "").unwrap();
    std::fs::hard_link(path("input"), path("hard.csv")).unwrap();
    #[cfg(unix)]
    names.extend(std::os::unix::fs::symlink("input", path("soft.csv")).map(|()| "soft.csv"));
    for (contents, line) in [
        ("Name,MR\nA,9\nB,9\n", "tournament input --write"),
        (TEAMS, "tournament input --party --write"),
        (TEAMS, "tournament input --party --formula a.damage --write"),
        (TEAMS, "tune --party input --write"),
        ("Name,HP,Damage\nA,9,3\n", "tune --party Trio input --write"),
        (include_str!("../../assets/rulebooks/d20.toml"), "tune --party --rulebook input --write"),
        (include_str!("../../assets/rulebooks/d20.toml"), "rulebook write input"),
    ] {
        std::fs::write(path("input"), contents).unwrap();
        for name in &names {
            assert_mentions(&refusal(run_in(&folder, line).arg(name)), &[name, "reads that file"]);
        }
        assert_eq!(std::fs::read_to_string(path("input")).unwrap(), contents);
    }
    stdout(run_in(&folder, "roster import").arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/sheets/clean.csv")));
    std::fs::hard_link(path("roster.json"), path("saved.csv")).unwrap();
    assert_mentions(&refusal(&mut run_in(&folder, "roster export saved.csv")), &["the saved roster"]);
}

#[test]
fn a_table_under_a_misleading_name_is_written_with_a_warning() {
    for line in ["tournament teams.csv --party --write", "tune --party teams.csv --write", "roster export"] {
        let folder = TempDir::new().unwrap();
        std::fs::write(folder.path().join("teams.csv"), TEAMS).unwrap();
        for (name, misleads) in
            [("bracket.PNG", true), ("a.tsv", true), ("a.CSV", false), ("a", false), ("a.2026", false)]
        {
            let run = run_in(&folder, line).arg(name).assert().success();
            let warnings = String::from_utf8_lossy(&run.get_output().stderr);
            assert_eq!(warnings.contains(&format!("warning: {name}: the export is a CSV")), misleads, "{line} {name}");
            assert!(folder.path().join(name).is_file());
        }
    }
}

#[test]
fn each_player_is_shown_beside_the_entrant_however_they_are_seeded() {
    let folder = TempDir::new().unwrap();
    let sheet = |text: &str| std::fs::write(folder.path().join("class.csv"), text).unwrap();
    let players = |options: &str| {
        let played = json(&mut run_in(&folder, &format!("tournament class.csv {options}")));
        json!(of_entrants(&played, "player"))
    };
    sheet("Student,Name,CR,Armor,Dice\nAnn,Orc,1,0,1\nBad,Row,0,0,1\n,Imp,9,0,3\nBo,Orc,90,0,30\n");
    assert_eq!(players("--skip-bad-rows --by-strength"), json!(["Bo", null, "Ann"]));
    assert_eq!(players("--skip-bad-rows --column Student=ignore"), json!([null, null, null]));
    let mut command = run_in(&folder, "tournament class.csv --skip-bad-rows");
    assert_mentions(&stdout(&mut command), &["\nOrc (Ann)  ", "\nImp  ", "Orc (Bo) is the champion!"]);
    assert_eq!(json(&mut command)["champion"], "Orc");

    sheet("Player,MR\nAnn,9\nBo,9\n");
    assert_eq!(players("--column Player=Name"), json!([null, null]));

    sheet("Team,Name,HP,Damage,Played by\nReds,A,9,3,Ann\nBlues,B,9,3,Cy\nReds,C,9,3,Bo\nBlues,D,9,3,Cy\n");
    for rules in ["--party", "--party --formula a.damage"] {
        assert_eq!(players(rules), json!(["Ann, Bo", "Cy"]));
        assert_eq!(players(&format!("{rules} --kind characters")), json!(["Ann", "Cy", "Bo", "Cy"]));
    }
}
