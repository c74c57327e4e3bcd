//! Tables in Markdown, as wikis and design notes have them.

use crate::files::sheet::error::SheetError;
use crate::files::sheet::field::plain;
use crate::files::sheet::grid::{Cell, Grid, Meter};

/// Whether a line is the `|:--|--:|` under a header.
fn is_rule(line: &str) -> bool {
    line.contains('-') && line.contains(['|', '+']) && line.chars().all(|c| "|+:-".contains(c) || c.is_whitespace())
}

pub fn is_table(text: &str) -> bool {
    text.lines()
        .zip(text.lines().skip(1))
        .take(Meter::TITLE_ROWS)
        .any(|(above, line)| above.contains('|') && is_rule(line))
}

/// A sheet for each table, with rows numbered by their lines. The prose around them is left out.
///
/// A table with the same header as the one before it continues that one, unless a heading comes between them.
pub fn grids(text: &str) -> Result<Vec<Grid>, SheetError> {
    let (mut grids, mut meter) = (Vec::<Grid>::new(), Meter::default());
    let (mut title, mut header, mut above) = (None, Vec::new(), "");
    for ((line, below), number) in text.lines().zip(text.lines().skip(1).chain([""])).zip(1..) {
        let is_first_line = !above.contains('|') && !is_rule(above);
        above = line;
        if !line.contains('|') || is_rule(line) {
            title = line.strip_prefix('#').map(|it| it.trim_matches('#')).and_then(Cell::text).or(title);
            continue;
        }
        let cells = cells(line)?;
        // Some tables have a rule under every row.
        let is_header = is_rule(below) && (is_first_line || !line.contains(char::is_numeric));
        let headings = || cells.iter().map(|(column, cell)| (*column, plain(&cell.shown()))).collect::<Vec<_>>();
        let starts_table = is_header && !header.is_empty() && (header != headings() || title.is_some());
        if starts_table || grids.is_empty() {
            grids.push(Grid { is_markup: true, ..Grid::default() });
            Meter::check_sheets(grids.len())?;
        }
        let count = grids.len();
        if starts_table || header.is_empty() && is_rule(below) {
            let own = title.take().map(|it| it.shown().into_owned());
            let own = own.filter(|own| grids.iter().all(|grid| grid.name.as_ref() != Some(own)));
            (header, grids[count - 1].name) = (headings(), Some(own.unwrap_or_else(|| format!("Table {count}"))));
        }
        cells.into_iter().try_for_each(|(column, cell)| meter.add(&mut grids[count - 1], number, column, cell))?;
    }
    if let [only] = &mut grids[..] {
        only.name = None;
    }
    Ok(grids)
}

/// The filled cells of a line, by column.
fn cells(line: &str) -> Result<Vec<(usize, Cell)>, SheetError> {
    // A file that holds this character is not taken for text, so it can stand in for an escaped bar.
    const BAR: &str = "\0";
    let (line, mut cells) = (line.trim().replace("\\|", BAR), Vec::new());
    for (column, written) in line.strip_prefix('|').unwrap_or(&line).split('|').enumerate() {
        let text = without_markup(written.trim()).replace(BAR, "|");
        let cell = Cell::text(&["<br>", "<br/>", "<br />"].iter().fold(text, |text, tag| text.replace(tag, "\n")));
        cells.extend(cell.map(|cell| (column, cell)));
        Meter::check_size(0, cells.len())?;
    }
    Ok(cells)
}

/// The words of `**bold**`, `` `code` `` or `[a link](target)`.
fn without_markup(cell: &str) -> &str {
    let unwrapped = |mark: &str| cell.strip_prefix(mark)?.strip_suffix(mark);
    let cell = ["**", "__", "*", "_", "`"].into_iter().find_map(unwrapped).unwrap_or(cell);
    let link = || Some(cell.strip_prefix('[')?.strip_suffix(')')?.split_once("](")?.0);
    link().unwrap_or(cell)
}
