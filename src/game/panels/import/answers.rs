//! Turns what is picked on the screen into the answers that a command takes as options.

use super::view::Shown;
use crate::files::roster::key;
use crate::files::sheet::{Choices, ColumnChoice, Correction, DefaultChoice, Row, SheetColumn, TypeChoice};
use crate::rules::party::Element;

/// Reads a column as `field`, or not at all.
pub fn set_column(choices: &mut Choices, shown: Shown, column: usize, field: Option<SheetColumn>) {
    let layout = &shown.table.layout;
    let heading = layout.column_name(column);
    let had_the_field = field.and_then(|field| layout.columns.get(&field)).map(|&other| layout.column_name(other));
    choices.columns.retain(|it| it.heading != heading && Some(&it.heading) != had_the_field.as_ref());
    choices.columns.push(ColumnChoice { heading, field });
    // With one known heading fewer, another row could pass for the header.
    if shown.reading.tables.len() == 1 && field.is_none() && !layout.is_familiar {
        choices.header_row = Some(layout.header.number);
    }
}

pub fn has_column(choices: &Choices, shown: Shown, column: usize) -> bool {
    choices.columns.iter().any(|it| it.heading == shown.table.layout.column_name(column))
}

pub fn forget_column(choices: &mut Choices, shown: Shown, column: usize) {
    choices.columns.retain(|it| it.heading != shown.table.layout.column_name(column));
}

/// An empty value takes the default back.
pub fn set_default(choices: &mut Choices, field: SheetColumn, value: &str) {
    choices.defaults.retain(|it| it.field != field);
    choices.defaults.extend((!value.is_empty()).then(|| DefaultChoice { field, value: value.to_owned() }));
}

pub fn set_type(choices: &mut Choices, word: &str, element: Element) {
    choices.types.retain(|it| key(&it.word) != key(word));
    choices.types.push(TypeChoice { word: word.to_owned(), element });
}

fn correction_of(shown: Shown, row: &Row, column: usize, now: &str) -> Correction {
    let layout = &shown.table.layout;
    Correction {
        row: layout.row_label(row),
        column: layout.column_name(column),
        was: row.shown(column).into(),
        now: now.to_owned(),
    }
}

fn is_of_same_cell(one: &Correction, other: &Correction) -> bool {
    (&one.row, &one.column, &one.was) == (&other.row, &other.column, &other.was)
}

/// The text that a cell has been given in place of the file's.
pub fn corrected<'a>(choices: &'a Choices, shown: Shown, row: &Row, column: usize) -> Option<&'a str> {
    let cell = (!choices.corrections.is_empty()).then(|| correction_of(shown, row, column, ""))?;
    choices.corrections.iter().find(|it| is_of_same_cell(it, &cell)).map(|it| it.now.as_str())
}

pub fn correct(choices: &mut Choices, shown: Shown, row: &Row, column: usize, text: &str) {
    let correction = correction_of(shown, row, column, text.trim());
    choices.corrections.retain(|it| !is_of_same_cell(it, &correction));
    choices.corrections.extend(Some(correction).filter(|it| it.now != it.was));
}
