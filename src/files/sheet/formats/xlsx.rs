//! Excel workbooks, with or without macros.

use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use super::xlsx_marks::Parts;
use crate::files::sheet::error::{SheetError, damaged};
use crate::files::sheet::grid::{Cell, Grid, Meter};

pub fn grids(bytes: &[u8]) -> Result<Vec<Grid>, SheetError> {
    let mut parts = Parts::of(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let (mut grids, mut meter) = (Vec::new(), Meter::default());
    for sheet in workbook.sheets_metadata().to_vec().into_iter().filter(|sheet| sheet.typ == SheetType::WorkSheet) {
        let marks = parts.marks(&sheet.name)?;
        // Cell by cell, since one stray cell far away would make a whole range enormous.
        let mut cells = workbook.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
        let is_percentage: Vec<_> = cells
            .styles()
            .iter()
            .map(|style| style.number_format.as_ref().is_some_and(|it| multiplies_by_100(&it.format_code)))
            .collect();
        let mut grid =
            Grid { is_hidden: sheet.visible != SheetVisible::Visible, name: Some(sheet.name), ..Grid::default() };
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
            let number =
                |value| if is_percentage.get(style) == Some(&true) { Cell::Share(value) } else { Cell::Number(value) };
            let (row, column) = cell.get_position();
            let (row, column) = (row as usize + 1, column as usize);
            let value = match cell.get_value() {
                _ if marks.uncalculated.contains(&(row, column)) => Some(Cell::Uncalculated),
                DataRef::Empty => None,
                DataRef::String(text) => Cell::text(text),
                DataRef::SharedString(text) => Cell::text(text),
                &DataRef::Int(value) => Some(number(value as f64)),
                &DataRef::Float(value) => Some(number(value)),
                DataRef::Bool(value) => Some(Cell::Other(value.to_string().to_uppercase().into())),
                DataRef::Error(error) => Some(Cell::Other(error.to_string().into())),
                DataRef::DateTime(_) | DataRef::DateTimeIso(_) | DataRef::DurationIso(_) => {
                    Some(Cell::Other("a date or time".into()))
                }
            };
            value.map_or(Ok(()), |value| meter.add(&mut grid, row, column, value))?;
        }
        grid.rows.iter_mut().for_each(|row| row.is_hidden = marks.hidden_rows.contains(&row.number));
        meter.spread(&mut grid, &marks.merges)?;
        grids.push(grid);
    }
    Ok(grids)
}

/// Whether a number format has a real `%`, as opposed to one that is quoted or escaped as mere decoration.
fn multiplies_by_100(format: &str) -> bool {
    let mut characters = format.chars();
    while let Some(character) = characters.next() {
        match character {
            '%' => return true,
            '"' => _ = characters.find(|&next| next == '"'),
            '[' => _ = characters.find(|&next| next == ']'),
            '\\' | '_' | '*' => _ = characters.next(),
            _ => {}
        }
    }
    false
}
