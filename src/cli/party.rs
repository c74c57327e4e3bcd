//! `ironroll party`.

use std::io::{self, Write};

use serde_json::json;

use super::party_options::{SettingsOptions, levels};
use super::{Failure, Output, progress, sources, window::Watch};
use crate::analysis::computer::{self, Level};
use crate::analysis::party::{PartyOdds, Sampling, Series, Trial};
use crate::files::replay::Replay;
use crate::files::sheet::Choices;
use crate::report;
use crate::report::chance::{self, percent};
use crate::rules::party::{Matchup, Team};
use crate::rules::{Seed, Side, grouped};

#[derive(clap::Args)]
pub struct Arguments {
    /// A spreadsheet file, the name of a built-in or saved team, or saved characters as in Knight+Mage or 3xGoblin+Orc
    #[arg(value_name = "TEAM")]
    first: String,

    /// The opponent
    #[arg(value_name = "TEAM")]
    second: String,

    /// The computer's level on each side: easy, normal, hard or tactical
    #[arg(long, value_name = "LEVEL,LEVEL", default_value = "normal,normal", value_parser = levels)]
    ai: [Level; 2],

    #[command(flatten)]
    settings: SettingsOptions,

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

pub fn run(arguments: Arguments, output: Output) -> Result<(), Failure> {
    arguments.watch.check()?;
    let teams = sources::teams(&[arguments.first.clone(), arguments.second.clone()], &arguments.choices)?;
    let (settings, levels) = (arguments.settings.get(), arguments.ai);
    let seed = arguments.seed.unwrap_or_else(Seed::random);
    let Some(battles) = arguments.battles else {
        let replay =
            Replay::Party(progress::with_bar(|progress| computer::play(teams, settings, levels, seed, progress))?);
        output.print_battle(&replay)?;
        return arguments.watch.show(replay);
    };

    let trial = Trial {
        matchup: Matchup::new(&teams, settings),
        sampling: Sampling { levels, battles, seed, ..Sampling::VERDICT },
    };
    let odds = progress::with_bar(|progress| trial.odds_of_real_battles(progress))?;
    let Series { wins: [first, second], draw, undecided, .. } = odds.series;
    let (mean_rounds, margin) = (odds.series.mean_rounds(), odds.series.margin());
    output.print(
        || json!({"battles": battles, "first": first, "second": second, "draw": draw, "undecided": undecided, "mean_rounds": mean_rounds, "margin": margin, "seed": seed}),
        |out| write_totals(out, &teams, &odds),
    )
}

fn write_totals(out: &mut dyn Write, teams: &[Team; 2], odds: &PartyOdds) -> io::Result<()> {
    let (names, series) = (report::party::team_names(teams), odds.series);
    let row = |label: String, count: u64, chance| vec![label, grouped(count), percent(chance)];
    let wins = |side: Side| {
        row(format!("{} ({}) wins", names[side], odds.sampling.levels[side].key()), series.wins[side], odds.win(side))
    };
    let others =
        [row("Draws".into(), series.draw, odds.draw()), row("Undecided".into(), series.undecided, odds.undecided())];
    writeln!(out, "{}\nSeed: {}", report::count(series.battles as usize, "battle", "battles"), odds.sampling.seed)?;
    report::write_table(out, &[Side::BOTH.map(wins), others].concat())?;
    writeln!(out, "Mean length: {:.2} rounds", series.mean_rounds())?;
    writeln!(out, "The chances are good to {} points at 95% confidence.", chance::margin(series.margin()))
}
