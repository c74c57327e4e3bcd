//! `ironroll odds --party`.

use serde_json::{Value, json};

use super::output::merged;
use super::party_options::number_json;
use super::{Failure, Output, progress, tell};
use crate::analysis::computer::Level;
use crate::analysis::party::{Details, Gain, PartyOdds, Sampling, Trial, Worth, hits_to_knock_out};
use crate::report::{self, party_lab as words};
use crate::rules::Side;
use crate::rules::party::{BattleSettings, Matchup, Slot, Team};

pub fn odds_json(odds: &PartyOdds) -> Value {
    let series = odds.series;
    json!({
        "method": "simulated",
        "first": odds.win(Side::First).share(),
        "second": odds.win(Side::Second).share(),
        "draw": odds.draw().share(),
        "undecided": odds.undecided().share(),
        "margin": series.margin(),
        "mean_rounds": series.mean_rounds(),
        "battles": series.battles,
        "seed": odds.sampling.seed,
        "ai": odds.sampling.levels,
    })
}

pub fn run(
    teams: &[Team; 2],
    settings: BattleSettings,
    sampling: Sampling,
    has_details: bool,
    output: Output,
) -> Result<(), Failure> {
    let trial = Trial { matchup: Matchup::new(teams, settings), sampling };
    if sampling.levels.contains(&Level::Hard) && sampling.battles > 1_000 {
        tell("note: hard takes a good part of a second for each battle. --simulate N plays fewer.");
    }
    let (odds, findings) = if has_details {
        let (odds, details) = progress::with_bar(|progress| trial.details(progress))?;
        let sampling = Sampling { battles: sampling.battles.min(Sampling::VERDICT.battles), ..sampling };
        (odds, Some((details, progress::with_bar(|progress| Worth::of(teams, settings, sampling, progress))?)))
    } else {
        (progress::with_bar(|progress| trial.odds(progress))?, None)
    };

    let to_json = || {
        let details = findings.as_ref().map(|(details, worth)| details_json(teams, &trial.matchup, details, worth));
        merged(odds_json(&odds), details.into())
    };
    output.print(to_json, |out| {
        let outcomes = words::outcomes_table(teams, &odds);
        writeln!(out, "{}", report::party::settings(settings))?;
        report::write_table(out, &outcomes.rows[1..])?;
        writeln!(out, "Mean length: {:.1} rounds\n{}", odds.series.mean_rounds(), outcomes.title)?;
        let Some((details, worth)) = &findings else { return Ok(()) };
        for table in [words::detail_tables(teams, &trial.matchup, details), words::worth_tables(teams, worth)].concat()
        {
            writeln!(out)?;
            table.write(out)?;
        }
        Ok(())
    })
}

fn details_json(teams: &[Team; 2], matchup: &Matchup, details: &Details, worth: &Worth) -> Value {
    let (names, start) = (report::party::names(teams), matchup.start());
    let character = |slot: Slot| {
        let character = &teams[slot.side].characters[slot.index];
        let used = |(deed, name)| json!({"action": name, "share": details.usage(slot, deed).unwrap_or(0.0)});
        let stats = worth.stats.iter().filter(|it| it.slot == slot).map(|it| {
            let [from, to] = [it.from, it.to].map(|value| number_json(f64::from(value) / f64::from(it.stat.point())));
            json!({"stat": it.stat.key(), "from": from, "to": to, "gain": it.gain})
        });
        json!({
            "name": character.name,
            "falls": details.falls(slot).share(),
            "dealt": details.dealt(slot),
            "hits_to_knock_out": start.living(slot.side.other()).map(|target| hits_to_knock_out(matchup, slot, target)).collect::<Value>(),
            "uses": words::deeds(character).into_iter().map(used).collect::<Value>(),
            "worth": stats.collect::<Value>(),
        })
    };
    let breakpoints = worth.breakpoints.iter().map(|(it, gain)| {
        let hits = if let Gain::FewerHits { attack, hits } = it.gain { json!({"attack": attack, "hits": hits}) } else { Value::Null };
        let text = words::breakpoint(it, teams, &names);
        merged(json!({"character": it.slot, "enemy": it.enemy, "stat": it.stat().key(), "from": it.from, "to": it.to, "gain": gain, "text": text}), hits)
    });
    json!({
        "usual_rounds": details.usual_length(),
        "plans": Side::BOTH.map(|side| words::capitalised(&words::plan(&details.plan(matchup, side), side, &names))),
        "characters": Side::BOTH.map(|side| start.living(side).map(character).collect::<Value>()),
        "breakpoints": breakpoints.collect::<Value>(),
    })
}
