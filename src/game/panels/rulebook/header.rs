//! The row above the editor's pages: the rulebook's name, where it is kept, and its first fault.

use bevy_egui::egui::CursorIcon;

use super::form::{Form, finished_text};
use crate::files::rulebook::editing::{Edit, Place};
use crate::files::rulebook::saved::file_stem;
use crate::game::forms::rules::{Home, LibraryId, Rules};
use crate::game::forms::undo::{EditRequest, Replacement};
use crate::game::panels::fields::TextField;
use crate::game::panels::file_dialog::ChooseFile;
use crate::game::panels::prelude::*;
use crate::game::panels::shortcuts;
use crate::game::storage::{Library, RulebookRequest, SecondWindow};
use crate::report::count;
use crate::rules::Name;

#[derive(SystemParam)]
pub struct Header<'w> {
    library: Res<'w, Library>,
    second_window: Option<Res<'w, SecondWindow>>,
    requests: MessageWriter<'w, RulebookRequest>,
    files: MessageWriter<'w, ChooseFile>,
    edits: MessageWriter<'w, EditRequest>,
}

impl Header<'_> {
    /// Returns whether the person is done.
    pub fn show(&mut self, ui: &mut Ui, form: &mut Form) -> bool {
        page_bar(ui, "rulebook header", |ui| {
            let place = Place::top("name");
            let name = form.draft.shown(&place);
            let refusal = |text: &str| text.parse::<Name>().err().map(|error| error.to_string());
            let width = if is_narrow(ui) { 170.0 } else { 240.0 };
            let field = finished_text(ui, TextField::new("Name of the rulebook").bold(), &name, width, refusal);
            form.offer_focus(ui, &place, &field.response, &name);
            if let Some(to) = field.finished {
                form.rename(&name, &to, Edit::Set(place, to.as_str().into()));
            }
            from_right(ui, |ui| {
                let is_done = primary(ui, "Done", vec2(96.0, TALL_ROW), true).clicked();
                enabled(ui, !form.is_behind, |ui| self.buttons(ui, form, &name));
                from_left(ui, |ui| match field.refusal {
                    Some(refusal) => _ = one_line(ui, small(refusal, palette::DANGER)),
                    None => self.state(ui, form),
                });
                is_done
            })
        })
    }

    fn buttons(&mut self, ui: &mut Ui, form: &Form, name: &str) {
        let open = form.open;
        if let Home::File(path) = &open.home {
            let help = format!("Write it to {}. Key: {}", path.display(), shortcuts::command_name(ui, Key::S));
            let save =
                enabled(ui, self.library.unsaved_file(open).is_some(), |ui| button(ui, icon::FLOPPY_DISK, "Save"));
            if save.on_hover_text(help).clicked()
                || ui.is_enabled() && shortcuts::consume(ui, Modifiers::COMMAND, Key::S)
            {
                self.requests.write(RulebookRequest::WriteFile);
            }
        }
        if button(ui, icon::EXPORT, "Export").on_hover_text("Save a copy as a TOML file.").clicked() {
            self.files.write(ChooseFile::Save {
                name: format!("{}.toml", file_stem(name)),
                bytes: open.text().as_bytes().into(),
            });
        }
        let is_saved = self.library.title_of(open).is_some();
        if (is_saved || matches!(open.home, Home::File(_))) && icon_button(ui, icon::COPY, "Work on a copy").clicked() {
            let mut copy = open.clone();
            copy.home = Home::Library(LibraryId::fresh());
            self.edits.write(EditRequest::replace(
                Replacement::Rules(Rules(Some(copy))),
                format!("This is now a copy of {name}."),
            ));
        }
        if is_saved && icon_button(ui, icon::TRASH, "Delete this rulebook").clicked() {
            self.requests.write(RulebookRequest::Delete);
        }
    }

    fn state(&self, ui: &mut Ui, form: &mut Form) {
        if let Some(first) = form.draft.faults.first() {
            let faults = count(form.draft.faults.len(), "fault", "faults");
            let text =
                small(format!("{} {faults} · {}: {}", icon::WARNING, first.place, first.message), palette::DANGER);
            let label = named(ui.add(Label::new(text).truncate().sense(Sense::click())), "Go to the first fault");
            if label.on_hover_cursor(CursorIcon::PointingHand).clicked() {
                (form.wanted, form.focus) = (Some(first.place.clone()), Some(first.place.clone()));
            }
            return;
        }
        let file = |path: &std::path::Path| path.file_name().unwrap_or_default().display().to_string();
        let (words, color) = match (&form.open.home, self.library.title_of(form.open)) {
            (Home::File(path), _) if self.library.unsaved_file(form.open).is_some() => {
                (format!("Your changes are not in {} until you save", file(path)), palette::ACCENT)
            }
            (Home::File(path), _) => {
                (format!("{} is reloaded whenever another program saves it", file(path)), palette::MUTED)
            }
            (Home::Project(_), _) => {
                ("Your first change makes a copy, which no longer follows the project".to_owned(), palette::ACCENT)
            }
            _ if self.second_window.is_some() => {
                ("This window does not save rulebooks. Export keeps a copy".to_owned(), palette::DANGER)
            }
            (_, Some(title)) => {
                (format!("Saved as {title} · {} undoes", shortcuts::command_name(ui, Key::Z)), palette::MUTED)
            }
            (_, None) => ("Your first change saves it as a rulebook of your own".to_owned(), palette::MUTED),
        };
        one_line(ui, small(words, color));
    }
}
