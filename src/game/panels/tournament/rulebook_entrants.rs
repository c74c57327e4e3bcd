//! A rulebook's teams and characters beside the list of entrants.

use super::entrants::{ENTRY_HEIGHT, Lists, RosterSearch, Row, RowEdit, offered_rows, offered_tile, search_row};
use crate::files::tournament::{Entered, RulebookEntries};
use crate::game::art::rig::figure_in;
use crate::game::forms::entries::EntryForm;
use crate::game::forms::undo::Replacement;
use crate::game::panels::entries::Edits;
use crate::game::panels::portrait;
use crate::game::panels::prelude::*;
use crate::report::count;
use crate::rules::rulebook::Rulebook;

/// Only a list that has been changed is kept, so that until then it follows the rulebook's teams.
pub fn change(form: &mut EntryForm, book: &Rulebook, change: impl FnOnce(&mut RulebookEntries)) {
    let before = form.under(book);
    let mut entries = before.clone();
    change(&mut entries);
    if entries != before {
        form.list.rulebooks.insert(book.name.clone(), entries);
    }
}

pub fn show(ui: &mut Ui, form: &mut EntryForm, book: &Rulebook, lists: &mut Lists) {
    let [mut left, mut right] = columns(ui, [0.44, 0.56], 2.0 * gap::WIDE);
    change(form, book, |entries| offered(&mut left, book, &mut lists.search, &mut entries.teams));
    entered(&mut right, form, book, &mut lists.edits);
}

fn summary(book: &Rulebook, name: &str) -> String {
    match book.entrant(name) {
        Ok(team) if team.plays_by_script => format!("{} · by script", team.members.len()),
        Ok(team) => count(team.members.len(), "character", "characters"),
        Err(_) => "not in the rulebook".to_owned(),
    }
}

fn paint_leader(ui: &Ui, rect: Rect, book: &Rulebook, name: &str) {
    if let Ok(team) = book.entrant(name) {
        portrait::paint(ui, rect, figure_in(book, &book.member(team.members[0], None)), Side::First);
    }
}

fn offered(ui: &mut Ui, book: &Rulebook, search: &mut RosterSearch, teams: &mut Vec<Entered<String>>) {
    section_with(ui, "Click to enter", |ui| {
        choice(ui, &mut search.shows_characters, true, "Characters");
        choice(ui, &mut search.shows_characters, false, "Teams");
    });
    let wants_all = search_row(ui, "Search the rulebook", &mut search.filter.search);
    let mut found: Vec<_> =
        if search.shows_characters { book.character_names.iter().collect() } else { book.team_titles().collect() };
    let wanted = search.filter.search.trim().to_lowercase();
    found.retain(|name| name.to_lowercase().contains(&wanted));
    let is_entered = |name: &str| teams.iter().any(|entered| entered.entry == name);
    let tile = |ui: &mut Ui, row: usize| {
        let name = found[row];
        let summary = (!is_entered(name)).then(|| summary(book, name));
        Some(offered_tile(ui, name, summary, |ui, rect| paint_leader(ui, rect, book, name)))
    };
    let picked = offered_rows(ui, "offered", found.len(), wants_all, tile);
    let new = found[picked].iter().filter(|name| !is_entered(name)).map(|&name| name.to_owned().into());
    let new: Vec<_> = new.take(EntryForm::MOST_LISTED.saturating_sub(teams.len())).collect();
    teams.extend(new);
}

fn entered(ui: &mut Ui, form: &mut EntryForm, book: &Rulebook, edits: &mut Edits) {
    let mut removed = None;
    change(form, book, |RulebookEntries { teams, .. }| {
        let size = teams.len();
        section_with(ui, &count(size, "entrant", "entrants"), |ui| {
            if enabled(ui, size > 0, |ui| button(ui, icon::TRASH, "Clear")).clicked() {
                removed = Some((0..size, "Cleared the entrants."));
            }
        });
        if size == 0 {
            note(ui, "Pick them from the rulebook's teams and characters.");
        }
        Density::Packed.apply(ui);
        ScrollArea::vertical().id_salt("entrants").auto_shrink(false).show_rows(
            ui,
            ENTRY_HEIGHT,
            size,
            |ui, places| {
                for place in places {
                    let Entered { entry: name, is_played_by_person, .. } = &mut teams[place];
                    let row = Row { place, size, title: name, detail: &summary(book, name), is_editable: false };
                    match row.show(ui, Some((is_played_by_person, name)), |ui, rect| paint_leader(ui, rect, book, name))
                    {
                        Some(RowEdit::SwapWithNext(place)) => teams.swap(place, place + 1),
                        Some(RowEdit::Remove(place)) => removed = Some((place..place + 1, "Removed an entrant.")),
                        Some(RowEdit::Open(_)) | None => {}
                    }
                }
            },
        );
    });
    if let Some((places, news)) = removed {
        let (mut list, mut entries) = (form.list.clone(), form.under(book));
        entries.teams.drain(places);
        list.rulebooks.insert(book.name.clone(), entries);
        edits.replace(Replacement::Entrants(Box::new(list)), news);
    }
}
