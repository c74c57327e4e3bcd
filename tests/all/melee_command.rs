//! `duel`, `odds`, `tune`, `replay`, `roster` and `matrix` with melees.

use serde_json::{Value, json};

use crate::support::{assert_mentions, cases, ironroll, json, number, refusal, stdout};

const HEROES: &str = "Odda:12:4:3d6+14 Finn:9:2:2d6+6 Ys:7:0:1d6-1";

fn run(line: &str) -> assert_cmd::Command {
    let mut command = ironroll();
    command.args(line.split(' '));
    command
}

fn of_case(command: &str, case: &Value) -> assert_cmd::Command {
    run(&format!("{command} {} --rules {}", case["fight"].as_str().unwrap(), case["rules"].as_str().unwrap()))
}

#[test]
fn every_reference_melee_comes_out_right() {
    for case in cases("melees.json") {
        let mut melee = json(of_case("duel", &case).args(["--rolls", case["rolls"].as_str().unwrap()]));
        for round in melee["rounds"].as_array_mut().unwrap() {
            round.as_object_mut().unwrap().remove("rolls");
        }
        assert_eq!((&melee["rounds"], &melee["outcome"]), (&case["rounds"], &case["outcome"]), "{case}");
    }
}

#[test]
fn every_reference_case_is_exact_to_1e_9() {
    for case in cases("melee-odds.json") {
        let odds = json(&mut of_case("odds", &case));
        assert_eq!(odds["method"], "exact", "{case}");
        let numbers = |of: &Value| {
            let fields = ["first", "second", "draw", "stalemate", "mean_rounds", "flawless"].map(|field| &of[field]);
            fields.into_iter().chain(of["falls"].as_array().unwrap()).map(number).collect::<Vec<_>>()
        };
        assert_eq!(numbers(&odds).len(), numbers(&case).len());
        for (found, expected) in numbers(&odds).into_iter().zip(numbers(&case)) {
            assert!((found - expected).abs() <= 1e-9 * expected.max(1.0), "{odds} for {case}");
        }
    }
}

#[test]
fn the_json_has_the_documented_shape() {
    let melee =
        json(run("duel Odda:12:4:1d6+14 Ys:1:0:1 vs Imp:9:1:mr then 2xRat:1:0:1").args(["--rolls", "[6], [6]\n(1)"]));
    let rat = json!({"name": "Rat", "cr": 1, "armor": 0, "dice": 1});
    let expected = json!({
        "format": 2, "kind": "melee", "seed": null, "rules": ["fatigue"],
        "sides": [
            [{"name": "Odda", "cr": 12, "armor": 4, "dice": 1, "adds": 14}, {"name": "Ys", "cr": 1, "armor": 0, "dice": 1}],
            [{"name": "Imp", "cr": 9, "armor": 1, "dice": 1, "monster": true}],
        ],
        "then": [[rat, rat]],
        "rounds": [{"fight": 0, "rolls": [[[6], [6]], [[1]]], "attacks": [26, 6], "damage": 20,
                    "hits": [[0, 0], [19]], "cr": [[12, 1], [0]], "armor": [[4, 0], [1]]}],
        "outcome": "undecided",
    });
    assert_eq!(melee, expected);
}

#[test]
fn the_text_shows_the_sharing() {
    let text = stdout(run(&format!("duel {HEROES} vs Troll:45:1:mr")).args(["--rolls", "1 2 3 1 1 2 6 5 4 4 3"]));
    let lines = [
        "Ys: (2) - 1 = 1",
        "The party attacks with 29.",
        "Troll: (6 5 4 4 3) + 23 = 45",
        "damage 16, shared as 6, 5 and 5.",
        "Odda: armor absorbs 4, real damage 2.",
        "CR: Odda from 12 to 10, Finn from 9 to 6, Ys from 7 to 2.",
    ];
    assert_mentions(&text, &lines);
}

#[test]
fn two_arguments_are_two_fighters_and_plain_ones_are_the_duel() {
    let pair = json(&mut run("duel vs:5:0:2 3xOrc:5:0:2 --seed 1"));
    assert_eq!((&pair["kind"], &pair["fighters"][1]["name"]), (&json!("duel"), &json!("3xOrc")));
    let duel = json(&mut run("duel A:9:1:3 B:9:1:3 --seed 4"));
    assert_eq!(json(&mut run("duel A:9:1:3d6 vs 1xB:9:1:3 --seed 4 --rules fatigue,shrinking-dice")), duel);
    assert_eq!(json(&mut run("duel Conan vs 3xGoblin"))["sides"][1].as_array().unwrap().len(), 3);
}

#[test]
fn bad_input_names_the_value_and_what_is_allowed() {
    for (line, parts) in [
        ("A:9:0:4d8+2 B:9:0:1", &["fighter 1", "\"4d8+2\"", "six-sided"][..]),
        ("A:9:0:1 B:9:0:mr+3", &["fighter 2", "\"mr+3\"", "mr alone"]),
        ("A:9:0:4d6+10000 B:9:0:1", &["\"+10000\"", "-999 to 9,999"]),
        ("Conan vs 12xGoblin Orc", &["fight 1", "\"13\"", "1 to 12"]),
        ("Conan vs 13xGoblin", &["\"13\"", "1 to 12"]),
        ("Conan vs 0xGoblin", &["\"0\"", "1 to 12"]),
        ("vs Orc Goblin", &["the party", "\"0\"", "1 to 12"]),
        ("Conan vs Orc then", &["fight 2", "\"0\""]),
        ("Conan then Orc vs Goblin", &["argument 2", "\"then\" must come after \"vs\""]),
        ("Conan vs Orc vs Goblin", &["argument 4", "only one"]),
        ("Conan Orc Goblin", &["no \"vs\""]),
        (&format!("Conan vs Orc{}", " then Orc".repeat(10)), &["\"11\"", "1 to 10"]),
    ] {
        for command in ["duel", "odds", "tune"] {
            assert_mentions(&refusal(&mut run(&format!("{command} {line}"))), parts);
        }
    }
}

#[test]
fn a_big_chain_is_simulated_to_a_point_the_same_on_any_threads() {
    let line = format!("odds {HEROES} 3xPike:15:3:3d6+9 vs 6xGoblin:16:0:mr then Troll:100:3:mr");
    let odds = json(run(&line).env("RAYON_NUM_THREADS", "1"));
    assert_eq!(odds, json(run(&line).env("RAYON_NUM_THREADS", "3")));
    assert!(odds["method"] == "simulated" && number(&odds["margin"]) <= 0.01);
    let by_fight = |field: &str| odds["fights"].as_array().unwrap().iter().map(|it| number(&it[field])).sum::<f64>();
    assert!((by_fight("not_won") + number(&odds["first"]) - 1.0).abs() < 1e-12);
    assert!((by_fight("first_fall") + number(&odds["flawless"]) - 1.0).abs() < 1e-12);
    assert_mentions(&stdout(&mut run(&line)), &["Nobody falls", "Pike 3", "1. 6× Goblin", "Ends here"]);
}

#[test]
fn tune_brackets_the_target_with_fights_that_have_those_odds() {
    for (flags, field, target) in [
        ("--target 90", "first", 0.9),
        ("--target 75 --goal flawless", "flawless", 0.75),
        ("--target 60 --side first", "first", 0.6),
        ("--target 50 --mix", "first", 0.5),
    ] {
        let tuned = json(&mut run(&format!("tune {HEROES} vs Imp:5:0:mr then 5xGoblin:10:0:mr {flags}")));
        let options = tuned["options"].as_array().unwrap();
        let chances: Vec<_> = options.iter().map(|it| number(&it[field])).collect();
        assert!(chances.iter().any(|&it| it < target) && chances.iter().any(|&it| it > target), "{tuned}");
        assert!((chances[0] - target).abs() < 0.12, "{tuned}");

        let arguments = options[0]["arguments"].as_array().unwrap().iter().map(|it| it.as_str().unwrap());
        let odds = json(ironroll().arg("odds").args(arguments).args(["--simulate", "40000", "--seed", "9"]));
        assert!((number(&odds[field]) - chances[0]).abs() < 0.02, "{odds} against {tuned}");
        let fight = options[0]["fight"].as_str().unwrap();
        assert_eq!(fight.starts_with(HEROES), !flags.contains("--side first"), "{fight}");
    }
    let first_fight = json(&mut run(&format!("tune {HEROES} vs 5xGoblin:10:0:mr then Imp:5:0:mr --fight 1")));
    assert!(first_fight["options"][0]["fight"].as_str().unwrap().ends_with(" then Imp:5:0:mr"));
    assert!((number(&first_fight["options"][0]["first"]) - 0.5).abs() < 0.3, "{first_fight}");
    assert_mentions(&refusal(&mut run("tune Conan vs 2xOrc --fight 2")), &["--fight", "from 1 to 1", "\"2\""]);
    let hopeless = stdout(&mut run("tune A:1:0:1 vs Titan:9999:0:999 then Rat:1:0:1 --target 90"));
    assert_mentions(&hopeless, &["cannot make it easy enough"]);
}

#[test]
fn a_saved_melee_opens_and_a_wrong_one_is_shown_the_arithmetic() {
    let saved: Value = serde_json::from_slice(&std::fs::read("tests/saved/melee-2.json").unwrap()).unwrap();
    assert_eq!(json(&mut run("replay tests/saved/melee-2.json")), saved);
    let folder = tempfile::tempdir().unwrap();
    for (field, value, parts) in [
        ("/rounds/0/attacks/0", json!(-4), &["round 1", "The party attacks with"][..]),
        ("/rounds/0/rolls/0", json!([[1]]), &["1 list of dice", "needs 3"]),
        ("/rounds/0/fight", json!(1), &["fight 1", "give 0"]),
        ("/sides/1/0/dice", json!(7), &["dice of Goblin", "\"7\""]),
        ("/sides/1", json!([]), &["1 to 12"]),
        ("/format", json!(4), &["newer"]),
    ] {
        let (mut wrong, file) = (saved.clone(), folder.path().join("wrong.json"));
        *wrong.pointer_mut(field).unwrap() = value;
        std::fs::write(&file, wrong.to_string()).unwrap();
        assert_mentions(&refusal(ironroll().arg("replay").arg(&file)), parts);
    }
}

#[test]
fn a_saved_roster_gives_its_fighters_and_encounters() {
    let home = tempfile::tempdir().unwrap();
    std::fs::copy("tests/saved/roster-3.json", home.path().join("roster.json")).unwrap();
    let at_home = |line: &str| json(run(line).env("IRONROLL_HOME", home.path()));
    let spelled_out = "Odda:12:4:3d6+14 vs 2xImp:9:0:mr then Troll:30:1:mr --seed 3 --rules";
    assert_eq!(at_home("duel ambush --seed 3"), at_home(&format!("duel {spelled_out} shrinking-dice")));
    assert_eq!(at_home("duel ambush --seed 3 --rules rage"), at_home(&format!("duel {spelled_out} rage")));
    assert_eq!(at_home("odds Odda Troll"), at_home("odds Odda:12:4:3d6+14 Troll:30:1:mr"));
}

#[test]
fn what_an_older_roster_ignored_does_not_come_to_life() {
    let home = tempfile::tempdir().unwrap();
    let fighter = json!({"name": "Odda", "cr": 12, "armor": 4, "dice": 3, "adds": "lots", "monster": true});
    let roster = json!({"format": 1, "fighters": [fighter], "teams": [], "encounters": 7});
    std::fs::write(home.path().join("roster.json"), roster.to_string()).unwrap();
    let listed = json(run("roster list").env("IRONROLL_HOME", home.path()));
    assert_eq!(listed["fighters"], json!([{"name": "Odda", "cr": 12, "armor": 4, "dice": 3}]));
}

#[test]
fn sheets_and_the_matrix_take_adds_and_monster_ratings() {
    let folder = tempfile::tempdir().unwrap();
    let sheet = |text: &str, command: &str| {
        std::fs::write(folder.path().join("sheet.csv"), text).unwrap();
        let mut command = run(command);
        command.arg(folder.path().join("sheet.csv"));
        command
    };
    let mixed = "Name,CR,Armor,Dice,Adds,MR\nOdda,12,4,3d6+10,4,\nTroll,,0,,,30\nConan,10,1,5,,\n";
    let expected = json!([
        {"name": "Odda", "cr": 12, "armor": 4, "dice": 3, "adds": 14},
        {"name": "Troll", "cr": 30, "armor": 0, "dice": 4, "monster": true},
        {"name": "Conan", "cr": 10, "armor": 1, "dice": 5},
    ]);
    assert_eq!(json(&mut sheet(mixed, "roster show"))["fighters"], expected);
    let untidy = format!("{}Total,22,5,,,30", mixed.replace("3d6+10,4", "3d6+16,-2.0"));
    assert_eq!(json(&mut sheet(&untidy, "roster show"))["fighters"], expected);
    assert_eq!(json(&mut sheet("Name,MR,Armor\nTroll,30,0", "roster show"))["fighters"][0], expected[1]);
    let wins = &json(&mut sheet(mixed, "matrix --rules none"))["wins"];
    assert!((number(&wins[0][1]) - 0.212_531_036_560_741).abs() < 1e-9);
    assert_mentions(&refusal(&mut sheet(&mixed.replace(",,30", ",5,30"), "roster show")), &["row 3", "monster's adds"]);

    // A sheet that read before these columns meant anything still does.
    let mut older = sheet("Name,CR,Armor,Dice,Adds,MR,MR\nConan,10,1,5,many,15%,x\n,,,,,note,", "roster show");
    assert_eq!(json(&mut older)["fighters"], json!([expected[2]]));
}

#[test]
fn dice_are_summed_in_any_order() {
    let duel = |dice: &str| {
        let mut command = ironroll();
        command.args(["duel", &format!("A:9:0:{dice}"), "B:9:0:2", "--seed", "1"]);
        command
    };
    for (written, plain) in [
        ("9+2d6", "2d6+9"),
        ("1d6+4+2d6", "3d6+4"),
        ("−2 + 3D", "3d6-2"),
        ("d6 + 3 + 2d6 – 5", "3d6-2"),
        ("1d6+2d6", "3"),
    ] {
        assert_eq!(json(&mut duel(written)), json(&mut duel(plain)), "{written}");
    }
    for (bad, allowed) in [
        ("3d6-1d6", "dice that are added"),
        ("9+2d8", "six-sided"),
        ("999d6+1d6", "1 to 999"),
        ("9999+1d6+1", "-999 to 9,999"),
        ("5+20+1d6", "two plain numbers"),
        ("1d6+mr", "mr alone"),
    ] {
        assert_mentions(&refusal(&mut duel(bad)), &[allowed]);
    }
}

#[test]
fn sums_and_changes_of_cr_are_fought_and_replayed_as_version_3() {
    let saved: Value = serde_json::from_str(include_str!("../saved/melee-3.json")).unwrap();
    assert_eq!(json(run("duel Odda:8:0:2 Orc:30:0:2 --rolls").arg("=7 11 cr1.1=40 66 =3")), saved);
    assert_eq!(json(&mut run("replay tests/saved/melee-3.json")), saved);
    assert_eq!((&saved["format"], &saved["rounds"][1]["attacks"]), (&3.into(), &serde_json::json!([32, 18])));
    assert_mentions(&stdout(&mut run("replay tests/saved/melee-3.json")), &["2 to 40"]);
}

#[test]
fn a_chance_claims_no_more_than_its_sample_shows() {
    assert_mentions(&stdout(&mut run("odds A:5:0:1 B:5:0:1 --simulate 3 --seed 2")), &["<63.2%", ">36.8%"]);
    let walkover = "odds A:50:0:9 C:50:0:9 vs B:1:0:1 --simulate";
    assert_mentions(&stdout(run(walkover).arg("3")), &["too few fights"]);
    assert_eq!(["500", "5000"].map(|fights| json(run(walkover).arg(fights))["danger"].clone()), ["easy", "trivial"]);
}

#[test]
fn a_change_of_cr_can_break_a_stalemate_and_is_never_an_amount() {
    let duel = "duel A:8:5:1 B:8:5:1 --rules none --rolls";
    assert_eq!(json(run(duel).arg("cr2.1=40 +3 03"))["outcome"], "second");
    assert_mentions(&refusal(run(duel).arg("cr1.1=+6")), &["cr1.1=+6", "a new CR such as"]);
}

#[test]
fn a_fight_that_kills_the_party_one_time_in_ten_is_dangerous() {
    let odds = json(&mut run("odds Odda:12:2:2d6+8 Finn:12:2:2d6+8 vs Troll:36:0:mr"));
    assert!((0.85..0.95).contains(&odds["first"].as_f64().unwrap()), "{odds}");
    assert_eq!(odds["danger"], "dangerous");
}
