//! How fast and how right the party analysis is, through the program itself. `scripts/bench-party` runs it.

mod perfect;
mod puzzle;

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use perfect::Case;
use puzzle::Puzzle;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use serde_json::Value;

const BUILT_IN: [&str; 5] = ["Trio", "Razor Gang", "Bulwark", "Scriptorium", "Rabble"];

const EMBER_ROAD: &str = "tests/cases/rulebooks/ember-road.toml";
const PROJECTS: &str = "tests/cases/rpg-maker";

/// Runs the program with an empty roster. Returns its JSON, and the seconds that it took.
fn run(arguments: &[&str]) -> (Value, f64) {
    let home = tempfile::tempdir().expect("a temporary folder");
    let start = Instant::now();
    let mut command = Command::new(env!("CARGO_BIN_EXE_ironroll"));
    let output = command.args(arguments).arg("--json").env("IRONROLL_HOME", home.path()).output().expect("it runs");
    assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    (serde_json::from_slice(&output.stdout).expect("JSON"), start.elapsed().as_secs_f64())
}

fn number(value: &Value) -> f64 {
    value.as_f64().expect("a number")
}

/// The first side's wins and half of what nobody won, in the same unit as those.
fn score(odds: &Value) -> f64 {
    number(&odds["first"]) + (number(&odds["draw"]) + number(&odds["undecided"])) / 2.0
}

fn text(path: &Path) -> &str {
    path.to_str().expect("a path in UTF-8")
}

fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}

fn median_seconds(line: &str) -> f64 {
    let arguments: Vec<_> = line.split(' ').collect();
    let mut runs: Vec<_> = (0..5).map(|_| run(&arguments).1).collect();
    runs.sort_by(f64::total_cmp);
    runs[runs.len() / 2]
}

fn speed() {
    let yardstick = median_seconds("odds A:10:2:5 B:10:2:6 --simulate 20000000");
    println!("A yardstick is {yardstick:.2} s");
    let timed = [
        ("odds --party Trio Trio --ai normal --simulate 1000000", Some(0.6)),
        ("party Trio Trio --battles 1000000", Some(0.6)),
        ("odds --party Bulwark Trio", Some(1.0)),
        ("odds --party Bulwark Trio --quick", Some(0.2)),
        ("odds --party Rabble Rabble", None),
        ("odds --party Rabble Rabble --quick", None),
        ("odds --party Rabble benches/party/six.csv", None),
        ("odds --party Bulwark Trio --details", None),
        (
            &format!("odds --party Heroes Pack --rulebook {EMBER_ROAD} --level 3 --ai script --simulate 1000000"),
            Some(5.0),
        ),
        (&format!("odds --party Heroes Boss --rulebook {EMBER_ROAD}"), Some(3.0)),
        (&format!("odds --party Heroes Boss --rulebook {EMBER_ROAD} --quick"), Some(0.5)),
        ("odds --party Party Ambush --rulebook console-rpg", None),
        (
            &format!("odds --party Party #1 --rulebook {PROJECTS}/lantern-mv --level 3 --ai script --simulate 100000"),
            Some(4.0),
        ),
        ("odds --party tests/cases/faults/healers-with-more-health.csv tests/cases/faults/healers.csv", None),
        (
            "odds --party tests/cases/faults/endless-healers.csv tests/cases/faults/endless-healers.csv --exhaustion off",
            None,
        ),
    ];
    for (line, target) in timed {
        let share = median_seconds(line) / yardstick;
        let target = target.map_or(String::new(), |target| format!(" (target {target}, {})", verdict(share <= target)));
        println!("{line}: {share:.2} yardsticks{target}");
    }
}

fn report(title: &str, misses: Vec<f64>, has_target: bool) {
    let (mean, worst) = (misses.iter().sum::<f64>() / misses.len() as f64, misses.iter().copied().fold(0.0, f64::max));
    let target = if has_target {
        format!(" (target 3 and 12, {})", verdict(mean <= 3.0 && worst <= 12.0))
    } else {
        String::new()
    };
    println!("{} {title}: misses by {mean:.1}, and {worst:.1} at worst{target}", misses.len());
}

fn report_misses(title: &str, cases: &[(Case, f64)]) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let files = ["first.csv", "second.csv"].map(|name| folder.path().join(name));
    for options in ["--ai normal", "--quick", "--ai tactical"] {
        let miss = |(case, perfect): &(Case, f64)| {
            files.iter().zip(0..).for_each(|(file, side)| std::fs::write(file, case.sheet(side)).expect("a file"));
            let arguments = ["odds", "--party", text(&files[0]), text(&files[1])].into_iter().chain(options.split(' '));
            100.0 * (score(&run(&arguments.collect::<Vec<_>>()).0) - perfect).abs()
        };
        report(&format!("{title} cases, {options}"), cases.iter().map(miss).collect(), options.ends_with("tactical"));
    }
}

fn perfect_play() {
    let recorded: Vec<Value> = serde_json::from_str(include_str!("../../tests/cases/perfect-play.json")).expect("JSON");
    let read = |case: &Value| {
        (Case::read(["first", "second"].map(|side| case[side].as_str().expect("a sheet"))), number(&case["score"]))
    };
    let recorded: Vec<_> = recorded.iter().map(read).collect();
    let disagreement = recorded.par_iter().map(|(case, score)| (case.score() - score).abs()).reduce(|| 0.0, f64::max);
    assert!(disagreement < 1e-4, "the solver is {disagreement} from a recorded score");
    report_misses("recorded", &recorded);

    let mut random = ChaCha8Rng::seed_from_u64(2);
    let fresh: Vec<_> = (0..100).map(|_| Case::random(&mut random)).collect();
    let solved = fresh.into_par_iter().map(|case| (case.score(), case));
    // Any player gets a hopeless case right.
    let fresh: Vec<_> =
        solved.filter(|(score, _)| (0.15..0.85).contains(score)).map(|(score, case)| (case, score)).collect();
    report_misses("fresh", &fresh);
}

fn against_hard() {
    const BATTLES: u32 = 400;
    let share = |team: &str| {
        let (totals, _) =
            run(&["party", team, team, "--ai", "hard,tactical", "--seed", "1", "--battles", &BATTLES.to_string()]);
        let share = 100.0 * score(&totals) / f64::from(BATTLES);
        println!("hard against tactical, {team}: {share:.1}% of {BATTLES}");
        share
    };
    let mean = BUILT_IN.map(share).iter().sum::<f64>() / BUILT_IN.len() as f64;
    println!("The mean: {mean:.1}% (target 58 at most, {})", verdict(mean <= 58.0));
}

/// Each built-in rulebook's first team against itself, half of the battles from each side.
fn against_hard_under_rulebooks() {
    const BATTLES: u32 = 200;
    for book in run(&["rulebook", "list"]).0["built_in"].as_array().expect("a list") {
        let [key, team] = [&book["key"], &book["teams"][0]].map(|name| name.as_str().expect("a name"));
        let first_side = |ai| {
            let totals = run(&[
                "party",
                team,
                team,
                "--rulebook",
                key,
                "--ai",
                ai,
                "--seed",
                "1",
                "--battles",
                &BATTLES.to_string(),
            ])
            .0;
            100.0 * score(&totals) / f64::from(BATTLES)
        };
        let share = (first_side("hard,tactical") + 100.0 - first_side("tactical,hard")) / 2.0;
        println!(
            "hard against tactical, {key}: {share:.1}% of {} (target 55 at most, {})",
            2 * BATTLES,
            verdict(share <= 55.0)
        );
    }
}

fn best_play() {
    let recorded: Vec<Value> =
        serde_json::from_str(include_str!("../../tests/cases/rulebooks/best-play.json")).expect("JSON");
    let recorded: Vec<_> = recorded
        .iter()
        .map(|case| (case["rulebook"].as_str().expect("text").to_owned(), number(&case["best"])))
        .collect();
    let disagreement =
        recorded.par_iter().map(|(book, best)| (Puzzle::read(book).best() - best).abs()).reduce(|| 0.0, f64::max);
    assert!(disagreement < 1e-3, "the solver is {disagreement} from a recorded chance");
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let fresh: Vec<_> = recorded.iter().cycle().take(96).map(|(book, _)| puzzle::varied(book, &mut random)).collect();
    let solved = fresh.into_par_iter().map(|book| (Puzzle::read(&book).best(), book));
    let fresh: Vec<_> =
        solved.filter(|(best, _)| (0.2..0.95).contains(best)).map(|(best, book)| (book, best)).collect();

    let file = tempfile::NamedTempFile::new().expect("a temporary file");
    for (title, cases) in [("recorded", recorded), ("fresh", fresh)] {
        for options in ["--ai normal,script", "--quick", "--ai tactical,script"] {
            let miss = |(book, best): &(String, f64)| {
                std::fs::write(file.path(), book).expect("a file");
                let arguments = ["odds", "--party", "Party", "Foes", "--rulebook", text(file.path())]
                    .into_iter()
                    .chain(options.split(' '));
                100.0 * (number(&run(&arguments.collect::<Vec<_>>()).0["first"]) - best).abs()
            };
            report(
                &format!("{title} puzzles, {options}"),
                cases.iter().map(miss).collect(),
                options.contains("tactical"),
            );
        }
    }
}

/// Teams that heal a lot, with one stat raised, against their old selves. None should be the weaker for it.
fn healers() {
    const PAIRS: usize = 30;
    let (folder, mut random) = (tempfile::tempdir().expect("a temporary folder"), ChaCha8Rng::seed_from_u64(2));
    let files = ["raised.csv", "old.csv"].map(|name| folder.path().join(name));
    let pair = |_| {
        let size = random.random_range(2..=3);
        let mut member = |place: u32| {
            let healing = [30, 45, 60, 0][random.random_range(0..3 + usize::from(place > 0))];
            let [health, dodge, crit, mitigation, damage] =
                [80..=140, 0..=10, 0..=10, 0..=10, 12..=22].map(|it| random.random_range(it));
            (
                ["Rock", "Paper", "Scissors"][random.random_range(0..3)],
                [health, dodge, crit, mitigation, damage, healing, 4 * place + random.random_range(0..4)],
            )
        };
        let old: Vec<_> = (0..size).map(&mut member).collect();
        let (mut raised, stat) = (old.clone(), random.random_range(0..5));
        raised[random.random_range(0..old.len())].1[stat] += [6, 2, 2, 2, 1][stat];
        for (file, team) in files.iter().zip([raised, old]) {
            let row = |(kind, [health, dodge, crit, mitigation, damage, healing, speed]): &(&str, [u32; 7])| {
                format!("S{speed},{kind},{health},{dodge}%,{crit}%,{mitigation}%,{damage},{healing},{speed}\n")
            };
            let rows: String = team.iter().map(row).collect();
            std::fs::write(file, format!("Name,Type,HP,Dodge,Crit,Mitigation,Damage,Healing,Speed\n{rows}"))
                .expect("a file");
        }
        let (odds, seconds) = run(&["odds", "--party", text(&files[0]), text(&files[1])]);
        (100.0 * score(&odds), odds.get("range").is_some(), seconds)
    };
    let results: Vec<_> = (0..PAIRS).map(pair).collect();
    let (weaker, worst) =
        (results.iter().filter(|it| it.0 < 47.0).count(), results.iter().map(|it| it.0).fold(100.0, f64::min));
    let (ranges, seconds) =
        (results.iter().filter(|it| it.1).count(), results.iter().map(|it| it.2).sum::<f64>() / PAIRS as f64);
    let target = verdict(15 * weaker <= PAIRS && worst >= 44.0);
    println!(
        "{PAIRS} raised healers: {weaker} under 47%, and {worst:.1}% at worst ({target}); {ranges} got a range; {seconds:.1} s each"
    );
}

fn make_it_fair() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let file = folder.path().join("changed.csv");
    let glass_star = "tests/cases/sheets/glass-star.csv";
    for [own, other] in [
        ["Bulwark", "Trio"],
        ["Trio", "Razor Gang"],
        [glass_star, "Trio"],
        ["Trio", glass_star],
        ["Rabble", "Scriptorium"],
    ] {
        let (advice, seconds) = run(&["tune", "--party", own, other, "--write", text(&file)]);
        let options = advice["options"].as_array().expect("a list").len();
        let again =
            100.0 * score(&run(&["odds", "--party", text(&file), other, "--simulate", "40000", "--seed", "9"]).0);
        let target = verdict(seconds < 10.0 && (again - 50.0).abs() <= 3.0);
        println!(
            "{own} against {other}: {options} options in {seconds:.1} s; the first gives {again:.1}% on other battles ({target})"
        );
    }
    let (league, seconds) = run(&["tune", "--party", "benches/party/league.csv"]);
    let span = |key: &str| {
        let totals = league[key].as_array().expect("a list").iter().map(|total| 100.0 * number(total));
        format!("{:.1}% to {:.1}%", totals.clone().fold(100.0, f64::min), totals.fold(0.0, f64::max))
    };
    println!("Evening out twelve teams: from {} to {} in {seconds:.0} s", span("before"), span("after"));
}

/// The Lab's curve of twenty enemies by ten levels, against a verdict on each cell.
fn curve() {
    let line = ["curve", "Heroes", "--rulebook", "benches/party/long-road.toml", "--levels", "1..10"];
    let (curve, seconds) = run(&[&line[..], &["--as-window"]].concat());
    let (first_picture, margin) = (number(&curve["first_picture"]), 100.0 * number(&curve["margin"]));
    println!("The curve's first picture: {first_picture:.1} s (target 2, {})", verdict(first_picture <= 2.0));
    let target = verdict(seconds <= 60.0 && margin <= 3.0);
    println!("All of it, to a margin of {margin:.1}: {seconds:.0} s (target 3 in 60, {target})");

    let (verdicts, seconds) = run(&line);
    let cells = |curve: &Value| {
        let rows = curve["rows"].as_array().expect("a list");
        rows.iter().flat_map(|row| row["first"].as_array().expect("a list")).map(number).collect::<Vec<_>>()
    };
    let misses: Vec<_> = cells(&curve).iter().zip(cells(&verdicts)).map(|(own, full)| 100.0 * (own - full)).collect();
    let [below, above] = [-1.0, 1.0].map(|sign| misses.iter().filter(|&miss| sign * miss > 3.0).count());
    let [least, most] = [f64::min, f64::max].map(|further| misses.iter().copied().fold(0.0, further));
    println!(
        "Of {} cells, {below} are over 3 points below their verdicts and {above} above: from {least:.1} to {most:+.1}. \
         The verdicts took {seconds:.0} s",
        misses.len()
    );
}

/// Converted projects against what RPG Maker's own engines gave, with random orders and with their auto-battle.
fn rpg_maker() {
    let cases: Vec<Value> =
        serde_json::from_str(include_str!("../../tests/cases/rpg-maker/expected.json")).expect("JSON");
    let odds = |case: &Value, level: &Value, options: &str| {
        let [project, troop] = ["project", "troop"].map(|key| case[key].as_str().expect("text"));
        let line = format!("odds --party Party {troop} --rulebook {PROJECTS}/{project} --level {level} {options}");
        run(&line.split(' ').collect::<Vec<_>>()).0
    };
    let (mut misses, mut lengths, mut leads) = (Vec::new(), Vec::new(), Vec::new());
    for case in &cases {
        let random = odds(case, &case["level"], "--ai script --simulate 40000 --seed 1");
        misses.push(100.0 * (number(&random["first"]) - number(&case["first"])).abs());
        lengths.push(100.0 * (number(&random["mean_rounds"]) / number(&case["mean_rounds"]) - 1.0).abs());
        let auto = &case["auto_battle"];
        leads.push(
            100.0 * (number(&odds(case, &auto["level"], "--ai tactical,script")["first"]) - number(&auto["first"])),
        );
    }
    let mean = |all: &[f64]| all.iter().sum::<f64>() / all.len() as f64;
    let [worst, longest] = [&misses, &lengths].map(|all| all.iter().copied().fold(0.0, f64::max));
    println!(
        "{} troops miss the real engines by {:.1}, and {worst:.1} at worst; their length by {longest:.1}% (target 1.5, 4 and 4%, {})",
        cases.len(),
        mean(&misses),
        verdict(mean(&misses) <= 1.5 && worst <= 4.0 && longest <= 4.0)
    );
    // The auto-battle's 400 battles have a margin of 5 points.
    let least = leads.iter().copied().fold(100.0, f64::min);
    println!(
        "tactical leads auto-battle by {:.1}, and {least:.1} at least (target -5, {})",
        mean(&leads),
        verdict(least >= -5.0)
    );
}

fn main() {
    // Words after `--` pick parts of the benchmark.
    let picked: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let parts: [(&str, fn()); 9] = [
        ("speed", speed),
        ("perfect", perfect_play),
        ("healers", healers),
        ("puzzles", best_play),
        ("hard", against_hard),
        ("mirrors", against_hard_under_rulebooks),
        ("fair", make_it_fair),
        ("curve", curve),
        ("rpg-maker", rpg_maker),
    ];
    for (_, part) in parts.into_iter().filter(|(name, _)| picked.is_empty() || picked.iter().any(|word| word == name)) {
        part();
    }
}
