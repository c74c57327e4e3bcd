//! `ironroll party` and `ironroll odds --party` under a rulebook.

use serde_json::{Value, json};

use super::options::{Loaded, trial};
use crate::analysis::computer::Level;
use crate::analysis::party::{Sampling, Trial};
use crate::analysis::rulebook::{self, Contest, Number, NumberWorth};
use crate::cli::output::merged;
use crate::cli::party_odds::{findings_json, note_slowness, odds_json, write_odds};
use crate::cli::party_options::number_json;
use crate::cli::party_totals::{totals_json, write_totals};
use crate::cli::window::Watch;
use crate::cli::{Failure, Output, progress, tell};
use crate::files::replay::Replay;
use crate::report::party_lab::levels;
use crate::report::rulebook as words;
use crate::report::rulebook::fidelity::Fidelity;
use crate::rules::Seed;
use crate::rules::party::Slot;
use crate::rules::rulebook::Rulebook;

/// One battle in full, or the totals of several.
pub fn party(
    loaded: &Loaded,
    teams: &[String],
    ai: Option<[Level; 2]>,
    seed: Seed,
    battles: Option<u32>,
    watch: &Watch,
    output: Output,
) -> Result<(), Failure> {
    let sampling = Sampling { battles: battles.unwrap_or(1), seed, ..Sampling::AS_PLAYED };
    let trial = trial(loaded.matchup(teams)?, ai, sampling);
    if battles.is_none() {
        let battle = progress::with_bar(|progress| trial.matchup.fight(trial.sampling.levels, seed, progress))?;
        let replay = Replay::Rulebook(battle);
        output.print_battle(&replay)?;
        let fidelity = Fidelity::of(&loaded.book, &trial.matchup.0.teams).filter(|it| !it.is_faithful());
        fidelity.iter().flat_map(Fidelity::lines).for_each(tell);
        return watch.show(replay);
    }
    let odds = progress::with_bar(|progress| trial.odds(progress))?;
    loaded.print(
        output,
        &trial.matchup.0.teams,
        || totals_json(&odds),
        |out| {
            writeln!(out, "{}", words::title(&trial.matchup.0))?;
            write_totals(out, &words::team_names(&trial.matchup.0), &odds)
        },
    )
}

pub fn odds(
    loaded: &Loaded,
    teams: &[String],
    ai: Option<[Level; 2]>,
    sampling: Sampling,
    has_details: bool,
    output: Output,
) -> Result<(), Failure> {
    let trial = trial(loaded.matchup(teams)?, ai, sampling);
    let (contest, matchup) = (&trial.matchup, &*trial.matchup.0);
    let for_worth =
        Sampling { battles: trial.sampling.battles.min(Sampling::VERDICT.battles), ..trial.sampling }.without_hard();
    note_slowness(trial.sampling);
    let (odds, found) = progress::with_bar(|progress| {
        let players = trial.players(progress)?;
        if !has_details {
            return Ok((trial.odds_with(&players, progress)?, None));
        }
        let (odds, details) = trial.details_with(&players, &progress.uncounted())?;
        let without_hard = Trial::<Contest> { matchup: contest.clone(), sampling: for_worth };
        let players =
            if for_worth.levels == trial.sampling.levels { players } else { without_hard.players(progress)? };
        Ok((odds, Some((details, rulebook::worth(matchup, players, for_worth, progress)?))))
    })?;
    let found = found.as_ref().map(|(details, worth)| (words::findings(contest, details), worth));

    let to_json = || {
        let details = found.as_ref().map(|(findings, worth)| {
            let worth_of = |slot: Slot| {
                worth.iter().filter(|it| it.slot == slot.into()).map(|it| worth_json(&matchup.book, it)).collect()
            };
            merged(findings_json(findings, worth_of), json!({"breakpoints": []}))
        });
        merged(odds_json(&odds), details.into())
    };
    loaded.print(output, &matchup.teams, to_json, |out| {
        writeln!(out, "{}", words::title(matchup))?;
        let tables = found
            .iter()
            .flat_map(|(findings, worth)| [findings.tables(), words::worth_tables(matchup, worth, &levels(for_worth))]);
        write_odds(out, &words::team_names(matchup), &odds, tables.flatten())
    })
}

/// The fields that say which number is meant.
pub fn number_fields(book: &Rulebook, number: Number) -> Value {
    match number {
        Number::Stat(stat) => json!({"stat": &book.names.stats[stat]}),
        Number::Cost { skill, pool } => {
            json!({"stat": "cost", "skill": &book.skill_names[skill], "pool": &book.names.pools[pool]})
        }
    }
}

fn worth_json(book: &Rulebook, worth: &NumberWorth) -> Value {
    merged(
        number_fields(book, worth.number),
        json!({"from": number_json(worth.from), "to": number_json(worth.to), "gain": worth.gain}),
    )
}
