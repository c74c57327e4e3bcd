//! `ironroll replay`.

use serde_json::{Value, json};

use crate::support::{assert_mentions, ironroll, json, refusal, stdout};

fn saved(kind: &str) -> Value {
    serde_json::from_slice(&std::fs::read(format!("tests/saved/{kind}-1.json")).unwrap()).unwrap()
}

fn with_file<T>(contents: &Value, run: impl FnOnce(&mut assert_cmd::Command) -> T) -> T {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, contents.to_string()).unwrap();
    run(ironroll().arg("replay").arg(file.path()))
}

fn complaint_after(kind: &str, place: &str, value: Value) -> String {
    let mut replay = saved(kind);
    *replay.pointer_mut(place).unwrap() = value;
    with_file(&replay, refusal)
}

#[test]
fn version_1_replays_open_whole_and_print_like_the_original() {
    for kind in ["duel", "party"] {
        assert_eq!(with_file(&saved(kind), json), saved(kind));
    }
    let duel = ["duel", "A:30:2:4", "B:30:2:4", "--seed", "9"];
    assert_eq!(with_file(&json(ironroll().args(duel)), stdout), stdout(ironroll().args(duel)));
}

#[test]
fn another_programs_duel_needs_no_seed_and_is_shown_its_mistake() {
    let mut duel = json!({"format": 1, "kind": "duel", "rules": [], "outcome": "first",
            "fighters": [{"name": "A", "cr": 5, "armor": 0, "dice": 1}, {"name": "B", "cr": 4, "armor": 1, "dice": 1}],
            "rounds": [{"rolls": [[3], [3]]}, {"rolls": [[6], [1]], "cr": [5, 0]}]});
    assert_mentions(&with_file(&duel, stdout), &["A wins after 2 rounds"]);
    duel["rounds"][1]["cr"] = json!([5, -1]);
    assert_mentions(
        &with_file(&duel, refusal),
        &["round 2 ", "cr [5,-1]", "give [5,0]", "A: (6) + 2 = 8", "Armor absorbs 1, real damage 4"],
    );
}

#[test]
fn the_first_disagreement_is_named() {
    let refused = |kind, place, value, parts: &[&str]| assert_mentions(&complaint_after(kind, place, value), parts);
    refused("duel", "/rounds/1/attacks/0", json!(22.5), &["round 2 ", "attacks [22.5,"]);
    refused("duel", "/rounds/2/rolls/1/0", json!(7), &["round 3 ", "rolls a 7"]);
    refused("duel", "/rounds/0/rolls/0", json!([1]), &["round 1 ", "1 die", "should roll 5"]);
    refused("duel", "/outcome", json!("stalemate"), &["outcome as \"stalemate\""]);
    refused("duel", "/fighters/0/cr", json!(0), &["Combat rating", "1 to 9,999"]);
    refused("duel", "/format", json!(3), &["format 3", "newer"]);
    refused("party", "/rounds/1/health/0/0", json!(9_999), &["round 2 ", "health"]);
    refused("party", "/rounds/0/orders/1/0/target", json!(17), &["round 1 ", "character 1 of side 2", "index 17"]);
    refused("party", "/rounds/0/sequence/0/index", json!(0), &["round 1 ", "sequence"]);
    refused("party", "/rounds/0/events/0/damage", json!(1), &["round 1 ", "event 1", " × "]);
}

#[test]
fn a_round_after_the_end_is_refused() {
    let mut duel = saved("duel");
    let rounds = duel["rounds"].as_array_mut().unwrap();
    rounds.push(rounds[0].clone());
    assert_mentions(&with_file(&duel, refusal), &["should not have been fought"]);
}

#[test]
fn a_guessed_encoding_is_named_and_an_error_keeps_its_place() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut duel = saved("duel");
    // In Shift-JIS the second byte of ソ is a backslash.
    duel["fighters"][0]["name"] = json!("ゴブリンのソ");
    std::fs::write(&file, encoding_rs::SHIFT_JIS.encode(&duel.to_string()).0).unwrap();
    let run = ironroll().arg("replay").arg(file.path()).assert().success();
    assert_mentions(&String::from_utf8_lossy(&run.get_output().stdout), &["ゴブリンのソ"]);
    assert_mentions(&String::from_utf8_lossy(&run.get_output().stderr), &["read as Shift_JIS"]);

    std::fs::write(&file, "{\n\"format\": 1.0, \"kind\": \"brawl\"}").unwrap();
    assert_mentions(&refusal(ironroll().arg("replay").arg(file.path())), &["brawl", "line 2 column 30"]);
}

#[test]
fn a_bad_link_is_refused_before_any_window_opens() {
    use crate::support::{assert_mentions, ironroll, refusal};
    let code = include_str!("../saved/links-1.txt").lines().next().unwrap();
    assert_mentions(&refusal(ironroll().arg(&code[..code.len() - 4])), &["the link", "cut short"]);
    assert_mentions(&refusal(ironroll().args(["open", "https://example.org/#ir9.AAAA"])), &["newer Ironroll"]);
    assert_mentions(&refusal(ironroll().arg("missing.ironroll")), &["missing.ironroll", "no such file"]);
}
