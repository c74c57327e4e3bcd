//! `odds`, `matrix` and `tune` with `--party`, and the settings of a battle.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{assert_mentions, cases, ironroll, json, number, refusal, stdout};

const HEADER: &str = "Team,Name,Type,HP,Dodge,Crit,Mitigation,Healing,Speed,Attack 1,Attack 1 Type,Attack 1 Damage";

fn write(folder: &TempDir, name: &str, contents: &str) -> String {
    let path = folder.path().join(name);
    std::fs::write(&path, contents).unwrap();
    path.to_str().unwrap().to_owned()
}

fn run(line: &str) -> Value {
    json(ironroll().args(line.split(' ')))
}

#[test]
fn every_reference_attack_with_settings_comes_out_right() {
    for case in cases("damage-settings.json") {
        let mut command = ironroll();
        command.arg("damage");
        for (flag, value) in
            case.as_object().unwrap().iter().filter(|(key, _)| !["hit", "critical"].contains(&key.as_str()))
        {
            command.args([format!("--{flag}"), value.to_string().trim_matches('"').to_owned()]);
        }
        let damage = json(&mut command);
        assert_eq!((&damage["hit"], &damage["critical"]), (&case["hit"], &case["critical"]), "{case}");
    }
}

#[test]
fn the_working_shows_armor_and_least_damage_and_no_long_chance() {
    let line = "damage --base 25 --attack rock --defender scissors --advantage 12.5 --armor 30 --least-damage 2 --crit 33.33 --dodge 43.17";
    assert_mentions(
        &stdout(ironroll().args(line.split(' '))),
        &[
            "Effective +12.5%",
            "Hit (37.9% of attacks): 25 × 1.125 × (1 − 0%) = 28.125, rounded to 28, less 30 armor = 0, raised to 2",
        ],
    );
}

#[test]
fn tactical_is_near_perfect_play_where_normal_is_far_from_it() {
    let folder = TempDir::new().unwrap();
    let miss = |case: &Value, options: &[&str]| {
        let files = ["first", "second"].map(|side| write(&folder, side, case[side].as_str().unwrap()));
        let odds = json(ironroll().args(["odds", "--party"]).args(files).args(options));
        (number(&odds["first"]) + number(&odds["draw"]) / 2.0 - number(&case["score"])).abs()
    };
    let mut cases = cases("perfect-play.json");
    cases.sort_by_cached_key(|case| (-1e4 * miss(case, &["--ai", "normal"])) as i64);
    let misses: Vec<_> = cases[..4].iter().map(|case| miss(case, &[])).collect();
    assert!(misses.iter().all(|&miss| miss < 0.12) && misses.iter().sum::<f64>() / 4.0 < 0.03, "{misses:?}");
}

#[test]
fn a_hopeless_team_is_called_hopeless() {
    let first =
        |level| number(&run(&format!("odds --party tests/cases/sheets/glass-star.csv Trio --ai {level}"))["first"]);
    assert!(first("normal") > 0.4 && first("tactical") < 0.05);
}

#[test]
fn the_details_are_the_same_on_any_number_of_threads() {
    let details = |threads| {
        json(ironroll().args("odds --party Bulwark Trio --details".split(' ')).env("RAYON_NUM_THREADS", threads))
    };
    let odds = details("1");
    assert_eq!(odds, details("3"));
    assert!(number(&odds["first"]) < 0.25 && number(&odds["margin"]) <= 0.01, "{odds}");
    assert_eq!((&odds["ai"], &odds["battles"]), (&json!(["tactical", "tactical"]), &json!(10_000)));
    let cairn = &odds["characters"][0][0];
    // Dust Cloud does 29 of Basalt's 140, Landslide 31; Shale Blade 32 of Quill's 80; Landslide 42 of Snip's 90.
    assert_eq!(cairn["hits_to_knock_out"], json!([5, 3, 3]));
    assert!(number(&cairn["worth"][0]["gain"]) > 0.0 && cairn["worth"][0]["to"] == 156);
}

#[test]
fn a_fair_team_is_written_keeps_its_locks_and_really_is_fair() {
    let folder = TempDir::new().unwrap();
    let file = write(&folder, "fair.csv", "");
    let advice =
        json(ironroll().args("tune --party Bulwark Trio --target 60 --lock damage,Tome --write".split(' ')).arg(&file));
    let options = advice["options"].as_array().unwrap();
    assert!(options.len() > 1);
    for option in options {
        assert!((number(&option["first"]) - 0.6).abs() <= 0.03, "{option}");
        assert!(
            option["changes"].as_array().unwrap().iter().all(|it| it["character"] == "Cairn" && it["stat"] != "damage")
        );
    }
    let again = json(ironroll().args(["odds", "--party", &file, "Trio", "--seed", "99"]));
    assert!((number(&again["first"]) - 0.6).abs() <= 0.03, "{again}");
}

#[test]
fn a_league_is_evened_out_and_its_matrix_agrees() {
    let folder = TempDir::new().unwrap();
    let rows = "A,a,rock,200,10%,20%,0%,0,3,Hit,rock,20\nB,b,none,140,25%,20%,0%,0,5,Hit,none,21\nC,c,paper,90,5%,40%,0%,0,1,Hit,rock,18\n";
    let (before, after) = (write(&folder, "before.csv", &format!("{HEADER}\n{rows}")), write(&folder, "after.csv", ""));
    let evened = json(ironroll().args(["tune", "--party", &before, "--write", &after]));
    assert!(number(&evened["before"][2]) < 0.2);
    let matrix = json(ironroll().args(["matrix", "--party", &after]));
    assert_eq!((&matrix["totals"], &matrix["wins"][1][1]), (&evened["after"], &json!(0.5)));
    assert!(
        matrix["totals"].as_array().unwrap().iter().all(|total| (0.45..=0.55).contains(&number(total))),
        "{matrix}"
    );
}

#[test]
fn a_series_never_rounds_to_a_certainty_and_gives_its_margin() {
    let line = "party Trio tests/cases/sheets/glass-star.csv --ai tactical,easy --battles 200 --seed 1";
    assert_mentions(&stdout(ironroll().args(line.split(' '))), &[">98.5%", "<1.5%", "good to ±1.4 points"]);
    assert!(number(&run(line)["margin"]) > 0.01);
}

#[test]
fn a_certain_length_is_called_certain() {
    assert_mentions(
        &stdout(ironroll().args("odds A:60:0:40 B:1:0:1 --distributions".split(' '))),
        &["  1  100%", "  60  100%"],
    );
}

#[test]
fn a_replay_has_format_2_only_if_it_needs_it() {
    let folder = TempDir::new().unwrap();
    let armored = write(
        &folder,
        "armored.csv",
        &format!("{HEADER},Armor,Start Health\nA,a,rock,90,0%,0%,0%,0,3,Hit,rock,20,4,30\n"),
    );
    let battles = [
        ("party Trio Rabble --ai tactical,easy".to_owned(), 1),
        ("party Trio Trio --crit-multiplier 1.5".to_owned(), 2),
        (format!("party {armored} Trio"), 2),
    ];
    for (line, format) in battles {
        let battle = run(&format!("{line} --seed 1"));
        assert_eq!(battle["format"], format);
        assert_eq!(json(ironroll().args(["replay", &write(&folder, "battle.json", &battle.to_string())])), battle);
    }
}

#[test]
fn an_optional_column_is_read_only_if_all_of_it_is_valid() {
    let folder = TempDir::new().unwrap();
    let rows = "A,a,rock,90,0%,0%,0%,0,3,Hit,rock,20,4,30,wolf\nA,b,rock,90,0%,0%,0%,0,3,Hit,rock,20,plate,,\n,,,,,,,,,,,,7,,\n";
    let mut show = ironroll();
    show.args(["roster", "show", &write(&folder, "a.csv", &format!("{HEADER},Armor,Start Health,Figure\n{rows}"))]);
    let extras = |it: &Value| json!([it["armor"], it["start_health"], it["figure"]]);
    let characters =
        json(&mut show)["teams"][0]["characters"].as_array().unwrap().iter().map(extras).collect::<Value>();
    assert_eq!(characters, json!([[0, 30, "wolf"], [0, 90, null]]));
    assert_mentions(
        &String::from_utf8(show.output().unwrap().stderr).unwrap(),
        &["Armor was not read", "row 3", "plate"],
    );
}

#[test]
fn bad_settings_and_options_say_what_is_allowed() {
    let refused = |line: &str, parts: &[&str]| assert_mentions(&refusal(ironroll().args(line.split(' '))), parts);
    refused("party Trio Trio --advantage 1000.01", &["1000.01", "0 to 1,000"]);
    refused("party Trio Trio --disadvantage -1", &["-1", "0 to 100"]);
    refused("odds --party Trio Trio --crit-multiplier 0.5", &["0.5", "1 to 10"]);
    refused("odds Orc Orc --least-damage 1", &["--party"]);
    refused("odds --party Trio Trio --rules rage", &["--rules"]);
    refused("tune --party Trio Rabble --lock luck", &["luck", "health", "Basalt"]);
    refused("tune --party Trio Rabble --write out.ods", &["out.ods", ".csv", ".xlsx"]);
    refused("tune --party tests/cases/sheets/trio.csv", &["2 to 12 teams", "holds 1"]);
}

#[test]
fn a_version_2_replay_opens_whole() {
    let saved: Value = serde_json::from_str(include_str!("../saved/party-2.json")).unwrap();
    assert_eq!(run("replay tests/saved/party-2.json"), saved);
}

#[test]
fn fields_that_version_1_ignored_stay_ignored_in_a_version_1_replay() {
    let original: Value = serde_json::from_str(include_str!("../saved/party-1.json")).unwrap();
    let mut annotated = original.clone();
    annotated["damage"] = "heavy".into();
    annotated["teams"][0]["characters"][0]["armor"] = 9.into();
    let folder = TempDir::new().unwrap();
    assert_eq!(json(ironroll().args(["replay", &write(&folder, "battle.json", &annotated.to_string())])), original);
}

#[test]
fn a_remedy_is_neither_an_endless_draw_nor_more_than_it_needs_to_be() {
    let folder = TempDir::new().unwrap();
    let team = |damage: u32| {
        write(&folder, &format!("{damage}.csv"), &format!("{HEADER}\nA,a,rock,100,10%,10%,0%,0,5,Hit,rock,{damage}\n"))
    };
    let advice = json(ironroll().args(["tune", "--party", &team(0), &team(20)]));
    for option in advice["options"].as_array().unwrap() {
        assert!((number(&option["first"]) - 0.5).abs() <= 0.03, "{option}");
        assert!(option["changes"].as_array().unwrap().iter().all(|change| number(&change["to"]) <= 200.0), "{option}");
    }
}

#[test]
fn healers_with_more_health_are_not_the_weaker() {
    let teams = ["healers-with-more-health.csv", "healers.csv"].map(|file| format!("tests/cases/faults/{file}"));
    let odds = json(ironroll().args(["odds", "--party"]).args(teams));
    assert!(odds["first"].as_f64().unwrap() + odds["draw"].as_f64().unwrap() / 2.0 > 0.48, "{odds}");
}

#[test]
fn a_verdict_that_can_still_be_answered_is_a_range() {
    let run = || {
        let mut command = ironroll();
        command.args(["odds", "--party"]).args(["tests/cases/faults/doubtful-healers.csv"; 2]);
        command
    };
    let odds = json(&mut run());
    let [low, high] = [0, 1].map(|end| odds["range"][end].as_f64().unwrap());
    assert!(low < 0.5 && 0.5 < high && odds["margin"].is_number(), "{odds}");
    let text = stdout(&mut run());
    assert!(
        text.contains(&format!("between {}% and {}%", (100.0 * low).floor(), (100.0 * high).ceil()))
            && !text.contains('±'),
        "{text}"
    );
}

#[test]
fn the_search_for_a_remedy_follows_one_tunable_to_the_end() {
    let line = "tune --party tests/cases/faults/boss.tsv tests/cases/faults/heroes.tsv --crit-multiplier 1.22 --target 20 \
                --lock armor,dodge,crit,mitigation,healing,speed,damage";
    let advice = json(ironroll().args(line.split_whitespace()));
    assert_eq!(advice["options"][0]["reaches_target"], true, "{advice}");
}

#[test]
fn a_remedy_can_be_one_stat_of_one_of_the_enemy() {
    let advice =
        json(ironroll().args("tune --party Bulwark Trio --stat max_health --character basalt --target 30".split(' ')));
    let changes = advice["options"][0]["changes"].as_array().unwrap();
    assert_eq!((changes.len(), &changes[0]["team"], &changes[0]["stat"]), (1, &"Trio".into(), &"max_health".into()));
    assert!(changes[0]["to"].as_u64() < Some(140), "{advice}");
}
