//! What `calamine` does not tell of an XLSX sheet: its hidden rows, and its formulas that have no value.
//! Merged cells are taken in the same pass.

use std::collections::{HashMap, HashSet};
use std::io::{BufReader, Cursor};

use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::xml::{attribute, reader};
use crate::files::sheet::error::{SheetError, damaged};
use crate::files::sheet::grid::{Merge, lettered_column};

/// A row from 1, and a column from 0.
type Position = (usize, usize);

#[derive(Default)]
pub struct SheetMarks {
    pub hidden_rows: HashSet<usize>,
    pub uncalculated: HashSet<Position>,
    pub merges: Vec<Merge>,
}

/// A workbook's files, and which of them holds each sheet.
pub struct Parts<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    paths: HashMap<String, String>,
    /// Programs that cannot calculate write 0 for every formula, and ask Excel to calculate on opening.
    asks_for_calculation: bool,
}

impl<'a> Parts<'a> {
    pub fn of(bytes: &'a [u8]) -> Result<Self, SheetError> {
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let (mut paths, mut asks_for_calculation) = (HashMap::new(), false);
        let is_workbook = |it: &Relationship| it.kind.ends_with("/officeDocument");
        let workbook = relationships(&mut archive, "")?.into_iter().find(is_workbook);
        let workbook = workbook.map_or("xl/workbook.xml".to_owned(), |it| it.path);
        let targets: HashMap<_, _> =
            relationships(&mut archive, &workbook)?.into_iter().map(|it| (it.id, it.path)).collect();
        scan(&mut archive, &workbook, |event| {
            let Event::Start(element) = event else { return };
            asks_for_calculation |= is_on(element, "fullCalcOnLoad");
            // Its prefix is `r` only by custom.
            let id = element.attributes().flatten().find(|it| it.key.0.ends_with(":id"));
            let path = id.and_then(|id| attribute(element, id.key.0)).and_then(|id| targets.get(&id));
            paths.extend(attribute(element, "name").zip(path.cloned()));
        })?;
        Ok(Self { archive, paths, asks_for_calculation })
    }

    pub fn marks(&mut self, sheet: &str) -> Result<SheetMarks, SheetError> {
        let mut scanner = SheetScanner::default();
        if let Some(path) = self.paths.get(sheet) {
            scan(&mut self.archive, path, |event| scanner.take(event))?;
        }
        if self.asks_for_calculation && !scanner.has_real_result {
            scanner.marks.uncalculated.extend(scanner.zero_results);
        }
        Ok(scanner.marks)
    }
}

/// One part's pointer to another.
struct Relationship {
    id: String,
    kind: String,
    path: String,
}

/// Those of a part, or with "" those of the whole file.
fn relationships(archive: &mut ZipArchive<Cursor<&[u8]>>, part: &str) -> Result<Vec<Relationship>, SheetError> {
    let (folder, name) = part.split_at(part.rfind('/').map_or(0, |slash| slash + 1));
    let mut found = Vec::new();
    scan(archive, &format!("{folder}_rels/{name}.rels"), |event| {
        let Event::Start(element) = event else { return };
        let [id, kind, target] = ["Id", "Type", "Target"].map(|name| attribute(element, name).unwrap_or_default());
        let path = target.strip_prefix('/').map_or_else(|| format!("{folder}{target}"), str::to_owned);
        found.push(Relationship { id, kind, path });
    })?;
    Ok(found)
}

/// Shows `take` all of a part. One that is not there is left for `calamine` to find or to refuse.
fn scan(archive: &mut ZipArchive<Cursor<&[u8]>>, path: &str, mut take: impl FnMut(&Event)) -> Result<(), SheetError> {
    let is_it = |name: &str| name.replace('\\', "/").eq_ignore_ascii_case(path);
    let spelt_otherwise = || archive.file_names().position(|name| name.is_ok_and(|name| is_it(&name)));
    let Some(index) = archive.index_for_name(path).or_else(spelt_otherwise) else { return Ok(()) };
    let Ok(part) = archive.by_index(index) else { return Ok(()) };
    let (mut xml, mut buffer) = (reader(BufReader::new(part)), Vec::new());
    xml.config_mut().check_end_names = false;
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Eof => return Ok(()),
            event => take(&event),
        }
    }
}

fn is_on(element: &BytesStart, name: &str) -> bool {
    attribute(element, name).is_some_and(|value| value == "1" || value == "true")
}

/// Reads `B7`.
fn position(reference: &str) -> Option<Position> {
    let (letters, digits) = reference.split_at(reference.find(|c: char| c.is_ascii_digit())?);
    Some((digits.parse::<u32>().ok()? as usize, lettered_column(letters)?))
}

#[derive(Default)]
struct SheetScanner {
    marks: SheetMarks,
    zero_results: Vec<Position>,
    has_real_result: bool,
    row: usize,
    next_column: usize,
    cell: OpenCell,
}

#[derive(Default)]
struct OpenCell {
    position: Position,
    /// A formula may well give no text.
    holds_text: bool,
    has_formula: bool,
    is_in_value: bool,
    value: String,
}

impl SheetScanner {
    fn take(&mut self, event: &Event) {
        let local = |name: &str| name.rsplit(':').next().unwrap_or_default().to_owned();
        match event {
            Event::Start(element) => self.open(&local(element.name().0), element),
            Event::Text(text) if self.cell.is_in_value => self.cell.value += &text.xml10_content(),
            Event::End(element) => {
                self.cell.is_in_value = false;
                if self.cell.has_formula && local(element.name().0) == "c" {
                    self.close_formula();
                }
            }
            _ => {}
        }
    }

    fn open(&mut self, name: &str, element: &BytesStart) {
        match name {
            "row" => {
                let stated = attribute(element, "r").and_then(|number| number.parse::<u32>().ok());
                (self.row, self.next_column) = (stated.map_or(self.row + 1, |number| number as usize), 0);
                self.marks.hidden_rows.extend(is_on(element, "hidden").then_some(self.row));
            }
            "c" => {
                let position =
                    attribute(element, "r").and_then(|it| position(&it)).unwrap_or((self.row, self.next_column));
                let holds_text = attribute(element, "t").is_some_and(|kind| kind == "str" || kind == "inlineStr");
                self.next_column = position.1 + 1;
                self.cell = OpenCell { position, holds_text, ..OpenCell::default() };
            }
            "f" => self.cell.has_formula = true,
            "v" => self.cell.is_in_value = self.cell.has_formula,
            "mergeCell" => {
                let corners =
                    |range: String| range.split_once(':').and_then(|(from, to)| position(from).zip(position(to)));
                let merge =
                    |(from, to): (Position, Position)| Merge { rows: from.0..to.0 + 1, columns: from.1..to.1 + 1 };
                self.marks.merges.extend(attribute(element, "ref").and_then(corners).map(merge));
            }
            _ => {}
        }
    }

    fn close_formula(&mut self) {
        let cell = std::mem::take(&mut self.cell);
        match cell.value.trim() {
            _ if cell.holds_text => self.has_real_result |= !cell.value.is_empty(),
            "" => _ = self.marks.uncalculated.insert(cell.position),
            "0" => self.zero_results.push(cell.position),
            _ => self.has_real_result = true,
        }
    }
}
