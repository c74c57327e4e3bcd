//! `ironroll odds`.

use serde_json::{Value, json};

use super::duel::Pair;
use super::output::merged;
use super::party_options::{SETTINGS, SettingsOptions, levels};
use super::{Failure, Output, party_odds, progress, sources};
use crate::analysis::computer::Level;
use crate::analysis::party::Sampling;
use crate::analysis::{Chance, Effort, Method, Odds, Outlook};
use crate::files::sheet::Choices;
use crate::report::chance::percent;
use crate::report::{self, Table, odds as words};
use crate::rules::duel::DuelState;
use crate::rules::{Seed, Side};

#[derive(clap::Args)]
#[command(mut_group(SETTINGS, |group| group.requires("party")))]
pub struct Arguments {
    #[command(flatten)]
    pair: Pair,

    /// Count this many simulated battles [default: a duel is solved, and teams play 10,000]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = super::battle_count)]
    simulate: Option<u32>,

    /// The seed of any simulation [default: a random one with --simulate, otherwise 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<Seed>,

    /// Also give the distributions of the length and of the winner's remaining CR
    #[arg(long, conflicts_with = "simulate")]
    distributions: bool,

    /// The two are teams: each a spreadsheet file, or the name of a built-in or saved team
    #[arg(long, conflicts_with_all = ["rules", "distributions"], help_heading = "Teams")]
    party: bool,

    /// The computer's level on each side: easy, normal, hard or tactical
    #[arg(long, value_name = "LEVEL,LEVEL", default_value = "tactical,tactical", value_parser = levels, requires = "party", help_heading = "Teams")]
    ai: [Level; 2],

    /// Also give the plans, each stat's worth, breakpoints, hits to knock out, what is used and who falls
    #[arg(long, requires = "party", help_heading = "Teams")]
    details: bool,

    /// Give a first estimate, from a short practice and fewer battles
    #[arg(long, requires = "party", conflicts_with = "simulate", help_heading = "Teams")]
    quick: bool,

    #[command(flatten, next_help_heading = "Teams")]
    settings: SettingsOptions,

    #[command(flatten)]
    choices: Choices,
}

/// The fields that say how odds were found.
pub fn method_json(odds: &Odds) -> Value {
    match odds.method {
        Method::Exact => json!({"method": "exact"}),
        Method::Simulated { battles, margin, undecided, seed } => {
            json!({"method": "simulated", "battles": battles, "margin": margin, "undecided": undecided, "seed": seed})
        }
    }
}

pub fn run(arguments: Arguments, output: Output) -> Result<(), Failure> {
    if !arguments.party {
        return run_duel(arguments, output);
    }
    let teams = sources::teams(&arguments.pair.first, &arguments.pair.second, &arguments.choices)?;
    let usual = Sampling::VERDICT;
    let sampling = Sampling {
        levels: arguments.ai,
        battles: arguments.simulate.unwrap_or(usual.battles),
        seed: arguments.seed.unwrap_or_else(|| if arguments.simulate.is_some() { Seed::random() } else { usual.seed }),
        ..usual
    };
    let sampling = if arguments.quick { sampling.quick() } else { sampling };
    party_odds::run(&teams, arguments.settings.get(), sampling, arguments.details, output)
}

fn run_duel(arguments: Arguments, output: Output) -> Result<(), Failure> {
    let fighters = arguments.pair.fighters()?;
    let state = DuelState::new(fighters.each_ref().map(|fighter| fighter.stats), arguments.pair.house.rules);
    let effort = Effort { seed: arguments.seed.unwrap_or(Effort::default().seed), ..Effort::default() };
    let (odds, outlook) = progress::with_bar(|progress| match arguments.simulate {
        Some(battles) => {
            Ok((Odds::counted(&state, battles.into(), arguments.seed.unwrap_or_else(Seed::random), progress)?, None))
        }
        None if arguments.distributions => {
            Outlook::of(&state, effort, progress).map(|outlook| (outlook.odds, Some(outlook)))
        }
        None => Ok((Odds::at(&state, effort, progress)?, None)),
    })?;

    let to_json = || {
        let Odds { first, second, draw, stalemate, mean_rounds, .. } = odds;
        let chances =
            json!({"first": first, "second": second, "draw": draw, "stalemate": stalemate, "mean_rounds": mean_rounds});
        let spreads = outlook.as_ref().map(|it| json!({"lengths": it.lengths.chances, "lengths_are_exact": it.lengths.is_exact, "cr_left": it.cr_left}));
        merged(merged(chances, method_json(&odds)), spreads.into())
    };
    output.print(to_json, |out| {
        let names = report::duel::names(&fighters);
        let mut rows = Vec::from(Side::BOTH.map(|side| vec![format!("{} wins", names[side]), words::win(&odds, side)]));
        rows.extend(words::other_outcomes(&odds).into_iter().map(|(name, chance)| vec![name.to_owned(), chance]));
        writeln!(out, "House rules: {}", state.rules)?;
        report::write_table(out, &rows)?;
        writeln!(out, "Mean length: {} rounds\n{}", words::mean_rounds(&odds), words::method_in_full(&odds))?;
        let Some(outlook) = &outlook else { return Ok(()) };
        let mut write_spread = |title: String, count: usize, chance_of: &dyn Fn(usize) -> Chance| {
            let likely =
                (0..count).map(|value| (value, chance_of(value))).filter(|(_, chance)| chance.share() >= 0.0005);
            writeln!(out)?;
            Table::new(title, &[], likely.map(|(value, chance)| vec![format!("  {value}"), percent(chance)])).write(out)
        };
        let title = format!("Length in rounds ({})", if outlook.lengths.is_exact { "exact" } else { "simulated" });
        write_spread(title, outlook.lengths.chances.len(), &|rounds| outlook.chance_of_length(rounds..=rounds))?;
        for side in Side::BOTH {
            let title = format!("CR left when {} wins", names[side]);
            write_spread(title, outlook.cr_left[side].len(), &|left| outlook.chance_of_cr_left(side, left..=left))?;
        }
        writeln!(out, "\nChances under 0.05% are not listed.")
    })
}
