//! `ironroll party`.

use serde_json::json;

use super::{Failure, Output, progress, sources, window::Watch};
use crate::analysis::computer::{self, Level};
use crate::analysis::series::Series;
use crate::files::replay::Replay;
use crate::files::sheet::Choices;
use crate::report;
use crate::rules::party::Exhaustion;
use crate::rules::{InputError, Seed, Side, grouped};

#[derive(clap::Args)]
pub struct Arguments {
    /// A spreadsheet file, or the name of a built-in or saved team
    #[arg(value_name = "TEAM")]
    first: String,

    /// The opponent
    #[arg(value_name = "TEAM")]
    second: String,

    /// The computer's level on each side: easy, normal or hard
    #[arg(long, value_name = "LEVEL,LEVEL", default_value = "normal,normal", value_parser = levels)]
    ai: [Level; 2],

    /// The round in which exhaustion starts
    #[arg(long, value_name = "ROUND|off", default_value_t, allow_negative_numbers = true)]
    exhaustion: Exhaustion,

    /// The same seed always gives the same battle [default: a random one, printed]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<Seed>,

    /// Play this many battles and print the totals
    #[arg(long, value_name = "N", conflicts_with = "watch", allow_negative_numbers = true, value_parser = super::battle_count)]
    battles: Option<u32>,

    #[command(flatten)]
    choices: Choices,

    #[command(flatten)]
    watch: Watch,
}

fn levels(text: &str) -> Result<[Level; 2], InputError> {
    let (first, second) = text.split_once(',').unwrap_or((text, text));
    Ok([first.parse()?, second.parse()?])
}

pub fn run(arguments: Arguments, output: Output) -> Result<(), Failure> {
    arguments.watch.check()?;
    let team = |text, side| sources::team(text, side, &arguments.choices);
    let teams = [team(&arguments.first, Side::First)?, team(&arguments.second, Side::Second)?];
    let seed = arguments.seed.unwrap_or_else(Seed::random);
    let Some(battles) = arguments.battles else {
        let replay = Replay::Party(computer::play(teams, arguments.exhaustion, arguments.ai, seed));
        output.print_battle(&replay)?;
        return arguments.watch.show(replay);
    };

    let series = progress::with_bar(|progress| {
        progress.expect(battles.into());
        Series::play(&teams, arguments.exhaustion, arguments.ai, seed, battles, progress)
    })?;
    let Series { first, second, draw, undecided, .. } = series;
    let mean_rounds = series.mean_rounds();
    output.print(
        || json!({"battles": battles, "first": first, "second": second, "draw": draw, "undecided": undecided, "mean_rounds": mean_rounds, "seed": seed}),
        |out| {
            let names = report::party::team_names(&teams);
            let wins = |side: Side| format!("{} ({}) wins", names[side], arguments.ai[side].key());
            let row = |label: String, count: u64| vec![label, grouped(count), format!("{:.1}%", 100.0 * count as f64 / f64::from(battles))];
            writeln!(out, "{}\nSeed: {seed}", report::count(battles as usize, "battle", "battles"))?;
            let rows = [row(wins(Side::First), first), row(wins(Side::Second), second), row("Draws".into(), draw), row("Undecided".into(), undecided)];
            report::write_table(out, &rows)?;
            writeln!(out, "Mean length: {mean_rounds:.2} rounds")
        },
    )
}
