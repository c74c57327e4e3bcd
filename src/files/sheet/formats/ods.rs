//! OpenDocument spreadsheets, zipped or flat.
//!
//! `calamine` reads these too, but forgets which cells are percentages, and 1% would pass for 0.01%.

use std::collections::HashSet;
use std::io::BufRead;
use std::ops::Range;

use quick_xml::events::{BytesStart, Event};
use quick_xml::name::QName;
use quick_xml::{Reader, escape};

use super::xml::{attribute, reader};
use crate::files::sheet::error::{SheetError, damaged};
use crate::files::sheet::grid::{Cell, Grid, Merge, Meter};

/// A cell, and the columns that it is repeated over.
struct Run {
    columns: Range<usize>,
    cell: Cell,
    /// The rows and columns that it is merged over.
    span: (usize, usize),
}

/// Rows that are all alike.
struct Block {
    rows: Range<usize>,
    runs: Vec<Run>,
    is_hidden: bool,
}

/// A sheet with nothing repeated yet, so that its size is known before it takes any room.
struct CompactSheet {
    grid: Grid,
    blocks: Vec<Block>,
    filled_rows: usize,
}

impl CompactSheet {
    fn add(&mut self, block: Block, meter: &mut Meter) -> Result<(), SheetError> {
        let Some(last) = block.runs.last() else { return Ok(()) };
        self.filled_rows = self.filled_rows.saturating_add(block.rows.len());
        Meter::check_size(self.filled_rows, last.columns.end)?;
        let cells = block.runs.iter().map(|run| run.columns.len()).sum::<usize>() * block.rows.len();
        meter.allow_copies(cells - block.runs.len())?;
        self.blocks.push(block);
        Ok(())
    }

    fn expand(self, meter: &mut Meter) -> Result<Grid, SheetError> {
        let (mut grid, mut merges) = (self.grid, Vec::new());
        for Block { rows, runs, is_hidden } in self.blocks {
            for number in rows {
                for Run { columns, cell, span: (height, width) } in &runs {
                    columns.clone().try_for_each(|column| meter.add(&mut grid, number, column, cell.clone()))?;
                    if (*height, *width) != (1, 1) {
                        merges.push(Merge {
                            rows: number..number + height,
                            columns: columns.start..columns.start + width,
                        });
                    }
                }
                grid.rows.last_mut().into_iter().for_each(|row| row.is_hidden = is_hidden);
            }
        }
        meter.spread(&mut grid, &merges)?;
        Ok(grid)
    }
}

/// How many times an element stands for itself.
fn repeats(element: &BytesStart, name: &str) -> usize {
    attribute(element, name).and_then(|count| count.parse::<u32>().ok()).map_or(1, |count| count.max(1) as usize)
}

/// The sheets in a `content.xml` or a `.fods`.
pub fn grids(content: impl BufRead) -> Result<Vec<Grid>, SheetError> {
    let mut xml = reader(content);
    let (mut tables, mut meter, mut buffer) = (Vec::<CompactSheet>::new(), Meter::default(), Vec::new());
    let (mut style, mut hidden_styles) = (None, HashSet::new());
    let (mut next_row, mut is_in_table) = (1_usize, false);
    loop {
        buffer.clear();
        let element = match xml.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(element) => element,
            Event::End(element) if element.name().0 == "table:table" => {
                is_in_table = false;
                continue;
            }
            Event::Eof if tables.is_empty() => return Err(damaged("it has no sheets")),
            Event::Eof if is_in_table => return Err(damaged("it stops in the middle of a sheet")),
            Event::Eof => return tables.into_iter().map(|table| table.expand(&mut meter)).collect(),
            _ => continue,
        };
        match (element.name().0, tables.last_mut()) {
            ("style:style", _) => style = attribute(&element, "style:name"),
            ("style:table-properties", _) if attribute(&element, "table:display").as_deref() == Some("false") => {
                hidden_styles.extend(style.take())
            }
            ("table:table", _) => {
                let is_hidden =
                    attribute(&element, "table:style-name").is_some_and(|style| hidden_styles.contains(&style));
                let name = Some(attribute(&element, "table:name").unwrap_or_default());
                tables.push(CompactSheet {
                    grid: Grid { name, is_hidden, ..Grid::default() },
                    blocks: Vec::new(),
                    filled_rows: 0,
                });
                (next_row, is_in_table) = (1, true);
            }
            ("table:table-row", Some(table)) => {
                let rows = next_row..next_row.saturating_add(repeats(&element, "table:number-rows-repeated"));
                next_row = rows.end;
                let is_hidden = attribute(&element, "table:visibility").is_some_and(|it| it != "visible");
                table.add(Block { rows, runs: row(&mut xml)?, is_hidden }, &mut meter)?;
            }
            ("table:shapes", _) => _ = xml.read_to_end_into(QName("table:shapes"), &mut Vec::new()).map_err(damaged)?,
            _ => {}
        }
    }
}

/// The filled cells of the row just opened.
fn row(xml: &mut Reader<impl BufRead>) -> Result<Vec<Run>, SheetError> {
    let (mut cells, mut next_column, mut buffer) = (Vec::new(), 0_usize, Vec::new());
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(element) => {
                let columns =
                    next_column..next_column.saturating_add(repeats(&element, "table:number-columns-repeated"));
                next_column = columns.end;
                let shown = cell_text(xml)?;
                // What a merged cell covers cannot be seen, so it is not there.
                let is_visible = element.name().0 == "table:table-cell";
                if let Some(cell) = cell(&element, shown).filter(|_| is_visible) {
                    Meter::check_size(0, columns.end)?;
                    let span = (
                        repeats(&element, "table:number-rows-spanned"),
                        repeats(&element, "table:number-columns-spanned"),
                    );
                    cells.push(Run { columns, cell, span });
                }
            }
            Event::End(_) => return Ok(cells),
            Event::Eof => return Err(damaged("it stops in the middle of a row")),
            _ => {}
        }
    }
}

fn cell(element: &BytesStart, shown: String) -> Option<Cell> {
    let value = || attribute(element, "office:value").and_then(|value| value.parse().ok());
    let is_error = attribute(element, "calcext:value-type").as_deref() == Some("error");
    match (attribute(element, "office:value-type").as_deref(), value()) {
        _ if is_error || value().is_some() && ["TRUE", "FALSE"].contains(&shown.as_str()) => {
            Some(Cell::Other(shown.into()))
        }
        (Some("percentage"), Some(share)) => Some(Cell::Share(share)),
        (Some("float" | "currency"), Some(number)) => Some(Cell::Number(number)),
        (Some("date" | "time"), _) => Some(Cell::Other("a date or time".into())),
        (Some("boolean" | "error"), _) => Some(Cell::Other(shown.into())),
        (None, None) if shown.is_empty() && is_formula_without_text(element) => Some(Cell::Uncalculated),
        _ => Cell::text(&attribute(element, "office:string-value").filter(|text| !text.is_empty()).unwrap_or(shown)),
    }
}

/// LibreOffice writes no value for a formula that gives `""` either, so one that could give text is left empty.
fn is_formula_without_text(element: &BytesStart) -> bool {
    attribute(element, "table:formula").is_some_and(|formula| !formula.contains('"'))
}

/// The text of the cell just opened, without its comments and drawings.
fn cell_text(xml: &mut Reader<impl BufRead>) -> Result<String, SheetError> {
    let (mut text, mut depth, mut buffer) = (String::new(), 0, Vec::new());
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(element) if !element.name().0.starts_with("text:") => {
                xml.read_to_end_into(element.name(), &mut Vec::new()).map_err(damaged)?;
            }
            Event::Start(element) => {
                depth += 1;
                match element.name().0 {
                    "text:p" | "text:line-break" => text.push('\n'),
                    "text:tab" => text.push('\t'),
                    "text:s" => text.extend(std::iter::repeat_n(' ', repeats(&element, "text:c").min(50))),
                    _ => {}
                }
            }
            Event::Text(part) if depth > 0 => text += &part.xml10_content(),
            Event::GeneralRef(entity) => {
                text += &escape::unescape(&format!("&{};", entity.xml10_content())).map_err(damaged)?
            }
            Event::End(_) if depth == 0 => return Ok(text.trim().to_owned()),
            Event::End(_) => depth -= 1,
            Event::Eof => return Err(damaged("it stops in the middle of a cell")),
            _ => {}
        }
    }
}
