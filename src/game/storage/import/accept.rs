//! Putting an accepted spreadsheet into the roster, a rulebook, or a tournament's entry list.

use std::sync::Arc;

use bevy::prelude::*;

use super::memory::ImportMemory;
use super::opened::Opened;
use super::session::Import;
use crate::files::imports::{Fresh, Link};
use crate::files::roster::{Edit, OnConflict, Roster};
use crate::files::rulebook::imported::{Brought, SheetBook};
use crate::files::sheet::{Choices, Reading};
use crate::files::tournament::Between;
use crate::game::forms::entries::EntryForm;
use crate::game::forms::roster::OpenRoster;
use crate::game::forms::rules::{OpenRulebook, Rules, TeamPick};
use crate::game::forms::undo::{EditRequest, Replacement};
use crate::game::modes::tournament::TournamentRequest;
use crate::game::order::GameSystems;
use crate::rules::rulebook::Rulebook;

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
    pub arrivals: Arrivals,
    pub skipped_rows: usize,
    /// Whether it came from a file, which can be read again.
    pub is_from_file: bool,
    earlier_file: Option<Link>,
}

pub enum Arrivals {
    InRoster {
        entries: Roster,
        /// How many of the sheet's entries gave way to another of the same name.
        passed_over: usize,
    },
    InRulebook {
        book: Arc<Rulebook>,
        brought: Brought,
        /// What a verdict will not allow for.
        cautions: Vec<String>,
    },
}

impl Arrivals {
    pub fn size_in_words(&self) -> String {
        match self {
            Self::InRoster { entries, .. } if entries.len() == 0 => "nothing new".to_owned(),
            Self::InRoster { entries, .. } => entries.size_in_words(),
            Self::InRulebook { brought, .. } => brought.size_in_words(),
        }
    }
}

/// Takes back the import that is being shown.
#[derive(Message)]
pub struct UndoImport;

fn accept(
    mut commands: Commands,
    mut import: ResMut<Import>,
    (roster, rules): (Res<OpenRoster>, Res<Rules>),
    mut memory: ResMut<ImportMemory>,
    mut edits: MessageWriter<EditRequest>,
) {
    if import.is_for_tournament || import.is_reading() || !std::mem::take(&mut import.is_accepted) {
        return;
    }
    let Some(Ok(opened)) = &import.opened else { return };
    let (Ok(reading), Some(on_conflict)) = (opened.reading(), import.conflict_policy()) else { return };
    let (fresh, replacement, arrivals) = match (opened.incoming(), opened.incoming_book()) {
        (Some(incoming), _) => {
            let entries = new_entries(incoming, on_conflict, &roster);
            let replacement = Replacement::Roster(Edit::new(Roster::default(), entries.clone()));
            let arrivals = Arrivals::InRoster { passed_over: incoming.len() - entries.len(), entries };
            (Fresh::new(opened.stamp, &opened.sheet, reading), replacement, arrivals)
        }
        (_, Some(read @ SheetBook { book: Ok(book), brought, cautions, .. })) => {
            let Ok(fresh) = Fresh::under_rulebook(opened.stamp, &opened.sheet, read) else { return };
            let mut open = rules
                .0
                .clone()
                .filter(|_| read.is_update)
                .map_or_else(OpenRulebook::empty, OpenRulebook::editable)
                .with(book.clone().into());
            if !read.is_update || opened.destination.as_ref().is_some_and(|it| it.linked().is_none()) {
                open.picks = first_pair(book, brought).map(|team| TeamPick { team, level: None });
            }
            let arrivals =
                Arrivals::InRulebook { book: book.clone(), brought: brought.clone(), cautions: cautions.clone() };
            (fresh, Replacement::Rules(Rules(Some(open))), arrivals)
        }
        _ => return,
    };
    let choices = with_skipped_rows_named(opened, reading);
    memory.remember(opened.headings.to_vec(), import.title.clone(), choices.clone());
    let earlier_file = memory.last_file.clone();
    if let Some(path) = import.path.clone() {
        memory.last_file = Some(Link::new(path, choices, on_conflict, &fresh, &roster));
    }

    edits.write(EditRequest::replace(
        replacement,
        format!("Imported {} from {}.", arrivals.size_in_words(), import.title),
    ));
    commands.remove_resource::<Import>();
    commands.insert_resource(Imported {
        title: import.title.clone(),
        arrivals,
        skipped_rows: reading.skipped().len(),
        is_from_file: import.path.is_some(),
        earlier_file,
    });
}

fn new_entries(incoming: &Roster, on_conflict: OnConflict, saved: &Roster) -> Roster {
    let mut entries = Roster::default();
    entries.apply(&Edit { remove: Roster::default(), put: incoming.clone(), on_conflict });
    if on_conflict == OnConflict::Keep {
        entries.apply(&Edit::new(saved.clone(), Roster::default()));
    }
    entries
}

/// Two of the sheet's teams; else one that was there before against the sheet; else two of its characters.
fn first_pair(book: &Rulebook, Brought { characters, teams }: &Brought) -> [String; 2] {
    let earlier = book.team_names.iter().find(|name| teams.iter().all(|team| !team.eq_ignore_ascii_case(name)));
    let character = |place: usize| characters.get(place).or(characters.first()).cloned().unwrap_or_default();
    match (&teams[..], earlier) {
        ([first, second, ..], _) => [first.clone(), second.clone()],
        (_, Some(earlier)) => [earlier.to_owned(), teams.first().cloned().unwrap_or_else(|| character(0))],
        (_, None) => [0, 1].map(character),
    }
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
    let Some(Ok(opened)) = &import.opened else { return };
    let Ok(reading) = opened.reading() else { return };
    let Some(incoming) = opened.incoming() else { return };
    let list = form.with_sheet(incoming, &reading.players);
    let size = if list.between == Between::Teams { list.teams.len() } else { list.fighters.len() };
    let news = format!("Entered {size} from {}.", import.title);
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
