//! `ironroll party` and `ironroll damage`.

use serde_json::json;

use crate::support::{assert_mentions, cases, ironroll, json, refusal, stdout};

#[test]
fn every_reference_attack_comes_out_right() {
    for case in cases("damage.json") {
        let mut command = ironroll();
        command.args(["damage", "--base", &case["base"].to_string()]);
        for flag in ["attack", "defender", "mitigation"] {
            command.args([&format!("--{flag}"), case[flag].as_str().unwrap()]);
        }
        let damage = json(&mut command);
        assert_eq!((&damage["hit"], &damage["critical"]), (&case["hit"], &case["critical"]), "{case}");
    }
}

#[test]
fn damage_shows_its_working_and_weighs_the_rounded_numbers() {
    let attack = "damage --base 25 --attack Rock --defender scissors --mitigation 55% --crit 10 --dodge 25".split(' ');
    assert_eq!(json(ironroll().args(attack.clone())), json!({"hit": 14, "critical": 27, "expected": 11.475}));
    assert_mentions(
        &stdout(ironroll().args(attack)),
        &["25 × 1.2 × (1 − 55%) = 13.5, rounded to 14", "67.5%", "11.475"],
    );
}

#[test]
fn a_battle_prints_each_attack_and_its_json_has_the_documented_shape() {
    let party = ["party", "trio", "Trio", "--seed", "7", "--exhaustion", "off"];
    assert_mentions(
        &stdout(ironroll().args(party)),
        &["Seed: 7", "Snip (1) hits Quill (2)", "28 × 1.2 × (1 − 5%)", " wins after"],
    );
    let battle = json(ironroll().args(party));
    assert_eq!(
        (&battle["format"], &battle["kind"], &battle["seed"], &battle["exhaustion"]),
        (&json!(1), &json!("party"), &json!(7), &json!(null))
    );
    assert_eq!(battle["rounds"][0]["orders"][0][2], json!({"action": "attack", "attack": 0, "target": 1}));
}

#[test]
fn a_series_adds_up_on_any_number_of_threads() {
    let run = |threads| {
        json(
            ironroll()
                .args("party Trio Rabble --ai easy,normal --battles 300 --seed 2".split(' '))
                .env("RAYON_NUM_THREADS", threads),
        )
    };
    let totals = run("1");
    assert_eq!(totals, run("3"));
    assert_eq!(
        ["first", "second", "draw", "undecided"].map(|key| totals[key].as_u64().unwrap()).iter().sum::<u64>(),
        300
    );
}

#[test]
fn bad_party_input_says_what_is_allowed() {
    let refused = |line: &str, parts: &[&str]| assert_mentions(&refusal(ironroll().args(line.split(' '))), parts);
    refused("party Trio Quartet", &["team 2", "Quartet", "Trio"]);
    refused("party Trio Trio --ai easy,brutal", &["--ai", "brutal", "easy, normal, hard"]);
    refused("party Trio Trio --exhaustion 0", &["--exhaustion", "1 to 10,000, or off"]);
    refused("party Trio Trio --battles 0", &["--battles", "from 1"]);
    refused("damage --base 5 --attack lizard --defender rock", &["lizard", "Rock, Paper, Scissors"]);
    refused("damage --base 5 --attack rock --defender rock --crit 101", &["--crit", "101", "0 to 100"]);
}
