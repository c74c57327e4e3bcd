//! The cells of one sheet, whatever format they came in. Empty ones take no room.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::error::{MOST_COLUMNS, MOST_ROWS, SheetError, unreadable};

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Text(Arc<str>),
    /// A workbook's own number, which has no spelling to misread.
    Number(f64),
    /// A workbook's number that is shown as a percentage: 0.25 for 25%.
    Share(f64),
    /// A date, a truth value or a formula's error, as described to the user.
    Other(Arc<str>),
    /// A formula with no value, as programs that write workbooks leave them.
    Uncalculated,
}

impl Cell {
    /// `None` if there is nothing but space.
    pub fn text(text: &str) -> Option<Self> {
        // No value that we read is nearly this long, and a workbook can repeat one string endlessly.
        const LONGEST: usize = 200;
        let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}' || c == '\u{200b}');
        (!text.is_empty()).then(|| Self::Text(text[..text.floor_char_boundary(LONGEST)].into()))
    }

    /// As a person would see it. Numbers lose the last digits, in which formulas leave float noise.
    pub fn shown(&self) -> Cow<'_, str> {
        let tidy = |number: f64| (number * 1e8).round() / 1e8 + 0.0;
        match self {
            Self::Text(text) | Self::Other(text) => Cow::Borrowed(text),
            Self::Number(number) => tidy(*number).to_string().into(),
            Self::Share(share) => format!("{}%", tidy(share * 100.0)).into(),
            Self::Uncalculated => "=…".into(),
        }
    }

    /// As it is shown, with a space for each line break, which is how a long name is wrapped.
    pub fn on_one_line(&self) -> Cow<'_, str> {
        // Word and Google Docs break a line with a vertical tab.
        const BREAKS: [char; 3] = ['\n', '\r', '\u{b}'];
        match self.shown() {
            text if text.contains(BREAKS) => {
                text.split(BREAKS).map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ").into()
            }
            text => text,
        }
    }

    /// Whether it is a way of writing nothing.
    pub fn is_placeholder(&self) -> bool {
        const PLACEHOLDERS: [&str; 8] = ["-", "--", "---", "–", "—", "−", "－", "n/a"];
        matches!(self, Self::Text(text) if PLACEHOLDERS.iter().any(|it| text.eq_ignore_ascii_case(it)))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    /// From 1, as the spreadsheet counts.
    pub number: usize,
    /// By column from 0, in order.
    pub cells: Vec<(usize, Cell)>,
    /// In a text file, the number of fields on the line, empty ones included.
    pub fields: Option<usize>,
    /// The columns whose cell is the lower part of a merged one, in order.
    pub merged: Vec<usize>,
    /// Whether it is one cell merged across the table.
    pub is_banner: bool,
    pub is_hidden: bool,
}

impl Row {
    fn search(&self, column: usize) -> Result<usize, usize> {
        self.cells.binary_search_by_key(&column, |(column, _)| *column)
    }

    pub fn cell(&self, column: usize) -> Option<&Cell> {
        self.search(column).ok().map(|found| &self.cells[found].1)
    }

    /// The text of a cell, which may be empty.
    pub fn shown(&self, column: usize) -> Cow<'_, str> {
        self.cell(column).map(Cell::shown).unwrap_or_default()
    }

    pub fn is_merged(&self, column: usize) -> bool {
        self.merged.binary_search(&column).is_ok()
    }

    pub fn set(&mut self, column: usize, cell: Option<Cell>) {
        match (self.search(column), cell) {
            (Ok(found), Some(cell)) => self.cells[found].1 = cell,
            (Ok(found), None) => _ = self.cells.remove(found),
            (Err(place), Some(cell)) => self.cells.insert(place, (column, cell)),
            (Err(_), None) => {}
        }
    }
}

#[derive(Debug, Default)]
pub struct Grid {
    /// Only in a workbook, or a text with several tables.
    pub name: Option<String>,
    pub is_hidden: bool,
    pub is_comma_separated: bool,
    /// Whether it came from Markdown, JSON or YAML.
    pub is_markup: bool,
    /// Only those with something in them.
    pub rows: Vec<Row>,
    /// One more than the last filled column.
    pub width: usize,
}

impl Grid {
    /// The index of the first row with this number or a higher one.
    pub fn index_from(&self, number: usize) -> usize {
        self.rows.partition_point(|row| row.number < number)
    }

    pub fn row(&self, number: usize) -> Option<&Row> {
        self.rows.get(self.index_from(number)).filter(|row| row.number == number)
    }

    pub fn rows_below(&self, number: usize) -> &[Row] {
        &self.rows[self.index_from(number.saturating_add(1))..]
    }
}

/// Cells that a workbook shows as one.
pub struct Merge {
    /// Numbered from 1.
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

/// Stops a read as soon as a file is past the limits, over all its sheets.
#[derive(Default)]
pub struct Meter {
    cells: usize,
    copies: usize,
}

impl Meter {
    /// Rows allowed above a header.
    pub const TITLE_ROWS: usize = 1_000;
    /// More than a text file within the size limit can hold.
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
            _ => grid.rows.push(Row { number, cells: vec![(column, cell)], ..Row::default() }),
        }
        grid.width = grid.width.max(column + 1);
        Self::check_size(grid.rows.len(), grid.width)?;
        if self.cells > Self::MOST_CELLS {
            return Err(unreadable("it has more than the limit of 11 million filled cells"));
        }
        Ok(())
    }

    pub fn check_size(rows: usize, columns: usize) -> Result<(), SheetError> {
        if rows > MOST_ROWS + Self::TITLE_ROWS {
            Err(SheetError::TooManyRows)
        } else if columns > MOST_COLUMNS {
            Err(SheetError::TooManyColumns)
        } else {
            Ok(())
        }
    }

    /// For the tables of one text.
    pub fn check_sheets(sheets: usize) -> Result<(), SheetError> {
        const MOST: usize = 1_000;
        if sheets > MOST { Err(unreadable("it has more than the limit of 1,000 tables")) } else { Ok(()) }
    }

    /// Counts cells that cost the file nothing, before they are made. Memory must stay in step with the file.
    pub fn allow_copies(&mut self, copies: usize) -> Result<(), SheetError> {
        const MOST_COPIES: usize = 2_000_000;
        self.copies = self.copies.saturating_add(copies);
        if self.copies > MOST_COPIES {
            return Err(unreadable("it has more than the limit of 2 million repeated or merged cells. Save it as CSV"));
        }
        Ok(())
    }

    /// Gives each row that a merged cell runs down through its own copy of it.
    pub fn spread(&mut self, grid: &mut Grid, merges: &[Merge]) -> Result<(), SheetError> {
        const BANNER_WIDTH: usize = 3;
        let mut copies = Vec::new();
        for Merge { rows, columns } in merges {
            let Some(cell) = grid.row(rows.start).and_then(|row| row.cell(columns.start)).cloned() else { continue };
            let top = grid.index_from(rows.start);
            let below = top + 1..grid.index_from(rows.end);
            self.allow_copies(below.len())?;
            let first = &mut grid.rows[top];
            first.is_banner |= columns.len() >= BANNER_WIDTH && first.cells.len() == 1;
            let uncovered = below.filter(|&index| grid.rows[index].cell(columns.start).is_none());
            copies.extend(uncovered.map(|index| (index, columns.start, cell.clone())));
        }
        copies.sort_by_key(|&(index, column, _)| (index, column));
        copies.dedup_by_key(|&mut (index, column, _)| (index, column));
        for of_row in copies.chunk_by(|one, next| one.0 == next.0) {
            let row = &mut grid.rows[of_row[0].0];
            row.merged = of_row.iter().map(|&(_, column, _)| column).collect();
            row.cells.extend(of_row.iter().map(|(_, column, cell)| (*column, cell.clone())));
            row.cells.sort_by_key(|&(column, _)| column);
        }
        Ok(())
    }
}

/// A, B, … Z, AA, as spreadsheets name columns.
pub fn column_letter(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.to_string() } else { format!("{}{last}", column_letter(column / 26 - 1)) }
}

/// The column that [`column_letter`] gives these letters.
pub fn lettered_column(letters: &str) -> Option<usize> {
    let is_letters = (1..=3).contains(&letters.len()) && letters.bytes().all(|byte| byte.is_ascii_uppercase());
    is_letters.then(|| letters.bytes().fold(0, |column, letter| column * 26 + usize::from(letter - b'A') + 1) - 1)
}
