//! Rulebooks against results that other programs worked out, and the public library.

use ironroll::rulebook::{Error, Fight, Player, Rulebook};
use ironroll::rules::{Outcome, Seed, Side};
use serde_json::Value;

use crate::support::{assert_mentions, cases, ironroll, json, number};

fn path(case: &Value) -> String {
    format!("tests/cases/rulebooks/{}", case["rulebook"].as_str().unwrap())
}

#[test]
fn strikes_have_their_exact_odds() {
    for case in cases("rulebooks/strikes.json") {
        let mut command = ironroll();
        command.args(["damage", "--rulebook", &path(&case)]);
        for option in ["by", "skill", "on", "level"].into_iter().filter(|&option| !case[option].is_null()) {
            command
                .arg(format!("--{option}={}", case[option].as_str().map_or(case[option].to_string(), str::to_owned)));
        }
        let odds = json(&mut command);
        let numbers = |strike: &Value| {
            let amounts = strike["amounts"].as_array().unwrap().iter().flat_map(|pair| pair.as_array().unwrap());
            ["chance_to_hit", "chance_of_crit", "expected"]
                .map(|key| &strike[key])
                .into_iter()
                .chain(amounts)
                .map(number)
                .collect::<Vec<_>>()
        };
        let (found, expected) = (numbers(&odds), numbers(&case));
        assert_eq!((&odds["method"], found.len()), (&"exact".into(), expected.len()), "{case}");
        assert!(found.iter().zip(expected).all(|(one, other)| (one - other).abs() < 1e-9), "{odds} against {case}");
    }
}

#[test]
fn scripted_battles_have_their_results() {
    for case in cases("rulebooks/battles.json") {
        let (book, battles) = (Rulebook::open(path(&case)).unwrap(), number(&case["battles"]));
        let [first, second] = [0, 1].map(|side| case["teams"][side].as_str().unwrap());
        let mut fight =
            Fight::new(&book, first, second).players([Player::Script; 2]).sample(2 * battles as u32, Seed(1));
        if let Some(level) = case["level"].as_u64() {
            fight = fight.level(Side::First, level as u16);
        }
        let odds = fight.odds().unwrap();
        // Those of one battle have no luck. The others may differ by four standard errors of the two samples.
        let errors = if battles == 1.0 { 0.0 } else { 4.0 * (1.5 / battles).sqrt() };
        let (rounds, health) = (number(&case["rounds_sd"]), 30.0 + number(&case["health_left"]));
        let results = [
            ("first", odds.first, 0.5),
            ("second", odds.second, 0.5),
            ("mean_rounds", odds.mean_rounds, rounds),
            ("health_left", odds.health_left, health),
        ];
        for (key, found, spread) in results {
            assert!((found - number(&case[key])).abs() <= errors * spread, "{key} is {found} in {case}");
        }
    }
}

#[test]
fn tactical_finds_the_best_play_against_a_script() {
    for case in cases("rulebooks/best-play.json") {
        let book: Rulebook = case["rulebook"].as_str().unwrap().parse().unwrap();
        let odds = Fight::new(&book, "Party", "Foes").odds().unwrap();
        assert!(
            (odds.first - number(&case["best"])).abs() < 2.0 * odds.margin,
            "{} against {}",
            odds.first,
            case["best"]
        );
    }
}

#[test]
fn the_library_fights_the_battle_that_the_program_does() {
    let book = Rulebook::built_in("Console RPG").unwrap();
    assert_eq!(
        (book.name(), book.teams().next(), book.characters().next()),
        ("Console RPG", Some("Party"), Some("Warrior"))
    );
    let battle = Fight::new(&book, "Party", "3xGoblin")
        .level(Side::First, 9)
        .players([Player::Normal; 2])
        .battle(Seed(4))
        .unwrap();
    assert_eq!((battle.outcome(), battle.health(Side::Second)), (Outcome::First, vec![0; 3]));
    assert_mentions(&battle.to_string(), &["Party at level 9 against 3xGoblin", &format!("Round {}", battle.rounds())]);

    let mut replay = Vec::new();
    battle.write_replay(&mut replay).unwrap();
    let printed =
        json(ironroll().args("party Party 3xGoblin --rulebook console-rpg --level 9 --ai normal --seed 4".split(' ')));
    assert_eq!(serde_json::from_slice::<Value>(&replay).unwrap(), printed);
}

#[test]
fn the_library_says_what_is_wrong_and_where() {
    let Err(Error::Faults(faults)) = "format = 1\nname = 'X'\n[skills]\nHit = { powr = 1 }".parse::<Rulebook>() else {
        panic!("no fault")
    };
    let fault = faults.iter().next().unwrap();
    assert_eq!((fault.line(), fault.column()), (Some(4), Some(9)));
    assert_mentions(fault.message(), &["\"power\""]);
    let unknown = Fight::new(&Rulebook::built_in("d20").unwrap(), "Compny", "Troll").odds().unwrap_err();
    assert_mentions(&unknown.to_string(), &["\"Compny\"", "Did you mean \"Company\"?"]);
}
