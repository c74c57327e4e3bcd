//! Which of the rows under a header are entries, and which are totals, comments and the like.

use std::borrow::Cow;
use std::collections::HashMap;

use super::remarks::{Remark, Remarks};
use super::source::Source;
use super::totals::{Sums, claims_to_be_total};
use crate::files::sheet::choices::{Choices, Correction};
use crate::files::sheet::field::{SheetColumn, plain};
use crate::files::sheet::grid::{Cell, Row};
use crate::files::sheet::layout::{Layout, find_column, header};
use crate::files::sheet::reading::{Cause, Problem};
use crate::rules::Name;

/// A row that should hold an entry.
pub struct EntryRow<'a> {
    /// As the file has it.
    pub written: &'a Row,
    /// With corrections, and with the cell that it leaves to the row above.
    pub cells: Cow<'a, Row>,
    /// What is wrong with the row as a whole.
    pub problem: Option<Problem>,
}

pub fn entry_rows<'a>(source: &Source<'a>, choices: &Choices, remarks: &mut Remarks) -> Vec<EntryRow<'a>> {
    let layout = &source.layout;
    let mut corrections = HashMap::<_, Vec<_>>::new();
    choices.corrections.iter().for_each(|it| corrections.entry(it.row.as_str()).or_default().push(it));
    let is_data = |row: &&Row| layout.has_data_in(row) && !repeats_header(layout, row);
    let last = source.rows().iter().rfind(is_data).map(|row| row.number);
    let (mut entries, mut sums, mut other_header) = (Vec::new(), Sums::default(), None);
    let mut carried = Carried::new(layout, choices);

    for written in source.rows().iter().filter(is_data) {
        let mut row = corrected(written, layout, &corrections, remarks);
        if !layout.is_familiar {
            if let Some((remark, text)) = aside(layout, &row, entries.is_empty()) {
                remarks.add(remark, row.number, || text.to_owned());
                carried.take_heading(&row);
                continue;
            }
            other_header = other_header.or_else(|| header::is_header(&row).then_some(row.number));
        }
        let may_be_total = !layout.is_familiar || Some(row.number) == last && entries.len() > 1;
        if claims_to_be_total(layout, &row) {
            if may_be_total && sums.take_total(layout, &row) {
                remarks
                    .add(Remark::Total, row.number, || " is the total of rows above it, so it was not read".to_owned());
                continue;
            }
            remarks.add(Remark::NoTotal, row.number, || " is called a total, but is taken as an entry".to_owned());
        }
        if !layout.is_familiar {
            carried.fill(&mut row, remarks);
        }
        sums.add(layout, &row);
        if row.is_hidden {
            remarks
                .add(Remark::Hidden, row.number, || " is hidden or filtered out, and was read all the same".to_owned());
        }
        let problem = match other_header {
            Some(number) => Some(in_another_table(layout, &row, number)),
            None => overflow(source, &row, remarks),
        };
        entries.push(EntryRow { written, cells: row, problem });
    }
    entries
}

fn corrected<'a>(
    row: &'a Row,
    layout: &Layout,
    corrections: &HashMap<&str, Vec<&Correction>>,
    remarks: &mut Remarks,
) -> Cow<'a, Row> {
    let mut corrected = Cow::Borrowed(row);
    if corrections.is_empty() {
        return corrected;
    }
    for Correction { column: heading, was, now, .. } in
        corrections.get(layout.row_label(row).as_str()).into_iter().flatten()
    {
        if let Some(column) = find_column(&layout.header, heading).filter(|&column| row.shown(column) == *was) {
            corrected.to_mut().set(column, Cell::text(now));
            remarks.add(Remark::Corrected, row.number, || format!(" has your correction of {heading}, {now:?}"));
        }
    }
    corrected
}

/// Whether a row says just what the header says, as where two lists were pasted together.
fn repeats_header(layout: &Layout, row: &Row) -> bool {
    layout.columns.values().all(|&column| {
        let (own, heading) = (row.shown(column), layout.header.shown(column));
        let meaning = |text: &str| SheetColumn::headed(text).map(|(field, _)| field);
        !own.is_empty()
            && (plain(&own) == plain(&heading) || meaning(&own).is_some_and(|it| Some(it) == meaning(&heading)))
    })
}

/// What a row is, if it is there to be read by people or by another program.
fn aside(layout: &Layout, row: &Row, is_first: bool) -> Option<(Remark, &'static str)> {
    const TYPE_NAMES: [&str; 17] = [
        "str", "string", "text", "char", "int", "integer", "uint", "long", "short", "number", "float", "double",
        "decimal", "percent", "bool", "boolean", "enum",
    ];
    let is_type_name =
        |cell: &Cell| TYPE_NAMES.contains(&plain(&cell.shown()).trim_end_matches(|c: char| c.is_ascii_digit()));
    let read_cells = || layout.columns.values().filter_map(|&column| row.cell(column));
    if is_first && read_cells().count() > 1 && read_cells().all(is_type_name) {
        return Some((Remark::TypeNames, " names the columns' data types, so it was not read"));
    }
    let is_nameless = layout.columns.get(&SheetColumn::Name).is_some_and(|&column| row.cell(column).is_none());
    let is_unit = |cell: &Cell| matches!(cell, Cell::Text(text) if !text.contains(char::is_numeric));
    if read_cells().count() > 1
        && (read_cells().all(Cell::is_placeholder) || is_first && is_nameless && read_cells().all(is_unit))
    {
        return Some((Remark::Units, " has no name and no number, so it holds no entry"));
    }
    let [(column, Cell::Text(text))] = &row.cells[..] else { return None };
    let is_comment = text.starts_with(['#', '*', '`']) || text.starts_with("//") || text.ends_with(['.', ':']);
    let is_sentence = text.contains(": ") || text.chars().count() > Name::LONGEST;
    let is_team_heading = layout.field_at(*column) == Some(SheetColumn::Team);
    (row.is_banner || is_comment || is_sentence || is_team_heading)
        .then_some((Remark::Comment, " is only a heading or a note, so it holds no entry"))
}

/// The column in which a blank means the same as above: a team, or the owner of an attack.
struct Carried {
    column: Option<usize>,
    field: SheetColumn,
    above: Option<Cell>,
}

impl Carried {
    fn new(layout: &Layout, choices: &Choices) -> Self {
        let field = if layout.is_attack_list { SheetColumn::Name } else { SheetColumn::Team };
        let column = layout.columns.get(&field).copied().filter(|_| choices.default_for(field).is_none());
        Self { column, field, above: None }
    }

    /// A team's name may stand on a row of its own, over its members.
    fn take_heading(&mut self, row: &Row) {
        let is_short = |cell: &&Cell| cell.on_one_line().parse::<Name>().is_ok() && row.cells.len() == 1;
        if let Some(heading) = self.column.and_then(|column| row.cell(column)).filter(is_short) {
            self.above = Some(heading.clone());
        }
    }

    fn fill(&mut self, row: &mut Cow<Row>, remarks: &mut Remarks) {
        let Some(column) = self.column else { return };
        match (row.cell(column).filter(|cell| !cell.is_placeholder()), &self.above) {
            (Some(own), _) => self.above = Some(own.clone()),
            (None, Some(above)) => {
                let text = || format!(" has no {}, so it takes the one above, {}", self.field, above.on_one_line());
                remarks.add(Remark::TeamAbove, row.number, text);
                row.to_mut().set(column, Some(above.clone()));
            }
            (None, None) => {}
        }
    }
}

fn in_another_table(layout: &Layout, row: &Row, header: usize) -> Problem {
    let reason =
        format!("row {header} is the header of another table. Put that on its own sheet, or choose it as the header");
    let column = layout.columns.get(&SheetColumn::Name).copied().unwrap_or_default();
    Problem { row: row.number, column, cause: Cause::AnotherTable, reason }
}

/// A row with more fields than its header is read, unless an unquoted `1,200` could be what made it so long.
fn overflow(source: &Source, row: &Row, remarks: &mut Remarks) -> Option<Problem> {
    let layout = &source.layout;
    let fields = layout.header.fields.filter(|&fields| row.fields > Some(fields))?;
    let surplus = row.cells.iter().find(|(column, _)| *column >= fields).map(|(_, cell)| cell.shown());
    let is_digits = |text: &str, lengths: std::ops::RangeInclusive<usize>| {
        lengths.contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit())
    };
    let last_read = layout.columns.values().copied().max().unwrap_or_default();
    let is_split = |pair: &&[(usize, Cell)]| {
        let (start, rest) = (pair[0].1.shown(), pair[1].1.shown());
        let ends_percentage = surplus.is_some() && rest.strip_suffix('%').is_some_and(|it| is_digits(it, 1..=2));
        let is_percentage = layout.field_at(pair[0].0).is_some_and(SheetColumn::is_percentage);
        let could_join = is_digits(&rest, 3..=3) && !start.starts_with('0') || is_percentage && ends_percentage;
        pair[0].0 + 1 == pair[1].0 && pair[0].0 <= last_read && is_digits(&start, 1..=3) && could_join
    };
    // Had the row shifted, its first surplus cell would belong in the last column.
    let last_is_number =
        layout.field_at(fields.saturating_sub(1)).is_some_and(|it| it.is_whole_number() || it.is_percentage());
    let could_move_back = !last_is_number || !row.shown(fields).starts_with(char::is_alphabetic);
    if let Some(pair) =
        row.cells.windows(2).find(is_split).filter(|_| source.grid.is_comma_separated && could_move_back)
    {
        let reason = format!(
            "the row runs past the end of the header, so {:?} may have shifted. Put quotes round any value with a comma in it",
            pair[1].1.shown()
        );
        return Some(Problem { row: row.number, column: pair[1].0, cause: Cause::Shifted, reason });
    }
    let surplus = surplus?;
    remarks.add(Remark::BeyondHeader, row.number, || {
        format!(" has cells beyond the header, such as {surplus:?}, which were not read")
    });
    None
}
