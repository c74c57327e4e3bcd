//! The bar at the top of the Roster tab: its pages, its search, and the ways in and out for files.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Key, Margin, Panel, Popup, Ui};
use egui_phosphor::regular as icon;

use super::editor::EditedEntry;
use crate::files::roster::Roster;
use crate::game::palette;
use crate::game::panels::fields::Field;
use crate::game::panels::file_dialog::ChooseFile;
use crate::game::panels::paste_and_drop::PasteClicked;
use crate::game::panels::shortcuts::command_name;
use crate::game::panels::widgets::{button, choice, menu_item, panel};

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum RosterPage {
    #[default]
    Fighters,
    Teams,
    Encounters,
    Battles,
}

#[derive(SystemParam)]
pub struct Toolbar<'w> {
    page: Res<'w, State<RosterPage>>,
    next_page: ResMut<'w, NextState<RosterPage>>,
    dialogs: MessageWriter<'w, ChooseFile>,
    pastes: MessageWriter<'w, PasteClicked>,
}

impl Toolbar<'_> {
    /// Shows the bar of a page of entries. Returns whether New was pressed.
    pub fn for_entries<E: EditedEntry>(&mut self, ui: &mut Ui, search: &mut String, roster: &Roster) -> bool {
        const FILE_BUTTONS_WIDTH: f32 = 250.0;
        self.show(ui, search, |toolbar, ui| {
            let new = button(ui, icon::PLUS, "New");
            ui.add_space((ui.available_width() - FILE_BUTTONS_WIDTH).max(0.0));
            if button(ui, icon::DOWNLOAD_SIMPLE, "Import").on_hover_text("CSV, TSV, XLSX or ODS.").clicked() {
                toolbar.dialogs.write(ChooseFile::ToOpen);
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
                toolbar.dialogs.write(ChooseFile::ToOpen);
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
                (RosterPage::Encounters, "Encounters"),
                (RosterPage::Battles, "Battles"),
            ] {
                if choice(ui, &mut page, option, label).changed() {
                    self.next_page.set(option);
                }
            }
            ui.add_space(8.0);
            Field::new("Search").hint("Search").show(ui, search, (ui.available_width() - 500.0).clamp(120.0, 280.0));
            tools(self, ui)
        };
        let bar =
            panel(Panel::top("roster tools"), 46.0, palette::PANEL, Margin { left: 10, right: 10, top: 10, bottom: 4 });
        bar.show(ui, |ui| ui.horizontal_centered(contents).inner).inner
    }

    fn paste_button(&mut self, ui: &mut Ui, name: &str, what: &str) {
        let explanation = format!("{what} Key: {}", command_name(ui, Key::V));
        if button(ui, icon::CLIPBOARD_TEXT, name).on_hover_text(explanation).clicked() {
            self.pastes.write(PasteClicked);
        }
    }
}

fn export_menu<E: EditedEntry>(ui: &mut Ui, roster: &Roster) -> Option<ChooseFile> {
    let save = |prefix: &str, bytes| Some(ChooseFile::ToSave { name: format!("{prefix}{}s.csv", E::KIND), bytes });
    let mut request = None;
    if menu_item(ui, &format!("My {}s, as CSV", E::KIND)) {
        request = save("", E::to_csv(E::all_in(roster)));
    }
    if menu_item(ui, "Mine and the built-in ones, as CSV") {
        request = save("all-", E::to_csv(&roster.with_built_in().cloned().collect::<Vec<_>>()));
    }
    if menu_item(ui, "A template to fill in") {
        request = save("template-", E::TEMPLATE.into());
    }
    request
}
