//! A page of fighters, teams or characters: which entry is open, and what becomes of it.

use super::editor::{self, Asked, EditedEntry};
use super::table::RosterTable;
use super::toolbar::Toolbar;
use crate::files::roster::{Edit, Roster};
use crate::game::battle::party::{PartyRecord, PartyRequest};
use crate::game::battle::{Hosted, Playback};
use crate::game::forms::entry_editor::{EntryDraft, EntryEditor};
use crate::game::forms::undo::{EditRequest, Replacement};
use crate::game::notices::Notices;
use crate::game::panels::entries::Edits;
use crate::game::panels::prelude::*;
use crate::game::screen::Screen;

const EDITOR_WIDTH: f32 = 320.0;

/// The open entry, and what it takes to open another.
#[derive(SystemParam)]
pub struct Selection<'w, E: EditedEntry> {
    editor: ResMut<'w, EntryEditor<E>>,
    edits: Edits<'w>,
    notices: ResMut<'w, Notices>,
}

impl<E: EditedEntry> Selection<'_, E> {
    fn entry(&self) -> Option<&E> {
        self.editor.0.as_ref().map(|draft| &draft.original)
    }

    /// Saves what is typed, before moving on. If that cannot be done, says why and returns false.
    fn save_draft(&mut self) -> bool {
        let Some(draft) = &mut self.editor.0 else { return true };
        if let Err(reason) = draft.edited_entry(&self.edits.roster) {
            self.notices.problem(format!("{reason}. Fix that, or press Revert, before moving on."));
            return false;
        }
        self.edits.requests.write_batch(EditRequest::save(draft, &self.edits.roster));
        true
    }

    fn open(&mut self, entry: &E) {
        if self.save_draft() {
            self.editor.0 = Some(EntryDraft::of(entry));
        }
    }

    /// Saves a copy of `entry` under a free name, and opens it.
    fn add(&mut self, mut entry: E, name: &str) {
        if !self.save_draft() {
            return;
        }
        // The draft that was just saved reaches the roster only at the end of the frame.
        let mut taken = self.edits.roster.clone();
        taken.apply(&Edit::new(Roster::default(), self.entry().cloned().map(E::alone).unwrap_or_default()));
        if let Some(name) = taken.free_name::<E>(name) {
            *entry.name_mut() = name;
            self.editor.0 = Some(EntryDraft::of(&entry));
            self.edits.requests.write(EditRequest::put(entry, &self.edits.roster));
        }
    }

    fn delete(&mut self) {
        if let Some(EntryDraft { original, .. }) = self.editor.0.take() {
            let news = format!("Deleted {}.", original.name());
            self.edits.replace(Replacement::Roster(Edit::new(original.alone(), Roster::default())), news);
        }
    }
}

pub fn show<E: EditedEntry>(
    mut ui: ResMut<WindowUi>,
    mut toolbar: Toolbar,
    mut selection: Selection<E>,
    mut table: Local<RosterTable>,
    mut next_screen: ResMut<NextState<Screen>>,
    party_battles: Query<&Playback, (With<PartyRecord>, Without<Hosted>)>,
    mut party_requests: MessageWriter<PartyRequest>,
) {
    let wants_new = toolbar.for_entries::<E>(&mut ui, &mut table.filter.search, &selection.edits.roster);
    table.update::<E>(&selection.edits.roster);
    // After a deletion nothing is open, so that a second press of Delete has nothing to delete.
    if selection.editor.0.is_none() && table.deleted_row.is_none() {
        selection.editor.0 = table.entry(&selection.edits.roster, 0).map(EntryDraft::of);
    }

    let asked = panel(&mut ui, Panel::right("roster editor"), EDITOR_WIDTH, |ui| match &mut selection.editor.0 {
        Some(draft) => editor::show(ui, draft, &mut selection.edits),
        None => {
            note(ui, format!("Click a {}, or use ↑ ↓, to open it here.", E::KIND));
            None
        }
    });
    let chosen = central_panel(&mut ui, |ui| table.show(ui, &selection.edits.roster, selection.entry()));

    match (asked, chosen, selection.entry().cloned()) {
        (Some(Asked::Use(side, entry)), ..) => {
            entry.use_on(side, &mut selection.edits);
            next_screen.set(E::SCREEN);
            if E::SCREEN == Screen::Party && party_battles.iter().any(Playback::is_over) {
                party_requests.write(PartyRequest::clear());
            }
        }
        (Some(Asked::Delete), _, Some(open)) => {
            table.deleted_row = table.row_of(&selection.edits.roster, &open).or(Some(0));
            selection.delete();
        }
        (Some(Asked::Copy), _, Some(open)) => {
            selection.add(open.clone(), open.name().as_str());
            table.reveal_new_entry();
        }
        (_, Some(chosen), _) => selection.open(&chosen),
        _ => {}
    }
    if let Some(example) = wants_new.then(E::example).flatten() {
        selection.add(example, &format!("New {}", E::KIND));
        table.reveal_new_entry();
    }
}
