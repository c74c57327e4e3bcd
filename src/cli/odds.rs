//! `ironroll odds`.

use serde_json::{Value, json};

use super::duel::Pair;
use super::{Failure, Output, progress};
use crate::analysis::{Effort, Method, Odds, Outlook};
use crate::report::{self, odds as words};
use crate::rules::duel::DuelState;
use crate::rules::{Seed, Side};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    pair: Pair,

    /// Count this many simulated duels instead of solving
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = super::battle_count)]
    simulate: Option<u32>,

    /// The seed of any simulation [default: a random one with --simulate, otherwise 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<Seed>,

    /// Also give the distributions of the length and of the winner's remaining CR
    #[arg(long, conflicts_with = "simulate")]
    distributions: bool,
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

/// One JSON object with the fields of both.
pub fn merged(mut object: Value, more: Value) -> Value {
    if let (Value::Object(fields), Value::Object(more)) = (&mut object, more) {
        fields.extend(more);
    }
    object
}

pub fn run(arguments: Arguments, output: Output) -> Result<(), Failure> {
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
        let Some(Outlook { lengths, cr_left, .. }) = &outlook else { return Ok(()) };
        let title = format!("Length in rounds ({})", if lengths.is_exact { "exact" } else { "simulated" });
        let titles = Side::BOTH.map(|side| format!("CR left when {} wins", names[side]));
        for (title, chances) in [(&title, &lengths.chances), (&titles[0], &cr_left[0]), (&titles[1], &cr_left[1])] {
            writeln!(out, "\n{title}")?;
            let likely = chances.iter().enumerate().filter(|(_, chance)| **chance >= 0.0005);
            report::write_table(
                out,
                &likely.map(|(value, &chance)| vec![format!("  {value}"), words::percent(chance)]).collect::<Vec<_>>(),
            )?;
        }
        writeln!(out, "\nChances under 0.05% are not listed.")
    })
}
