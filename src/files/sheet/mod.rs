//! Spreadsheets of fighters and teams.
//!
//! A file becomes a [`grid`] of cells for each sheet. The [`header`] says what a grid holds, and
//! [`table`] reads its rows, with [`number`] making sense of the ways that people write numbers.

mod export;
mod extras;
mod grid;
mod header;
mod number;
mod ods;
mod row;
mod table;
mod text;
mod workbook;

use std::fmt;
use std::path::Path;

pub use export::{fighters_csv, matrix_csv, tables_csv, teams_csv};
use grid::Grid;
pub use text::decode;

use super::disk;
use super::roster::Roster;
use crate::rules::grouped;

const MOST_MEGABYTES: u64 = 20;
const MOST_UNPACKED_MEGABYTES: u64 = 200;
const MOST_ROWS: usize = 100_000;

/// Why a file cannot be read at all.
#[derive(Debug, thiserror::Error)]
pub enum SheetError {
    #[error("cannot be read: {0}")]
    Disk(#[from] std::io::Error),
    #[error("it has more than the limit of {} rows", grouped(MOST_ROWS as u64))]
    TooManyRows,
    #[error("{0}")]
    Unreadable(String),
}

fn unreadable(reason: impl Into<String>) -> SheetError {
    SheetError::Unreadable(reason.into())
}

fn damaged(error: impl std::fmt::Display) -> SheetError {
    unreadable(format!("it is damaged, or is not an XLSX or ODS workbook ({error})"))
}

/// What a bare number in a percentage column means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum PercentAs {
    /// 0.25 is 25%
    Fraction,
    /// 0.25 is 0.25%
    Percent,
}

/// The user's answers to what a file leaves open.
#[derive(Clone, Debug, Default, PartialEq, Eq, clap::Args)]
pub struct Choices {
    /// What bare numbers in a sheet's percentage columns mean; needed if they are all at most 1
    #[arg(long, value_name = "fraction|percent")]
    pub percent_as: Option<PercentAs>,

    /// Read only this sheet of a workbook [default: every visible sheet with a header]
    #[arg(long, value_name = "NAME")]
    pub sheet: Option<String>,
}

/// A cell that is refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// Only in a workbook.
    pub sheet: Option<String>,
    /// As the spreadsheet numbers it.
    pub row: usize,
    /// The column's letter and heading.
    pub column: String,
    pub reason: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(sheet) = &self.sheet {
            write!(f, "sheet {sheet:?}, ")?;
        }
        write!(f, "row {}, column {}: {}", self.row, self.column, self.reason)
    }
}

/// A cell as a preview shows it.
#[derive(Clone, Debug, Default)]
pub struct ShownCell {
    pub text: String,
    pub is_bad: bool,
}

/// The columns of one sheet that were read.
#[derive(Clone, Debug)]
pub struct Preview {
    pub sheet: Option<String>,
    pub headings: Vec<String>,
    /// Each with its number in the spreadsheet.
    pub rows: Vec<(usize, Vec<ShownCell>)>,
}

/// What a file was found to hold.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    roster: Roster,
    pub previews: Vec<Preview>,
    pub problems: Vec<Problem>,
    /// Things that were passed over or assumed.
    pub notes: Vec<String>,
    /// A number that shows why [`Choices::percent_as`] is needed, if it is.
    pub doubtful_percentage: Option<String>,
}

impl Reading {
    /// The entries, but only if nothing is wrong or in doubt.
    pub fn roster(&self) -> Option<&Roster> {
        (self.problems.is_empty() && self.doubtful_percentage.is_none()).then_some(&self.roster)
    }
}

/// A file's cells, which can be read again with other [`Choices`].
#[derive(Debug)]
pub struct Spreadsheet {
    /// Names a team that has no Team column.
    title: String,
    grids: Vec<Grid>,
    notes: Vec<String>,
}

impl Spreadsheet {
    pub fn open(path: &Path) -> Result<Self, SheetError> {
        let title = path.file_stem().unwrap_or_default().to_string_lossy();
        Self::from_bytes(&disk::read(path, MOST_MEGABYTES)?, &title)
    }

    /// The format is told from the contents, since people rename files.
    pub fn from_bytes(bytes: &[u8], title: &str) -> Result<Self, SheetError> {
        let mut notes = Vec::new();
        let grids = if bytes.len() as u64 > MOST_MEGABYTES * disk::MEGABYTE {
            return Err(unreadable(format!("it is larger than the limit of {MOST_MEGABYTES} MB")));
        } else if bytes.starts_with(b"PK\x03\x04") {
            workbook::grids(bytes)?
        } else if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err(unreadable(
                "it is an old .xls or a password-protected workbook. Save it as plain XLSX, ODS or CSV",
            ));
        } else {
            let (text, note) = decode(bytes).map_err(unreadable)?;
            notes.extend(note.map(str::to_owned));
            vec![text::grid(&text)?]
        };
        Ok(Self { title: title.to_owned(), grids, notes })
    }

    /// The names of a workbook's sheets.
    pub fn sheets(&self) -> impl Iterator<Item = &str> {
        self.grids.iter().filter_map(|grid| grid.name.as_deref())
    }

    pub fn read(&self, choices: &Choices) -> Result<Reading, SheetError> {
        let mut reading = Reading { notes: self.notes.clone(), ..Reading::default() };
        let (mut tables, mut skipped) = (Vec::new(), Vec::new());
        for grid in &self.grids {
            let name = grid.name.as_deref();
            match (&choices.sheet, name) {
                (Some(wanted), Some(name)) if !wanted.eq_ignore_ascii_case(name) => {}
                (None, Some(name)) if grid.is_hidden => {
                    reading.notes.push(format!("Sheet {name:?} is hidden, so it was not read"))
                }
                _ => match header::find(grid) {
                    Ok(header) => tables.push((grid, header)),
                    Err(missing) => skipped.push((grid, missing)),
                },
            }
        }
        if tables.is_empty() {
            return Err(unreadable(match skipped.into_iter().min_by_key(|(_, missing)| missing.is_not_a_header()) {
                Some((Grid { name: Some(name), .. }, missing)) => format!("in sheet {name:?}, {missing}"),
                Some((_, missing)) => missing.to_string(),
                None => {
                    format!("there is no such sheet to read. The workbook has {:?}", self.sheets().collect::<Vec<_>>())
                }
            }));
        }
        for (grid, missing) in skipped.into_iter().filter(|(grid, _)| !grid.rows.is_empty()) {
            let reason = if missing.is_not_a_header() {
                "it has no header of either kind".to_owned()
            } else {
                missing.to_string()
            };
            reading.notes.push(format!("Sheet {:?} was not read: {reason}", grid.name.as_deref().unwrap_or_default()));
        }
        if tables.iter().any(|(_, header)| !header.rests_on_mr()) {
            for (grid, _) in tables.extract_if(.., |(_, header)| header.rests_on_mr()) {
                let name = grid.name.as_deref().unwrap_or_default();
                reading
                    .notes
                    .push(format!("Sheet {name:?} has monster ratings, and is read only if it is chosen alone"));
            }
        }
        if tables.iter().map(|(grid, header)| grid.rows.len() - header.place - 1).sum::<usize>() > MOST_ROWS {
            return Err(SheetError::TooManyRows);
        }
        let has_several = tables.len() > 1;
        for (grid, header) in tables {
            let title = grid.name.as_deref().filter(|_| has_several).unwrap_or(&self.title);
            table::read(grid, &header, title, choices.percent_as, &mut reading);
        }
        Ok(reading)
    }
}
