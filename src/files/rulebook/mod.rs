//! Rulebooks as TOML. The [`reader`] checks all of a file in one pass, and gathers its [`Faults`].

mod characters;
mod edit;
#[cfg(feature = "gui")]
pub mod editing;
mod faults;
#[cfg(feature = "gui")]
pub mod imported;
mod messages;
mod notes;
mod origin;
mod reader;
pub mod rpg_maker;
pub mod saved;
mod sheets;
mod skills;
mod statuses;
mod tables;
mod teams;
#[cfg(test)]
mod tests;
mod text;
#[cfg(feature = "gui")]
pub mod usual;

use std::path::Path;

pub use edit::with_changes;
pub use faults::{Fault, Faults};
pub use sheets::{SheetTeams, of_formula, with_sheets};
pub use tables::USUAL_STRIKES;
pub use text::{Checked, parse};

use super::{disk, encoding};
use crate::rules::rulebook::Rulebook;
use text::MOST_MEGABYTES;

/// The rulebook and the road of each edition of the Adventure, the oldest first. A released one never changes.
pub const ADVENTURES: [(&str, &str); 1] = [(
    include_str!("../../../assets/adventure/1/rulebook.toml"),
    include_str!("../../../assets/adventure/1/road.toml"),
)];
/// The built-in rulebook that is the Gauntlet's.
pub const ADVENTURE: &str = "adventure";
/// The built-in rulebooks: what each is called on the command line, and its text.
pub const BUILT_IN: [(&str, &str); 5] = [
    ("classic", include_str!("../../../assets/rulebooks/classic.toml")),
    ("console-rpg", include_str!("../../../assets/rulebooks/console-rpg.toml")),
    ("monsters", include_str!("../../../assets/rulebooks/monsters.toml")),
    ("d20", include_str!("../../../assets/rulebooks/d20.toml")),
    (ADVENTURE, ADVENTURES[ADVENTURES.len() - 1].0),
];

/// The built-in rulebook of that name. Letter case, spaces and hyphens do not count.
pub fn built_in(name: &str) -> Result<Rulebook, Faults> {
    let found = crate::rules::choose("A built-in rulebook", name, &BUILT_IN, |(name, _)| name);
    found.map_err(|error| Faults::of_file(name, error)).and_then(|(name, text)| parse(text, name))
}

/// Where a new rulebook starts.
pub const EMPTY: &str = "format = 1\nname = \"My game\"\n";

/// A TOML file, or an RPG Maker project as a new game has it.
pub fn open(path: &Path) -> Result<Rulebook, Faults> {
    if rpg_maker::is_project(path) {
        return Ok(rpg_maker::Project::open(path)?.convert(&rpg_maker::Setup::default())?.book);
    }
    let (text, note) = read(path)?;
    let mut book = parse(&text, &path.display().to_string())?;
    book.notes.extend(note);
    Ok(book)
}

/// A file's text, with a note if its encoding had to be guessed.
pub fn read(path: &Path) -> Result<(String, Option<String>), Faults> {
    let file = path.display().to_string();
    let bytes = disk::read(path, MOST_MEGABYTES)
        .map_err(|error| Faults::of_file(&file, format_args!("cannot be read: {error}")))?;
    let (text, note) =
        encoding::decode(&bytes).map_err(|_| Faults::of_file(&file, "it is not plain text. Save it as UTF-8"))?;
    Ok((text.into_owned(), note))
}
