//! The solver and the simulator, tied to reference results and to the real rules, and their commands.

use std::collections::HashMap;
use std::num::NonZeroU64;

use ironroll::analysis::{Method, Odds};
use ironroll::rules::duel::{Duel, DuelState, Fighter, HouseRule, HouseRules, Stats};
use ironroll::rules::{Die, Outcome, Seed, Stat};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::duel_rules::{fighters, house_rules, pair};
use crate::support::{assert_mentions, cases, ironroll, json, number, refusal, seeded, stdout};

fn stats(fighters: &[Fighter; 2]) -> [Stats; 2] {
    fighters.each_ref().map(|fighter| fighter.stats)
}

fn run(line: &str) -> assert_cmd::Command {
    let mut command = ironroll();
    command.args(line.split(' '));
    command
}

#[test]
fn every_reference_case_is_exact_to_1e_9() {
    for case in cases("odds.json") {
        let [first, second, rules] =
            [&case["fighters"][0], &case["fighters"][1], &case["rules"]].map(|it| it.as_str().unwrap());
        let odds = json(&mut run(&format!("odds {first} {second} --rules {rules}")));
        assert_eq!(odds["method"], "exact", "{case}");
        for field in ["first", "second", "draw", "stalemate", "mean_rounds"] {
            let expected = number(&case[field]);
            assert!(
                (number(&odds[field]) - expected).abs() <= 1e-9 * expected.max(1.0),
                "{field} of {odds} for {case}"
            );
        }
    }
}

/// The chance of first, second and draw and the mean length, by settling every possible roll with the real rules.
/// Without rage the round number does not matter, so states merge.
fn by_the_real_rules(start: DuelState) -> [f64; 4] {
    let dice: u32 = start.fighters.iter().map(|fighter| fighter.dice.get()).sum();
    let throws = 6_u32.pow(dice);
    let (mut totals, mut live) = ([0.0; 4], vec![(start, 1.0)]);
    while live.iter().map(|(_, chance)| chance).sum::<f64>() > 1e-13 {
        let mut next = HashMap::new();
        for (state, chance) in live {
            totals[3] += chance;
            for throw in 0..throws {
                let mut first: Vec<_> =
                    (0..dice).map(|die| Die::new(throw / 6_u32.pow(die) % 6 + 1).unwrap()).collect();
                let second = first.split_off(start.fighters[0].dice.get() as usize);
                let after = state.settle([first, second]).after;
                *match after.outcome() {
                    Some(Outcome::First) => &mut totals[0],
                    Some(Outcome::Second) => &mut totals[1],
                    Some(_) => &mut totals[2],
                    None => &mut next.entry((after.fighters, after.bloodless.min(5))).or_insert((after, 0.0)).1,
                } += chance / f64::from(throws);
            }
        }
        live = next.into_values().collect();
    }
    totals
}

/// Five standard errors of a share, and a little more for shares near 0 or 1.
fn tolerance(chance: f64, battles: u64) -> f64 {
    5.0 * (chance * (1.0 - chance) / battles as f64).sqrt() + 3.0 / battles as f64
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_solver_equals_every_roll_settled_by_the_rules(fighters in fighters(6, 3, 1), rules in house_rules()) {
        let rules = rules.without(HouseRule::Rage);
        let odds = Odds::of(stats(&fighters), rules);
        let expected = by_the_real_rules(DuelState::new(stats(&fighters), rules));
        for (solved, expected) in [odds.first, odds.second, odds.draw, odds.mean_rounds].into_iter().zip(expected) {
            prop_assert!((solved - expected).abs() < 1e-9 * expected.max(1.0), "{odds:?} against {expected}");
        }
    }

    #[test]
    fn the_solver_and_the_simulator_agree_with_real_duels(fighters in fighters(14, 5, 4), rules in house_rules()) {
        const REAL: u64 = 3_000;
        const FAST: u64 = 100_000;
        let odds = Odds::of(stats(&fighters), rules);
        prop_assume!(odds.mean_rounds < 60.0);
        prop_assert_eq!(odds.method, Method::Exact);

        let duels: Vec<_> = (0..REAL).map(|seed| Duel::from_seed(fighters.clone(), rules, Seed(seed))).collect();
        let share = |outcome| duels.iter().filter(|duel| duel.outcome == outcome).count() as f64 / REAL as f64;
        let fast = Odds::simulated(stats(&fighters), rules, NonZeroU64::new(FAST).unwrap(), Seed(1));
        for (exact, real, fast) in [(odds.first, share(Outcome::First), fast.first), (odds.draw, share(Outcome::Draw), fast.draw), (odds.stalemate, share(Outcome::Stalemate), fast.stalemate)] {
            prop_assert!((exact - real).abs() <= tolerance(exact, REAL), "{exact} against {real} real");
            prop_assert!((exact - fast).abs() <= tolerance(exact, FAST), "{exact} against {fast} simulated");
        }
        let real_mean = duels.iter().map(|duel| duel.rounds.len()).sum::<usize>() as f64 / REAL as f64;
        prop_assert!((odds.mean_rounds - real_mean).abs() <= 0.08 * odds.mean_rounds);
        prop_assert!((odds.mean_rounds - fast.mean_rounds).abs() <= 0.015 * odds.mean_rounds);
    }
}

#[test]
fn rage_alone_can_end_in_a_late_stalemate() {
    let fighters = stats(&pair("A:10:9999:998", "B:10:9999:997"));
    let rules: HouseRules = "rage".parse().unwrap();
    for odds in [Odds::of(fighters, rules), Odds::simulated(fighters, rules, NonZeroU64::MIN, Seed(1))] {
        assert!(odds.stalemate == 1.0 && (odds.mean_rounds - 6.0).abs() < 1e-9, "{odds:?}");
    }
}

#[test]
fn the_distributions_agree_with_the_odds() {
    let odds = json(&mut run("odds A:12:3:3 B:10:2:4 --rules fatigue,critical --distributions"));
    let list = |value: &Value| value.as_array().unwrap().iter().map(number).collect::<Vec<_>>();
    let lengths = list(&odds["lengths"]);
    let mean: f64 = lengths.iter().zip(0..).map(|(chance, rounds)| chance * f64::from(rounds)).sum();
    assert!(odds["lengths_are_exact"] == true && (0.9995..=1.0).contains(&lengths.iter().sum::<f64>()));
    assert!((mean - number(&odds["mean_rounds"])).abs() < 0.02);
    assert!((list(&odds["cr_left"][1]).iter().sum::<f64>() - number(&odds["second"])).abs() < 1e-12);

    // The first fighter falls to any lost round and the second to any of 2 or more: 15 + 10 throws of 36.
    let short = json(&mut run("odds A:1:0:1 B:1:1:1 --rules none --distributions"));
    assert!((number(&short["lengths"][2]) - 11.0 / 36.0 * 25.0 / 36.0).abs() < 1e-12);
}

#[test]
fn past_the_budget_it_simulates_and_says_so_the_same_on_any_threads() {
    let line = "odds A:9999:5:10 B:9990:4:10";
    let odds = json(run(line).env("RAYON_NUM_THREADS", "1"));
    assert_eq!(odds, json(run(line).env("RAYON_NUM_THREADS", "3")));
    assert!(odds["method"] == "simulated" && number(&odds["margin"]) < 0.01 && odds["undecided"] == 0.0);
    assert_mentions(
        &stdout(&mut run("odds A:10:2:5 B:10:2:6 --simulate 1000 --seed 4")),
        &["Simulated: 1,000 fights with seed 4", "95%"],
    );
    assert_mentions(&stdout(&mut run("odds A:10:4990:999 B:10:4990:999 --rules none")), &["Too long to tell"]);
}

#[test]
fn only_what_is_certain_is_called_0_or_100_percent() {
    assert_mentions(&stdout(&mut run("odds A:10:25:5 B:10:24:5 --rules none")), &[" 100%", " 0%", "73 million"]);
    assert_mentions(&stdout(&mut run("odds A:10:0:999 B:10:0:300 --rules none")), &[">99.9%", "<0.1%"]);
    assert_mentions(&stdout(&mut run("odds A:10:25:5 B:10:25:5 --rules none")), &["Stalemate  100%"]);
}

#[test]
fn tune_is_honest_when_the_target_cannot_be_hit() {
    let line = "tune Conan:10:2:5 Orc:10:2:6 --rules none --stat cr";
    let values: Vec<_> =
        json(&mut run(line))["options"].as_array().unwrap().iter().map(|it| it["value"].clone()).collect();
    assert_eq!(values, [17, 16, 18]);
    assert_mentions(&stdout(&mut run(line)), &["No CR gives 50%: 17 and 18 give 47.8% and 60.8%."]);
    assert_mentions(&refusal(&mut run("tune Conan Orc --target 120")), &["--target", "0 to 100"]);
}

#[test]
fn tune_finds_what_trying_every_value_finds() {
    for (stat, template, rules, target) in [
        ("armor", "A:10:#:5", "none", 100),
        ("armor", "A:10:#:5", "fatigue", 30),
        ("dice", "A:10:2:#", "critical", 80),
        ("cr", "A:#:2:5", "fatigue", 1),
    ] {
        let chance = |value: u32| {
            Odds::of(stats(&pair(&template.replace('#', &value.to_string()), "B:10:2:6")), rules.parse().unwrap()).first
        };
        let miss = |&value: &u32| ((chance(value) - f64::from(target) / 100.0).abs() * 1e9).round() as u64;
        let best = (1..60).min_by_key(miss).unwrap();
        let tuned = json(&mut run(&format!("tune A:10:2:5 B:10:2:6 --stat {stat} --rules {rules} --target {target}")));
        assert_eq!(tuned["options"][0]["value"], best, "{stat} under {rules}");
    }
}

#[test]
fn the_matrix_is_each_rows_chance_against_each_column() {
    let line = "matrix tests/cases/sheets/formula-names.csv --rules critical";
    let matrix = json(&mut run(line));
    assert_eq!(matrix["names"], json!(["=Equalizer", "-Minus-", "+1 Sword"]));
    let odds = Odds::of(stats(&pair("A:10:2:5", "B:9:0:5")), "critical".parse().unwrap());
    assert!(
        (number(&matrix["wins"][0][2]) - odds.first).abs() < 1e-12
            && (number(&matrix["wins"][2][0]) - odds.second).abs() < 1e-12
    );
    let csv = stdout(run(line).arg("--csv"));
    assert!(
        csv.starts_with("Name,'=Equalizer,'-Minus-,'+1 Sword\r\n'=Equalizer,")
            && csv.contains(&matrix["wins"][0][2].to_string())
    );
    assert_mentions(&refusal(&mut run("matrix tests/cases/sheets/trio.csv")), &["1 to 1,000 fighters"]);
}
