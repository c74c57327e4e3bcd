//! How a series of party battles went, as `party --battles` gives it.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::output::merged;
use super::party_odds::stall_json;
use crate::analysis::party::{PartyOdds, Series};
use crate::report;
use crate::report::chance::{self, percent};
use crate::rules::{Side, grouped};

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
