//! The roster beside the list of entrants.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Local, MessageWriter};
use bevy_egui::egui::{ScrollArea, Ui, vec2};
use egui_phosphor::regular as icon;

use crate::files::tournament::EntryList;
use crate::game::forms::entries::EntryForm;
use crate::game::forms::roster::OpenRoster;
use crate::game::forms::undo::Replacement;
use crate::game::palette;
use crate::game::panels::entries::{Edits, Filter, ListedEntry, Listing};
use crate::game::panels::fields::Field;
use crate::game::panels::file_dialog::ChooseFile;
use crate::game::panels::paste_and_drop::PasteClicked;
use crate::game::panels::tile::Tile;
use crate::game::panels::widgets::{
    button, choice, from_right, icon_button, is_narrow, named, section_with, side_by_side, small, switch,
};
use crate::report::count;
use crate::rules::Name;
use crate::rules::melee::Fighter;
use crate::rules::party::{Character, Team};

const ROW: f32 = 32.0;

#[derive(Default)]
pub struct RosterSearch {
    filter: Filter,
    shows_characters: bool,
    fighters: Listing,
    teams: Listing,
    characters: Listing,
}

/// Where entrants come from.
#[derive(SystemParam)]
pub struct Lists<'w, 's> {
    search: Local<'s, RosterSearch>,
    edits: Edits<'w>,
    pastes: MessageWriter<'w, PasteClicked>,
    files: MessageWriter<'w, ChooseFile>,
}

pub fn show(ui: &mut Ui, form: &mut EntryForm, lists: &mut Lists) {
    let [mut left, mut right] = side_by_side(ui, 0.44);
    roster(&mut left, form, &mut lists.search, &lists.edits.roster);
    entered(&mut right, form, lists);
}

fn roster(ui: &mut Ui, form: &mut EntryForm, search: &mut RosterSearch, roster: &OpenRoster) {
    let list = &mut form.list;
    let RosterSearch { filter, shows_characters, fighters, teams, characters } = search;
    section_with(ui, "Click to enter", |ui| {
        if list.is_for_teams {
            choice(ui, shows_characters, true, "Characters");
            choice(ui, shows_characters, false, "Teams");
        }
    });
    let entered: &Vec<_> = &list.names().cloned().collect();
    match (list.is_for_teams, *shows_characters) {
        (false, _) => list.fighters.extend(pick::<Fighter>(ui, roster, filter, fighters, entered)),
        (true, false) => {
            list.teams.extend(pick::<Team>(ui, roster, filter, teams, entered).into_iter().map(Into::into))
        }
        (true, true) => {
            let picked = pick::<Character>(ui, roster, filter, characters, entered);
            list.teams.extend(picked.into_iter().map(|character| Team::of_one(character).into()));
        }
    }
}

/// Returns the entries that were picked, less any that are entered already.
fn pick<E: ListedEntry>(
    ui: &mut Ui,
    roster: &OpenRoster,
    filter: &mut Filter,
    listing: &mut Listing,
    entered: &[Name],
) -> Vec<E> {
    let row = |ui: &mut Ui| {
        let wants_all = button(ui, icon::ARROW_RIGHT, "Enter them all").clicked();
        Field::new("Search the roster").hint("Search the roster").show(ui, &mut filter.search, ui.available_width());
        wants_all
    };
    let wants_all = ui.horizontal(|ui| from_right(ui, row)).inner;
    listing.update::<E>(roster, filter);
    let mut picked = if wants_all { 0..listing.len() } else { 0..0 };
    ui.spacing_mut().item_spacing.y = 3.0;
    ScrollArea::vertical().id_salt("roster").auto_shrink(false).show_rows(ui, ROW, listing.len(), |ui, rows| {
        for (row, entry) in rows.filter_map(|row| Some((row, listing.get::<E>(roster, row)?))) {
            let detail =
                if entered.contains(entry.name()) { format!("{} Entered", icon::CHECK) } else { entry.summary() };
            let tile = Tile { title: entry.name().as_str(), detail: &detail, chosen: false };
            let response = tile.show(ui, vec2(ui.available_width(), ROW), |ui, rect| entry.paint(ui, rect));
            if response.gained_focus() {
                ui.scroll_to_rect(response.rect.expand(ROW), None);
            }
            if response.clicked() {
                picked = row..row + 1;
            }
        }
    });
    let new = picked.filter_map(|row| listing.get::<E>(roster, row)).filter(|entry| !entered.contains(entry.name()));
    new.take(EntryForm::MOST_LISTED.saturating_sub(entered.len())).cloned().collect()
}

/// What a row's buttons can do.
#[derive(Clone, Copy)]
enum RowEdit {
    SwapWithNext(usize),
    Remove(usize),
}

fn entered(ui: &mut Ui, form: &mut EntryForm, lists: &mut Lists) {
    let size = form.list.len();
    let list = &mut form.list;
    section_with(ui, &count(size, "entrant", "entrants"), |ui| {
        if ui.add_enabled_ui(size > 0, |ui| button(ui, icon::TRASH, "Clear")).inner.clicked() {
            lists.edits.replace(without(list, 0..size), "Cleared the entrants.");
        }
        if button(ui, icon::FOLDER_OPEN, "Open").on_hover_text("Enter everyone in a spreadsheet.").clicked() {
            lists.files.write(ChooseFile::Open);
        }
        if button(ui, icon::CLIPBOARD_TEXT, "Paste").on_hover_text("Enter everyone in copied cells.").clicked() {
            lists.pastes.write(PasteClicked);
        }
    });
    if size == 0 {
        ui.label(small("Pick them from the roster, or paste a sheet with a row for each.", palette::MUTED));
    }
    let mut edit = None;
    ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
    ScrollArea::vertical().id_salt("entrants").auto_shrink(false).show_rows(ui, ROW, size, |ui, places| {
        for place in places {
            let asked = if list.is_for_teams {
                let entered = &mut list.teams[place];
                entrant(ui, &entered.team, Some(&mut entered.is_played_by_person), place, size)
            } else {
                entrant(ui, &list.fighters[place], None, place, size)
            };
            edit = edit.or(asked);
        }
    });
    match edit {
        Some(RowEdit::SwapWithNext(place)) if list.is_for_teams => list.teams.swap(place, place + 1),
        Some(RowEdit::SwapWithNext(place)) => list.fighters.swap(place, place + 1),
        Some(RowEdit::Remove(place)) => lists.edits.replace(without(list, place..place + 1), "Removed an entrant."),
        None => {}
    }
}

fn without(list: &EntryList, places: std::ops::Range<usize>) -> Replacement {
    let mut list = list.clone();
    if list.is_for_teams {
        list.teams.drain(places);
    } else {
        list.fighters.drain(places);
    }
    Replacement::Entrants(Box::new(list))
}

fn entrant(
    ui: &mut Ui,
    entry: &impl ListedEntry,
    person: Option<&mut bool>,
    place: usize,
    size: usize,
) -> Option<RowEdit> {
    let row = |ui: &mut Ui| {
        let tools = [
            (icon::X, "Remove", Some(RowEdit::Remove(place))),
            (icon::ARROW_DOWN, "Move down", (place + 1 < size).then_some(RowEdit::SwapWithNext(place))),
            (icon::ARROW_UP, "Move up", place.checked_sub(1).map(RowEdit::SwapWithNext)),
        ];
        let mut asked = None;
        for (symbol, name, edit) in tools {
            let response = ui.add_enabled_ui(edit.is_some(), |ui| icon_button(ui, symbol, name)).inner;
            asked = asked.or(edit.filter(|_| response.clicked()));
        }
        if let Some(is_played_by_person) = person {
            ui.add_space(4.0);
            let response =
                switch(ui, is_played_by_person, "Person").on_hover_text("A person gives this team's orders.");
            named(response, &format!("A person plays {}", entry.name()));
        }
        let detail = if is_narrow(ui) { String::new() } else { entry.summary() };
        let tile = Tile { title: &format!("{}. {}", place + 1, entry.name()), detail: &detail, chosen: false };
        tile.show_inert(ui, vec2(ui.available_width(), ROW), |ui, rect| entry.paint(ui, rect));
        asked
    };
    ui.allocate_ui(vec2(ui.available_width(), ROW), |ui| from_right(ui, row)).inner
}
