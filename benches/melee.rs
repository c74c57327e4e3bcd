//! The speed of the melee's odds, and of `tune`. `scripts/bench-melee` runs it.

mod timing;

use std::hint::black_box;
use std::num::NonZeroU64;
use std::process::{Command, Stdio};

use ironroll::analysis::{MeleeOdds, Method};
use ironroll::rules::Seed;
use ironroll::rules::melee::{Encounter, Fighter, Group, HouseRule, HouseRules, Melee};
use rand::{RngExt, SeedableRng};
use timing::{on_threads, peak_memory, ratio, seconds};

const CHAIN: &str =
    "A:16:6:4d6+18 B:14:4:3d6+14 C:12:3:3d6+9 D:10:1:2d6+5 vs 6xGoblin:16:0:mr then 3xOrc:32:2:mr then Troll:100:3:mr";

fn group(kinds: &[(usize, &str)]) -> Group {
    let copies = |&(copies, text): &(usize, &str)| vec![text.parse::<Fighter>().expect("a valid fighter"); copies];
    Group::new(kinds.iter().flat_map(copies).collect()).expect("a valid group")
}

fn chain() -> Encounter {
    let party = group(&[(1, "A:16:6:4d6+18"), (1, "B:14:4:3d6+14"), (1, "C:12:3:3d6+9"), (1, "D:10:1:2d6+5")]);
    let first = Encounter::new(party, group(&[(6, "Goblin:16:0:mr")]), HouseRules::default());
    let later = [group(&[(3, "Orc:32:2:mr")]), group(&[(1, "Troll:100:3:mr")])];
    later.into_iter().try_fold(first, Encounter::then).expect("few enough fights")
}

#[derive(Clone, Copy)]
struct Plain {
    cr: i32,
    armor: i32,
    dice: i32,
    /// `None` for a monster.
    adds: Option<i32>,
}

/// The obvious way to simulate [`CHAIN`], with fatigue. Returns the party's wins and the rounds fought.
fn plain_loop(battles: u64) -> (u64, u64) {
    let hero = |cr, armor, dice, adds| Plain { cr, armor, dice, adds: Some(adds) };
    let monster = |cr: i32, armor| Plain { cr, armor, dice: cr / 10 + 1, adds: None };
    let heroes = black_box(vec![hero(16, 6, 4, 18), hero(14, 4, 3, 14), hero(12, 3, 3, 9), hero(10, 1, 2, 5)]);
    let fights = black_box([vec![monster(16, 0); 6], vec![monster(32, 2); 3], vec![monster(100, 3)]]);
    let mut random = rand::rngs::StdRng::seed_from_u64(1);
    let (mut wins, mut rounds, mut sides) = (0, 0, [Vec::new(), Vec::new()]);
    let is_standing = |side: &Vec<Plain>| side.iter().any(|fighter| fighter.cr > 0);
    for _ in 0..battles {
        sides[0].clone_from(&heroes);
        for enemies in &fights {
            sides[0].iter_mut().zip(&heroes).for_each(|(now, at_first)| now.armor = at_first.armor);
            sides[1].clone_from(enemies);
            let mut bloodless = 0;
            while sides.iter().all(is_standing) {
                let mut attack = |it: &Plain| {
                    (0..it.dice).map(|_| random.random_range(1..=6)).sum::<i32>() + it.adds.unwrap_or((it.cr + 1) / 2)
                };
                let attacks: [i32; 2] =
                    [0, 1].map(|side| sides[side].iter().filter(|it| it.cr > 0).map(&mut attack).sum());
                let (losers, damage) =
                    (&mut sides[usize::from(attacks[0] > attacks[1])], (attacks[0] - attacks[1]).abs());
                let standing = losers.iter().filter(|it| it.cr > 0).count() as i32;
                bloodless += 1;
                for (loser, rank) in losers.iter_mut().filter(|it| it.cr > 0).zip(0..) {
                    let hit = damage / standing + i32::from(rank < damage % standing) - loser.armor;
                    if hit > 0 {
                        (loser.cr, bloodless) = (loser.cr - hit, 0);
                    }
                }
                if bloodless >= 5 {
                    sides.iter_mut().flatten().for_each(|fighter| fighter.armor /= 2);
                }
                rounds += 1;
            }
        }
        wins += u64::from(is_standing(&sides[0]));
    }
    (wins, rounds)
}

/// The seconds that a command takes, from the start of its process.
fn command(line: &str) -> f64 {
    seconds(|| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ironroll"));
        assert!(command.args(line.split(' ')).stdout(Stdio::null()).status().expect("it runs").success());
    })
}

fn main() {
    let encounter = chain();
    let odds = MeleeOdds::of(&encounter);
    assert!(matches!(odds.overall.method, Method::Simulated { margin, .. } if margin <= 0.01));
    let time = command(&format!("odds {CHAIN}"));
    println!("`odds` of the three-fight chain, to ±1 point: {:.1} ms", time * 1e3);
    ratio("against a 60 Hz frame", 1.0 / 60.0 / time, 1.0);

    const BATTLES: u64 = 300_000;
    let battles = NonZeroU64::new(BATTLES).expect("not zero");
    let simulate = || MeleeOdds::simulated(&encounter, battles, Seed(1)).overall;
    let ((wins, rounds), fast) = (plain_loop(BATTLES), simulate());
    assert!((wins as f64 / BATTLES as f64 - fast.first).abs() < 0.005, "the plain loop disagrees");
    let by_loop = rounds as f64 / seconds(|| plain_loop(BATTLES)) / 1e6;
    let ours = fast.mean_rounds * BATTLES as f64 / on_threads(1, || seconds(simulate)) / 1e6;
    println!("Millions of rounds a second on one thread: plain loop {by_loop:.1}, ours {ours:.1}");
    ratio("against the loop", ours / by_loop, 2.0);

    for (line, most_seconds) in [
        ("tune A:1000:5:10 B:1040:4:10", 0.8),
        ("tune A:100:5:10 B:104:4:10 --rules fatigue,critical,min-damage,armor-wear,rage", 1.1),
    ] {
        let time = command(line);
        println!("`{line}`: {time:.2} s");
        ratio(&format!("against {most_seconds} s"), most_seconds / time, 1.0);
    }
    println!("`tune` of the chain, for 90%: {:.2} s", command(&format!("tune {CHAIN} --target 90")));

    let largest = || group(&[(12, "Titan:9999:9999:999d6+9999")]);
    let start = std::time::Instant::now();
    let longest = Encounter::new(largest(), largest(), HouseRules::NONE.with(HouseRule::MinDamage));
    let rounds = Melee::from_seed(longest, Seed(1)).rounds.len();
    println!("12 against 12 at the largest stats: {rounds} rounds in {:.1?}, peak {}", start.elapsed(), peak_memory());
}
