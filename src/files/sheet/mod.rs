//! Spreadsheets of fighters, teams and single characters.
//!
//! One of the [`formats`] turns a file into a [`grid`] of cells for each sheet. A [`layout`] says which
//! column holds which [`field`], the [`plan`] picks the sheets, and [`read`] turns their rows into entries.
//! The person's [`choices`] settle whatever a guess cannot.

mod choices;
mod error;
mod export;
mod field;
mod formats;
mod grid;
mod guard;
mod layout;
mod plan;
mod players;
mod read;
mod reading;
#[cfg(test)]
pub(super) mod tests;

use std::path::Path;

pub use choices::Choices;
#[cfg(feature = "gui")]
pub use choices::{ColumnChoice, Correction, DamageRule, DefaultChoice, PercentAs, TypeChoice};
pub use error::SheetError;
pub use export::{Export, ExportFormat};
pub use field::{Kind, SheetColumn};
#[cfg(feature = "gui")]
pub use grid::{Grid, Row, column_letter};
#[cfg(feature = "gui")]
pub use layout::combat_stats::is_combat_stat;
pub use players::Players;
pub use read::{DicePart, Role, SheetNames, StatRow, StatSheet, StatTable};
pub use reading::{Problem, Reading, TableReading};

use super::disk;
use error::MOST_MEGABYTES;

/// A file's cells, which can be read again with other [`Choices`].
#[derive(Debug)]
pub struct Spreadsheet {
    /// Names a team that has no Team column.
    title: String,
    pub grids: Vec<grid::Grid>,
    notes: Vec<String>,
    /// A text file that stops without one may have been cut short.
    pub ends_with_line_break: bool,
}

impl Spreadsheet {
    pub fn open(path: &Path) -> Result<Self, SheetError> {
        let title = path.file_stem().unwrap_or_default().to_string_lossy();
        Self::from_bytes(&disk::read(path, MOST_MEGABYTES)?, &title)
    }

    /// The format is told from the contents, since people rename files.
    pub fn from_bytes(bytes: &[u8], title: &str) -> Result<Self, SheetError> {
        let mut notes = Vec::new();
        let grids = formats::grids(bytes, &mut notes)?;
        let is_workbook = grids.iter().any(|grid| grid.name.is_some() && !grid.is_markup);
        let ends_with_line_break =
            is_workbook || bytes.iter().rfind(|&&byte| byte != 0).is_some_and(|last| b"\r\n".contains(last));
        Ok(Self { title: title.to_owned(), grids, notes, ends_with_line_break })
    }

    /// Cells from the clipboard, where quotation marks mean less than they do in a file.
    pub fn pasted(text: &str, title: &str) -> Result<Self, SheetError> {
        Self::from_bytes(formats::pasted_as_file(text).as_bytes(), title)
    }

    /// The names of a workbook's sheets.
    pub fn sheets(&self) -> impl Iterator<Item = &str> {
        self.grids.iter().filter_map(|grid| grid.name.as_deref())
    }

    pub fn read(&self, choices: &Choices) -> Result<Reading, SheetError> {
        let mut reading = Reading::with_notes(self.notes.clone());
        plan::read(&self.grids, &self.title, choices, &mut reading)?;
        Ok(reading)
    }

    /// Its sheets of characters, to be read under a rulebook. `choices` must not ask for fighters.
    pub fn stat_tables<'a>(&'a self, choices: &'a Choices) -> Result<Vec<StatTable<'a>>, SheetError> {
        plan::stat_tables(&self.grids, &self.title, choices, self.notes.clone())
    }
}
