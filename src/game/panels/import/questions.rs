//! What the sheet leaves open, and what is wrong with it.

use super::answers;
use super::guesses::default_row;
use super::view::{Shown, View};
use crate::files::sheet::{Choices, Kind, PercentAs, SheetColumn, TypeChoice};
use crate::game::panels::prelude::*;
use crate::game::storage::BadCell;
use crate::report::count;
use crate::rules::party::Element;

pub fn show(ui: &mut Ui, shown: Shown, choices: &mut Choices, view: &mut View) {
    for &field in &shown.table.missing {
        ui.push_id(field, |ui| card(ui, |ui| missing_field(ui, shown, field, choices, view)));
    }
    if !shown.reading.types.is_empty() {
        card(ui, |ui| types(ui, shown, choices));
    }
    if let Some(example) = &shown.reading.doubtful_percentage {
        card(ui, |ui| percentages(ui, example, choices));
    }
    if let Some(bad) = shown.opened.first_bad_cell {
        card(ui, |ui| bad_cell(ui, shown, bad, choices, view));
    }
}

fn heading(ui: &mut Ui, text: impl Into<String>, is_open: bool) {
    ui.label(strong(text, Size::Label, if is_open { palette::ACCENT } else { palette::TEXT }));
}

fn missing_field(ui: &mut Ui, shown: Shown, field: SheetColumn, choices: &mut Choices, view: &mut View) {
    let (layout, label) = (&shown.table.layout, field.label());
    heading(ui, format!("Which column holds {label}?"), true);
    drop_down(ui, &format!("The column for {label}"), "Choose a column", ui.available_width(), |ui| {
        ScrollArea::vertical().max_height(260.0).show_rows(ui, ROW, shown.grid.width, |ui, columns| {
            for column in columns {
                if menu_item(ui, &layout.heading(column).chars().take(32).collect::<String>()) {
                    answers::set_column(choices, shown, column, Some(field));
                }
            }
        });
    });
    if field != SheetColumn::Name {
        default_row(ui, "Or give every row", field, choices, view);
    }
}

fn types(ui: &mut Ui, shown: Shown, choices: &mut Choices) {
    const MOST_LISTED: usize = 40;
    let unknown = shown.opened.unknown_types;
    heading(ui, if unknown > 0 { "What do these types mean?" } else { "Types" }, unknown > 0);
    if unknown > 0 {
        note(ui, "Rock beats Scissors, which beats Paper, which beats Rock.");
        let label = if unknown == shown.reading.types.len() { "Give them no type" } else { "Give the rest no type" };
        if button(ui, icon::CIRCLE_DASHED, label).clicked() {
            answers::set_type(choices, TypeChoice::OTHER, Element::None);
        }
    }
    for word in shown.reading.types.iter().take(MOST_LISTED) {
        row_from_right(ui, |ui| {
            drop_down(
                ui,
                &format!("{} means", word.word),
                word.element.map_or("Choose", Element::label),
                100.0,
                |ui| {
                    for element in Element::ALL.into_iter().filter(|element| menu_item(ui, element.label())) {
                        answers::set_type(choices, &word.word, element);
                    }
                },
            );
            from_left(ui, |ui| {
                let color = if word.element.is_none() { palette::ACCENT } else { palette::TEXT };
                one_line(ui, RichText::new(&word.word).color(color))
            });
        });
    }
    if let unlisted @ 1.. = shown.reading.types.len().saturating_sub(MOST_LISTED) {
        note(ui, format!("And {}.", count(unlisted, "other", "others")));
    }
}

fn percentages(ui: &mut Ui, example: &str, choices: &mut Choices) {
    heading(ui, format!("What does {example} mean?"), choices.percent_as.is_none());
    note(ui, "The bare percentages are all at most 1.");
    choice(ui, &mut choices.percent_as, Some(PercentAs::Fraction), "A fraction: 0.25 is 25%");
    choice(ui, &mut choices.percent_as, Some(PercentAs::Percent), "A percentage: 0.25 is 0.25%");
}

/// The cell that is being corrected, or else the first bad one.
fn bad_cell(ui: &mut Ui, in_view: Shown, first: BadCell, choices: &mut Choices, view: &mut View) {
    let opened = in_view.opened;
    let edited = view.editing.as_ref().and_then(|cell| in_view.problem_at(cell.row, cell.column));
    let index = if edited.is_some() { view.table } else { first.table };
    let Some(shown) = Shown::of(opened, in_view.reading, index) else { return };
    let problem = edited.unwrap_or_else(|| &shown.table.problems[first.problem]);
    let Some(row) = shown.grid.row(problem.row) else { return };

    ui.label(strong(
        format!("{} {}", icon::WARNING, count(opened.bad_rows, "bad row", "bad rows")),
        Size::Label,
        palette::DANGER,
    ));
    let mut description = shown.table.describe(problem);
    description[..1].make_ascii_uppercase();
    ui.label(small(format!("{description}."), palette::TEXT));
    if opened.has_full_team && button(ui, icon::USER, "Take them as single characters").clicked() {
        choices.kind = Some(Kind::Characters);
    }
    for &column in &opened.hopeless_columns[index] {
        let heading: String = shown.table.layout.heading(column).chars().take(18).collect();
        if button(ui, icon::EYE_SLASH, &format!("Do without {heading}")).clicked() {
            answers::set_column(choices, shown, column, None);
        }
    }
    ui.horizontal(|ui| {
        if button(ui, icon::PENCIL_SIMPLE, "Correct it").clicked() {
            let text = answers::corrected(choices, shown, row, problem.column)
                .map_or_else(|| row.shown(problem.column).into(), str::to_owned);
            (view.table, view.scroll_to) = (index, Some((problem.row, problem.column)));
            view.edit(problem.row, problem.column, text);
        }
        if button(ui, icon::PROHIBIT, "Skip the row").clicked() {
            choices.rows_to_skip.insert(shown.table.layout.row_label(row));
        }
    });
    if opened.bad_rows > 1 && button(ui, icon::PROHIBIT, "Skip every bad row").clicked() {
        choices.skip_bad_rows = true;
    }
}
