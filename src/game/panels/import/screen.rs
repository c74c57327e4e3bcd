//! The frame of the import screen: the bar over the sheet, the column beside it, and the Import button.

use super::view::{Shown, View};
use super::{damage, guesses, questions, sheet_view};
use crate::files::roster::{OnConflict, Roster};
use crate::files::sheet::{Choices, Kind, Spreadsheet};
use crate::game::forms::entries::EntryForm;
use crate::game::panels::dialog::dialog;
use crate::game::panels::prelude::*;
use crate::game::panels::shortcuts::entered;
use crate::game::storage::{Import, Opened};
use crate::report::{count, some_names};
use crate::rules::tournament::Field;

const FOOTER_HEIGHT: f32 = 36.0;

pub fn show(mut commands: Commands, ui: Res<WindowUi>, mut import: ResMut<Import>, mut view: Local<View>) {
    let title = format!("Import {}", import.title);
    let width = if matches!(import.opened, Some(Err(_))) { 520.0 } else { 1_400.0 };
    // Escape leaves a field before it closes the screen.
    if view.is_typing && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape)) {
        view.editing = None;
    }
    let contents = |ui: &mut Ui| {
        contents(ui, &mut import, &mut view);
        false
    };
    if dialog(&ui, &title, width, contents) {
        commands.remove_resource::<Import>();
    }
    view.is_typing = ui.text_edit_focused();
}

fn contents(ui: &mut Ui, import: &mut Import, view: &mut View) {
    let is_ready = import.conflict_policy().is_some();
    let (is_reading, is_for_tournament) = (import.is_reading(), import.is_for_tournament);
    let Import { opened, choices, destination, has_remembered_answers, conflicts, on_conflict, is_accepted, .. } =
        import;
    let opened = match opened {
        None => {
            ui.horizontal(|ui| (ui.spinner(), ui.label("Reading…")));
            return;
        }
        Some(Err(error)) => return problem(ui, format_args!("This cannot be imported: {error}")),
        Some(Ok(opened)) => &*opened,
    };
    let shown = opened.reading().ok().and_then(|reading| {
        view.follow(opened, reading);
        Shown::of(opened, reading, view.table)
    });
    ui.horizontal(|ui| top_bar(ui, opened, shown, choices, has_remembered_answers, view));
    if let Err(error) = opened.reading() {
        problem(ui, format_args!("This cannot be imported: {error}"));
    }
    let Some(shown) = shown else { return };

    let top = ui.cursor().top();
    let is_asked = destination.as_mut().is_some_and(|destination| damage::show(ui, shown, choices, destination, view));
    // The sheet makes room for the question, so that the dialog keeps its size.
    let height = (ui.viewport_rect().height() - 210.0).min(720.0) - (ui.cursor().top() - top);
    let (_, body) = ui.allocate_space(vec2(ui.available_width(), height));
    let side_width = if is_narrow(ui) { 272.0 } else { 320.0 };
    let (left, right) = body.split_left_right_at_x(body.right() - side_width);
    let mut sheet = part(ui, "sheet", left.with_max_x(left.right() - gap::WIDE), Align::Min);
    sheet_tabs(&mut sheet, shown, view);
    sheet_view::show(&mut sheet, shown, choices, view);
    let mut side = part(ui, "side", right, Align::Min);
    Density::List.apply(&mut side);
    scrolling(&mut side, "side", |ui| {
        questions::show(ui, shown, choices, view);
        if !is_asked {
            damage::way_in(ui, shown, choices);
        }
        guesses::show(ui, shown, choices, view);
    });

    let incoming = opened.incoming();
    let verb = if is_for_tournament { "Enter" } else { "Import" };
    let size = incoming.map(Roster::size_in_words).or(opened.incoming_book().map(|read| read.brought.size_in_words()));
    let label = size.as_ref().map_or(verb.to_owned(), |size| format!("{verb} {size}"));
    let far_too_many = incoming.map(Roster::len).filter(|&size| is_for_tournament && size > EntryForm::MOST_LISTED);
    let is_ready = is_ready && size.is_some() && far_too_many.is_none();
    ui.allocate_ui(vec2(ui.available_width(), FOOTER_HEIGHT), |ui| {
        from_right(ui, |ui| {
            let is_enter_free =
                !view.is_typing && !Popup::is_any_open(ui.ctx()) && ui.memory(|memory| memory.focused().is_none());
            let is_submitted =
                is_enter_free && ui.input_mut(|input| entered(input) && input.consume_key(Modifiers::NONE, Key::Enter));
            *is_accepted |=
                primary(ui, &label, vec2(side_width, FOOTER_HEIGHT), is_ready).clicked() || is_ready && is_submitted;
            if is_reading {
                ui.spinner();
            }
            if let Some(Err(error)) = far_too_many.map(Field::check_size) {
                return from_left(ui, |ui| problem(ui, error));
            }
            if conflicts.is_empty() {
                lead(ui, small(status(shown), palette::MUTED));
                return;
            }
            choice(ui, on_conflict, Some(OnConflict::Replace), "Replace them");
            choice(ui, on_conflict, Some(OnConflict::Keep), "Keep what I have");
            let names = some_names(conflicts.iter().take(50));
            let names = format!("{} taken: {names}", count(conflicts.len(), "name is", "names are"));
            let color = if on_conflict.is_none() { palette::ACCENT } else { palette::TEXT };
            _ = lead(ui, small(names, color));
        })
    });
}

fn status(shown: Shown) -> &'static str {
    let is_settled = shown.opened.incoming().is_some() || shown.opened.incoming_book().is_some();
    match (is_settled, shown.reading.tables.iter().any(|table| !table.entry_rows.is_empty())) {
        (true, _) => "Click a cell to correct it. Your file is never changed.",
        _ if damage::fault(shown).is_some() => "Mend the formula above, or choose another. Your file is never changed.",
        _ if shown.reading.is_all_skipped() => {
            "Every row is bad, so skipping leaves none. Take them back, on the right."
        }
        (_, false) if shown.table.missing.is_empty() => "There are no rows under the header.",
        _ => "Answer what is asked on the right. Your file is never changed.",
    }
}

fn top_bar(
    ui: &mut Ui,
    opened: &Opened,
    shown: Option<Shown>,
    choices: &mut Choices,
    is_remembered: &mut bool,
    view: &mut View,
) {
    if opened.sheet.sheets().count() > 1 {
        sheet_chooser(ui, &opened.sheet, &mut choices.sheet);
    }
    if let Some(shown) = shown.filter(|shown| !shown.table.layout.is_attack_list) {
        note(ui, "The rows are");
        let mut kind = shown.table.kind;
        for (option, label, explanation) in [
            (Kind::Fighters, "Fighters", "For duels and melees: CR and dice, or a monster rating."),
            (Kind::Teams, "Teams", "For party battles: up to six characters to a team, or eight under a formula."),
            (Kind::Characters, "Single characters", "To build teams from, and to rank one against one."),
        ] {
            if choice(ui, &mut kind, option, label).on_hover_text(explanation).changed() {
                choices.kind = Some(option);
            }
        }
        ui.add_space(gap::WIDE);
        header_chooser(ui, shown, &mut choices.header_row);
    }
    if *choices != Choices::default() {
        let text = if *is_remembered { "Forget my earlier answers" } else { "Start again" };
        if from_right(ui, |ui| link(ui, text, text))
            .on_hover_text("Answers are remembered for these headings.")
            .clicked()
        {
            (*choices, *is_remembered) = (Choices::default(), false);
            view.typed_defaults.clear();
            view.typed_formula = None;
        }
    }
}

fn sheet_chooser(ui: &mut Ui, sheet: &Spreadsheet, chosen: &mut Option<String>) {
    const ALL: &str = "All sheets";
    drop_down(ui, "Sheet", &chosen.clone().unwrap_or(ALL.to_owned()), 140.0, |ui| {
        ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
            for name in [None].into_iter().chain(sheet.sheets().map(Some)) {
                if menu_item(ui, name.unwrap_or(ALL)) {
                    *chosen = name.map(str::to_owned);
                }
            }
        });
    });
}

fn header_chooser(ui: &mut Ui, shown: Shown, chosen: &mut Option<usize>) {
    const MOST_OFFERED: usize = 1_000;
    const NONE: &str = "No header";
    let number = shown.table.layout.header.number;
    let now = if number == 0 { NONE.to_owned() } else { format!("Header in row {number}") };
    drop_down(ui, "Header row", &now, 172.0, |ui| {
        ui.set_width(300.0);
        if menu_item(ui, NONE) {
            *chosen = Some(0);
        }
        let rows = &shown.grid.rows[..shown.grid.rows.len().min(MOST_OFFERED)];
        ScrollArea::vertical().max_height(280.0).show_rows(ui, ROW, rows.len(), |ui, visible| {
            for row in &rows[visible] {
                let cells: Vec<_> = row.cells.iter().take(4).map(|(_, cell)| cell.shown()).collect();
                let start: String = cells.join(" · ").replace('\n', " ").chars().take(34).collect();
                if menu_item(ui, &format!("Row {}: {start}", row.number)) {
                    *chosen = Some(row.number);
                }
            }
        });
    });
}

/// Switches between the sheets that are being read.
fn sheet_tabs(ui: &mut Ui, shown: Shown, view: &mut View) {
    if shown.reading.tables.len() < 2 {
        return;
    }
    ScrollArea::horizontal().id_salt("tabs").show(ui, |ui| {
        ui.horizontal(|ui| {
            for (index, table) in shown.reading.tables.iter().enumerate() {
                if choice(ui, &mut view.table, index, table.name.as_deref().unwrap_or_default()).changed() {
                    view.editing = None;
                }
            }
        });
    });
}
