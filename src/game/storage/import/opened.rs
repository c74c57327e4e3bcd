//! A spreadsheet read under some answers. Whatever takes a pass over its rows is worked out here, off the main thread.

use std::sync::Arc;

use crate::files::disk::Stamp;
use crate::files::imports::{self, Imports};
use crate::files::roster::Roster;
use crate::files::sheet::{Choices, Reading, SheetError, Spreadsheet};

/// A problem that stands in the way, as indexes into a reading's tables and that table's problems.
#[derive(Clone, Copy, PartialEq)]
pub struct BadCell {
    pub table: usize,
    pub problem: usize,
}

pub struct Opened {
    pub sheet: Arc<Spreadsheet>,
    /// Of the file, just before it was read.
    pub(super) stamp: Option<Stamp>,
    /// What answers about it are remembered by.
    pub(super) headings: Arc<[String]>,
    pub choices: Choices,
    pub reading: Result<Reading, SheetError>,
    pub first_bad_cell: Option<BadCell>,
    pub bad_rows: usize,
    /// For each table, the columns that would be better left out.
    pub hopeless_columns: Vec<Vec<usize>>,
    pub has_full_team: bool,
    pub unknown_types: usize,
    is_settled: bool,
}

impl Opened {
    /// Reads a sheet with whatever was answered for its headings before.
    pub(super) fn first(sheet: Spreadsheet, stamp: Option<Stamp>, title: &str, memory: &Imports) -> Self {
        let (sheet, unanswered) = (Arc::new(sheet), Choices::default());
        let reading = sheet.read(&unanswered);
        let headings: Arc<[_]> = reading.as_ref().map(imports::headings).unwrap_or_default().into();
        match memory.answers_for(&headings, title) {
            Some(choices) => Self::new(sheet.read(&choices), choices, sheet, stamp, headings),
            None => Self::new(reading, unanswered, sheet, stamp, headings),
        }
    }

    /// The work of reading the same sheet with other answers.
    pub(super) fn reading_again(&self, choices: Choices) -> impl FnOnce() -> Self + use<> {
        let (sheet, stamp, headings) = (self.sheet.clone(), self.stamp, self.headings.clone());
        move || Self::new(sheet.read(&choices), choices, sheet, stamp, headings)
    }

    fn new(
        reading: Result<Reading, SheetError>,
        choices: Choices,
        sheet: Arc<Spreadsheet>,
        stamp: Option<Stamp>,
        headings: Arc<[String]>,
    ) -> Self {
        let tables = reading.as_ref().map_or(&[][..], |reading| &reading.tables);
        let first_bad_cell = tables.iter().enumerate().find_map(|(index, table)| {
            let problem = table.problems.iter().position(|problem| !table.skipped.contains(&problem.row))?;
            Some(BadCell { table: index, problem })
        });
        let rows_with_problems =
            tables.iter().map(|table| table.problems.chunk_by(|one, next| one.row == next.row).count());
        Self {
            first_bad_cell,
            bad_rows: rows_with_problems.sum::<usize>() - tables.iter().map(|table| table.skipped.len()).sum::<usize>(),
            hopeless_columns: tables.iter().map(|table| table.hopeless_columns()).collect(),
            has_full_team: tables.iter().any(|table| table.has_full_team()),
            unknown_types: reading.as_ref().map_or(0, |reading| reading.unknown_types().count()),
            is_settled: reading.as_ref().is_ok_and(|reading| reading.roster().is_some()),
            sheet,
            stamp,
            headings,
            choices,
            reading,
        }
    }

    /// The entries, if there are any and nothing is wrong or in doubt.
    pub fn incoming(&self) -> Option<&Roster> {
        self.reading.as_ref().ok().map(Reading::good_entries).filter(|roster| self.is_settled && roster.len() > 0)
    }
}
