//! The cells of one row, read into checked values.

use std::str::FromStr;

use super::number::{Marks, percentage};
use super::remarks::{Remark, Remarks};
use super::spelling::{before_brackets, mean_of_dice};
use crate::files::sheet::choices::{Choices, TypeChoice};
use crate::files::sheet::field::{SheetColumn, elemental_type, half_width};
use crate::files::sheet::grid::{Cell, Row};
use crate::files::sheet::guard::unguarded;
use crate::files::sheet::layout::Layout;
use crate::files::sheet::reading::{Cause, Problem};
use crate::rules::party::Element;
use crate::rules::{InputError, Name, Percent};

/// What holds for every row of a sheet.
#[derive(Clone, Copy)]
pub struct Conventions<'a> {
    pub layout: &'a Layout,
    pub choices: &'a Choices,
    pub marks: Marks,
    pub in_fractions: bool,
}

/// Reads one row, noting every cell that it refuses and every one that it does not take as written.
pub struct Cells<'a> {
    pub sheet: Conventions<'a>,
    pub row: &'a Row,
    remarks: &'a mut Remarks,
    pub problems: Vec<Problem>,
    /// The words for types that are not just ours, with what they mean.
    pub types: Vec<(String, Option<Element>)>,
}

type Refusal = (Cause, String);

fn not_allowed(error: InputError) -> Refusal {
    (Cause::NotAllowed, error.to_string())
}

impl<'a> Cells<'a> {
    pub fn new(sheet: Conventions<'a>, row: &'a Row, remarks: &'a mut Remarks) -> Self {
        Self { sheet, row, remarks, problems: Vec::new(), types: Vec::new() }
    }

    fn written(&self, field: SheetColumn) -> Option<&'a Cell> {
        self.row.cell(*self.sheet.layout.columns.get(&field)?)
    }

    /// The field's cell, unless it says nothing.
    pub fn filled(&self, field: SheetColumn) -> Option<&'a Cell> {
        let takes_any_text = field == SheetColumn::Name || field.is_name() && self.sheet.layout.is_familiar;
        self.written(field).filter(|cell| takes_any_text || !cell.is_placeholder())
    }

    /// Whether the field has a value in this row, its own or a given default.
    pub fn has(&self, field: SheetColumn) -> bool {
        self.filled(field).is_some() || self.sheet.choices.default_for(field).is_some()
    }

    pub fn remark(&mut self, remark: Remark, text: impl FnOnce() -> String) {
        self.remarks.add(remark, self.row.number, text);
    }

    /// A field with no column of its own is blamed on the name's.
    pub fn refuse(&mut self, field: SheetColumn, cause: Cause, reason: String) {
        let columns = &self.sheet.layout.columns;
        let column = columns.get(&field).or(columns.get(&SheetColumn::Name)).copied().unwrap_or_default();
        self.problems.push(Problem { row: self.row.number, column, cause, reason });
    }

    fn remark_on_blank(&mut self, field: SheetColumn, value: &str) {
        if self.sheet.layout.has(field) {
            self.remark(Remark::Blank(field), || format!(" has no {}, so it is {value}", field.label()));
        }
    }

    /// `Some(None)` if the row has no value for a field that can do without one.
    pub fn optional<T>(
        &mut self,
        field: SheetColumn,
        read: impl FnOnce(&mut Self, SheetColumn) -> Option<T>,
    ) -> Option<Option<T>> {
        if self.has(field) {
            return read(self, field).map(Some);
        }
        // An empty Figure is no news: every export has them.
        if field != SheetColumn::Figure || self.written(field).is_some() {
            self.remark_on_blank(field, field.usual_value().unwrap_or_default());
        }
        Some(None)
    }

    /// Hands `parse` the field's cell, or else its default. The flag says that it is a default.
    fn read<T>(
        &mut self,
        field: SheetColumn,
        parse: impl FnOnce(&mut Self, &Cell, bool) -> Result<T, Refusal>,
    ) -> Option<T> {
        let default = self.sheet.choices.default_for(field).or(field.usual_value());
        let result = match (self.filled(field), default) {
            (Some(Cell::Other(what)), _) => {
                Err((Cause::NotTextOrNumber, format!("the cell holds {what}. Type the value in as text or a plain number")))
            }
            (Some(Cell::Uncalculated), _) => Err((
                Cause::Uncalculated,
                "the cell holds a formula that was never calculated. Open the file in a spreadsheet program, recalculate and save it"
                    .to_owned(),
            )),
            (Some(cell), _) => {
                if self.sheet.layout.columns.get(&field).is_some_and(|&column| self.row.is_merged(column)) {
                    self.remark(Remark::Merged(field), || format!(" takes its {} from the merged cell above", field.label()));
                }
                parse(self, cell, false)
            }
            (None, Some(default)) => {
                self.remark_on_blank(field, default);
                parse(self, &Cell::Text(default.into()), true)
            }
            (None, None) => {
                let nothing = self.written(field).cloned().unwrap_or(Cell::Text("".into()));
                parse(self, &nothing, true).map_err(|(_, reason)| (Cause::Empty, reason))
            }
        };
        result.map_err(|(cause, reason)| self.refuse(field, cause, reason)).ok()
    }

    pub fn word<T: FromStr<Err = InputError>>(&mut self, field: SheetColumn) -> Option<T> {
        self.read(field, |_, cell, _| cell.shown().parse().map_err(not_allowed))
    }

    pub fn name(&mut self, field: SheetColumn) -> Option<Name> {
        self.read(field, |cells, cell, _| {
            let name = cell.on_one_line();
            if name != cell.shown() {
                cells.remark(Remark::LineBreak, || format!(": the line break in {name:?} is read as a space"));
            }
            unguarded(&name).parse().map_err(not_allowed)
        })
    }

    /// A word that has no meaning yet is no type for now. The reading as a whole waits for the answer.
    pub fn element(&mut self, field: SheetColumn) -> Option<Element> {
        self.read(field, |cells, cell, is_default| {
            let (word, Conventions { layout, choices, .. }) = (cell.shown(), cells.sheet);
            let chosen = choices.type_for(&word).filter(|_| !is_default);
            if let (None, Ok(ours)) = (chosen, word.parse::<Element>()) {
                // A game with both Water and Rock means two types by them.
                let Some((_, rival)) = layout.stand_ins.iter().find(|(element, _)| *element == ours && !is_default)
                else {
                    return Ok(ours);
                };
                cells.remark(Remark::OwnType, || {
                    format!(" has the game's own type {word:?}, which is not ours, since {rival:?} is read as that")
                });
            }
            let meaning = chosen.or_else(|| elemental_type(&word)).or_else(|| choices.type_for(TypeChoice::OTHER));
            cells.types.push((word.into_owned(), meaning));
            Ok(meaning.unwrap_or(Element::None))
        })
    }

    /// A number's text in ASCII, without any aside in brackets.
    fn bare(&mut self, field: SheetColumn, written: &str) -> String {
        let narrow: String = written.chars().map(half_width).collect();
        let bare = before_brackets(&narrow).unwrap_or(&narrow);
        let remarks = [(narrow != written, Remark::FullWidth(field)), (bare != narrow, Remark::Brackets(field))];
        for (_, remark) in remarks.into_iter().filter(|(applies, _)| *applies) {
            self.remark(remark, || format!(": {} {written:?} is read as {bare}", field.label()));
        }
        bare.to_owned()
    }

    /// A whole number, or dice.
    pub fn whole<S: FromStr<Err = InputError>>(&mut self, field: SheetColumn) -> Option<S> {
        self.read(field, |cells, cell, is_default| match cell {
            Cell::Text(written) if !is_default => cells.respell(field, written)?.parse().map_err(not_allowed),
            _ => cell.shown().parse().map_err(not_allowed),
        })
    }

    fn respell(&mut self, field: SheetColumn, written: &str) -> Result<String, Refusal> {
        if written.bytes().all(|byte| byte.is_ascii_digit()) {
            return Ok(written.to_owned());
        }
        let (text, marks) = (self.bare(field, written), self.sheet.marks);
        if let Some(mean) = mean_of_dice(&text).filter(|_| self.takes_means(field)) {
            self.remark(Remark::Mean(field), || format!(": {} {text} is read as its mean, {mean}", field.label()));
            return Ok(mean.to_string());
        }
        let plain = match field {
            SheetColumn::Dice => marks.dice(&text),
            SheetColumn::Adds => marks.signed(&text),
            _ => marks.whole(&text),
        };
        plain.map_err(|reason| (Cause::Ambiguous, reason))
    }

    fn takes_means(&self, field: SheetColumn) -> bool {
        let layout = self.sheet.layout;
        let is_headed_health = |&column: &usize| {
            SheetColumn::headed(&layout.heading(column)).is_some_and(|(meant, _)| meant == SheetColumn::Health)
        };
        field.is_damage() || field == SheetColumn::Health || layout.columns.get(&field).is_some_and(is_headed_health)
    }

    /// `label` is what the rules call it.
    pub fn percent(&mut self, field: SheetColumn, label: &str) -> Option<Percent> {
        self.read(field, |cells, cell, is_default| {
            let written = cells.bare(field, &cell.shown());
            let Some((number, has_sign)) = percentage(&written) else {
                return Percent::read(label, &written).map_err(not_allowed);
            };
            let is_fraction = cells.sheet.in_fractions && !has_sign && !is_default;
            let value = if is_fraction { 100.0 * number } else { number };
            let exact = if is_fraction { Cell::Share(number) } else { Cell::Number(number) };
            Percent::read(label, &exact.shown()).or_else(|error| {
                // Float noise must not take 12.345 below its half.
                let rounded = ((value * 1e6).round() / 1e4).round() / 100.0;
                let rounded = Percent::try_from(rounded).ok().filter(|_| (0.0..=100.0).contains(&value));
                let rounded = rounded.ok_or_else(|| not_allowed(error))?;
                cells.remark(Remark::Rounded(field), || {
                    format!(": {} {written} is rounded to {rounded}", field.label())
                });
                Ok(rounded)
            })
        })
    }
}
