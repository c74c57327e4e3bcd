//! What the window costs. `scripts/bench-window` runs it under Xvfb with software rendering.
//!
//! A process can open only one event loop, so each scene is a child process.

use std::process::Command;

fn scene(name: &str) -> Vec<f64> {
    let home = tempfile::tempdir().expect("a temporary folder");
    let program = std::env::current_exe().expect("this program's path");
    let output = Command::new(program)
        .env("IRONROLL_SCENE", name)
        .env("IRONROLL_HOME", home.path())
        .output()
        .expect("a child process");
    assert!(output.status.success(), "{name}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).split_whitespace().map(|number| number.parse().expect("a number")).collect()
}

fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}

fn main() {
    if let Ok(scene) = std::env::var("IRONROLL_SCENE") {
        return ironroll::measure(&scene);
    }
    // Words after `--` pick parts of the benchmark.
    let picked: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let is_picked = |part: &str| picked.is_empty() || picked.iter().any(|word| word == part);

    if is_picked("frames") {
        let empty = scene("empty")[0];
        println!("An empty window: {empty:.1} frames a second");
        for name in ["duel", "melee", "party", "rulebook"] {
            let numbers = scene(name);
            let (rate, share, own) = (numbers[0], numbers[0] / empty, numbers[1]);
            println!("{name}: {rate:.1} frames a second, {share:.2} of that (target 0.3, {})", verdict(share >= 0.3));
            println!("  our systems: {own:.2} ms a frame (target 2, {})", verdict(own < 2.0));
        }
    }
    let describe = |it: &[f64]| format!("{} timed, median {:.2} s, longest {:.2} s", it[0], it[1], it[2]);
    if is_picked("adventure") {
        let numbers = scene("adventure");
        for (name, waits) in ["a screen", "a round", "Choose for me", "the odds"].into_iter().zip(numbers.chunks(3)) {
            println!("Waits for {name}: {} (target 0.5, {})", describe(waits), verdict(waits[2] < 0.5));
        }
        println!("  the coach's work on a round: {}", describe(&numbers[12..]));
    }
    if is_picked("gauntlet") {
        let numbers = scene("gauntlet");
        for (name, waits) in [("the cards' odds", &numbers[0..3]), ("the next fight", &numbers[3..6])] {
            println!("Waits for {name}: {} (target 1, {})", describe(waits), verdict(waits[2] < 1.0));
        }
        println!("  frames meanwhile: {}", describe(&numbers[6..9]));
    }
    if is_picked("idle") {
        let idle = scene("idle")[0];
        println!("Left alone: {idle:.2}% of a core (target 3, {})", verdict(idle < 3.0));
    }
    if is_picked("memory") {
        let memory = scene("memory");
        println!(
            "MB after each 250 battles: {:.0?}; peak {:.0} (target 350, {})",
            &memory[..4],
            memory[4],
            verdict(memory[4] < 350.0)
        );
    }
}
