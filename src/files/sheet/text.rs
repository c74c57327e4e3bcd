//! CSV, TSV and pasted cells.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::grid::{Cell, Grid, Meter};
use super::{SheetError, header, unreadable};

/// The text of a file, with a note if its encoding had to be assumed.
pub fn decode(bytes: &[u8]) -> Result<(String, Option<&'static str>), &'static str> {
    // Without a mark, UTF-16 gives itself away by the zero halves of its ASCII characters.
    let zeros_at = |start: usize| bytes.iter().take(400).skip(start).step_by(2).filter(|&&byte| byte == 0).count();
    let (encoding, mark) = match Encoding::for_bom(bytes) {
        Some(marked) => marked,
        None if zeros_at(1) > 2 + 2 * zeros_at(0) => (UTF_16LE, 0),
        None if zeros_at(0) > 2 + 2 * zeros_at(1) => (UTF_16BE, 0),
        // Accented capitals before punctuation can pass for UTF-8, but not as often as they fail to.
        None if is_mostly_not_utf8(bytes) => (WINDOWS_1252, 0),
        None => (UTF_8, 0),
    };
    let text = encoding
        .decode_without_bom_handling_and_without_replacement(&bytes[mark..])
        .ok_or("its text is damaged, or mixes encodings. Save it again as CSV UTF-8")?;
    if text.trim_end_matches('\0').contains('\0') {
        return Err("it is neither a workbook nor text in UTF-8, UTF-16 or Windows-1252");
    }
    let note = (encoding == WINDOWS_1252)
        .then_some("The file is not UTF-8, so it was read as Windows-1252: check any accented names");
    Ok((text.trim_end_matches(['\0', '\u{1a}']).to_owned(), note))
}

fn is_mostly_not_utf8(bytes: &[u8]) -> bool {
    let valid: usize = bytes.utf8_chunks().map(|chunk| chunk.valid().chars().filter(|c| !c.is_ascii()).count()).sum();
    bytes.utf8_chunks().filter(|chunk| !chunk.invalid().is_empty()).count() > 4 * valid
}

/// Splits text into cells, at whichever separator makes the best header.
pub fn grid(text: &str) -> Result<Grid, SheetError> {
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    let (first_line, rest) = text.split_once('\n').unwrap_or((&text, ""));
    let declared = first_line
        .trim_start_matches(['"', '\u{feff}'])
        .to_ascii_lowercase()
        .strip_prefix("sep=")
        .and_then(|it| it.bytes().next());
    if let Some(separator) = declared.filter(u8::is_ascii) {
        // Excel hides this line, so its row 1 is the next one.
        return split(rest, separator, usize::MAX);
    }
    let fit = |&separator: &u8| {
        split(&text[..text.floor_char_boundary(1 << 18)], separator, Meter::TITLE_ROWS)
            .map_or(0, |start| header::best_fit(&start))
    };
    split(&text, [b'|', b'\t', b';', b','].into_iter().max_by_key(fit).unwrap_or(b','), usize::MAX)
}

fn split(text: &str, separator: u8, most_records: usize) -> Result<Grid, SheetError> {
    // A quote that is not closed in its own cell swallows the rest of the file, and so this last line too.
    const END: &str = "\0";
    let text = format!("{text}\n{END}");
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
    let (mut grid, mut meter, mut record, mut number) =
        (Grid::default(), Meter::default(), csv::StringRecord::new(), 0);
    for _ in 0..most_records {
        // The reader passes over blank lines, which a spreadsheet counts as rows.
        let rest = text.get(reader.position().byte() as usize..).unwrap_or_default();
        let line = rest.trim_start_matches('\n');
        number += 1 + rest.len() - line.len();
        if !reader.read_record(&mut record).map_err(|error| unreadable(error.to_string()))? || record.as_slice() == END
        {
            break;
        }
        if most_records == usize::MAX && (record.as_slice().ends_with(END) || swallows_a_row(&record, separator)) {
            return Err(unreadable(format!("row {number} opens a quotation mark that is never closed")));
        }
        // A cell such as `"Big" Jim` is not quoted: it just starts with a quotation mark.
        let written: Vec<_> = line.lines().next().unwrap_or_default().split(char::from(separator)).collect();
        let is_literal = |cell: &&str| {
            written.len() == record.len()
                && !record.as_slice().contains('\n')
                && cell.starts_with('"')
                && !cell.trim_end().ends_with('"')
        };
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
