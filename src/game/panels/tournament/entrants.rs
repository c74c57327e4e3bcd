//! The roster beside the list of entrants.

use super::entrant_dialog::EntrantDraft;
use crate::files::tournament::{Between, Entered, EntryList};
use crate::game::forms::entries::EntryForm;
use crate::game::forms::roster::OpenRoster;
use crate::game::forms::undo::Replacement;
use crate::game::panels::entries::{Edits, Filter, ListedEntry, Listing};
use crate::game::panels::fields::TextField;
use crate::game::panels::file_dialog::ChooseFile;
use crate::game::panels::paste_and_drop::PasteClicked;
use crate::game::panels::prelude::*;
use crate::game::panels::tile::Tile;
use crate::report::count;
use crate::rules::Name;
use crate::rules::melee::Fighter;
use crate::rules::party::{Character, Team};

pub const ENTRY_HEIGHT: f32 = 32.0;

#[derive(Default)]
pub struct RosterSearch {
    pub filter: Filter,
    pub shows_characters: bool,
    fighters: Listing,
    teams: Listing,
    characters: Listing,
}

/// Where entrants come from.
#[derive(SystemParam)]
pub struct Lists<'w, 's> {
    pub search: Local<'s, RosterSearch>,
    fighter_draft: Local<'s, Option<EntrantDraft<Fighter>>>,
    team_draft: Local<'s, Option<EntrantDraft<Team>>>,
    pub edits: Edits<'w>,
    pastes: MessageWriter<'w, PasteClicked>,
    files: MessageWriter<'w, ChooseFile>,
}

pub fn show(ui: &mut Ui, form: &mut EntryForm, lists: &mut Lists) {
    let [mut left, mut right] = columns(ui, [0.44, 0.56], 2.0 * gap::WIDE);
    roster(&mut left, form, &mut lists.search, &lists.edits.roster);
    entered(&mut right, form, lists);
    let Lists { fighter_draft, team_draft, edits, .. } = lists;
    let list = &form.list;
    let fighters = EntrantDraft::show(fighter_draft, ui, &list.fighters, edits);
    let teams = EntrantDraft::show(team_draft, ui, &list.teams, edits);
    let with_fighters = fighters.map(|fighters| EntryList { fighters, ..list.clone() });
    if let Some(edited) = with_fighters.or(teams.map(|teams| EntryList { teams, ..list.clone() })) {
        edits.replace(Replacement::Entrants(Box::new(edited)), "Changed an entrant.");
    }
}

fn roster(ui: &mut Ui, form: &mut EntryForm, search: &mut RosterSearch, roster: &OpenRoster) {
    let (is_for_teams, list) = (form.list.between == Between::Teams, &mut form.list);
    let RosterSearch { filter, shows_characters, fighters, teams, characters } = search;
    section_with(ui, "Click to enter", |ui| {
        if is_for_teams {
            choice(ui, shows_characters, true, "Characters");
            choice(ui, shows_characters, false, "Teams");
        }
    });
    let entered = &if is_for_teams { names(&list.teams) } else { names(&list.fighters) };
    match (is_for_teams, *shows_characters) {
        (false, _) => {
            list.fighters.extend(pick::<Fighter>(ui, roster, filter, fighters, entered).into_iter().map(Into::into))
        }
        (true, false) => {
            list.teams.extend(pick::<Team>(ui, roster, filter, teams, entered).into_iter().map(Into::into))
        }
        (true, true) => {
            let picked = pick::<Character>(ui, roster, filter, characters, entered);
            list.teams.extend(picked.into_iter().map(|character| Team::of_one(character).into()));
        }
    }
}

fn names(list: &[Entered<impl ListedEntry>]) -> Vec<Name> {
    list.iter().map(|entered| entered.entry.name().clone()).collect()
}

/// The search field. Returns whether all that it finds are to be entered.
pub fn search_row(ui: &mut Ui, what: &str, search: &mut String) -> bool {
    row_from_right(ui, |ui| {
        let wants_all = button(ui, icon::ARROW_RIGHT, "Enter them all").clicked();
        TextField::new(what).hint(what).show(ui, search, ui.available_width());
        wants_all
    })
}

/// Returns the entries that were picked, less any that are entered already.
fn pick<E: ListedEntry>(
    ui: &mut Ui,
    roster: &OpenRoster,
    filter: &mut Filter,
    listing: &mut Listing,
    entered: &[Name],
) -> Vec<E> {
    let wants_all = search_row(ui, "Search the roster", &mut filter.search);
    listing.update::<E>(roster, filter);
    let tile = |ui: &mut Ui, row: usize| {
        let entry = listing.get::<E>(roster, row)?;
        let summary = (!entered.contains(entry.name())).then(|| entry.summary());
        Some(offered_tile(ui, entry.name().as_str(), summary, |ui, rect| entry.paint(ui, rect)))
    };
    let picked = offered_rows(ui, "roster", listing.len(), wants_all, tile);
    let new = picked.filter_map(|row| listing.get::<E>(roster, row)).filter(|entry| !entered.contains(entry.name()));
    new.take(EntryForm::MOST_LISTED.saturating_sub(entered.len())).cloned().collect()
}

/// A scrolling list of those who can be entered. Returns the rows that were picked.
pub fn offered_rows(
    ui: &mut Ui,
    id: &str,
    size: usize,
    wants_all: bool,
    tile: impl Fn(&mut Ui, usize) -> Option<Response>,
) -> std::ops::Range<usize> {
    let mut picked = if wants_all { 0..size } else { 0..0 };
    Density::List.apply(ui);
    ScrollArea::vertical().id_salt(id).auto_shrink(false).show_rows(ui, ENTRY_HEIGHT, size, |ui, rows| {
        for row in rows {
            let Some(response) = tile(ui, row) else { continue };
            if response.gained_focus() {
                ui.scroll_to_rect(response.rect.expand(ENTRY_HEIGHT), None);
            }
            if response.clicked() {
                picked = row..row + 1;
            }
        }
    });
    picked
}

/// One of those rows. It has no `summary` once it is entered.
pub fn offered_tile(ui: &mut Ui, title: &str, summary: Option<String>, picture: impl FnOnce(&Ui, Rect)) -> Response {
    let detail = summary.unwrap_or_else(|| format!("{} Entered", icon::CHECK));
    Tile { title, detail: &detail, chosen: false }.show(ui, vec2(ui.available_width(), ENTRY_HEIGHT), picture)
}

/// What a row's buttons can do.
#[derive(Clone, Copy)]
pub enum RowEdit {
    Open(usize),
    SwapWithNext(usize),
    Remove(usize),
}

fn entered(ui: &mut Ui, form: &mut EntryForm, lists: &mut Lists) {
    let (is_for_teams, list) = (form.list.between == Between::Teams, &mut form.list);
    let size = if is_for_teams { list.teams.len() } else { list.fighters.len() };
    section_with(ui, &count(size, "entrant", "entrants"), |ui| {
        if enabled(ui, size > 0, |ui| button(ui, icon::TRASH, "Clear")).clicked() {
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
        note(ui, "Pick them from the roster, or paste a sheet with a row for each.");
    }
    let mut edit = None;
    Density::Packed.apply(ui);
    ScrollArea::vertical().id_salt("entrants").auto_shrink(false).show_rows(ui, ENTRY_HEIGHT, size, |ui, places| {
        for place in places {
            let asked = match is_for_teams {
                true => entrant(ui, &mut list.teams[place], true, place, size),
                false => entrant(ui, &mut list.fighters[place], false, place, size),
            };
            edit = edit.or(asked);
        }
    });
    match edit {
        Some(RowEdit::Open(place)) if is_for_teams => *lists.team_draft = Some(EntrantDraft::of(&list.teams, place)),
        Some(RowEdit::Open(place)) => *lists.fighter_draft = Some(EntrantDraft::of(&list.fighters, place)),
        Some(RowEdit::SwapWithNext(place)) if is_for_teams => list.teams.swap(place, place + 1),
        Some(RowEdit::SwapWithNext(place)) => list.fighters.swap(place, place + 1),
        Some(RowEdit::Remove(place)) => lists.edits.replace(without(list, place..place + 1), "Removed an entrant."),
        None => {}
    }
}

fn without(list: &EntryList, places: std::ops::Range<usize>) -> Replacement {
    let mut list = list.clone();
    if list.between == Between::Teams {
        list.teams.drain(places);
    } else {
        list.fighters.drain(places);
    }
    Replacement::Entrants(Box::new(list))
}

fn entrant(
    ui: &mut Ui,
    Entered { entry, player, is_played_by_person }: &mut Entered<impl ListedEntry>,
    takes_orders: bool,
    place: usize,
    size: usize,
) -> Option<RowEdit> {
    let (title, detail) = (entry.name().with_player(player.as_ref().map(Name::as_str)), entry.summary());
    let row = Row { place, size, title: title.as_str(), detail: &detail, is_editable: true };
    row.show(ui, takes_orders.then_some((is_played_by_person, entry.name().as_str())), |ui, rect| entry.paint(ui, rect))
}

/// One of `size` entrants in the list.
pub struct Row<'a> {
    pub place: usize,
    pub size: usize,
    pub title: &'a str,
    pub detail: &'a str,
    pub is_editable: bool,
}

impl Row<'_> {
    /// A team has a switch for `person`, which is named after it.
    pub fn show(
        self,
        ui: &mut Ui,
        person: Option<(&mut bool, &str)>,
        picture: impl FnOnce(&Ui, Rect),
    ) -> Option<RowEdit> {
        let Self { place, size, title, detail, is_editable } = self;
        let row = |ui: &mut Ui| {
            let tools = [
                (icon::X, "Remove", Some(RowEdit::Remove(place))),
                (icon::ARROW_DOWN, "Move down", (place + 1 < size).then_some(RowEdit::SwapWithNext(place))),
                (icon::ARROW_UP, "Move up", place.checked_sub(1).map(RowEdit::SwapWithNext)),
                (icon::PENCIL_SIMPLE, &format!("Edit entrant {}", place + 1), Some(RowEdit::Open(place))),
            ];
            let mut asked = None;
            for (symbol, name, edit) in tools.into_iter().take(3 + usize::from(is_editable)) {
                let response = enabled(ui, edit.is_some(), |ui| icon_button(ui, symbol, name));
                asked = asked.or(edit.filter(|_| response.clicked()));
            }
            if let Some((is_played_by_person, team)) = person {
                ui.add_space(gap::TIGHT);
                let response =
                    switch(ui, is_played_by_person, "Person").on_hover_text("A person gives this team's orders.");
                named(response, &format!("A person plays {team}"));
            }
            let detail = if is_narrow(ui) { "" } else { detail };
            let tile = Tile { title: &format!("{}. {title}", place + 1), detail, chosen: false };
            tile.show_inert(ui, vec2(ui.available_width(), ENTRY_HEIGHT), picture);
            asked
        };
        ui.allocate_ui(vec2(ui.available_width(), ENTRY_HEIGHT), |ui| from_right(ui, row)).inner
    }
}
