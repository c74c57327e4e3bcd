//! `ironroll tune --party` under a rulebook.

use std::path::Path;

use serde_json::{Value, json};

use super::fights::number_fields;
use super::leagues;
use super::options::{Loaded, trial};
use crate::analysis::computer::Level;
use crate::analysis::party::{Checked, EvenedLeague, Sampling, Tuning};
use crate::analysis::rulebook::{Number, NumberChange, Tuner};
use crate::cli::output::{merged, write_export, write_file};
use crate::cli::party_options::number_json;
use crate::cli::party_tune::{Advice, Offer, Wish, check_league_levels, evened_json};
use crate::cli::{Failure, Output, progress, tell};
use crate::files::rulebook;
use crate::files::sheet::Export;
use crate::report::party_lab::{evened_table_with, league_method};
use crate::report::rulebook as words;
use crate::rules::Side;
use crate::rules::rulebook::catalogue::unknown;
use crate::rules::rulebook::{LEVEL, Matchup, Member, PackedSlot, Rulebook, Team};

/// Whether a word means a number: a stat's name, a pool's for its ceiling, a skill's for its cost, or `cost` for all.
fn means(book: &Rulebook, word: &str, number: Number) -> bool {
    match number {
        Number::Stat(stat) => {
            book.names.stats.find(word).or(book.names.pools.find(word).map(|it| book.pools[it].ceiling)) == Some(stat)
        }
        Number::Cost { skill, .. } => {
            word.trim().eq_ignore_ascii_case("cost") || book.skill_names.find(word) == Some(skill)
        }
    }
}

/// Whether a word is a member's name, or its key in the rulebook.
pub fn is_called(book: &Rulebook, member: &Member, word: &str) -> bool {
    member.name.as_str().to_lowercase() == word.trim().to_lowercase()
        || book.character_names.find(word) == Some(member.character)
}

/// The side that has the character. If both have, the first.
pub fn side_of(matchup: &Matchup, name: &str, option: &str) -> Result<Side, Failure> {
    let found =
        { matchup.everyone }.find(|&slot| is_called(&matchup.book, matchup.member(slot), name)).map(PackedSlot::side);
    let everyone = matchup.teams.iter().flat_map(|team| &team.members).map(|member| member.name.as_str());
    found.ok_or_else(|| Failure::at(option, unknown("character in these teams called", name, everyone)))
}

fn tuner<'a>(matchup: &'a Matchup, wish: &Wish) -> Result<Tuner<'a>, Failure> {
    let book = &*matchup.book;
    let side = wish.character.map_or(Ok(Side::First), |name| side_of(matchup, name, "--character"))?;
    let members = &matchup.teams[side].members;
    let mut numbers: Vec<_> = members.iter().flat_map(|member| Number::all_of(matchup, member)).collect();
    numbers.sort_unstable();
    numbers.dedup();
    let is_known = |word: &str| {
        (0..book.stats.len()).map(Number::Stat).chain(numbers.iter().copied()).any(|it| means(book, word, it))
    };
    let costs = numbers.iter().filter_map(|number| {
        if let Number::Cost { skill, .. } = *number { Some(&book.skill_names[skill]) } else { None }
    });
    let known = book.names.stats.iter().chain(costs);
    if let Some(word) =
        wish.locks.iter().find(|word| !is_known(word) && members.iter().all(|it| !is_called(book, it, word)))
    {
        let known = known.chain(members.iter().map(|member| member.name.as_str()));
        return Err(Failure::at(
            "--lock",
            unknown("stat, skill with a cost, or character of that team called", word, known),
        ));
    }
    match wish.stat {
        Some(word) if !is_known(word) => {
            return Err(Failure::at("--stat", unknown("stat or skill with a cost called", word, known)));
        }
        Some(word) if means(book, word, Number::Stat(LEVEL)) => {
            return Err(Failure::at("--stat", "`ironroll curve` gives the odds at each level"));
        }
        Some(word) if book.names.stats.find(word).is_some_and(|it| !Number::Stat(it).can_change(book)) => {
            return Err(Failure::at(
                "--stat",
                format_args!("{word} comes from the game's traits, and remedies change only its parameters and costs"),
            ));
        }
        Some(word) if !numbers.iter().any(|&it| means(book, word, it)) => {
            return Err(Failure::at(
                "--stat",
                format_args!("no formula in this fight reads {word}, so changing it does nothing"),
            ));
        }
        _ => {}
    }
    numbers.retain(|&it| {
        wish.stat.is_none_or(|word| means(book, word, it)) && wish.locks.iter().all(|word| !means(book, word, it))
    });
    let is_free = |member: &&Member| {
        wish.character.is_none_or(|it| is_called(book, member, it))
            && wish.locks.iter().all(|it| !is_called(book, member, it))
    };
    Ok(Tuner { matchup, side, numbers, characters: members.iter().filter(is_free).map(|it| it.character).collect() })
}

fn change_json(book: &Rulebook, team: &Team, change: &NumberChange) -> Value {
    let who = json!({"team": book.key_of(&team.line_up), "character": team.members[change.member].name, "index": change.member});
    let who =
        merged(who, words::place_in_editor(book, team, change).map(|place| json!({"where": place.join(" › ")})).into());
    merged(
        merged(who, number_fields(book, change.number)),
        json!({"from": number_json(change.from), "to": number_json(change.to)}),
    )
}

/// Whether `--write` is for a rulebook. Only teams that came from a sheet can go into one.
fn is_for_rulebook(file: &Path, is_from_sheet: bool) -> Result<bool, Failure> {
    let is_toml = file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
    match (is_toml, is_from_sheet) {
        (false, false) => Err(Failure::at(
            file.display(),
            "the changed rulebook is saved as TOML, so the file's name should end in .toml",
        )),
        _ => Ok(is_toml),
    }
}

/// Saves the rulebook with the changes, or else the changed teams as a sheet.
fn save(file: &Path, is_toml: bool, book: &Rulebook, before: &[Team], after: &[Team]) -> Result<(), Failure> {
    let mut changes = before.iter().zip(after).flat_map(|(old, new)| NumberChange::between(old, new));
    let refuse = |reason: String| Failure::at(file.display(), format_args!("it was not written, because {reason}"));
    if is_toml {
        write_file(file, Ok(rulebook::with_changes(book, before, after).map_err(refuse)?.into_bytes()))?;
    } else if changes.any(|change| matches!(change.number, Number::Cost { .. })) {
        return Err(refuse(
            "a sheet has no place for a skill's cost. Write a .toml file, or add --lock cost".to_owned(),
        ));
    } else {
        write_export(file, &Export::stat_teams(book, after))?;
    }
    tell(format_args!("Wrote {}.", file.display()));
    Ok(())
}

pub fn make_fair(
    loaded: &Loaded,
    teams: &[String],
    ai: Option<[Level; 2]>,
    wish: &Wish,
    output: Output,
) -> Result<(), Failure> {
    let trial = trial(loaded.matchup(teams)?, ai, Sampling::VERDICT);
    let (matchup, sampling) = (&*trial.matchup.0, trial.sampling.without_hard());
    let tuner = tuner(matchup, wish)?;
    let team = &matchup.teams[tuner.side];
    let is_toml =
        wish.file.map(|file| is_for_rulebook(file, loaded.sheet(&teams[tuner.side as usize]).is_some())).transpose()?;
    let remedies =
        progress::with_bar(|progress| Tuning { subject: &tuner, target: wish.target, sampling, progress }.advise())?;

    let offer = |Checked { adjustments, odds }: &Checked<Number>| Offer {
        text: words::adjustments(&tuner, adjustments, words::number_name),
        changes: NumberChange::between(team, &tuner.changed(adjustments))
            .iter()
            .map(|it| change_json(&matchup.book, team, it))
            .collect(),
        odds: *odds,
    };
    let advice = Advice {
        teams: words::team_names(matchup),
        side: tuner.side,
        target: wish.target,
        offers: remedies.iter().map(offer).collect(),
    };
    loaded.print(
        output,
        &matchup.teams,
        || advice.json(),
        |out| writeln!(out, "{}", words::title(matchup)).and_then(|()| advice.write(out)),
    )?;
    let Some((file, is_toml)) = wish.file.zip(is_toml) else { return Ok(()) };
    let first = remedies.first().map_or(&[][..], |remedy| &remedy.adjustments);
    // A rulebook holds both teams, and a sheet only the changed one.
    let saved = [tuner.side, tuner.side.other()].map(|side| matchup.teams[side].clone());
    let (changed, count) = ([tuner.changed(first), saved[1].clone()], if is_toml { 2 } else { 1 });
    save(file, is_toml, &matchup.book, &saved[..count], &changed[..count])
}

pub fn even_out(
    loaded: &Loaded,
    sheet: Option<&str>,
    ai: Option<[Level; 2]>,
    file: Option<&Path>,
    output: Output,
) -> Result<(), Failure> {
    ai.map_or(Ok(()), check_league_levels)?;
    let (book, fixtures) = (&*loaded.book, leagues::fixtures(loaded, sheet, ai, 2..=EvenedLeague::MOST_TEAMS)?);
    let is_toml = file.map(|file| is_for_rulebook(file, sheet.is_some())).transpose()?;
    let evened = progress::with_bar(|progress| EvenedLeague::of(&fixtures, progress))?;
    let changes_to = |(old, new): (&Team, &Team)| {
        NumberChange::between(old, new).iter().map(|it| change_json(book, old, it)).collect::<Vec<_>>()
    };
    let changes = fixtures.teams.iter().zip(evened.fixtures.teams.iter()).flat_map(changes_to).collect();
    let in_words = |place: usize| {
        words::scaling(
            book,
            [&fixtures.teams[place], &evened.fixtures.teams[place]],
            &evened.adjustments[place],
            words::number_name,
        )
    };
    loaded.print(
        output,
        &fixtures.teams,
        || evened_json(&evened, changes),
        |out| {
            writeln!(out, "{}", leagues::rules(loaded, &fixtures, ai))?;
            evened_table_with(&evened, in_words).write(out)?;
            writeln!(out, "{}", league_method(&evened.fixtures, &evened.after))
        },
    )?;
    file.zip(is_toml)
        .map_or(Ok(()), |(file, is_toml)| save(file, is_toml, book, &fixtures.teams, &evened.fixtures.teams))
}
