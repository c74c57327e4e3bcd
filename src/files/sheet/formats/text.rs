//! CSV and TSV.

use super::markdown;
use crate::files::sheet::error::{SheetError, unreadable};
use crate::files::sheet::grid::{Cell, Grid, Meter, Row};
use crate::files::sheet::layout::{familiar, header};

/// Splits text into cells, at whichever separator makes the best header.
pub fn grids(text: &str, notes: &mut Vec<String>) -> Result<Vec<Grid>, SheetError> {
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    let (first_line, rest) = text.split_once('\n').unwrap_or((&text, ""));
    let declared = first_line
        .trim_start_matches(['"', '\u{feff}'])
        .to_ascii_lowercase()
        .strip_prefix("sep=")
        .and_then(|it| it.bytes().next());
    if let Some(separator) = declared.filter(u8::is_ascii) {
        // Excel hides this line, so its row 1 is the next one.
        return Ok(vec![split(rest, separator, usize::MAX)?]);
    }
    let fit = |&separator: &u8| {
        split(&text[..text.floor_char_boundary(1 << 18)], separator, Meter::TITLE_ROWS)
            .map(|start| (familiar::layout(&start).is_some(), header::best_fit(&start), regularity(&start)))
            .unwrap_or_default()
    };
    let separator = [b'|', b'\t', b';', b','].into_iter().max_by_key(fit).unwrap_or(b',');
    if separator == b'|' && markdown::is_table(&text) {
        notes.push("The text is read as a Markdown table".to_owned());
        markdown::grids(&text)
    } else {
        Ok(vec![split(&text, separator, usize::MAX)?])
    }
}

/// How much the first rows look like a table, for when no heading is known: how many share a width, and that width.
fn regularity(grid: &Grid) -> (usize, usize) {
    const SAMPLE: usize = 30;
    let widths: Vec<_> = grid.rows.iter().take(SAMPLE).filter_map(|row| row.fields).filter(|&it| it > 1).collect();
    let rows_of = |width: usize| widths.iter().filter(|&&other| other == width).count();
    widths.iter().map(|&width| (rows_of(width), width)).max().unwrap_or_default()
}

fn split(text: &str, separator: u8, most_records: usize) -> Result<Grid, SheetError> {
    // A quote that is not closed in its own cell swallows the rest of the file, and so this last line too.
    const END: &str = "\0";
    let text = format!("{text}\n{END}");
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
    let mut grid = Grid { is_comma_separated: separator == b',', ..Grid::default() };
    let (mut meter, mut record, mut number) = (Meter::default(), csv::StringRecord::new(), 0);
    for _ in 0..most_records {
        // The reader passes over blank lines, which a spreadsheet counts as rows.
        let rest = text.get(reader.position().byte() as usize..).unwrap_or_default();
        let line = rest.trim_start_matches('\n');
        number += 1 + rest.len() - line.len();
        if !reader.read_record(&mut record).map_err(|error| unreadable(error.to_string()))? || record.as_slice() == END
        {
            break;
        }
        if most_records != usize::MAX && Meter::check_size(0, record.len()).is_err() {
            // So many separators on one line settle which it is.
            grid.rows.extend(std::iter::repeat_n(Row { fields: Some(record.len()), ..Row::default() }, 2));
            break;
        }
        Meter::check_size(0, record.len())?;
        if most_records == usize::MAX && (record.as_slice().ends_with(END) || swallows_a_row(&record, separator)) {
            return Err(unreadable(format!("row {number} opens a quotation mark that is never closed")));
        }
        // A cell such as `"Big" Jim` is not quoted: it just starts with a quotation mark.
        let written: Vec<_> = line.lines().next().unwrap_or_default().split(char::from(separator)).collect();
        let lines_up = written.len() == record.len() && !record.as_slice().contains('\n');
        let is_literal = |cell: &&str| lines_up && cell.starts_with('"') && !cell.trim_end().ends_with('"');
        for (column, cell) in record.iter().enumerate() {
            let cell = Cell::text(written.get(column).copied().filter(is_literal).unwrap_or(cell));
            cell.map_or(Ok(()), |cell| meter.add(&mut grid, number, column, cell))?;
        }
        if let Some(row) = grid.rows.last_mut().filter(|row| row.number == number) {
            row.fields = Some(record.len());
        }
    }
    Ok(grid)
}

/// Whether a cell's later lines look like rows of their own, as when two stray quotation marks pair up.
fn swallows_a_row(record: &csv::StringRecord, separator: u8) -> bool {
    let is_number = |text: &&str| text.trim().starts_with(|c: char| c.is_ascii_digit());
    let is_row = |line: &str| {
        let cells = line.split(char::from(separator));
        cells.clone().count() >= record.len().max(4) && cells.filter(is_number).count() >= 3
    };
    record.iter().any(|cell| cell.lines().skip(1).any(is_row))
}
