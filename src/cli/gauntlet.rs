//! `ironroll gauntlet`.

use serde_json::json;

use super::{Failure, Output, progress};
use crate::analysis::computer::Level;
use crate::analysis::gauntlet::Series;
use crate::analysis::margin;
use crate::files::built_in;
use crate::report;
use crate::rules::gauntlet::Difficulty;
use crate::rules::{InputError, Seed, grouped};

#[derive(clap::Args)]
pub struct Arguments {
    /// How many runs to play
    #[arg(long, value_name = "N", default_value = "1", value_parser = run_count, allow_negative_numbers = true)]
    runs: u32,

    /// The level that gives the company's orders: easy, normal, hard or tactical. Easy takes its rewards at random
    #[arg(long, value_name = "LEVEL", default_value = "tactical")]
    ai: Level,

    /// How strong the enemies are: gentle, standard or brutal
    #[arg(long, value_name = "NAME", default_value = Difficulty::default().key())]
    difficulty: Difficulty,

    /// The first run's seed, which the others' follow from [default: random]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<Seed>,
}

fn run_count(text: &str) -> Result<u32, InputError> {
    const MOST: u32 = 100_000;
    let count = text.trim().parse().ok().filter(|count| (1..=MOST).contains(count));
    count.ok_or_else(|| {
        InputError::new("The number of runs", format!("a whole number from 1 to {}", grouped(MOST)), text)
    })
}

pub fn run(Arguments { runs, ai, difficulty, seed }: Arguments, output: Output) -> Result<(), Failure> {
    let series = Series { runs, level: ai, difficulty, seed: seed.unwrap_or_else(Seed::random) };
    let totals = progress::with_bar(|progress| series.play(built_in::gauntlet(), progress))?;
    let to_json = || {
        let companies =
            totals.companies.iter().map(|(name, it)| json!({"name": name, "runs": it.tries, "cleared": it.successes}));
        let rewards =
            totals.rewards.iter().map(|(kind, it)| json!({"kind": kind, "offered": it.tries, "taken": it.successes}));
        json!({
            "runs": runs,
            "cleared": totals.runs.successes,
            "margin": margin(totals.runs.successes, totals.runs.tries),
            "lost_at": totals.lost_at,
            "companies": companies.collect::<Vec<_>>(),
            "rewards": rewards.collect::<Vec<_>>(),
            "battles": totals.battles,
            "rounds": totals.rounds,
            "ai": ai,
            "difficulty": difficulty,
            "seed": series.seed,
        })
    };
    output.print(to_json, |out| report::gauntlet::write_totals(out, series, &totals))
}

/// Prints new contents for `assets/gauntlet/scales.json`.
#[cfg(feature = "scaling")]
pub fn scale(output: Output) -> Result<(), Failure> {
    let scaled = |progress: &_| crate::analysis::gauntlet::scaling::scaled(built_in::gauntlet().clone(), progress);
    let scales = progress::with_bar(scaled)?.scales;
    let lines: Vec<_> = scales.iter().map(|(band, fights)| format!("  {}: {}", json!(band), json!(fights))).collect();
    output.print(|| &scales, |out| writeln!(out, "{{\n{}\n}}", lines.join(",\n")))
}
