//! The preview of a spreadsheet, shown before anything changes.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Label, Rect, ScrollArea, Ui, vec2};
use egui_phosphor::regular as icon;

use super::PanelSystems;
use super::dialog::dialog;
use super::theme::{bold, regular};
use super::widgets::{choice, drop_down, fitted, from_left, from_right, menu_item, primary, problem, small};
use crate::files::roster::{Edit, OnConflict, Roster};
use crate::files::sheet::{PercentAs, Preview, Reading, Spreadsheet};
use crate::game::forms::undo::{EditRequest, Replacement};
use crate::game::palette;
use crate::game::platform::WindowUi;
use crate::game::storage::{Import, Opened};
use crate::report::{count, roster_size, some_names};
use crate::rules::Name;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show_preview.run_if(resource_exists::<Import>).in_set(PanelSystems::Overlays),
    );
}

fn show_preview(
    mut commands: Commands,
    ui: Res<WindowUi>,
    mut import: ResMut<Import>,
    mut edits: MessageWriter<EditRequest>,
) {
    let title = format!("Import {}", import.title);
    if dialog(&ui, &title, 880.0, |ui| contents(ui, &mut import).map(|accepted| edits.write(accepted)).is_some()) {
        commands.remove_resource::<Import>();
    }
}

/// Returns the change to the roster, once it is accepted.
fn contents(ui: &mut Ui, import: &mut Import) -> Option<EditRequest> {
    if let Some(Ok(Opened { sheet, .. })) = &import.opened
        && sheet.sheets().count() > 1
    {
        sheet_chooser(ui, sheet, &mut import.choices.sheet);
    }
    let reading = match &import.opened {
        Some(Ok(Opened { reading: Ok(reading), .. })) => reading,
        Some(Err(error) | Ok(Opened { reading: Err(error), .. })) => {
            problem(ui, format_args!("This cannot be imported: {error}"));
            return None;
        }
        None => {
            ui.horizontal(|ui| (ui.spinner(), ui.label("Reading…")));
            return None;
        }
    };

    table(ui, &reading.previews, ui.viewport_rect().height() - 380.0);
    problems_and_notes(ui, reading);
    if let Some(example) = &import.doubtful_percentage {
        ui.horizontal(|ui| {
            ui.label(format!("The percentages are all at most 1. What does {example} mean?"));
            choice(ui, &mut import.choices.percent_as, Some(PercentAs::Fraction), "A fraction: 0.25 is 25%");
            choice(ui, &mut import.choices.percent_as, Some(PercentAs::Percent), "A percentage: 0.25 is 0.25%");
        });
    }
    if !import.conflicts.is_empty() {
        ui.horizontal(|ui| from_right(ui, |ui| ask_about_conflicts(ui, &import.conflicts, &mut import.on_conflict)));
    }

    let incoming = reading.roster().filter(|roster| roster.len() > 0);
    let ready = incoming.zip(import.on_conflict.or(import.conflicts.is_empty().then_some(OnConflict::Keep)));
    let size = incoming.map(|incoming| roster_size(incoming.fighters.len(), incoming.teams.len()));
    let label = size.map_or("Import".to_owned(), |size| format!("Import {size}"));
    let accept = ui.horizontal(|ui| from_right(ui, |ui| primary(ui, &label, vec2(240.0, 36.0), ready.is_some()))).inner;
    let (incoming, on_conflict) = ready.filter(|_| accept.clicked())?;
    let kept = if on_conflict == OnConflict::Keep { import.conflicts.len() } else { 0 };
    let news =
        format!("Imported {} from {}.", count(incoming.len().saturating_sub(kept), "entry", "entries"), import.title);
    let edit = Edit { remove: Roster::default(), put: incoming.clone(), on_conflict };
    Some(EditRequest::replace(Replacement::Roster(edit), news))
}

fn problems_and_notes(ui: &mut Ui, reading: &Reading) {
    const LINE_HEIGHT: f32 = 17.0;
    let problems = &reading.problems;
    if !problems.is_empty() {
        problem(
            ui,
            format_args!("Nothing can be imported until you fix {}", count(problems.len(), "bad cell", "bad cells")),
        );
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let area = ScrollArea::vertical().id_salt("problems").max_height(92.0).auto_shrink([false, true]);
            area.show_rows(ui, LINE_HEIGHT, problems.len(), |ui, rows| {
                for problem in &problems[rows] {
                    ui.add(Label::new(small(problem.to_string(), palette::TEXT)).truncate());
                }
            });
        });
    }
    ScrollArea::vertical().id_salt("notes").max_height(72.0).min_scrolled_height(0.0).show(ui, |ui| {
        for note in &reading.notes {
            ui.label(small(format!("{} {note}.", icon::INFO), palette::MUTED));
        }
    });
}

fn ask_about_conflicts(ui: &mut Ui, conflicts: &[Name], on_conflict: &mut Option<OnConflict>) {
    choice(ui, on_conflict, Some(OnConflict::Replace), "Replace them");
    choice(ui, on_conflict, Some(OnConflict::Keep), "Keep what I have");
    let names = format!("{} taken: {}", count(conflicts.len(), "name is", "names are"), some_names(conflicts.iter()));
    from_left(ui, |ui| ui.add(Label::new(names).truncate()));
}

fn sheet_chooser(ui: &mut Ui, sheet: &Spreadsheet, chosen: &mut Option<String>) {
    const ALL: &str = "All sheets";
    drop_down(ui, "Sheet", &chosen.clone().unwrap_or(ALL.to_owned()), 220.0, |ui| {
        for name in [None].into_iter().chain(sheet.sheets().map(Some)) {
            if menu_item(ui, name.unwrap_or(ALL)) {
                *chosen = name.map(str::to_owned);
            }
        }
    });
}

/// The cells that were read, sheet after sheet, with the bad ones marked.
fn table(ui: &mut Ui, previews: &[Preview], height: f32) {
    const ROW: f32 = 22.0;
    const GUTTER: f32 = 56.0;
    let columns = previews.iter().map(|preview| preview.headings.len()).max().unwrap_or(1) as f32;
    let column = ((ui.available_width() - GUTTER - 12.0) / columns).max(122.0);
    let total = previews.iter().map(|preview| preview.rows.len() + 1).sum();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ScrollArea::both().id_salt("cells").max_height(height.max(110.0)).auto_shrink([false, true]).show_rows(
            ui,
            ROW,
            total,
            |ui, visible| {
                let lines =
                    previews.iter().flat_map(|preview| (0..=preview.rows.len()).map(move |line| (preview, line)));
                for (preview, line) in lines.skip(visible.start).take(visible.len()) {
                    let (_, rect) = ui.allocate_space(vec2(GUTTER + column * columns, ROW));
                    let cell = |index: usize| {
                        Rect::from_min_size(
                            rect.min + vec2(GUTTER + column * index as f32, 0.0),
                            vec2(column - 1.0, ROW),
                        )
                    };
                    let write = |rect: Rect, text: &str, font, color| {
                        ui.painter().galley(
                            rect.min + vec2(6.0, 2.0),
                            fitted(ui, text, font, color, rect.width() - 8.0),
                            color,
                        );
                    };
                    let gutter = rect.with_max_x(rect.left() + GUTTER);
                    let Some((number, cells)) = line.checked_sub(1).map(|row| &preview.rows[row]) else {
                        write(gutter, preview.sheet.as_deref().unwrap_or("Row"), bold(12.5), palette::MUTED);
                        preview
                            .headings
                            .iter()
                            .enumerate()
                            .for_each(|(index, heading)| write(cell(index), heading, bold(12.5), palette::ACCENT));
                        continue;
                    };
                    write(gutter, &number.to_string(), regular(12.5), palette::MUTED);
                    for (index, shown) in cells.iter().enumerate() {
                        let (fill, color, mark) = if shown.is_bad {
                            (palette::DANGER, palette::INK, icon::WARNING)
                        } else {
                            (palette::CARD, palette::TEXT, "")
                        };
                        ui.painter().rect_filled(cell(index), 2, fill);
                        write(cell(index), format!("{mark} {}", shown.text).trim_start(), regular(13.0), color);
                    }
                }
            },
        );
    });
}
