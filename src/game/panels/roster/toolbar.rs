//! The bar at the top of the Roster tab: its pages, its search, and the ways in and out for files.

use super::editor::EditedEntry;
use crate::files::roster::Roster;
use crate::files::sheet::Spreadsheet;
use crate::game::panels::fields::TextField;
use crate::game::panels::file_dialog::ChooseFile;
use crate::game::panels::paste_and_drop::PasteClicked;
use crate::game::panels::prelude::*;
use crate::game::panels::shortcuts::command_name;
use crate::game::storage::{ImportMemory, ReloadLastFile};

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum RosterPage {
    #[default]
    Fighters,
    Teams,
    Characters,
    Encounters,
    Battles,
}

#[derive(SystemParam)]
pub struct Toolbar<'w> {
    page: Res<'w, State<RosterPage>>,
    next_page: ResMut<'w, NextState<RosterPage>>,
    dialogs: MessageWriter<'w, ChooseFile>,
    imports: Res<'w, ImportMemory>,
    reloads: MessageWriter<'w, ReloadLastFile>,
    pastes: MessageWriter<'w, PasteClicked>,
}

impl Toolbar<'_> {
    /// Shows the bar of a page of entries. Returns whether New was pressed.
    pub fn for_entries<E: EditedEntry>(&mut self, ui: &mut Ui, search: &mut String, roster: &Roster) -> bool {
        const FILE_BUTTONS_WIDTH: f32 = 282.0;
        self.show(ui, search, |toolbar, ui| {
            let new = button(ui, icon::PLUS, "New");
            ui.add_space((ui.available_width() - FILE_BUTTONS_WIDTH).max(0.0));
            if button(ui, icon::DOWNLOAD_SIMPLE, "Import").on_hover_text("CSV, TSV, Markdown, XLSX or ODS.").clicked() {
                toolbar.dialogs.write(ChooseFile::Open);
            }
            if !IN_BROWSER {
                toolbar.reload_button(ui);
            }
            toolbar.paste_button(ui, "Paste", "Cells copied from a spreadsheet, with their header.");
            Popup::menu(&button(ui, icon::UPLOAD_SIMPLE, "Export"))
                .show(|ui| toolbar.dialogs.write_batch(export_menu::<E>(ui, roster)));
            new.clicked()
        })
    }

    pub fn for_encounters(&mut self, ui: &mut Ui, search: &mut String) {
        self.show(ui, search, |_, _| {});
    }

    /// Shows the bar of the page of battles.
    pub fn for_battles(&mut self, ui: &mut Ui, search: &mut String) {
        const FILE_BUTTONS_WIDTH: f32 = 268.0;
        self.show(ui, search, |toolbar, ui| {
            ui.add_space((ui.available_width() - FILE_BUTTONS_WIDTH).max(0.0));
            if button(ui, icon::FOLDER_OPEN, "Open a replay").clicked() {
                toolbar.dialogs.write(ChooseFile::Open);
            }
            toolbar.paste_button(ui, "Paste a replay", "A replay's JSON, copied as text.");
        });
    }

    fn show<R>(&mut self, ui: &mut Ui, search: &mut String, tools: impl FnOnce(&mut Self, &mut Ui) -> R) -> R {
        let contents = |ui: &mut Ui| {
            let mut page = **self.page;
            for (option, label) in [
                (RosterPage::Fighters, "Fighters"),
                (RosterPage::Teams, "Teams"),
                (RosterPage::Characters, "Characters"),
                (RosterPage::Encounters, "Encounters"),
                (RosterPage::Battles, "Battles"),
            ] {
                if choice(ui, &mut page, option, label).changed() {
                    self.next_page.set(option);
                }
            }
            ui.add_space(gap::WIDE);
            TextField::new("Search").hint("Search").show(ui, search, (ui.available_width() - 380.0).clamp(90.0, 280.0));
            tools(self, ui)
        };
        page_bar(ui, "roster tools", contents)
    }

    fn reload_button(&mut self, ui: &mut Ui) {
        let file = self.imports.last_file.as_ref().map(|file| file.file_name());
        let name = format!("Reload {} ({})", file.as_deref().unwrap_or("the last file"), command_name(ui, Key::R));
        let button = enabled(ui, file.is_some(), |ui| icon_button(ui, icon::ARROWS_CLOCKWISE, &name));
        if button.on_disabled_hover_text("Once a file has been imported, this reads it again.").clicked() {
            self.reloads.write(ReloadLastFile);
        }
    }

    fn paste_button(&mut self, ui: &mut Ui, name: &str, what: &str) {
        let explanation = format!("{what} Key: {}", command_name(ui, Key::V));
        if button(ui, icon::CLIPBOARD_TEXT, name).on_hover_text(explanation).clicked() {
            self.pastes.write(PasteClicked);
        }
    }
}

fn export_menu<E: EditedEntry>(ui: &mut Ui, roster: &Roster) -> Option<ChooseFile> {
    let name = |prefix: &str| format!("{prefix}{}s", E::KIND);
    let mut request = None;
    if menu_item(ui, &format!("My {}s", E::KIND)) {
        request = Some(ChooseFile::Export { name: name(""), table: E::export(E::all_in(roster)) });
    }
    if menu_item(ui, "Mine and the built-in ones") {
        let all: Vec<_> = roster.with_built_in().cloned().collect();
        request = Some(ChooseFile::Export { name: name("all-"), table: E::export(&all) });
    }
    if menu_item(ui, "A template to fill in") {
        let template = Spreadsheet::from_bytes(E::TEMPLATE.as_bytes(), "").and_then(|it| it.read(&default()));
        let table = template.ok().and_then(|reading| Some(E::export(E::all_in(reading.roster()?))));
        request = table.map(|table| ChooseFile::Export { name: name("template-"), table });
    }
    request
}
