//! `ironroll gauntlet`.

use std::collections::BTreeMap;

use serde_json::json;

use super::{Failure, Output, progress};
use crate::analysis::computer::Level;
use crate::analysis::gauntlet::adventure::BandTotals;
use crate::analysis::gauntlet::{Count, Series};
use crate::analysis::margin;
use crate::files::built_in;
use crate::report;
use crate::rules::gauntlet::adventure::StopKind;
use crate::rules::gauntlet::{Difficulty, Road};
use crate::rules::{InputError, Seed, grouped};

#[derive(clap::Args)]
pub struct Arguments {
    /// The road: classic or adventure
    #[arg(long, value_name = "NAME", default_value = "classic")]
    road: Road,

    /// How many runs to play
    #[arg(long, value_name = "N", default_value = "1", value_parser = run_count, allow_negative_numbers = true)]
    runs: u32,

    /// The level that gives the company's orders: easy, normal, hard or tactical. Easy takes its rewards at random
    #[arg(long, value_name = "LEVEL", default_value = "tactical")]
    ai: Level,

    /// How strong the enemies are: gentle, standard or brutal; on the Adventure also merciless or mythic
    #[arg(long, value_name = "NAME", default_value = Difficulty::default().key())]
    difficulty: Difficulty,

    /// The edition of the Adventure's content. A seed gives the same run only in the same edition [default: 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    edition: Option<u32>,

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

pub fn run(Arguments { road, runs, ai, difficulty, edition, seed }: Arguments, output: Output) -> Result<(), Failure> {
    let series = Series { runs, level: ai, difficulty, seed: seed.unwrap_or_else(Seed::random) };
    match road {
        Road::Adventure => adventure(series, edition.unwrap_or(1), output),
        Road::Classic if edition.is_some() => Err(Failure::at("--edition", "it goes only with --road adventure")),
        Road::Classic if !Difficulty::CLASSIC.contains(&difficulty) => Err(Failure::at(
            difficulty.key(),
            "it goes only with --road adventure. Classic has gentle, standard or brutal",
        )),
        Road::Classic => classic(series, output),
    }
}

fn adventure(series: Series, edition: u32, output: Output) -> Result<(), Failure> {
    let content = built_in::adventure_of(edition).ok_or_else(|| {
        let newest = built_in::adventure().edition;
        Failure::at(
            "--edition",
            format_args!("there is no edition {edition}. They count from 1, and the newest is {newest}"),
        )
    })?;
    let totals = progress::with_bar(|progress| series.play_adventure(content, progress))?;
    let count = |it: Count, [tries, successes]: [&str; 2]| json!({tries: it.tries, successes: it.successes});
    let named = |counts: &BTreeMap<String, Count>, [tries, successes]: [&str; 2]| -> Vec<_> {
        counts.iter().map(|(name, it)| json!({"name": name, tries: it.tries, successes: it.successes})).collect()
    };
    let band = |((act, kind, name), it): (&(usize, StopKind, String), &BandTotals)| {
        json!({
            "name": name, "act": act + 1, "kind": kind,
            "battles": it.fights.tries, "lost": it.fights.successes, "rounds": it.rounds, "wounds": it.wounds,
        })
    };
    let to_json = || {
        json!({
            "road": Road::Adventure,
            "edition": edition,
            "runs": series.runs,
            "cleared": totals.runs.successes,
            "margin": margin(totals.runs.successes, totals.runs.tries),
            "heroes": named(&totals.heroes, ["runs", "cleared"]),
            "bands": totals.bands.iter().map(band).collect::<Vec<_>>(),
            "skills": named(&totals.skills, ["offered", "taken"]),
            "relics": named(&totals.relics, ["offered", "taken"]),
            "uses": named(&totals.uses, ["battles", "used_in"]),
            "against_normal": count(totals.better_rounds, ["rounds", "clearly_better"]),
            "in_common": count(totals.shared_fights, ["battles", "shared"]),
            "ai": series.level,
            "difficulty": series.difficulty,
            "seed": series.seed,
        })
    };
    output.print(to_json, |out| report::gauntlet::totals::write_adventure(out, series, edition, &totals))
}

fn classic(series: Series, output: Output) -> Result<(), Failure> {
    let Series { runs, level: ai, difficulty, .. } = series;
    let totals = progress::with_bar(|progress| series.play(built_in::gauntlet(), progress))?;
    let to_json = || {
        let companies =
            totals.companies.iter().map(|(name, it)| json!({"name": name, "runs": it.tries, "cleared": it.successes}));
        let rewards =
            totals.rewards.iter().map(|(kind, it)| json!({"kind": kind, "offered": it.tries, "taken": it.successes}));
        json!({
            "road": Road::Classic,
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
    output.print(to_json, |out| report::gauntlet::totals::write_classic(out, series, &totals))
}

/// Prints new contents for `assets/gauntlet/scales.json`.
#[cfg(feature = "scaling")]
pub fn scale(output: Output) -> Result<(), Failure> {
    let scaled = |progress: &_| crate::analysis::gauntlet::scaling::scaled(built_in::gauntlet().clone(), progress);
    let scales = progress::with_bar(scaled)?.scales;
    let lines: Vec<_> = scales.iter().map(|(band, fights)| format!("  {}: {}", json!(band), json!(fights))).collect();
    output.print(|| &scales, |out| writeln!(out, "{{\n{}\n}}", lines.join(",\n")))
}
