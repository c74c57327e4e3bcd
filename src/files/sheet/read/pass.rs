//! One pass over a sheet's rows: what must be settled before it, and what is reported after it.

use super::cells::{Cells, Conventions};
use super::number::{Marks, percentage};
use super::remarks::{Remark, Remarks};
use super::rows::{EntryRow, entry_rows};
use super::source::Source;
use crate::files::sheet::choices::{Choices, PercentAs};
use crate::files::sheet::field::{Kind, SheetColumn, half_width};
use crate::files::sheet::grid::Cell;
use crate::files::sheet::reading::{Reading, TableReading};

pub struct Pass<'a> {
    source: &'a Source<'a>,
    pub conventions: Conventions<'a>,
    pub rows: Vec<EntryRow<'a>>,
    pub remarks: Remarks,
    /// What the rows become.
    pub kind: Kind,
    pub notes: Vec<String>,
}

impl<'a> Pass<'a> {
    pub fn new(source: &'a Source<'a>, choices: &'a Choices, reading: &mut Reading) -> Self {
        let (layout, mut remarks) = (&source.layout, Remarks::default());
        let rows = entry_rows(source, choices, &mut remarks);
        let cells_of = |wanted: fn(SheetColumn) -> bool| {
            let columns = layout.columns.iter().filter(move |(field, _)| wanted(**field));
            columns
                .flat_map(|(&field, &column)| rows.iter().filter_map(move |row| Some((field, row.cells.cell(column)?))))
        };

        let mut marks = Marks::default();
        // The first release did not read these two, so they must not change what it made of the others.
        let is_telling = |field: SheetColumn| !matches!(field, SheetColumn::Adds | SheetColumn::StartHealth);
        for (field, cell) in cells_of(|field| field.is_whole_number() || field.is_percentage()) {
            if let (Cell::Text(text), true) = (cell, is_telling(field)) {
                marks.observe(text, field.is_percentage());
            }
        }
        let bare = |(field, cell): (SheetColumn, &Cell)| {
            let narrow: String = cell.shown().chars().map(half_width).collect();
            percentage(&narrow).filter(|(_, has_sign)| !has_sign).map(|(value, _)| (field, value))
        };
        let bare: Vec<_> = cells_of(SheetColumn::is_percentage).filter_map(bare).collect();
        let mut notes = layout.notes.clone();
        let in_fractions = settle_fractions(&bare, choices.percent_as, &mut notes, reading);
        let conventions = Conventions { layout, choices, marks, in_fractions };
        Self { source, conventions, rows, remarks, kind: layout.kind, notes }
    }

    /// Has `take` read each row. It must keep nothing of one that has problems.
    pub fn run(mut self, reading: &mut Reading, mut take: impl FnMut(&mut Cells)) {
        let Conventions { layout, choices, .. } = self.conventions;
        let mut table = TableReading::new(self.source.sheet, self.source.grid.name.clone(), layout.clone());
        table.kind = self.kind;
        for EntryRow { written, cells: row, problem } in std::mem::take(&mut self.rows) {
            let mut cells = Cells::new(self.conventions, &row, &mut self.remarks);
            cells.problems.extend(problem);
            take(&mut cells);
            let Cells { mut problems, types, .. } = cells;
            let may_skip = || choices.skip_bad_rows || choices.rows_to_skip.contains(&layout.row_label(written));
            if !problems.is_empty() && may_skip() {
                table.skipped.insert(row.number);
                self.remarks.add(Remark::Skipped, row.number, || format!(" was skipped: {}", problems[0].reason));
            } else {
                types.into_iter().for_each(|(word, element)| reading.note_type(&word, row.number, element));
            }
            problems.sort_by_key(|problem| problem.column);
            table.problems.append(&mut problems);
            table.entry_rows.push(row.number);
        }
        self.report(table, reading);
    }

    fn report(self, mut table: TableReading, reading: &mut Reading) {
        let Conventions { layout, choices, .. } = self.conventions;
        table.defaulted.extend(self.remarks.blank_fields());
        let has_first_attack = layout.has(SheetColumn::DAMAGE) || choices.default_for(SheetColumn::DAMAGE).is_some();
        let applies = |field: &SheetColumn| match field {
            SheetColumn::Attack(..) => has_first_attack,
            _ => !layout.is_attack_list,
        };
        for field in SheetColumn::all_of(self.kind, 1).into_iter().filter(|&field| !layout.has(field)).filter(applies) {
            let Some(value) = choices.default_for(field).or(field.usual_value().filter(|_| !layout.is_familiar)) else {
                continue;
            };
            table.defaulted.insert(field);
            if reading.defaults.iter().all(|(listed, _)| *listed != field) {
                reading.defaults.push((field, value.to_owned()));
            }
        }

        reading.needed_new_readings |= self.remarks.has_new_reading();
        let sheet = self.source.grid.name.as_ref().map(|name| format!(" (sheet {name:?})")).unwrap_or_default();
        reading.remarks.extend(self.notes.into_iter().chain(self.remarks.sentences()).map(|note| note + &sheet));
        reading.unread.extend(self.source.unread().map(|column| layout.heading(column)));
        for heading in self.source.unused_stats().filter(|_| self.kind != Kind::Fighters) {
            if !reading.unused_stats.contains(&heading) {
                reading.unused_stats.push(heading);
            }
        }
        reading.tables.push(table);
    }
}

/// Whether the bare numbers in the percentage columns are to be read as fractions.
fn settle_fractions(
    bare: &[(SheetColumn, f64)],
    answer: Option<PercentAs>,
    notes: &mut Vec<String>,
    reading: &mut Reading,
) -> bool {
    let doubtful = |only: Option<SheetColumn>| {
        let mut values =
            bare.iter().filter(|(field, _)| only.is_none_or(|only| only == *field)).map(|&(_, value)| value);
        values.clone().all(|value| value <= 1.0).then(|| values.find(|&value| value > 0.0)).flatten()
    };
    match (doubtful(None), answer) {
        (Some(example), _) => {
            reading.doubtful_percentage = Some(example.to_string());
            reading.is_percentage_unsettled = answer.is_none();
        }
        (None, None) => {
            for field in [SheetColumn::Dodge, SheetColumn::Crit, SheetColumn::Mitigation] {
                if let Some(example) = doubtful(Some(field)) {
                    notes.push(format!(
                        "{field} {example} was read as {example}%, because other percentages are above 1"
                    ));
                }
            }
        }
        (None, Some(_)) => {}
    }
    answer == Some(PercentAs::Fraction)
}
