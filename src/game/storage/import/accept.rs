//! Putting an accepted spreadsheet into the roster, or into a tournament's entry list.

use bevy::prelude::*;

use super::memory::ImportMemory;
use super::opened::Opened;
use super::session::Import;
use crate::files::imports::{Fresh, Link};
use crate::files::roster::{Edit, OnConflict, Roster};
use crate::files::sheet::{Choices, Reading};
use crate::game::forms::entries::EntryForm;
use crate::game::forms::roster::OpenRoster;
use crate::game::forms::undo::{EditRequest, Replacement};
use crate::game::modes::tournament::TournamentRequest;
use crate::game::order::GameSystems;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<UndoImport>().add_systems(
        Update,
        ((accept, enter_tournament).run_if(resource_exists::<Import>), undo.run_if(on_message::<UndoImport>))
            .in_set(GameSystems::Input),
    );
}

/// What has just come in. It exists while that is being shown.
#[derive(Resource)]
pub struct Imported {
    pub title: String,
    pub entries: Roster,
    /// How many of the sheet's entries gave way to another of the same name.
    pub passed_over: usize,
    pub skipped_rows: usize,
    /// Whether it came from a file, which can be read again.
    pub is_from_file: bool,
    earlier_file: Option<Link>,
}

/// Takes back the import that is being shown.
#[derive(Message)]
pub struct UndoImport;

fn accept(
    mut commands: Commands,
    mut import: ResMut<Import>,
    roster: Res<OpenRoster>,
    mut memory: ResMut<ImportMemory>,
    mut edits: MessageWriter<EditRequest>,
) {
    if import.is_for_tournament || import.is_reading() || !std::mem::take(&mut import.is_accepted) {
        return;
    }
    let Some(Ok(opened @ Opened { reading: Ok(reading), .. })) = &import.opened else { return };
    let Some((incoming, on_conflict)) = opened.incoming().zip(import.conflict_policy()) else { return };

    let mut entries = Roster::default();
    entries.apply(&Edit { remove: Roster::default(), put: incoming.clone(), on_conflict });
    if on_conflict == OnConflict::Keep {
        entries.apply(&Edit::new(roster.clone(), Roster::default()));
    }
    let choices = with_skipped_rows_named(opened, reading);
    memory.remember(opened.headings.to_vec(), import.title.clone(), choices.clone());
    let earlier_file = memory.last_file.clone();
    if let Some(path) = import.path.clone() {
        let fresh = Fresh::new(opened.stamp, &opened.sheet, reading);
        memory.last_file = Some(Link::new(path, choices, on_conflict, &fresh, &roster));
    }

    let size = if entries.len() == 0 { "nothing new".to_owned() } else { entries.size_in_words() };
    let edit = Edit::new(Roster::default(), entries.clone());
    edits.write(EditRequest::replace(Replacement::Roster(edit), format!("Imported {size} from {}.", import.title)));
    commands.remove_resource::<Import>();
    commands.insert_resource(Imported {
        title: import.title.clone(),
        passed_over: incoming.len() - entries.len(),
        entries,
        skipped_rows: reading.skipped().len(),
        is_from_file: import.path.is_some(),
        earlier_file,
    });
}

fn enter_tournament(
    mut commands: Commands,
    mut import: ResMut<Import>,
    form: Res<EntryForm>,
    mut edits: MessageWriter<EditRequest>,
    mut requests: MessageWriter<TournamentRequest>,
) {
    if !import.is_for_tournament || import.is_reading() || !std::mem::take(&mut import.is_accepted) {
        return;
    }
    let Some(Ok(opened @ Opened { reading: Ok(reading), .. })) = &import.opened else { return };
    let Some(incoming) = opened.incoming() else { return };
    let list = form.with_sheet(incoming, &reading.players);
    let news = format!("Entered {} from {}.", list.len(), import.title);
    edits.write(EditRequest::replace(Replacement::Entrants(Box::new(list)), news));
    requests.write(TournamentRequest::ShowEntries);
    commands.remove_resource::<Import>();
}

/// The answers for a later reading, which skips only the bad rows that have been seen now.
fn with_skipped_rows_named(opened: &Opened, reading: &Reading) -> Choices {
    let labels = reading.tables.iter().flat_map(|table| {
        let rows = table.skipped.iter().filter_map(|&number| opened.sheet.grids[table.sheet].row(number));
        rows.map(|row| table.layout.row_label(row))
    });
    Choices { skip_bad_rows: false, rows_to_skip: labels.collect(), ..opened.choices.clone() }
}

fn undo(
    mut commands: Commands,
    imported: If<ResMut<Imported>>,
    mut memory: ResMut<ImportMemory>,
    mut edits: MessageWriter<EditRequest>,
) {
    memory.last_file = imported.into_inner().earlier_file.take();
    edits.write(EditRequest::Undo);
    commands.remove_resource::<Imported>();
}
