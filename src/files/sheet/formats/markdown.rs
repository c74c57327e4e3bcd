//! Tables in Markdown, as wikis and design notes have them.

use crate::files::sheet::error::SheetError;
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

/// The table's rows, numbered by their lines. The prose around it is left out.
pub fn grid(text: &str) -> Result<Grid, SheetError> {
    // A file that holds this character is not taken for text, so it can stand in for an escaped bar.
    const BAR: &str = "\0";
    let (mut grid, mut meter) = (Grid { is_markdown: true, ..Grid::default() }, Meter::default());
    for (line, number) in text.lines().zip(1..).filter(|(line, _)| line.contains('|') && !is_rule(line)) {
        let line = line.trim().replace("\\|", BAR);
        for (column, written) in line.strip_prefix('|').unwrap_or(&line).split('|').enumerate() {
            let text = without_markup(written.trim()).replace(BAR, "|");
            let cell = Cell::text(&["<br>", "<br/>", "<br />"].iter().fold(text, |text, tag| text.replace(tag, "\n")));
            cell.map_or(Ok(()), |cell| meter.add(&mut grid, number, column, cell))?;
        }
    }
    Ok(grid)
}

/// The words of `**bold**`, `` `code` `` or `[a link](target)`.
fn without_markup(cell: &str) -> &str {
    let unwrapped = |mark: &str| cell.strip_prefix(mark)?.strip_suffix(mark);
    let cell = ["**", "__", "*", "_", "`"].into_iter().find_map(unwrapped).unwrap_or(cell);
    let link = || Some(cell.strip_prefix('[')?.strip_suffix(')')?.split_once("](")?.0);
    link().unwrap_or(cell)
}
