//! The Roster tab: saved and built-in fighters and teams, and the latest battles.

mod battles;
mod page;
pub mod picker;
mod shelf;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Key, Margin, Modifiers, Panel, Popup, Ui};
use egui_phosphor::regular as icon;

use page::Page;
use shelf::Shelved;

use super::duel::{DuelForm, FighterForm};
use super::fields::Field;
use super::keeping::{DataFolder, FileRequest, Library, Recent};
use super::party::{PartyForm, TeamForm};
use super::top_bar::Tab;
use super::widgets::{button, choice, icon_button, menu_item, panel, rightwards, sheet};
use crate::files::{built_in, sheet as spreadsheet};
use crate::game::battle::Playback;
use crate::game::battle::party::{PartyRecord, PartyRequest};
use crate::game::palette;
use crate::rules::duel::Fighter;
use crate::rules::party::Team;

#[derive(Clone, Copy, Default, PartialEq)]
enum Section {
    #[default]
    Fighters,
    Teams,
    Battles,
}

#[derive(Default)]
pub(super) struct RosterTab {
    section: Section,
    fighters: Page<Fighter>,
    teams: Page<Team>,
    battle_search: String,
}

/// Where an entry goes when it is put to use.
#[derive(SystemParam)]
pub(super) struct Forms<'w, 's> {
    duel: ResMut<'w, DuelForm>,
    party: ResMut<'w, PartyForm>,
    tab: ResMut<'w, Tab>,
    party_requests: MessageWriter<'w, PartyRequest>,
    party_battle: Query<'w, 's, &'static Playback, With<PartyRecord>>,
}

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    mut library: ResMut<Library>,
    mut forms: Forms,
    mut recent: ResMut<Recent>,
    folder: Res<DataFolder>,
    mut files: MessageWriter<FileRequest>,
    mut tab: Local<RosterTab>,
) {
    let library = &mut *library;
    let bar =
        panel(Panel::top("roster tools"), 46.0, palette::PANEL, Margin { left: 10, right: 10, top: 10, bottom: 4 });
    files.write_batch(bar.show(ui, |ui| ui.horizontal_centered(|ui| tab.toolbar(ui, library)).inner).inner);
    match tab.section {
        Section::Fighters => {
            if let Some((side, fighter)) = tab.fighters.show(ui, library) {
                forms.duel.fighters[side] = FighterForm::of(&fighter, side);
                *forms.tab = Tab::Duel;
            }
        }
        Section::Teams => {
            if let Some((side, team)) = tab.teams.show(ui, library) {
                (forms.party.teams[side], forms.party.open) = (TeamForm::of(&team), side);
                *forms.tab = Tab::Party;
                if forms.party_battle.iter().any(Playback::is_over) {
                    forms.party_requests.write(PartyRequest::Clear);
                }
            }
        }
        Section::Battles => sheet(ui, |ui| match recent.list(&folder) {
            Some(list) => _ = files.write_batch(battles::show(ui, list, &tab.battle_search)),
            None => _ = ui.spinner(),
        }),
    }
}

impl RosterTab {
    fn toolbar(&mut self, ui: &mut Ui, library: &mut Library) -> Option<FileRequest> {
        for (section, label) in
            [(Section::Fighters, "Fighters"), (Section::Teams, "Teams"), (Section::Battles, "Battles")]
        {
            choice(ui, &mut self.section, section, label);
        }
        ui.add_space(8.0);
        let search = match self.section {
            Section::Fighters => &mut self.fighters.filter.search,
            Section::Teams => &mut self.teams.filter.search,
            Section::Battles => &mut self.battle_search,
        };
        Field::new("Search").hint("Search").show(ui, search, (ui.available_width() - 500.0).clamp(120.0, 280.0));
        match self.section {
            Section::Fighters => {
                tools(ui, library, &mut self.fighters, spreadsheet::fighters_csv, built_in::FIGHTERS_TEMPLATE)
            }
            Section::Teams => tools(ui, library, &mut self.teams, spreadsheet::teams_csv, built_in::TEAMS_TEMPLATE),
            Section::Battles => rightwards(ui, |ui| {
                button(ui, icon::FOLDER_OPEN, "Open a replay").clicked().then_some(FileRequest::Choose)
            }),
        }
    }
}

fn tools<E: Shelved>(
    ui: &mut Ui,
    library: &mut Library,
    page: &mut Page<E>,
    to_csv: fn(&[E]) -> Vec<u8>,
    template: &str,
) -> Option<FileRequest> {
    if button(ui, icon::PLUS, "New").clicked()
        && let Some(example) = E::example()
    {
        page.add(library, example, &format!("New {}", E::KIND));
    }
    let undo = ui
        .add_enabled_ui(library.can_undo(), |ui| {
            icon_button(ui, icon::ARROW_U_UP_LEFT, "Undo the last change (Ctrl+Z)")
        })
        .inner;
    if undo.clicked() || !ui.text_edit_focused() && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Z))
    {
        library.undo();
    }

    let mut request = None;
    ui.add_space((ui.available_width() - 250.0).max(0.0));
    if button(ui, icon::DOWNLOAD_SIMPLE, "Import")
        .on_hover_text("CSV, TSV, XLSX or ODS. You can also drop a file on the window.")
        .clicked()
    {
        request = Some(FileRequest::Choose);
    }
    if button(ui, icon::CLIPBOARD_TEXT, "Paste")
        .on_hover_text("Cells copied from a spreadsheet, with their header. Key: Ctrl+V")
        .clicked()
    {
        request = Some(FileRequest::Paste);
    }
    Popup::menu(&button(ui, icon::UPLOAD_SIMPLE, "Export")).show(|ui| {
        let save = |what: &str, bytes| Some(FileRequest::Save { name: format!("{what}{}s.csv", E::KIND), bytes });
        if menu_item(ui, &format!("My {}s, as CSV", E::KIND)) {
            request = save("", to_csv(E::all_in(library.roster())));
        }
        if menu_item(ui, "Mine and the built-in ones, as CSV") {
            request = save("all-", to_csv(&library.roster().with_built_in().cloned().collect::<Vec<_>>()));
        }
        if menu_item(ui, "A template to fill in") {
            request = save("template-", template.into());
        }
    });
    request
}
