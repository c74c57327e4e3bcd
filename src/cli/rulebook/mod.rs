//! `ironroll rulebook`, and every other command as it is under a rulebook.

pub mod curve;
pub mod damage;
pub mod fights;
pub mod leagues;
mod options;
pub mod show;
pub mod tune;

use std::path::PathBuf;

use serde_json::json;

pub use options::RulebookOptions;

use super::output::{spare, write_file};
use super::{Failure, Output};
use crate::files::rulebook::{self, BUILT_IN};
use crate::files::store::Store;
use crate::report::{self, count, some_of};
use crate::rules::rulebook::Rulebook;
use crate::rules::rulebook::catalogue::Index;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Check a rulebook, and say what it holds
    Check {
        /// A TOML file, or the name of a built-in or saved rulebook
        book: String,
    },
    /// Save a rulebook as TOML, to edit
    Write {
        /// A TOML file, or the name of a built-in or saved rulebook
        book: String,
        /// The file to write, replacing any that is there
        file: PathBuf,
    },
    /// List the built-in and saved rulebooks
    List,
}

pub fn run(command: Command, output: Output) -> Result<(), Failure> {
    let all = |names: &Index| names.iter().map(str::to_owned).collect::<Vec<_>>();
    match command {
        Command::Check { book } => {
            let book = options::open(&book)?;
            // Making each character works out its stats, which may give cause for a warning.
            (0..book.characters.len()).take(2_000).for_each(|character| _ = book.member(character, None));
            let notes: Vec<_> = book.notes.iter().map(String::as_str).chain(book.warnings()).collect();
            output.print(
                || json!({"name": book.name, "characters": all(&book.character_names), "teams": all(&book.team_names), "notes": notes}),
                |out| {
                    writeln!(out, "{} has no faults.", book.name)?;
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
                    notes.iter().try_for_each(|note| writeln!(out, "Note: {note}."))
                },
            )
        }
        Command::Write { book: source, file } => {
            let book = options::open(&source)?;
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
