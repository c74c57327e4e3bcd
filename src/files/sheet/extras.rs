//! The optional columns of a sheet of characters: Armor, Start Health and Figure.
//!
//! Sheets had columns with these headings before they meant anything here, and those sheets must still read.
//! So a column is taken only if every cell in it is valid. Otherwise it is left, with a note.

use super::grid::Row;
use super::header::{Column, Header, Kind, plain};
use super::number::Marks;
use super::row::RowReader;

const EXTRAS: [Column; 3] = [Column::Armor, Column::StartHealth, Column::Figure];

/// `header` with those of the optional columns that can be read from `rows`.
pub fn add_to(header: &Header, headings: &Row, rows: &[&Row], marks: Marks, notes: &mut Vec<String>) -> Header {
    let mut extended = header.clone();
    for column in EXTRAS.into_iter().filter(|_| header.kind == Kind::Characters) {
        let is_its_heading = |text: &str| plain(text) == plain(&column.to_string());
        let places: Vec<_> = headings.cells.iter().filter(|(_, cell)| is_its_heading(&cell.shown())).collect();
        let objection = match places[..] {
            [] => continue,
            [&(place, _)] => {
                extended.columns.insert(column, place);
                rows.iter().find_map(|row| objection(&extended, row, column, marks))
            }
            _ => Some("there is more than one".to_owned()),
        };
        if let Some(objection) = objection {
            extended.columns.remove(&column);
            notes.push(format!("The column {column} was not read: {objection}"));
        }
    }
    extended
}

fn objection(header: &Header, row: &Row, column: Column, marks: Marks) -> Option<String> {
    let mut reader = RowReader { header, row, marks, in_fractions: false, refused: Vec::new() };
    reader.character();
    let (_, reason) = reader.refused.into_iter().find(|(refused, _)| *refused == column)?;
    Some(format!("in row {}, {reason}", row.number))
}
