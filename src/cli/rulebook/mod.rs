//! `ironroll rulebook`, and every other command as it is under a rulebook.

pub mod curve;
pub mod damage;
pub mod fights;
pub mod leagues;
mod options;
mod project;
pub mod show;
pub mod tune;

use std::path::PathBuf;

use serde_json::{Value, json};

pub use options::RulebookOptions;

use project::{ProjectOptions, left_out_json};

use super::output::{merged, spare, write_file};
use super::{Failure, Output};
use crate::files::rulebook::{self, BUILT_IN};
use crate::files::store::Store;
use crate::report::rulebook::fidelity;
use crate::report::{self, count, some_of};
use crate::rules::rulebook::catalogue::Index;
use crate::rules::rulebook::{Bearers, LineUp, Rulebook};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Check a rulebook, and say what it holds
    Check {
        /// A TOML file, an RPG Maker project, or the name of a built-in or saved rulebook
        book: String,
        #[command(flatten)]
        project: ProjectOptions,
    },
    /// Save a rulebook as TOML, to edit
    Write {
        /// A TOML file, an RPG Maker project, or the name of a built-in or saved rulebook
        book: String,
        #[command(flatten)]
        project: ProjectOptions,
        /// The file to write, replacing any that is there
        file: PathBuf,
    },
    /// List the built-in and saved rulebooks
    List,
}

pub fn run(command: Command, output: Output) -> Result<(), Failure> {
    let all = |names: &Index| names.iter().map(str::to_owned).collect::<Vec<_>>();
    match command {
        Command::Check { book, project } => {
            let book = options::open(&book, &project)?;
            // An item that nobody carries bears on no battle.
            let alone: Vec<_> = (0..book.characters.len()).map(|character| book.alone(character)).collect();
            let everything = Bearers::of(&book, book.teams.iter().chain(&alone));
            let left_out: Vec<_> = book.left_out_with(&everything).collect();
            // Making each character works out its stats, which may give cause for a warning.
            (0..book.characters.len()).take(2_000).for_each(|character| _ = book.member(character, None));
            let notes: Vec<_> = book.notes.iter().map(String::as_str).chain(book.warnings()).collect();
            output.print(
                || {
                    let left_out = left_out_json(&book, &left_out);
                    let team = |team: &LineUp| json!({"team": book.key_of(team), "name": team.name, "met": book.places_of(team)});
                    let converted = book.origin.as_ref().map(|origin| {
                        json!({"program": origin.program, "left_out": left_out, "team_details": book.teams.iter().map(team).collect::<Value>()})
                    });
                    let (characters, teams) = (all(&book.character_names), all(&book.team_names));
                    merged(json!({"name": book.name, "characters": characters, "teams": teams, "notes": notes}), converted.into())
                },
                |out| {
                    match &book.origin {
                        Some(origin) => writeln!(out, "{}, from {}:", book.name, origin.program)?,
                        None => writeln!(out, "{} has no faults.", book.name)?,
                    }
                    for (one, many, names) in [
                        ("stat", "stats", &book.names.stats),
                        ("pool", "pools", &book.names.pools),
                        ("type", "types", &book.names.types),
                        ("status", "statuses", &book.names.statuses),
                        ("skill", "skills", &book.skill_names),
                        ("character", "characters", &book.character_names),
                        ("team", "teams", &book.team_names),
                    ] {
                        let listed = if names.len() == 0 { String::new() } else { format!(": {}", some_of(names.iter())) };
                        writeln!(out, "  {}{listed}", count(names.len(), one, many))?;
                    }
                    book.teams.iter().filter(|_| book.origin.is_some()).try_for_each(|team| writeln!(out, "{}", about(&book, team)))?;
                    left_out.iter().try_for_each(|it| writeln!(out, "Left out: {}.", fidelity::entry(it)))?;
                    notes.iter().try_for_each(|note| writeln!(out, "Note: {note}."))
                },
            )
        }
        Command::Write { book: source, project, file } => {
            let book = options::open(&source, &project)?;
            book.origin.iter().for_each(|_| options::tell_notes(&book));
            spare(&file, [&source])?;
            write_file(&file, Ok(book.text.clone().into_bytes()))?;
            output.print(
                || json!({"name": book.name, "file": file.to_string_lossy()}),
                |out| writeln!(out, "Wrote {} to {}.", book.name, file.display()),
            )
        }
        Command::List => {
            let books = BUILT_IN
                .iter()
                .map(|&(key, _)| Ok((key, rulebook::built_in(key)?)))
                .collect::<Result<Vec<_>, Failure>>()?;
            let entry =
                |(key, book): &(&str, Rulebook)| json!({"key": key, "name": book.name, "teams": all(&book.team_names)});
            let saved = rulebook::saved::titles(&Store::usual());
            output.print(
                || json!({"built_in": books.iter().map(entry).collect::<Vec<_>>(), "saved": saved}),
                |out| {
                    books.iter().try_for_each(|(key, book)| {
                        writeln!(out, "{key}: {}. Teams: {}", book.name, report::listed(&all(&book.team_names)))
                    })?;
                    saved.iter().try_for_each(|title| writeln!(out, "{title}: saved from the window"))
                },
            )
        }
    }
}

/// "#7 Ogre: faithful. Met in Cave (at random)." That is for its battle with the party.
fn about(book: &Rulebook, team: &LineUp) -> String {
    let party = book.team_names.find(rulebook::rpg_maker::PARTY).map(|party| &book.teams[party]);
    let present = Bearers::of(book, [team].into_iter().chain(party));
    let is_faithful = book.left_out_with(&present).next().is_none();
    let name = Some(format!("{} {}", book.key_of(team), team.name))
        .filter(|_| !team.name.as_str().ends_with(book.key_of(team)));
    let places = Some(some_of(book.places_of(team).iter())).filter(|it| !it.is_empty());
    format!(
        "{}: {}.{}",
        name.unwrap_or(team.name.to_string()),
        if is_faithful { "faithful" } else { "approximate" },
        places.map_or(String::new(), |places| format!(" Met in {places}."))
    )
}
