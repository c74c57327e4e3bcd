//! The cells of one sheet, whatever format they came in. Empty ones take no room.

use std::borrow::Cow;

use super::{MOST_ROWS, SheetError, unreadable};

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Text(String),
    /// A workbook's own number, which has no spelling to misread.
    Number(f64),
    /// A workbook's number that is shown as a percentage: 0.25 for 25%.
    Share(f64),
    /// A date, a truth value or a formula's error, as described to the user.
    Other(String),
}

impl Cell {
    /// `None` if there is nothing but space.
    pub fn text(text: &str) -> Option<Self> {
        // No value that we read is nearly this long, and a workbook can repeat one string endlessly.
        const LONGEST: usize = 200;
        let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}' || c == '\u{200b}');
        (!text.is_empty()).then(|| Self::Text(text[..text.floor_char_boundary(LONGEST)].to_owned()))
    }

    /// As a person would see it. Numbers lose the last digits, in which formulas leave float noise.
    pub fn shown(&self) -> Cow<'_, str> {
        let tidy = |number: f64| (number * 1e8).round() / 1e8 + 0.0;
        match self {
            Self::Text(text) | Self::Other(text) => text.into(),
            Self::Number(number) => tidy(*number).to_string().into(),
            Self::Share(share) => format!("{}%", tidy(share * 100.0)).into(),
        }
    }
}

#[derive(Debug)]
pub struct Row {
    /// From 1, as the spreadsheet counts.
    pub number: usize,
    /// By column from 0, in order.
    pub cells: Vec<(usize, Cell)>,
    /// In a text file, the number of fields on the line, empty ones included.
    pub fields: Option<usize>,
}

impl Row {
    pub fn cell(&self, column: usize) -> Option<&Cell> {
        self.cells.binary_search_by_key(&column, |(column, _)| *column).ok().map(|found| &self.cells[found].1)
    }
}

#[derive(Debug, Default)]
pub struct Grid {
    /// Only in a workbook.
    pub name: Option<String>,
    pub is_hidden: bool,
    /// Only those with something in them.
    pub rows: Vec<Row>,
}

/// Stops a read as soon as a file is past the limits, over all its sheets.
#[derive(Default)]
pub struct Meter {
    cells: usize,
}

impl Meter {
    /// Rows allowed above a header.
    pub const TITLE_ROWS: usize = 1_000;
    /// More than a text file within the size limit can hold. Workbooks can repeat cells for free.
    const MOST_CELLS: usize = 11_000_000;

    /// Adds a cell to the end of `grid`.
    pub fn add(&mut self, grid: &mut Grid, number: usize, column: usize, cell: Cell) -> Result<(), SheetError> {
        self.cells += 1 + if let Cell::Text(text) = &cell { text.len() / 32 } else { 0 };
        match grid.rows.last_mut() {
            Some(row) if row.number == number && row.cells.last().is_none_or(|(last, _)| *last < column) => {
                row.cells.push((column, cell))
            }
            Some(row) if row.number >= number => {
                return Err(unreadable(format!(
                    "the cells of row {number} are out of order. Open the file and save it again"
                )));
            }
            _ => grid.rows.push(Row { number, cells: vec![(column, cell)], fields: None }),
        }
        if grid.rows.len() > MOST_ROWS + Self::TITLE_ROWS {
            Err(SheetError::TooManyRows)
        } else if self.cells > Self::MOST_CELLS {
            Err(unreadable("it has more than the limit of 11 million filled cells"))
        } else {
            Ok(())
        }
    }
}

/// A, B, … Z, AA, as spreadsheets name columns.
pub fn column_letter(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.to_string() } else { format!("{}{last}", column_letter(column / 26 - 1)) }
}
