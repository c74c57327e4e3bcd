//! RPG Maker MV and MZ projects. A [`Project`] is read once, and converted into a rulebook for each [`Setup`].

mod battler;
mod convert;
mod database;
mod events;
mod folder;
mod javascript;
mod maps;
mod plugins;
#[cfg(test)]
pub mod sample;
pub mod setup;
mod table;
#[cfg(test)]
mod tests;

use std::path::Path;

pub use battler::Outfit;
pub use convert::PARTY;
pub use events::Shared;
pub use folder::{Folder, Stamps, is_project, protect};
pub use setup::Setup;

use super::faults::Faults;
use crate::rules::rulebook::Rulebook;
use database::Database;
use maps::World;
use plugins::Plugin;

/// All of a project that bears on its battles.
#[derive(Debug)]
pub struct Project {
    pub folder: Folder,
    /// Its files, just before they were read.
    pub stamps: Stamps,
    pub database: Database,
    world: World,
    /// Those that are on, and may change a battle.
    plugins: Result<Vec<Plugin>, String>,
    /// What could not be read.
    problems: Vec<String>,
}

/// A project as a rulebook.
pub struct Converted {
    /// Its notes say what could not be read, and what was assumed.
    pub book: Rulebook,
    /// The variables and switches that its battles read.
    pub variables: Vec<Shared>,
}

impl Project {
    /// `path` is the project's folder, its `data` or `www` folder, or its project file.
    pub fn open(path: &Path) -> Result<Self, Faults> {
        let folder = Folder::find(path).map_err(|reason| Faults::of_file(&path.display().to_string(), reason))?;
        let (stamps, mut problems) = (folder.stamps(), Vec::new());
        let database = Database::read(&folder, &mut problems);
        let world = World::read(&folder, &database, &mut problems);
        let plugins = plugins::read(&folder, &mut problems);
        Ok(Self { folder, stamps, database, world, plugins, problems })
    }

    pub fn convert(&self, setup: &Setup) -> Result<Converted, Faults> {
        let written = convert::write(self, setup);
        let name = self.folder.root.display().to_string();
        let mut book = super::text::parse(&written.text, &format!("{name}, as a rulebook"))?;
        if book.characters.is_empty() {
            let reasons: String = self.problems.iter().take(8).map(|problem| format!(". {problem}")).collect();
            return Err(Faults::of_file(&name, format_args!("no actor or enemy could be read{reasons}")));
        }
        // The reader's own notes are advice to whoever writes a rulebook by hand.
        book.notes = [self.problems.clone(), written.notes].concat();
        // What is wrong with a file of the database comes before what was only assumed.
        book.notes.sort_by_key(|note| !note.contains(".json"));
        Ok(Converted { book, variables: written.variables })
    }

    /// The game's title, or else its folder's name.
    pub fn title(&self) -> String {
        let folder = || self.folder.root.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Some(table::plain(&self.database.system.game_title)).filter(|it| !it.is_empty()).unwrap_or_else(folder)
    }
}
