//! A spreadsheet read under some answers. Whatever takes a pass over its rows is worked out here, off the main thread.

use std::sync::Arc;

use crate::files::disk::Stamp;
use crate::files::imports::{self, Imports};
use crate::files::roster::Roster;
use crate::files::rulebook::imported::{Destination, Offer, SheetBook};
use crate::files::sheet::{Choices, Kind, Reading, SheetError, Spreadsheet};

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
    /// `None` for a tournament's entry list, which is always Classic.
    pub destination: Option<Destination>,
    classic: Result<Reading, SheetError>,
    /// `None` unless the answers ask for a formula or the open rulebook.
    pub under_rulebook: Option<Result<SheetBook, String>>,
    /// `None` unless the rows are characters.
    pub offer: Option<Offer>,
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
    pub(super) fn first(
        sheet: Spreadsheet,
        stamp: Option<Stamp>,
        title: &str,
        memory: &Imports,
        destination: Option<Destination>,
    ) -> Self {
        let (sheet, unanswered) = (Arc::new(sheet), Choices::default());
        let reading = sheet.read(&unanswered);
        let headings: Arc<[_]> = reading.as_ref().map(imports::headings).unwrap_or_default().into();
        match memory.answers_for(&headings, title) {
            Some(choices) => Self::new(sheet.read(&choices), choices, destination, sheet, stamp, headings),
            None => Self::new(reading, unanswered, destination, sheet, stamp, headings),
        }
    }

    /// The work of reading the same sheet with other answers.
    pub(super) fn reading_again(
        &self,
        choices: Choices,
        destination: Option<Destination>,
    ) -> impl FnOnce() -> Self + use<> {
        let (sheet, stamp, headings) = (self.sheet.clone(), self.stamp, self.headings.clone());
        move || Self::new(sheet.read(&choices), choices, destination, sheet, stamp, headings)
    }

    fn new(
        classic: Result<Reading, SheetError>,
        choices: Choices,
        destination: Option<Destination>,
        sheet: Arc<Spreadsheet>,
        stamp: Option<Stamp>,
        headings: Arc<[String]>,
    ) -> Self {
        let has_characters =
            classic.as_ref().is_ok_and(|it| it.tables.iter().any(|table| table.kind != Kind::Fighters));
        let offer = destination.as_ref().filter(|_| has_characters).and_then(|_| Offer::of(&sheet, &choices));
        let under_rulebook = destination.as_ref().filter(|_| offer.is_some()).and_then(|it| it.read(&sheet, &choices));
        let reading = reading_of(&classic, &under_rulebook);
        let tables = reading.map_or(&[][..], |reading| &reading.tables);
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
            unknown_types: reading.map_or(0, |reading| reading.unknown_types().count()),
            is_settled: match &under_rulebook {
                Some(read) => read.as_ref().is_ok_and(|read| read.settled().is_ok()),
                None => reading.is_ok_and(|reading| reading.roster().is_some()),
            },
            sheet,
            stamp,
            headings,
            choices,
            destination,
            classic,
            under_rulebook,
            offer,
        }
    }

    pub fn reading(&self) -> Result<&Reading, &SheetError> {
        reading_of(&self.classic, &self.under_rulebook)
    }

    /// The entries for the roster, if there are any and nothing is wrong or in doubt.
    pub fn incoming(&self) -> Option<&Roster> {
        self.reading().ok().map(Reading::good_entries).filter(|roster| self.is_settled && roster.len() > 0)
    }

    /// The same, for a sheet that becomes a rulebook or joins one.
    pub fn incoming_book(&self) -> Option<&SheetBook> {
        self.under_rulebook.as_ref()?.as_ref().ok().filter(|_| self.is_settled)
    }
}

fn reading_of<'a>(
    classic: &'a Result<Reading, SheetError>,
    under_rulebook: &'a Option<Result<SheetBook, String>>,
) -> Result<&'a Reading, &'a SheetError> {
    if let Some(Ok(read)) = under_rulebook { Ok(&read.reading) } else { classic.as_ref() }
}
