//! What the import screen keeps from frame to frame, and the sheet that it is showing.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use crate::files::sheet::{Grid, Problem, Reading, SheetColumn, Spreadsheet, TableReading};
use crate::game::storage::Opened;

#[derive(Default)]
pub struct View {
    /// The file that all this is about.
    sheet: Weak<Spreadsheet>,
    /// Which of the reading's tables is in view.
    pub table: usize,
    pub editing: Option<EditedCell>,
    /// The row number and the column to bring into view.
    pub scroll_to: Option<(usize, usize)>,
    /// Whether a field had the focus when the last frame ended.
    pub is_typing: bool,
    /// Defaults as they are typed.
    pub typed_defaults: BTreeMap<SheetColumn, String>,
    /// One's own formula, kept while another answer is tried.
    pub typed_formula: Option<String>,
}

pub struct EditedCell {
    pub row: usize,
    pub column: usize,
    pub text: String,
    pub has_had_focus: bool,
}

impl View {
    /// Starts afresh, on its first bad cell, if this is another file than before.
    pub fn follow(&mut self, opened: &Opened, reading: &Reading) {
        if self.sheet.as_ptr() != Arc::as_ptr(&opened.sheet) {
            *self = Self { sheet: Arc::downgrade(&opened.sheet), ..Self::default() };
            if let Some(bad) = opened.first_bad_cell {
                let problem = &reading.tables[bad.table].problems[bad.problem];
                (self.table, self.scroll_to) = (bad.table, Some((problem.row, problem.column)));
            }
        }
        self.table = self.table.min(reading.tables.len().saturating_sub(1));
    }

    pub fn edit(&mut self, row: usize, column: usize, text: String) {
        self.editing = Some(EditedCell { row, column, text, has_had_focus: false });
    }
}

/// One sheet, with what was made of it.
#[derive(Clone, Copy)]
pub struct Shown<'a> {
    pub opened: &'a Opened,
    pub reading: &'a Reading,
    pub table: &'a TableReading,
    pub grid: &'a Grid,
}

impl<'a> Shown<'a> {
    pub fn of(opened: &'a Opened, reading: &'a Reading, table: usize) -> Option<Self> {
        let table = reading.tables.get(table)?;
        Some(Self { opened, reading, table, grid: &opened.sheet.grids[table.sheet] })
    }

    pub fn is_under_rulebook(self) -> bool {
        matches!(self.opened.under_rulebook, Some(Ok(_)))
    }

    pub fn problem_at(self, row: usize, column: usize) -> Option<&'a Problem> {
        let from_row = &self.table.problems[self.table.problems.partition_point(|problem| problem.row < row)..];
        from_row.iter().take_while(|problem| problem.row == row).find(|problem| problem.column == column)
    }

    /// Whether the row holds an entry, or would if nothing were missing.
    pub fn is_entry(self, row: usize) -> bool {
        if self.table.missing.is_empty() {
            self.table.entry_rows.binary_search(&row).is_ok()
        } else {
            row > self.table.layout.header.number
        }
    }
}
