//! `ironroll tune --party`: for one team against another, or for a whole league.

use std::path::Path;

use serde_json::{Value, json};

use super::output::{merged, write_export};
use super::party_odds::odds_json;
use super::party_options::number_json;
use super::{Failure, Output, progress, tell};
use crate::analysis::party::{Change, EvenedLeague, Fixtures, Locks, Remedy, TeamGoal, TeamStat};
use crate::files::roster::key;
use crate::files::sheet::Export;
use crate::report::{party_lab as words, some_names};
use crate::rules::Side;
use crate::rules::party::Team;

/// Reads the words of `--lock`, each a stat or one of the team's characters.
pub fn locks(words: &[String], team: &Team) -> Result<Locks, Failure> {
    let mut locks = Locks::default();
    for word in words {
        let is_named = |index: &usize| key(team.characters[*index].name.as_str()) == key(word);
        let named: Vec<_> = (0..team.characters.len()).filter(is_named).collect();
        match word.parse::<TeamStat>() {
            Ok(stat) => locks.stats[stat as usize] = true,
            Err(error) if named.is_empty() => {
                let characters = some_names(team.characters.iter().map(|character| &character.name));
                return Err(Failure::at("--lock", format_args!("{error}. It may also be a character: {characters}")));
            }
            Err(_) => named.into_iter().for_each(|index| locks.characters[index] = true),
        }
    }
    Ok(locks)
}

fn changes_json(before: &Team, after: &Team) -> Vec<Value> {
    let entry = |Change { character: index, field, attack, from, to }| {
        let character = &before.characters[index];
        let change = json!({"team": before.name, "character": character.name, "index": index, "stat": field, "from": number_json(from), "to": number_json(to)});
        merged(change, attack.map(|attack: usize| json!({"attack": character.attacks[attack].name})).into())
    };
    Change::between(before, after).into_iter().map(entry).collect()
}

fn save(file: Option<&Path>, teams: &[Team]) -> Result<(), Failure> {
    let Some(file) = file else { return Ok(()) };
    write_export(file, &Export::teams(teams))?;
    tell(format_args!("Wrote {}.", file.display()));
    Ok(())
}

pub fn make_fair(goal: &TeamGoal, file: Option<&Path>, output: Output) -> Result<(), Failure> {
    let remedies = progress::with_bar(|progress| goal.advise(progress))?;
    let team = &goal.teams[Side::First];
    let option = |remedy: &Remedy| {
        let change = json!({
            "changes": changes_json(team, &remedy.team),
            "text": words::adjustments(&remedy.adjustments, team, &remedy.team),
            "score": remedy.odds.series.score(Side::First),
            "reaches_target": goal.is_reached_by(remedy),
        });
        merged(change, odds_json(&remedy.odds))
    };
    output.print(
        || json!({"options": remedies.iter().map(option).collect::<Value>()}),
        |out| {
            words::remedies_table(&goal.teams, goal.target, &remedies).write(out)?;
            if !remedies.iter().any(|remedy| goal.is_reached_by(remedy)) {
                writeln!(out, "No change to what is unlocked came within 3 points of the target. This came nearest.")?;
            }
            writeln!(out, "Each was checked on fresh battles, with {}.", words::levels(goal.sampling))
        },
    )?;
    save(file, std::slice::from_ref(remedies.first().map_or(team, |remedy| &remedy.team)))
}

pub fn even_out(fixtures: &Fixtures, file: Option<&Path>, output: Output) -> Result<(), Failure> {
    let evened = progress::with_bar(|progress| EvenedLeague::of(fixtures, progress))?;
    let to_json = || {
        let pairs = fixtures.teams.iter().zip(evened.fixtures.teams.iter());
        let changes: Vec<_> = pairs.flat_map(|(before, after)| changes_json(before, after)).collect();
        json!({
            "names": fixtures.teams.iter().map(|team| &team.name).collect::<Vec<_>>(),
            "before": evened.before.totals(),
            "after": evened.after.totals(),
            "margin": evened.after.margin(),
            "options": [{"changes": changes, "totals": evened.after.totals(), "reaches_target": evened.is_even()}],
        })
    };
    output.print(to_json, |out| {
        words::evened_table(fixtures, &evened).write(out)?;
        writeln!(out, "{}", words::league_method(&evened.fixtures, &evened.after))
    })?;
    save(file, &evened.fixtures.teams)
}
