//! Zipped workbooks: the size check for both kinds, and XLSX.

use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use zip::ZipArchive;

use super::grid::{Cell, Grid, Meter};
use super::{MOST_UNPACKED_MEGABYTES, SheetError, damaged, ods, unreadable};
use crate::files::disk::MEGABYTE;

pub fn grids(bytes: &[u8]) -> Result<Vec<Grid>, SheetError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    check_unpacked_size(&mut archive)?;
    if let Ok(content) = archive.by_name("content.xml") {
        return ods::grids(io::BufReader::new(content));
    }
    // A file from anywhere must not be able to bring the game down through a bug in the XLSX reader.
    std::panic::catch_unwind(|| xlsx_grids(bytes)).unwrap_or_else(|_| Err(damaged("its contents make no sense")))
}

fn check_unpacked_size(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<(), SheetError> {
    let too_large = || unreadable(format!("it unpacks to more than the limit of {MOST_UNPACKED_MEGABYTES} MB"));
    let mut room = MOST_UNPACKED_MEGABYTES * MEGABYTE;
    if archive.decompressed_size().is_some_and(|size| size > room.into()) {
        return Err(too_large());
    }
    // The sizes that a file declares may be false.
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let size = io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(damaged)?;
        room = room.checked_sub(size).ok_or_else(too_large)?;
    }
    Ok(())
}

fn xlsx_grids(bytes: &[u8]) -> Result<Vec<Grid>, SheetError> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let (mut grids, mut meter) = (Vec::new(), Meter::default());
    for sheet in workbook.sheets_metadata().to_vec().into_iter().filter(|sheet| sheet.typ == SheetType::WorkSheet) {
        // Cell by cell, since one stray cell far away would make a whole range enormous.
        let mut cells = workbook.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
        let is_percentage: Vec<_> = cells
            .styles()
            .iter()
            .map(|style| style.number_format.as_ref().is_some_and(|it| multiplies_by_100(&it.format_code)))
            .collect();
        let mut grid =
            Grid { is_hidden: sheet.visible != SheetVisible::Visible, name: Some(sheet.name), rows: Vec::new() };
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
            let number =
                |value| if is_percentage.get(style) == Some(&true) { Cell::Share(value) } else { Cell::Number(value) };
            let value = match cell.get_value() {
                DataRef::Empty => None,
                DataRef::String(text) => Cell::text(text),
                DataRef::SharedString(text) => Cell::text(text),
                &DataRef::Int(value) => Some(number(value as f64)),
                &DataRef::Float(value) => Some(number(value)),
                DataRef::Bool(value) => Some(Cell::Other(value.to_string().to_uppercase())),
                DataRef::Error(error) => Some(Cell::Other(error.to_string())),
                DataRef::DateTime(_) | DataRef::DateTimeIso(_) | DataRef::DurationIso(_) => {
                    Some(Cell::Other("a date or time".to_owned()))
                }
            };
            let (row, column) = cell.get_position();
            value.map_or(Ok(()), |value| meter.add(&mut grid, row as usize + 1, column as usize, value))?;
        }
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
