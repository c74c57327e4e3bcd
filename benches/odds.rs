//! The speed of the odds, as ratios from one run. `scripts/bench-odds` runs it with icepool as the peer.

mod timing;

use std::hint::black_box;
use std::num::NonZeroU64;
use std::process::Command;

use ironroll::analysis::{Method, Odds, win_matrix};
use ironroll::rules::Seed;
use ironroll::rules::duel::{Fighter, HouseRules, Stats};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use timing::{on_threads, peak_memory, ratio, seconds};

fn stats(numbers: &str) -> Stats {
    format!("X:{numbers}").parse::<Fighter>().expect("valid stats").stats
}

/// icepool's chance for the first fighter, and the seconds that it took.
fn icepool() -> Option<(f64, f64)> {
    let python = std::env::var("PYTHON").unwrap_or("python3".to_owned());
    let output = Command::new(python).args(["benches/icepool_odds.py", "10:2:5", "10:2:6"]).output().ok()?;
    let (chance, seconds) = str::from_utf8(&output.stdout).ok()?.trim().split_once(' ')?;
    Some((chance.parse().ok()?, seconds.parse().ok()?))
}

/// The obvious way to simulate 10:2:5 against 10:2:6. Returns the first fighter's wins.
fn plain_loop(duels: u64) -> u64 {
    let mut random = rand::rngs::StdRng::seed_from_u64(1);
    let mut duel = || {
        let mut cr = [10_i32, 10];
        while cr[0] > 0 && cr[1] > 0 {
            let [first, second] =
                black_box([5, 6]).map(|dice| (0..dice).map(|_| random.random_range(1..=6)).sum::<i32>());
            let lead = first + cr[0] / 2 - second - cr[1] / 2;
            cr = [cr[0] - (-lead - 2).max(0), cr[1] - (lead - 2).max(0)];
        }
        cr[0] > 0
    };
    (0..duels).filter(|_| duel()).count() as u64
}

fn roster(size: usize) -> Vec<Stats> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    (0..size)
        .map(|index| {
            stats(&format!(
                "{}:{}:{}",
                5 + 55 * index / (size - 1),
                random.random_range(0..=6),
                random.random_range(2..=8)
            ))
        })
        .collect()
}

fn main() {
    let (small, large) = ([stats("10:2:5"), stats("10:2:6")], [stats("100:5:10"), stats("104:4:10")]);
    let (plain, usual) = (HouseRules::NONE, HouseRules::default());
    let peer = icepool();
    match peer {
        Some((chance, seconds)) => {
            assert!((chance - Odds::of(small, plain).first).abs() < 1e-9, "icepool disagrees");
            println!("icepool, 10:2:5 against 10:2:6: {seconds:.2} s");
        }
        None => println!("icepool is not installed, so its two ratios are NOT MEASURED. Run scripts/bench-odds."),
    }

    let time = seconds(|| Odds::of(black_box(small), plain));
    println!("Exact odds of the same pair: {:.1} µs", time * 1e6);
    peer.inspect(|(_, peer)| ratio("against icepool", peer / time, 50_000.0));

    let time = seconds(|| win_matrix(&roster(30), usual));
    println!("30×30 matrix: {:.0} ms, peak {}", time * 1e3, peak_memory());
    peer.inspect(|(_, peer)| ratio("against icepool on one pair", peer / time, 4.0));

    assert_eq!(Odds::of(large, usual).method, Method::Exact);
    let time = seconds(|| Odds::of(black_box(large), usual));
    println!("Exact odds, 100:5:10 against 104:4:10: {:.1} ms", time * 1e3);
    ratio("against a 60 Hz frame", 1.0 / 60.0 / time, 1.0);

    let duels = NonZeroU64::new(8_000_000).expect("not zero");
    let simulate = || seconds(|| Odds::simulated(small, plain, duels, Seed(1)));
    let times = [seconds(|| plain_loop(duels.get())), on_threads(1, simulate), on_threads(2, simulate)];
    let [by_loop, one, two] = times.map(|time| duels.get() as f64 / time / 1e6);
    println!("Millions of duels a second: plain loop {by_loop:.1}, one thread {one:.1}, two threads {two:.1}");
    ratio("one thread against the loop", one / by_loop, 3.0);
    ratio("two threads against one", two / one, 1.8);

    println!(
        "Ten times the roster, 300×300: {:.1} s, peak {}",
        seconds(|| win_matrix(&roster(300), usual)),
        peak_memory()
    );
    for pair in [["1000:5:10", "1040:4:10"], ["9999:5:10", "9990:4:10"]] {
        let odds = || Odds::of(pair.map(stats), usual);
        let method = if odds().method == Method::Exact { "exact" } else { "simulated" };
        println!("{} against {}: {method}, {:.2} s, peak {}", pair[0], pair[1], seconds(odds), peak_memory());
    }
}
