//! `ironroll party`.

use super::party_options::{SettingsOptions, classic_levels, levels};
use super::party_totals::{totals_json, write_totals};
use super::rulebook::{RulebookOptions, fights};
use super::{Failure, Output, progress, sources, window::Watch};
use crate::analysis::computer::{self, Level};
use crate::analysis::party::{Sampling, Trial};
use crate::files::replay::Replay;
use crate::files::sheet::Choices;
use crate::report;
use crate::rules::Seed;
use crate::rules::party::Matchup;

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
    arguments.watch.check()?;
    if arguments.rulebook.is_given() {
        let loaded = arguments.rulebook.load(teams.iter().map(String::as_str), &arguments.choices)?;
        return fights::party(&loaded, &teams, arguments.ai, seed, arguments.battles, &arguments.watch, output);
    }
    let (settings, levels) = (arguments.settings.get(), classic_levels(arguments.ai, Level::Normal)?);
    let sources::ClassicTeams { teams, unused_stats } = sources::teams(&teams, &arguments.choices)?;
    let Some(battles) = arguments.battles else {
        let replay =
            Replay::Party(progress::with_bar(|progress| computer::play(teams, settings, levels, seed, progress))?);
        output.print_battle(&replay)?;
        return arguments.watch.show(replay);
    };

    let output = output.naming(&unused_stats);
    let trial = Trial {
        matchup: Matchup::new(&teams, settings),
        sampling: Sampling { levels, battles, seed, ..Sampling::AS_PLAYED },
    };
    let odds = progress::with_bar(|progress| trial.odds_of_real_battles(progress))?;
    output.print(|| totals_json(&odds), |out| write_totals(out, &report::party::team_names(&teams), &odds))
}
