//! `ironroll odds`.

use std::io::{self, Write};

use serde_json::json;

use super::encounter::{self, Rules};
use super::output::{merged, method_json};
use super::party_options::{RULEBOOK, SETTINGS, SettingsOptions, classic_levels, levels};
use super::rulebook::{RulebookOptions, fights};
use super::{Failure, Output, party_odds, progress, sources};
use crate::analysis::computer::Level;
use crate::analysis::melee::{Danger, EncounterState};
use crate::analysis::party::Sampling;
use crate::analysis::{Chance, Effort, MeleeOdds, Odds, OddsWithDistributions};
use crate::files::sheet::Choices;
use crate::report::chance::percent;
use crate::report::melee::{Names, odds as melee_words};
use crate::report::{self, Table, odds as words};
use crate::rules::melee::Encounter;
use crate::rules::{Seed, Side};

#[derive(clap::Args)]
#[command(mut_group(SETTINGS, |group| group.requires("party")), mut_group(RULEBOOK, |group| group.requires("party")))]
pub struct Arguments {
    #[arg(value_name = "FIGHTER", required = true, help = encounter::HELP)]
    fighters: Vec<String>,

    #[command(flatten)]
    house: Rules,

    /// Count this many simulated battles [default: a dice fight is solved if it can be, and otherwise 10,000 or more]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = super::battle_count)]
    simulate: Option<u32>,

    /// The seed of any simulation [default: a random one with --simulate, otherwise 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<Seed>,

    /// For two plain fighters, also give the distributions of the length and of the winner's remaining CR
    #[arg(long, conflicts_with = "simulate")]
    distributions: bool,

    /// The two are teams: each a spreadsheet file, or the name of a built-in or saved team
    #[arg(long, conflicts_with_all = ["rules", "distributions"], help_heading = "Teams")]
    party: bool,

    /// The computer's level on each side: easy, normal, hard, tactical or, under a rulebook, script
    /// [default: tactical, or script for a team that says so]
    #[arg(long, value_name = "LEVEL,LEVEL", value_parser = levels, requires = "party", help_heading = "Teams")]
    ai: Option<[Level; 2]>,

    /// Also give the plans, each stat's worth, breakpoints, hits to knock out, what is used and who falls
    #[arg(long, requires = "party", help_heading = "Teams")]
    details: bool,

    /// Give a first estimate, from a short practice and fewer battles
    #[arg(long, requires = "party", conflicts_with = "simulate", help_heading = "Teams")]
    quick: bool,

    #[command(flatten, next_help_heading = "Teams")]
    settings: SettingsOptions,

    #[command(flatten)]
    rulebook: RulebookOptions,

    #[command(flatten)]
    choices: Choices,
}

pub fn run(arguments: Arguments, output: Output) -> Result<(), Failure> {
    if !arguments.party {
        return run_dice_fight(arguments, output);
    }
    let usual = Sampling::VERDICT;
    let sampling = Sampling {
        may_stop_early: arguments.simulate.is_none(),
        battles: arguments.simulate.unwrap_or(usual.battles),
        seed: arguments.seed.unwrap_or_else(|| if arguments.simulate.is_some() { Seed::random() } else { usual.seed }),
        ..usual
    };
    let sampling = if arguments.quick { sampling.quick() } else { sampling };
    if arguments.rulebook.is_given() {
        let loaded = arguments.rulebook.load(arguments.fighters.iter().map(String::as_str), &arguments.choices)?;
        return fights::odds(&loaded, &arguments.fighters, arguments.ai, sampling, arguments.details, output);
    }
    let sampling = Sampling { levels: classic_levels(arguments.ai, Level::Tactical)?, ..sampling };
    let read = sources::teams(&arguments.fighters, &arguments.choices)?;
    party_odds::run(
        &read.teams,
        arguments.settings.get(),
        sampling,
        arguments.details,
        output.naming(&read.unused_stats),
    )
}

fn run_dice_fight(arguments: Arguments, output: Output) -> Result<(), Failure> {
    let encounter = encounter::read(&arguments.fighters, &arguments.house)?;
    let encounter_state = EncounterState::of(&encounter);
    let duel = encounter_state.as_duel();
    if arguments.distributions && duel.is_none() {
        return Err(Failure::at("--distributions", "this takes one plain fighter a side, such as Conan:10:2:5"));
    }
    let effort = Effort { seed: arguments.seed.unwrap_or(Effort::default().seed), ..Effort::default() };
    let (odds, distributions) = progress::with_bar(|progress| match (arguments.simulate, duel) {
        (Some(battles), _) => {
            let seed = arguments.seed.unwrap_or_else(Seed::random);
            Ok((MeleeOdds::counted(&encounter_state, battles.into(), seed, progress)?, None))
        }
        (None, Some(duel)) if arguments.distributions => OddsWithDistributions::of(&duel, effort, progress)
            .map(|distributions| (MeleeOdds::of_duel(distributions.odds), Some(distributions))),
        (None, _) => Ok((MeleeOdds::at(&encounter_state, effort, progress)?, None)),
    })?;

    let to_json = || {
        let Odds { first, second, draw, stalemate, mean_rounds, .. } = odds.overall;
        let chances =
            json!({"first": first, "second": second, "draw": draw, "stalemate": stalemate, "mean_rounds": mean_rounds});
        let of_melee = duel.is_none().then(|| {
            let fights: Vec<_> =
                odds.fights.iter().map(|it| json!({"not_won": it.not_won, "first_fall": it.first_fall})).collect();
            json!({"fights": fights, "danger": Danger::of(&odds)})
        });
        let spreads = distributions.as_ref().map(|it| json!({"lengths": it.lengths.chances, "lengths_are_exact": it.lengths.battles.is_none(), "cr_left": it.cr_left}));
        let more = [
            json!({"flawless": odds.flawless, "falls": odds.falls}),
            method_json(&odds.overall),
            of_melee.into(),
            spreads.into(),
        ];
        more.into_iter().fold(chances, merged)
    };
    output.print(to_json, |out| {
        let names = Names::of(&encounter);
        write_odds(out, &encounter, &names, &odds)?;
        distributions.as_ref().map_or(Ok(()), |distributions| write_spreads(out, distributions, &names.sides()))
    })
}

fn write_odds(out: &mut dyn Write, encounter: &Encounter, names: &Names, odds: &MeleeOdds) -> io::Result<()> {
    let (overall, is_party) = (&odds.overall, names.party().len() > 1);
    let win = |side: Side| vec![format!("{} wins", names.sides()[side]), words::win(overall, side)];
    let mut rows = Vec::from(Side::BOTH.map(win));
    rows.extend(words::other_outcomes(overall).into_iter().map(|(name, chance)| vec![name.to_owned(), chance]));
    rows.extend(is_party.then(|| vec!["Nobody falls".to_owned(), percent(odds.chance_of_flawless())]));
    writeln!(out, "House rules: {}", encounter.rules)?;
    report::write_table(out, &rows)?;
    writeln!(out, "Mean length: {} rounds\n{}", words::mean_rounds(overall), words::method_in_full(overall))?;
    if !encounter.is_plain_duel() {
        writeln!(out, "{}", melee_words::danger(odds))?;
    }
    let falls = is_party.then(|| melee_words::falls_table(odds, names));
    for table in falls.into_iter().chain(melee_words::fights_table(odds, encounter)) {
        writeln!(out)?;
        table.write(out)?;
    }
    Ok(())
}

fn write_spreads(out: &mut dyn Write, distributions: &OddsWithDistributions, names: &[String; 2]) -> io::Result<()> {
    let mut write_spread = |title: String, count: usize, chance_of: &dyn Fn(usize) -> Chance| {
        let likely = (0..count).map(|value| (value, chance_of(value))).filter(|(_, chance)| chance.share() >= 0.0005);
        writeln!(out)?;
        Table::new(title, &[], likely.map(|(value, chance)| vec![format!("  {value}"), percent(chance)])).write(out)
    };
    let title =
        format!("Length in rounds ({})", if distributions.lengths.battles.is_none() { "exact" } else { "simulated" });
    write_spread(title, distributions.lengths.chances.len(), &|rounds| {
        distributions.chance_of_length(rounds..=rounds)
    })?;
    for side in Side::BOTH {
        let title = format!("CR left when {} wins", names[side]);
        write_spread(title, distributions.cr_left[side].len(), &|left| {
            distributions.chance_of_cr_left(side, left..=left)
        })?;
    }
    writeln!(out, "\nChances under 0.05% are not listed.")
}
