//! The commands under a rulebook.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Folder, assert_mentions, ironroll, json, number, refusal, stdout};

const EMBER_ROAD: &str = include_str!("../cases/rulebooks/ember-road.toml");

/// A folder with `ember.toml` and any other files.
fn with_ember(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    [("ember.toml", EMBER_ROAD)].iter().chain(files).for_each(|(name, text)| folder.write(name, text));
    folder
}

#[test]
fn a_built_in_rulebook_can_be_written_out_and_checked() {
    let folder = with_ember(&[]);
    for entry in folder.json("rulebook list")["built_in"].as_array().unwrap() {
        folder.json(&format!("rulebook write {} mine.toml", entry["key"]));
        let checked = folder.json("rulebook check mine.toml");
        assert_eq!(
            (&checked["name"], &checked["teams"], &checked["notes"]),
            (&entry["name"], &entry["teams"], &json!([]))
        );
    }
    assert_mentions(&refusal(&mut folder.run("rulebook write ember.toml ./ember.toml")), &["will not replace it"]);
    folder.write("ember.toml", &EMBER_ROAD.replace("b.def", "b.deff"));
    assert_mentions(
        &refusal(&mut folder.run("rulebook check ember.toml")),
        &["ember.toml, line 20, column 31", "\"def\"?"],
    );
}

#[test]
fn the_log_shows_each_step_and_why_a_status_came_and_went() {
    let log =
        stdout(&mut with_ember(&[]).run("party Heroes Boss --rulebook ember.toml --level 8 --ai script --seed 1"));
    assert_mentions(
        &log,
        &[
            "Heroes at level 8 against Boss",
            "hit = 1, crit = 0, blow = 30, amount = ",
            "Knight gains Protected from the skill, for 4 rounds.",
            "loses Protected: its time is up.",
            ", from Poison.",
            "mp goes from 52 to 44, the cost.",
        ],
    );
}

#[test]
fn a_replay_needs_no_other_file_and_is_checked() {
    let folder = with_ember(&[]);
    let replay = folder.json("party Heroes Pack --rulebook ember.toml --ai easy --seed 2");
    fs::remove_file(folder.0.path().join("ember.toml")).unwrap();
    folder.write("battle.json", &replay.to_string());
    assert_eq!(folder.json("replay battle.json"), replay);

    for (pointer, value, complaint) in [
        ("/rounds/1/health/0/0", json!(1), "round 2 disagrees with the rules: the file has health"),
        ("/rounds/0/rolls", json!([]), "round 1 disagrees"),
        ("/rounds/0/orders/0/0/0/skill", json!(9), "character 1 of side 1 has no skill at index 9"),
        ("/rounds/0/orders/0/0", json!([{"skill": 0}, {"skill": 0}]), "has 2 orders, but gets 1"),
        ("/rulebook", json!(EMBER_ROAD.replace("power * 2", "power * 3")), "but the rules give:\n  It hits"),
        ("/teams/1/members/0", json!("Wolff"), "Did you mean \"Wolf\"?"),
        ("/outcome", json!("draw"), "gives the outcome as \"draw\""),
        ("/format", json!(2), "needs a newer Ironroll"),
    ] {
        let mut changed = replay.clone();
        *changed.pointer_mut(pointer).unwrap() = value;
        folder.write("battle.json", &changed.to_string());
        assert_mentions(&refusal(&mut folder.run("replay battle.json")), &[complaint]);
    }
}

#[test]
fn the_saved_replay_opens_and_its_seed_gives_it_again() {
    let saved: Value = serde_json::from_str(include_str!("../saved/rulebook-battle-1.json")).unwrap();
    assert_eq!(json(ironroll().args(["replay", "tests/saved/rulebook-battle-1.json"]))["rounds"], saved["rounds"]);
    let again = json(ironroll().args("party Heroes Boss --rulebook tests/saved/rulebook-1.toml --seed 7".split(' ')));
    assert_eq!(again["rounds"], saved["rounds"]);
}

#[test]
fn a_team_is_played_as_it_says_unless_told_otherwise() {
    let folder = with_ember(&[]);
    let odds = folder.json("odds --party Heroes Boss --rulebook ember.toml --quick --details");
    assert_eq!(odds["ai"], json!(["tactical", "script"]));
    assert!(number(&odds["first"]) > 0.55 && number(&odds["health_left"]) > 50.0, "{odds}");
    let mage = &odds["characters"][0][1];
    let weighed: Vec<_> = mage["worth"].as_array().unwrap().iter().map(|it| it["stat"].as_str().unwrap()).collect();
    assert_eq!(weighed, ["max_health", "speed", "atk", "def", "mag", "max_mp", "cost"]);
    assert_eq!((&mage["worth"][6]["skill"], &mage["uses"][2]["action"]), (&json!("Fire"), &json!("Potion")));
    assert_eq!(
        folder.json("odds --party Knight+2xMage Wolf --rulebook ember.toml --ai normal,easy")["ai"],
        json!(["normal", "easy"])
    );
}

#[test]
fn what_does_not_go_with_a_rulebook_is_refused() {
    let folder = with_ember(&[]);
    for (line, words) in [
        ("party Heroes Boss --rulebook ember.toml --exhaustion off", &["cannot be used with"][..]),
        ("party Heroes 9xWolf --rulebook ember.toml", &["team 2", "1 to 8"]),
        ("party Heros Boss --rulebook ember.toml", &["team 1", "Did you mean \"Heroes\"?"]),
        ("party A B --rulebook monster", &["no such file", "Did you mean \"monsters\"?"]),
        ("party Trio Trio --ai script", &["--rulebook"]),
        ("party Trio Trio --level 3", &["--rulebook"]),
        ("damage --rulebook ember.toml --by Knight --on Wolf --skill Fier", &["--skill", "\"Fire\"?"]),
        ("tune --party Heroes Boss --rulebook ember.toml --stat atck", &["--stat", "\"atk\"?"]),
        ("tune --party Heroes Boss --rulebook ember.toml --write out.csv", &[".toml"]),
        ("curve Heroes --rulebook ember.toml --levels 8..3", &["LOW..HIGH"]),
        ("curve Heroes --rulebook ember.toml --vary Troll.max_health=1..9", &["--vary", "no character"]),
    ] {
        assert_mentions(&refusal(&mut folder.run(line)), words);
    }
}

#[test]
fn a_strike_with_too_many_ways_is_sampled_and_says_so() {
    let folder = with_ember(&[(
        "dice.toml",
        "format = 1\nname = 'Dice'\n[skills]\nFew = { power = '7d6' }\nMany = { power = '8d6' }\n[characters]\nA = {}",
    )]);
    let [few, many] =
        ["Few", "Many"].map(|skill| folder.json(&format!("damage --rulebook dice.toml --by A --on A --skill {skill}")));
    assert_eq!([&few["method"], &many["method"]], ["exact", "simulated"]);
    assert!((number(&few["expected"]) - 24.5).abs() < 1e-6 && (number(&many["expected"]) - 28.0).abs() < 0.03);
}

#[test]
fn a_sheet_fills_the_stats_that_its_headings_name() {
    let sheet = "Our heroes\n\nName;HP;SPD;ATK;Defense;MP;Type;Skills;Notes\nKnight;1 200;3,5;20;4;;Ice/Fire;Strike, cure;tall\nImp;30;9;2d6;0;8;;;\n";
    let folder = with_ember(&[("heroes.csv", sheet), ("bad.csv", "Name,HP,atk,Skills\nA,9,lots,Strke\n")]);
    let shown = folder.json("roster show heroes.csv --rulebook ember.toml");
    let knight = json!({"name": "Knight", "max_health": 1200, "speed": 3.5, "level": 1, "atk": 20, "def": 4, "mag": 0, "max_mp": 0, "types": ["Ice", "Fire"], "skills": ["Strike", "Cure"]});
    let [first, imp] = [0, 1].map(|index| &shown["teams"][0]["characters"][index]);
    assert_eq!(
        (first, &imp["atk"], &imp["max_mp"], &imp["skills"], &shown["unread"]),
        (&knight, &json!(7), &json!(8), &json!(["Strike"]), &json!(["Notes"]))
    );
    assert_mentions(&shown["notes"].to_string(), &["defaults: mag", "Dice are read as their mean"]);
    assert_mentions(
        &refusal(&mut folder.run("roster show bad.csv --rulebook ember.toml")),
        &["row 2, atk", "\"lots\"", "\"Strike\"?"],
    );

    // The sheet's Knight and the rulebook's stay apart, in a replay too.
    folder.write(
        "battle.json",
        &folder.json("party heroes.csv Knight --rulebook ember.toml --ai script --seed 1").to_string(),
    );
    assert_mentions(&stdout(&mut folder.run("replay battle.json")), &["Knight (1) (1200)", "Knight (2) (84)"]);
}

#[test]
fn a_formula_makes_every_column_of_numbers_a_stat() {
    let folder = with_ember(&[
        ("a.csv", "Name,HP,Sp. Atk,Guard,Speed\nAsh,20,9,2,5\n"),
        ("b.csv", "Name,HP,Sp. Atk,Guard,Speed\nOak,25,8,4,1\n"),
    ]);
    let odds = folder.json("odds --party a.csv b.csv --formula 'a.sp_atk * 2 - b.guard * 2' --ai script");
    // Ash strikes first, for 10, and Oak for 12.
    assert_eq!([&odds["second"], &odds["mean_rounds"]], [1.0, 2.0]);
    assert_eq!(
        folder.json("damage --by a.csv --on b.csv --formula 'blow = a.hp / b.guard'")["amounts"],
        json!([[5, 1.0]])
    );
    assert_mentions(
        &refusal(&mut folder.run("odds --party a.csv b.csv --formula 'a.sp_atk - b.gaurd'")),
        &["--formula, line 1, column 14", "\"guard\"?"],
    );

    let odds = folder.json("odds --party a.csv b.csv --formula 'a.sp_atk / (b.guard - 4)' --ai script");
    assert_mentions(&odds["warnings"].to_string(), &["not a finite number"]);
    folder.json("tune --party a.csv b.csv --formula 'a.sp_atk + d6 - b.guard' --stat sp_atk --ai script --target 99 --write c.csv");
    assert!(
        number(&folder.json("odds --party c.csv b.csv --formula 'a.sp_atk + d6 - b.guard' --ai script")["first"])
            > 0.96
    );
}

#[test]
fn tuning_finds_the_bosss_health_and_writes_it_with_the_comments_kept() {
    let folder = with_ember(&[]);
    let advice = folder.json("tune --party Heroes Boss --rulebook ember.toml --ai normal,script --target 80 --stat max_health --character 'frost troll' --write tuned.toml");
    let (option, change) = (&advice["options"][0], &advice["options"][0]["changes"][0]);
    assert_eq!(
        (&option["reaches_target"], &change["character"], &change["from"]),
        (&json!(true), &json!("Frost Troll"), &json!(900))
    );
    assert_eq!(
        folder.read("tuned.toml"),
        EMBER_ROAD.replace("max_health = 900", &format!("max_health = {}", change["to"]))
    );
    let again =
        folder.json("odds --party Heroes Boss --rulebook tuned.toml --ai normal,script --simulate 20000 --seed 9");
    assert!((number(&again["first"]) - 0.8).abs() < 0.03, "{again}");
}

#[test]
fn tuning_covers_costs_and_stats_that_go_by_level() {
    let folder = with_ember(&[]);
    for (options, stat) in [("--stat Fire", "cost"), ("--stat mag --character Mage", "mag")] {
        let advice = folder.json(&format!("tune --party Heroes Boss --rulebook ember.toml --ai script --level 7 --target 35 {options} --write tuned.toml"));
        let option = &advice["options"][0];
        assert_eq!(option["changes"][0]["stat"], stat);
        assert_eq!(
            folder.json("odds --party Heroes Boss --rulebook tuned.toml --ai script --level 7")["first"],
            option["first"]
        );
    }
    assert_mentions(&folder.read("tuned.toml"), &["mag = \"12 + 2 * level - "]);
}

#[test]
fn tuning_copes_with_a_stat_that_divides_and_spares_those_who_inherit_it() {
    let book = "format = 1\nname = 'Ratio'\n[stats]\natk = 10\ndef = 10\n[skills]\nHit = { power = 'a.atk * rand(5, 15) / b.def' }\n\
                [characters]\nA = { max_health = 100, skills = ['Hit'] }\nB = { like = 'A', max_health = 140 }";
    let folder = with_ember(&[("ratio.toml", book)]);
    let advice = folder.json("tune --party A B --rulebook ratio.toml --ai script --stat def --write tuned.toml");
    assert_eq!((&advice["options"][0]["changes"][0]["to"], &advice["warnings"]), (&json!(14), &json!([])));
    assert_eq!(
        folder.json("odds --party A B --rulebook tuned.toml --ai script")["first"],
        advice["options"][0]["first"]
    );

    let mut mirror = folder.run("tune --party A A --rulebook ratio.toml --ai script --target 80 --write mirror.toml");
    assert_mentions(
        &String::from_utf8_lossy(&mirror.assert().code(2).get_output().stderr),
        &["was not written", "is shared"],
    );
}

#[test]
fn a_formula_knows_health_by_its_heading_and_one_sheets_atk_as_anothers_attack() {
    let folder =
        with_ember(&[("a.csv", "Name,HP,Attack,Skills\nA,100,20,Slash\n"), ("b.csv", "Name,HP,Atk\nB,100,20\n")]);
    let curve = folder.json("curve a.csv --against b.csv --formula 'a.attack + d6' --ai script --vary A.hp=50..150");
    let chances = [0, 5, 10].map(|step| number(&curve["rows"][0]["first"][step]));
    assert!(chances[0] == 0.0 && (chances[1] - 0.5).abs() < 0.02 && chances[2] == 1.0, "{chances:?}");
    assert_mentions(
        &refusal(&mut folder.run("odds --party a.csv b.csv --formula 'x = a.atk; hit = chance(80)'")),
        &["cannot be hit"],
    );
}

#[test]
fn a_curve_goes_along_the_levels_or_a_stat() {
    let folder = with_ember(&[]);
    let curve = folder.json("curve Heroes --rulebook ember.toml --levels 3..7 --ai script");
    assert_eq!(
        (&curve["levels"], &curve["rows"][0]["team"], &curve["rows"][1]["team"]),
        (&json!([3, 4, 5, 6, 7]), &json!("Pack"), &json!("Boss"))
    );
    let odds = folder.json("odds --party Heroes Boss --rulebook ember.toml --level 7 --ai script");
    assert!(
        ["first", "mean_rounds", "health_left"].iter().all(|&key| curve["rows"][1][key][4] == odds[key]),
        "{curve}"
    );

    let curve = folder.json(
        "curve Heroes --against Boss --rulebook ember.toml --vary 'Frost Troll.max_health=400..1200' --ai script",
    );
    let chances: Vec<_> = curve["rows"][0]["first"].as_array().unwrap().iter().map(number).collect();
    assert_eq!((&curve["values"][0], &curve["values"][10]), (&json!(400), &json!(1200)));
    assert!(chances.is_sorted_by(|one, next| one >= next) && chances[0] > 0.9 && chances[10] < 0.1, "{chances:?}");
}

#[test]
fn a_rulebooks_teams_make_a_league_and_a_tournament() {
    let folder = with_ember(&[]);
    let league = folder.json("matrix --party --rulebook ember.toml --level 7 --ai script");
    let odds = folder.json("odds --party Heroes Boss --rulebook ember.toml --level 7 --ai script");
    assert_eq!(league["names"], json!(["Heroes", "Pack", "Boss"]));
    assert!((number(&league["wins"][0][2]) - number(&odds["first"])).abs() < 0.002, "{league}");

    let tournament = folder.json("tournament --party --rulebook ember.toml --ai normal --seed 3");
    let (names, battle) = (&tournament["matches"][1]["names"], &tournament["matches"][1]["battles"][0]);
    let again = folder
        .json(&format!("party {} {} --rulebook ember.toml --ai normal --seed {}", names[0], names[1], battle["seed"]));
    assert_eq!(
        (&again["outcome"], again["rounds"].as_array().unwrap().len() as f64),
        (&battle["outcome"], number(&battle["rounds"]))
    );
}

#[test]
fn a_fight_that_cannot_end_says_why() {
    let folder = with_ember(&[
        ("wall.csv", "Name,HP,Damage,Armor\nWall,50,5,9\n"),
        ("healers.csv", include_str!("../cases/faults/endless-healers.csv")),
    ]);
    folder.write("troll.toml", "format = 1\nname = 'T'\n[pools.health]\neach_round = 9\n[skills]\nHit = { power = 5 }\n[characters]\nTroll = { max_health = 50, skills = ['Hit'] }");
    for (line, reason) in [
        ("odds --party wall.csv wall.csv", "Neither can hurt the other"),
        ("party wall.csv wall.csv", "Neither can hurt the other"),
        ("odds --party wall.csv wall.csv --formula 'a.damage - b.armor'", "Neither can hurt the other"),
        ("odds --party healers.csv healers.csv --exhaustion off", "Healing outpaces damage"),
        ("tune --party healers.csv healers.csv --exhaustion off", "Healing outpaces damage"),
        ("odds --party Troll Troll --rulebook troll.toml", "Healing outpaces damage"),
    ] {
        assert_mentions(&stdout(&mut folder.run(line)), &[reason]);
    }
}
