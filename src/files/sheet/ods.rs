//! OpenDocument spreadsheets.
//!
//! `calamine` reads these too, but forgets which cells are percentages, and 1% would pass for 0.01%.

use std::collections::HashSet;
use std::io::BufRead;

use quick_xml::events::{BytesStart, Event};
use quick_xml::name::QName;
use quick_xml::{Reader, XmlVersion, escape};

use super::grid::{Cell, Grid, Meter};
use super::{SheetError, damaged};

fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    Some(element.try_get_attribute(name).ok()??.normalized_value(XmlVersion::Explicit1_0).ok()?.into_owned())
}

/// How many times an element stands for itself.
fn repeats(element: &BytesStart, name: &str) -> usize {
    attribute(element, name).and_then(|count| count.parse::<u32>().ok()).map_or(1, |count| count.max(1) as usize)
}

/// The sheets in a `content.xml`.
pub fn grids(content: impl BufRead) -> Result<Vec<Grid>, SheetError> {
    let mut xml = Reader::from_reader(content);
    xml.config_mut().expand_empty_elements = true;
    let (mut grids, mut meter, mut buffer) = (Vec::<Grid>::new(), Meter::default(), Vec::new());
    let (mut style, mut hidden_styles) = (None, HashSet::new());
    let mut next_row = 1_usize;
    loop {
        buffer.clear();
        let element = match xml.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(element) => element,
            Event::Eof if grids.is_empty() => return Err(damaged("it has no sheets")),
            Event::Eof => return Ok(grids),
            _ => continue,
        };
        match (element.name().0, grids.last_mut()) {
            ("style:style", _) => style = attribute(&element, "style:name"),
            ("style:table-properties", _) if attribute(&element, "table:display").as_deref() == Some("false") => {
                hidden_styles.extend(style.take())
            }
            ("table:table", _) => {
                let is_hidden =
                    attribute(&element, "table:style-name").is_some_and(|style| hidden_styles.contains(&style));
                grids.push(Grid {
                    name: Some(attribute(&element, "table:name").unwrap_or_default()),
                    is_hidden,
                    rows: Vec::new(),
                });
                next_row = 1;
            }
            ("table:table-row", Some(grid)) => {
                let rows = next_row..next_row.saturating_add(repeats(&element, "table:number-rows-repeated"));
                next_row = rows.end;
                let cells = row(&mut xml)?;
                for number in rows.take_while(|_| !cells.is_empty()) {
                    for (columns, cell) in &cells {
                        columns.clone().try_for_each(|column| meter.add(grid, number, column, cell.clone()))?;
                    }
                }
            }
            ("table:shapes", _) => _ = xml.read_to_end_into(QName("table:shapes"), &mut Vec::new()).map_err(damaged)?,
            _ => {}
        }
    }
}

/// The filled cells of the row just opened, each with the columns that it fills.
fn row(xml: &mut Reader<impl BufRead>) -> Result<Vec<(std::ops::Range<usize>, Cell)>, SheetError> {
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
                cells.extend(cell(&element, shown).filter(|_| is_visible).map(|cell| (columns, cell)));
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
        _ if is_error || value().is_some() && ["TRUE", "FALSE"].contains(&shown.as_str()) => Some(Cell::Other(shown)),
        (Some("percentage"), Some(share)) => Some(Cell::Share(share)),
        (Some("float" | "currency"), Some(number)) => Some(Cell::Number(number)),
        (Some("date" | "time"), _) => Some(Cell::Other("a date or time".to_owned())),
        (Some("boolean" | "error"), _) => Some(Cell::Other(shown)),
        _ => Cell::text(&attribute(element, "office:string-value").filter(|text| !text.is_empty()).unwrap_or(shown)),
    }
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
