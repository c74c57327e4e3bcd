//! `ironroll duel`.

use std::process::Stdio;

use serde_json::json;

use crate::support::{assert_mentions, cases, ironroll, json, process, refusal, stdout};

#[test]
fn every_reference_duel_comes_out_right() {
    for case in cases("duels.json") {
        let text = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
        let duel = json(ironroll().args(["duel", &text(&case["fighters"][0]), &text(&case["fighters"][1])]).args([
            "--rules",
            &text(&case["rules"]),
            "--rolls",
            &text(&case["rolls"]),
        ]));
        let mut rounds = duel["rounds"].clone();
        for round in rounds.as_array_mut().unwrap() {
            round.as_object_mut().unwrap().remove("rolls");
        }
        assert_eq!((&rounds, &duel["outcome"]), (&case["rounds"], &case["outcome"]), "{case}");
    }
}

#[test]
fn the_json_has_the_documented_shape() {
    let duel = json(ironroll().args(["duel", "Conan:5:2:2", "Sir: Orc:4:0:1", "--rolls", "6 5 1"]));
    let expected = json!({
        "format": 1, "kind": "duel", "seed": null, "rules": ["fatigue"],
        "fighters": [{"name": "Conan", "cr": 5, "armor": 2, "dice": 2}, {"name": "Sir: Orc", "cr": 4, "armor": 0, "dice": 1}],
        "rounds": [{"rolls": [[6, 5], [1]], "attacks": [13, 3], "damage": 10, "hits": [0, 10], "cr": [5, 0], "armor": [2, 0]}],
        "outcome": "first",
    });
    assert_eq!(duel, expected);
}

#[test]
fn the_text_shows_the_arithmetic_and_tells_namesakes_apart() {
    let expected = "\
Bob (1) (CR 3, armor 0, 2 dice) against Bob (2) (CR 2, armor 1, 1 die)
House rules: critical

Round 1
  Bob (1): (6 1) + 1 = 8
  Bob (2): (4) + 1 = 5
  Bob (2) loses the round: damage 3.
  Armor absorbs 1, real damage 2.
  Critical hits: Bob (1) rolls 1 six, so Bob (2) takes 1.
  CR: Bob (1) 3, Bob (2) 2 to 0.

CR history of Bob (1)
  Round    CR
      0     3  ***
      1     3  ***

CR history of Bob (2)
  Round    CR
      0     2  **
      1     0

Bob (1) wins after 1 round, with 3 CR left.
";
    assert_eq!(
        stdout(ironroll().args(["duel", "Bob:3:0:2", "Bob:2:1:1", "--rules", "critical", "--rolls", "6 1 4"])),
        expected
    );
}

#[test]
fn a_picked_seed_is_printed_and_repeats_the_duel() {
    let duel = ["duel", "A:9999:3:40", "B:9999:3:40"];
    let first = stdout(ironroll().args(duel));
    let seed = first.lines().find_map(|line| line.strip_prefix("Seed: ")).unwrap();
    assert!(seed.len() <= 6);
    assert_eq!(stdout(ironroll().args(duel).args(["--seed", seed])), first);
    assert!(first.lines().all(|line| line.matches('*').count() <= 60));
}

#[test]
fn prompts_ask_again_after_a_bad_answer() {
    let answers = "Conan\nten\n0\n10\n2\n5\n\nOrc\n10\n2\n6\n";
    let run = ironroll().args(["duel", "--seed", "7"]).write_stdin(answers).assert().success();
    let output = run.get_output();
    assert_eq!(
        output.stdout,
        stdout(ironroll().args(["duel", "Conan:10:2:5", "Orc:10:2:6", "--seed", "7"])).as_bytes()
    );
    assert_mentions(&String::from_utf8_lossy(&output.stderr), &["not \"ten\"", "not \"0\"", "Name must be"]);
    assert_mentions(&refusal(ironroll().arg("duel").write_stdin("Conan\n")), &["Combat rating", "ended"]);
}

#[test]
fn bad_input_names_the_value_the_place_and_what_is_allowed() {
    let refused =
        |arguments: &[&str], parts: &[&str]| assert_mentions(&refusal(ironroll().arg("duel").args(arguments)), parts);
    refused(&["A:10:1:5", "B:0:1:5"], &["fighter 2", "\"0\"", "1 to 9,999"]);
    refused(&["A:10:-1:5", "B:1:1:5"], &["fighter 1", "Armor", "\"-1\"", "0 to 9,999"]);
    refused(&["A:10:1:1000", "B:1:1:5"], &["\"1000\"", "1 to 999"]);
    refused(&["A:10", "B:1:1:5"], &["NAME:CR:ARMOR:DICE"]);
    refused(&["A:1:1:1"], &["FIGHTER"]);
    refused(&["A:1:1:1", "B:1:1:1", "--rules", "fatigue,fury"], &["--rules", "fury", "armor-wear", "none"]);
    refused(&["A:1:1:1", "B:1:1:1", "--rolls", "1 2 7"], &["--rolls", "Die 3", "\"7\"", "1 to 6"]);
    refused(&["A:1:1:1", "B:1:1:1", "--seed", "-4"], &["--seed", "-4", "whole number"]);
}

#[test]
fn unused_dice_get_a_warning() {
    let run = ironroll().args(["duel", "A:10:9:2", "B:10:9:2", "--rolls", "1 2 3 4 5"]).assert().success();
    assert_mentions(&String::from_utf8_lossy(&run.get_output().stderr), &["1 die was left over", "round 2 needs 4"]);
    assert_mentions(&String::from_utf8_lossy(&run.get_output().stdout), &["Undecided after 1 round"]);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = process()
        .args(["duel", "A:10:24:5", "B:10:24:5", "--rules", "none", "--seed", "1"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_window_there_is_advice_and_no_panic() {
    let under_rulebook = ["party", "Party", "Crypt", "--rulebook", "console-rpg", "--ai", "easy", "--watch"];
    for arguments in [&[][..], &["duel", "A:1:0:1", "B:1:0:1", "--watch"], &under_rulebook] {
        let run = ironroll().args(arguments).assert().failure();
        let advice = String::from_utf8_lossy(&run.get_output().stderr);
        assert_mentions(&advice, &[if cfg!(feature = "gui") { "no display" } else { "no window" }, "ironroll duel"]);
        assert!(!advice.contains("panic"), "{advice}");
    }
}

#[test]
fn there_is_a_version_and_a_completion_script() {
    assert_eq!(stdout(ironroll().arg("--version")), format!("ironroll {}\n", env!("CARGO_PKG_VERSION")));
    assert_mentions(&stdout(ironroll().args(["completions", "bash"])), &["complete -F", "--rolls", "--on-conflict"]);
}
