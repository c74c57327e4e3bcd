//! The optional columns: Adds for fighters; Armor, Start Health and Figure for characters.
//!
//! Sheets had columns with these headings before they meant anything here, and those sheets must still read.
//! So a column is taken only if every cell in it is valid. Otherwise it is left, with a note.

use super::grid::Row;
use super::header::{Column, Header, Kind, plain};
use super::number::Marks;
use super::row::RowReader;
use crate::rules::melee::Adds;

fn extras(kind: Kind) -> &'static [Column] {
    match kind {
        Kind::Fighters => &[Column::Adds],
        Kind::Characters => &[Column::Armor, Column::StartHealth, Column::Figure],
    }
}

/// `header` with those of the optional columns that can be read from `rows`.
pub fn add_to(header: &Header, headings: &Row, rows: &[&Row], marks: Marks, notes: &mut Vec<String>) -> Header {
    let mut extended = header.clone();
    // A sheet with monsters or with adds among its dice is not one of those, so its bad cells are refused as usual.
    let is_melee_fighter = |row: &&Row| {
        let mut reader = RowReader { header, row, marks, in_fractions: false, refused: Vec::new() };
        reader.fighter().is_some_and(|fighter| fighter.stats.adds != Adds::Plain)
    };
    for &column in extras(header.kind) {
        let is_its_heading = |text: &str| plain(text) == plain(&column.to_string());
        let places: Vec<_> = headings.cells.iter().filter(|(_, cell)| is_its_heading(&cell.shown())).collect();
        let objection = match places[..] {
            [] => continue,
            [&(place, _)] => {
                extended.columns.insert(column, place);
                let is_strict = || column == Column::Adds && rows.iter().any(is_melee_fighter);
                rows.iter().find_map(|row| objection(&extended, row, column, marks)).filter(|_| !is_strict())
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
    match header.kind {
        Kind::Fighters => _ = reader.fighter(),
        Kind::Characters => _ = reader.character(),
    }
    let (_, reason) = reader.refused.into_iter().find(|(refused, _)| *refused == column)?;
    Some(format!("in row {}, {reason}", row.number))
}
