//! `ironroll odds --party`.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::output::merged;
use super::party_options::number_json;
use super::{Failure, Output, progress, tell};
use crate::analysis::computer::Level;
use crate::analysis::party::{Gain, PartyOdds, Sampling, Trial, Worth};
use crate::report::party_lab::{self as words, Findings};
use crate::report::{self, Table};
use crate::rules::Side;
use crate::rules::party::{BattleSettings, Matchup, Slot, Team};

pub fn odds_json(odds: &PartyOdds) -> Value {
    let series = odds.series;
    let chances = json!({
        "method": "simulated",
        "first": odds.win(Side::First).share(),
        "second": odds.win(Side::Second).share(),
        "draw": odds.draw().share(),
        "undecided": odds.undecided().share(),
        "margin": series.margin(),
        "mean_rounds": series.mean_rounds(),
        "health_left": series.mean_health_left(),
        "battles": series.battles,
        "seed": odds.sampling.seed,
        "ai": odds.sampling.levels,
        "first_estimate": words::is_first_estimate(odds.sampling),
    });
    merged(merged(chances, odds.range.map(|range| json!({"range": range})).into()), stall_json(odds))
}

/// The field that says why the sides cannot finish each other off, if they cannot.
pub fn stall_json(odds: &PartyOdds) -> Value {
    odds.series.stall().map(|stall| json!({"stalled": report::party::stall(stall)})).into()
}

pub fn note_slowness(sampling: Sampling) {
    if sampling.levels.contains(&Level::Hard) && sampling.battles > 1_000 {
        tell("note: hard takes a good part of a second for each battle. --simulate N plays fewer.");
    }
}

/// Writes the chances and how they were found, and then any further tables.
pub fn write_odds(
    out: &mut dyn Write,
    teams: &[String; 2],
    odds: &PartyOdds,
    tables: impl IntoIterator<Item = Table>,
) -> io::Result<()> {
    let outcomes = words::outcomes_of(teams, odds);
    report::write_table(out, &outcomes.rows[1..])?;
    if let Some(stall) = odds.series.stall() {
        writeln!(out, "{}", report::party::stall(stall))?;
    }
    writeln!(out, "Mean length: {:.1} rounds\n{}", odds.series.mean_rounds(), outcomes.title)?;
    tables.into_iter().try_for_each(|table| writeln!(out).and_then(|()| table.write(out)))
}

pub fn run(
    teams: &[Team; 2],
    settings: BattleSettings,
    sampling: Sampling,
    has_details: bool,
    output: Output,
) -> Result<(), Failure> {
    let trial = Trial { matchup: Matchup::new(teams, settings), sampling };
    note_slowness(sampling);
    let (odds, found) = if has_details {
        let (odds, details) = progress::with_bar(|progress| trial.details(progress))?;
        let sampling = Sampling { battles: sampling.battles.min(Sampling::VERDICT.battles), ..sampling };
        (odds, Some((details, progress::with_bar(|progress| Worth::of(teams, settings, sampling, progress))?)))
    } else {
        (progress::with_bar(|progress| trial.odds(progress))?, None)
    };
    let found = found.as_ref().map(|(details, worth)| (Findings::new(teams, &trial.matchup, details), worth));

    let details = || found.as_ref().map(|(findings, worth)| details_json(teams, findings, worth));
    output.print(
        || merged(odds_json(&odds), details().into()),
        |out| {
            writeln!(out, "{}", report::party::settings(settings))?;
            let tables =
                found.iter().flat_map(|(findings, worth)| [findings.tables(), words::worth_tables(teams, worth)]);
            write_odds(out, &report::party::team_names(teams), &odds, tables.flatten())
        },
    )
}

/// What `--details` adds under any rules. `worth` gives a character's own list.
pub fn findings_json(findings: &Findings, worth: impl Fn(Slot) -> Value) -> Value {
    let character = |slot: Slot| {
        let used = |(name, share): &(String, Option<f64>)| json!({"action": name, "share": share.unwrap_or(0.0)});
        json!({
            "name": findings.own_names[slot],
            "falls": findings.details.falls(slot).share(),
            "dealt": findings.details.dealt(slot),
            "hits_to_knock_out": findings.hits[slot],
            "uses": findings.uses[slot].iter().map(used).collect::<Value>(),
            "worth": worth(slot),
        })
    };
    json!({
        "usual_rounds": findings.details.usual_length(),
        "plans": Side::BOTH.map(|side| words::capitalised(&findings.plan(side))),
        "characters": Side::BOTH.map(|side| findings.slots(side).map(character).collect::<Value>()),
    })
}

fn details_json(teams: &[Team; 2], findings: &Findings, worth: &Worth) -> Value {
    let worth_of = |slot: Slot| {
        let stats = worth.stats.iter().filter(|it| it.slot == slot).map(|it| {
            let [from, to] = [it.from, it.to].map(|value| number_json(f64::from(value) / f64::from(it.stat.point())));
            json!({"stat": it.stat.key(), "from": from, "to": to, "gain": it.gain})
        });
        stats.collect()
    };
    let breakpoints = worth.breakpoints.iter().map(|(it, gain)| {
        let hits = if let Gain::FewerHits { attack, hits } = it.gain { json!({"attack": attack, "hits": hits}) } else { Value::Null };
        let text = words::breakpoint(it, teams, &findings.names());
        merged(json!({"character": it.slot, "enemy": it.enemy, "stat": it.stat().key(), "from": it.from, "to": it.to, "gain": gain, "text": text}), hits)
    });
    merged(findings_json(findings, worth_of), json!({"breakpoints": breakpoints.collect::<Value>()}))
}
