//! An open RPG Maker project: the bar under the Lab's pages, and the dialog for its party.

mod party;
mod supplies;

pub use party::{PartyDialog, party_button};

use super::prelude::*;
use super::{PanelSystems, fidelity};
use crate::files::rulebook::Checked;
use crate::game::forms::rules::Rules;
use crate::game::forms::undo::{EditRequest, Replacement};
use crate::report::count;
use crate::report::rulebook::fidelity::Fidelity;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PartyDialog>().add_systems(EguiPrimaryContextPass, party::show.in_set(PanelSystems::Overlays));
}

/// Says where a converted rulebook is from, and what could not be read. `marks_the_fight` is for a page about two teams.
pub fn source_bar(
    ui: &mut Ui,
    rules: &Rules,
    marks_the_fight: bool,
    dialog: &mut PartyDialog,
    edits: &mut MessageWriter<EditRequest>,
) {
    let Some((open, origin)) = rules.0.as_ref().and_then(|open| Some((open, open.book().origin.as_ref()?))) else {
        return;
    };
    let project = rules.project();
    bar(ui, Panel::bottom("source"), |ui| {
        from_right(ui, |ui| {
            if let Some(selection) = open.selection().ok().filter(|_| marks_the_fight) {
                Fidelity::of_line_ups(&selection.book, &selection.line_ups).inspect(|it| fidelity::mark(ui, it));
            }
            let Some(project) = project else {
                lead(
                    ui,
                    small(
                        format!("A copy of a game from {}. It does not follow that game's changes.", origin.program),
                        palette::MUTED,
                    ),
                );
                return;
            };
            party_button(ui, project, dialog);
            let (notes, is_trial) = (&project.book.notes, **open.text() != project.book.text);
            if !notes.is_empty() {
                let title = count(notes.len(), "note", "notes");
                fidelity::list(&button(ui, icon::INFO, &title), "About reading this project", |ui| {
                    notes.iter().take(fidelity::MOST_LISTED).for_each(|it| _ = note(ui, format!("{it}.")));
                });
            }
            if is_trial && button(ui, icon::ARROW_COUNTER_CLOCKWISE, "Back to the project").clicked() {
                let rules = Rules(Some(open.with(Checked::from(project.book.clone()))));
                edits
                    .write(EditRequest::replace(Replacement::Rules(rules), "Went back to the project as it is saved."));
            }
            from_left(ui, |ui| {
                let title = strong(format!("{:.24}", project.book.name), Size::Label, palette::TEXT);
                ui.label(title).on_hover_text(project.project.folder.root.display().to_string());
                let words = match notes.first() {
                    _ if is_trial => {
                        small("You are trying changes. To keep one, make it in RPG Maker and save.", palette::ACCENT)
                    }
                    Some(first) => small(format!("{first}."), palette::ACCENT),
                    None => small(
                        format!("Save in {}, and this page follows. The project is only read.", origin.program),
                        palette::MUTED,
                    ),
                };
                one_line(ui, words);
            });
        })
    });
}
