//! `ironroll party`.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::output::merged;
use super::party_odds::stall_json;
use super::party_options::{SettingsOptions, classic_levels, levels};
use super::rulebook::{RulebookOptions, fights};
use super::{Failure, Output, progress, sources, window::Watch};
use crate::analysis::computer::{self, Level};
use crate::analysis::party::{PartyOdds, Sampling, Series, Trial};
use crate::files::replay::Replay;
use crate::files::sheet::Choices;
use crate::report;
use crate::report::chance::{self, percent};
use crate::rules::party::Matchup;
use crate::rules::{Seed, Side, grouped};

#[derive(clap::Args)]
pub struct Arguments {
    /// A spreadsheet file, the name of a built-in or saved team, or saved characters as in Knight+Mage or 3xGoblin+Orc
    #[arg(value_name = "TEAM")]
    first: String,

    /// The opponent
    #[arg(value_name = "TEAM")]
    second: String,

    /// The computer's level on each side: easy, normal, hard, tactical or, under a rulebook, script
    /// [default: normal; under a rulebook as each team says, else tactical]
    #[arg(long, value_name = "LEVEL,LEVEL", value_parser = levels)]
    ai: Option<[Level; 2]>,

    #[command(flatten)]
    settings: SettingsOptions,

    /// The same seed always gives the same battle [default: a random one, printed]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<Seed>,

    /// Play this many battles and print the totals
    #[arg(long, value_name = "N", conflicts_with = "watch", allow_negative_numbers = true, value_parser = super::battle_count)]
    battles: Option<u32>,

    #[command(flatten)]
    rulebook: RulebookOptions,

    #[command(flatten)]
    choices: Choices,

    #[command(flatten)]
    watch: Watch,
}

pub fn run(arguments: Arguments, output: Output) -> Result<(), Failure> {
    let (teams, seed) = ([arguments.first, arguments.second], arguments.seed.unwrap_or_else(Seed::random));
    if arguments.rulebook.is_given() {
        arguments.watch.forbid()?;
        let loaded = arguments.rulebook.load(teams.iter().map(String::as_str), &arguments.choices)?;
        return fights::party(&loaded, &teams, arguments.ai, seed, arguments.battles, output);
    }
    arguments.watch.check()?;
    let (settings, levels) = (arguments.settings.get(), classic_levels(arguments.ai, Level::Normal)?);
    let teams = sources::teams(&teams, &arguments.choices)?;
    let Some(battles) = arguments.battles else {
        let replay =
            Replay::Party(progress::with_bar(|progress| computer::play(teams, settings, levels, seed, progress))?);
        output.print_battle(&replay)?;
        return arguments.watch.show(replay);
    };

    let trial = Trial {
        matchup: Matchup::new(&teams, settings),
        sampling: Sampling { levels, battles, seed, ..Sampling::AS_PLAYED },
    };
    let odds = progress::with_bar(|progress| trial.odds_of_real_battles(progress))?;
    output.print(|| totals_json(&odds), |out| write_totals(out, &report::party::team_names(&teams), &odds))
}

pub fn totals_json(odds: &PartyOdds) -> Value {
    let series @ Series { battles, wins: [first, second], draw, undecided, .. } = odds.series;
    let totals = json!({
        "battles": battles, "first": first, "second": second, "draw": draw, "undecided": undecided,
        "mean_rounds": series.mean_rounds(), "health_left": series.mean_health_left(), "margin": series.margin(),
        "seed": odds.sampling.seed,
    });
    merged(totals, stall_json(odds))
}

pub fn write_totals(out: &mut dyn Write, names: &[String; 2], odds: &PartyOdds) -> io::Result<()> {
    let series = odds.series;
    let row = |label: String, count: u64, chance| vec![label, grouped(count), percent(chance)];
    let wins = |side: Side| {
        row(format!("{} ({}) wins", names[side], odds.sampling.levels[side].key()), series.wins[side], odds.win(side))
    };
    let others =
        [row("Draws".into(), series.draw, odds.draw()), row("Undecided".into(), series.undecided, odds.undecided())];
    writeln!(out, "{}\nSeed: {}", report::count(series.battles as usize, "battle", "battles"), odds.sampling.seed)?;
    report::write_table(out, &[Side::BOTH.map(wins), others].concat())?;
    series.stall().map_or(Ok(()), |stall| writeln!(out, "{}", report::party::stall(stall)))?;
    writeln!(out, "Mean length: {:.2} rounds", series.mean_rounds())?;
    writeln!(out, "The chances are good to {} points at 95% confidence.", chance::margin(series.margin()))
}
