//! A spreadsheet that is being looked over. Nothing changes until the person accepts it.

use std::path::PathBuf;
use std::task::Poll;

use bevy::prelude::*;

use super::memory::ImportMemory;
use super::opened::Opened;
use crate::files::disk::{self, Stamp};
use crate::files::roster::OnConflict;
use crate::files::rulebook::imported::Destination;
use crate::files::sheet::{Choices, SheetError, Spreadsheet};
use crate::game::forms::roster::OpenRoster;
use crate::game::forms::rules::Rules;
use crate::game::order::GameSystems;
use crate::game::tasks::{Task, Tasks};
use crate::rules::Name;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (take_reading, read_again).chain().run_if(resource_exists::<Import>).in_set(GameSystems::Results),
    );
}

const DOING: &str = "reading a spreadsheet";

pub enum Origin {
    File(PathBuf),
    Pasted(String),
}

/// Exists while the import screen is open.
#[derive(Resource)]
pub struct Import {
    pub title: String,
    /// Whether the sheet is a tournament's entry list, which leaves the roster alone.
    pub is_for_tournament: bool,
    pub(super) path: Option<PathBuf>,
    /// Changing these has the sheet read again.
    pub choices: Choices,
    /// So does changing this. It is `None` for a tournament.
    pub destination: Option<Destination>,
    /// Whether the answers came from an earlier sheet with these headings.
    pub has_remembered_answers: bool,
    pub on_conflict: Option<OnConflict>,
    /// The latest reading, which may be behind the answers. `None` until there is one.
    pub opened: Option<Result<Opened, SheetError>>,
    /// The incoming names that are taken.
    pub conflicts: Vec<Name>,
    /// Set to have it imported, once the reading has caught up with the answers.
    pub is_accepted: bool,
    task: Option<Task<Result<Opened, SheetError>>>,
}

impl Import {
    pub fn start(origin: Origin, is_for_tournament: bool, memory: &ImportMemory, rules: &Rules, tasks: &Tasks) -> Self {
        let (title, path) = match &origin {
            Origin::File(path) => {
                (path.file_name().unwrap_or_default().to_string_lossy().into_owned(), disk::absolute(path).ok())
            }
            Origin::Pasted(_) => ("pasted cells".to_owned(), None),
        };
        let same_file = memory.last_file.as_ref().filter(|file| Some(&file.path) == path.as_ref());
        let earlier = same_file.and_then(|file| file.rulebook.clone()).unwrap_or_default();
        let apart = Destination { file_name: title.clone(), open: rules.faultless_book(), joins: false, earlier };
        let joins = path.is_some() && apart.linked().is_some();
        let destination = (!is_for_tournament).then_some(Destination { joins, ..apart });
        let (memory, file_name, first_destination) = ((**memory).clone(), title.clone(), destination.clone());
        let open = move || {
            let (stamp, sheet) = match origin {
                Origin::File(path) => (Stamp::of(&path), Spreadsheet::open(&path)?),
                Origin::Pasted(text) => (None, Spreadsheet::pasted(&text, "Pasted team")?),
            };
            Ok(Opened::first(sheet, stamp, &file_name, &memory, first_destination))
        };
        Self {
            title,
            is_for_tournament,
            path,
            choices: default(),
            destination,
            has_remembered_answers: false,
            on_conflict: None,
            opened: None,
            conflicts: Vec::new(),
            is_accepted: false,
            task: Some(tasks.start(DOING, |_| open())),
        }
    }

    pub fn is_reading(&self) -> bool {
        self.task.is_some()
    }

    /// What is to be done about taken names, if that is settled.
    pub fn conflict_policy(&self) -> Option<OnConflict> {
        if self.conflicts.is_empty() { Some(OnConflict::Keep) } else { self.on_conflict }
    }
}

fn take_reading(
    mut commands: Commands,
    mut import: ResMut<Import>,
    roster: Res<OpenRoster>,
    mut memory: ResMut<ImportMemory>,
) {
    match import.task.as_mut().map(Task::poll) {
        Some(Poll::Ready(None)) => return commands.remove_resource::<Import>(),
        Some(Poll::Ready(Some(opened))) => {
            match &opened {
                Ok(first) if import.opened.is_none() => {
                    import.choices = first.choices.clone();
                    import.has_remembered_answers = first.choices != Choices::default();
                }
                // At once, so that closing the screen or the window loses no answer.
                Ok(later) => memory.remember(later.headings.to_vec(), import.title.clone(), later.choices.clone()),
                Err(_) => {}
            }
            (import.opened, import.task) = (Some(opened), None);
        }
        _ if roster.is_changed() => {}
        _ => return,
    }
    let Some(Ok(opened)) = import.opened.as_ref().filter(|_| !import.is_for_tournament) else { return };
    let conflicts = opened.incoming().map(|incoming| roster.conflicts(incoming)).unwrap_or_default();
    let same_file = memory.last_file.as_ref().filter(|file| Some(&file.path) == import.path.as_ref());
    if same_file.zip(opened.incoming()).is_some_and(|(file, incoming)| file.owns_all_conflicts(incoming, &roster)) {
        import.on_conflict.get_or_insert(OnConflict::Replace);
    }
    import.conflicts = conflicts;
}

fn read_again(mut import: ResMut<Import>, rules: Res<Rules>, tasks: Res<Tasks>) {
    import.destination.iter_mut().for_each(|destination| destination.open = rules.faultless_book());
    if let Some(Ok(opened)) = &import.opened
        && !import.is_reading()
        && (opened.choices != import.choices || opened.destination != import.destination)
    {
        let read = opened.reading_again(import.choices.clone(), import.destination.clone());
        import.task = Some(tasks.start(DOING, |_| Ok(read())));
    }
}
