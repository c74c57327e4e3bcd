//! An open RPG Maker project: the bar under the Lab's pages, and the dialog for its party.

mod entry_menu;
mod party;
mod supplies;

pub use party::{PartyDialog, party_button};

use super::prelude::*;
use super::{PanelSystems, fidelity};
use crate::files::rulebook::Checked;
use crate::game::forms::rules::{OpenProject, OpenRulebook, Rules};
use crate::game::forms::undo::{EditRequest, Replacement};
use crate::game::storage::{ProjectRequest, ProjectWork};
use crate::report::count;
use crate::report::rulebook::fidelity::Fidelity;
use crate::rules::rulebook::Origin;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PartyDialog>().add_systems(EguiPrimaryContextPass, party::show.in_set(PanelSystems::Overlays));
}

/// Says where a converted rulebook is from, what could not be read, and which changes are being tried.
#[derive(SystemParam)]
pub struct SourceBar<'w> {
    rules: Res<'w, Rules>,
    work: Res<'w, ProjectWork>,
    dialog: ResMut<'w, PartyDialog>,
    requests: MessageWriter<'w, ProjectRequest>,
    edits: MessageWriter<'w, EditRequest>,
}

impl SourceBar<'_> {
    /// `marks_the_fight` is for a page about two teams.
    pub fn show(&mut self, ui: &mut Ui, marks_the_fight: bool) {
        let rules = self.rules.clone();
        let Some((open, origin)) = rules.0.as_ref().and_then(|open| Some((open, open.book().origin.as_ref()?))) else {
            return;
        };
        bar(ui, Panel::bottom("source"), |ui| {
            from_right(ui, |ui| {
                if let Some(selection) = open.selection().ok().filter(|_| marks_the_fight) {
                    Fidelity::of_line_ups(&selection.book, &selection.line_ups).inspect(|it| fidelity::mark(ui, it));
                }
                match rules.project() {
                    Some(project) => self.about(ui, open, project, origin),
                    None => {
                        let words = format!(
                            "A copy of a game from {}. It does not follow that game's changes.",
                            origin.program
                        );
                        lead(ui, small(words, palette::MUTED));
                    }
                }
            })
        });
    }

    fn about(&mut self, ui: &mut Ui, open: &OpenRulebook, project: &OpenProject, origin: &Origin) {
        let (notes, tried, folder) = (&project.book.notes, &origin.changed, &project.project.folder.root);
        let list = |opener: Response, title: &str, lines: &[String]| {
            let lines = lines.iter().take(fidelity::MOST_LISTED);
            fidelity::list(&opener, title, |ui| lines.for_each(|it| _ = note(ui, format!("{it}."))));
        };
        party_button(ui, project, &mut self.dialog);
        if !notes.is_empty() {
            list(button(ui, icon::INFO, &count(notes.len(), "note", "notes")), "About reading this project", notes);
        }
        let is_outdated = self.work.is_outdated(&project.project);
        if is_outdated && button(ui, icon::ARROWS_CLOCKWISE, "Read it again").clicked() {
            self.requests.write(ProjectRequest::Open(folder.clone()));
        }
        if !tried.is_empty() && !is_outdated {
            if button(ui, icon::ARROW_COUNTER_CLOCKWISE, "Back to the project").clicked() {
                let rules = Replacement::Rules(Rules(Some(open.with(Checked::from(project.book.clone())))));
                self.edits.write(EditRequest::replace(rules, "Went back to the project as it is saved."));
            }
            let opener = button(ui, icon::FLASK, &format!("{} tried", tried.len()));
            list(opener, "To keep these, make them in RPG Maker and save", tried);
        }
        from_left(ui, |ui| {
            let title = strong(format!("{:.24}", project.book.name), Size::Label, palette::TEXT);
            ui.label(title).on_hover_text(folder.display().to_string());
            let words = match notes.first() {
                _ if is_outdated => small("This is not the project as it was last saved.", palette::ACCENT),
                _ if !tried.is_empty() => {
                    small("You are trying changes. The project does not have them.", palette::ACCENT)
                }
                Some(first) => small(format!("{first}."), palette::ACCENT),
                None => small(
                    format!(
                        "Save in {}, and {}. The project is only read.",
                        origin.program,
                        if IN_BROWSER { "drop its folder here again" } else { "this page follows" }
                    ),
                    palette::MUTED,
                ),
            };
            one_line(ui, words);
        });
    }
}
