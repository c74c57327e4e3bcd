//! The defaults and guesses that a reading rests on, in plain words.

use super::answers;
use super::view::{Shown, View};
use crate::files::sheet::{Choices, SheetColumn};
use crate::game::panels::fields;
use crate::game::panels::prelude::*;
use crate::report::some_of;

pub fn show(ui: &mut Ui, shown: Shown, choices: &mut Choices, view: &mut View) {
    let (table, reading) = (shown.table, shown.reading);
    let notes = if table.missing.is_empty() { &reading.remarks } else { &table.layout.notes };
    if !notes.is_empty() || reading.unused().len() > 0 {
        card(ui, |ui| {
            section(ui, "How it is read");
            for note in notes {
                ui.label(small(format!("{note}."), palette::TEXT));
            }
            if reading.unused().len() > 0 {
                ui.label(small(format!("Not used: {}.", some_of(reading.unused())), palette::TEXT));
            }
            const TAKE_BACK: &str = "Take the skipped rows back";
            if reading.tables.iter().any(|table| !table.skipped.is_empty()) && link(ui, TAKE_BACK, TAKE_BACK).clicked()
            {
                choices.skip_bad_rows = false;
                choices.rows_to_skip.clear();
            }
        });
    }
    if !table.defaulted.is_empty() {
        card(ui, |ui| {
            section(ui, "Where the sheet does not say");
            Density::List.apply(ui);
            for &field in &table.defaulted {
                default_row(ui, &field.label(), field, choices, view);
            }
        });
    }
}

/// A field's default. It takes effect once the typing is over.
pub fn default_row(ui: &mut Ui, label: &str, field: SheetColumn, choices: &mut Choices, view: &mut View) {
    let typed =
        view.typed_defaults.entry(field).or_insert_with(|| choices.default_for(field).unwrap_or_default().to_owned());
    let refusal = field.check(typed.trim()).err().filter(|_| !typed.trim().is_empty());
    let name = format!("Default {}", field.label());
    let input = fields::TextField::new(&name).hint(field.usual_value().unwrap_or("a value")).flagged(refusal.is_some());
    let row = |ui: &mut Ui| {
        let response = input.show(ui, typed, 110.0);
        lead(ui, small(label, palette::MUTED));
        response
    };
    let response = row_from_right(ui, row);
    match refusal {
        Some(error) => problem(ui, error),
        None if response.lost_focus() => answers::set_default(choices, field, typed.trim()),
        None => {}
    }
}
