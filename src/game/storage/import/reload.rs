//! Reads the last spreadsheet again: when asked, and whenever it is saved while the Lab is open.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::accept::Imported;
use super::memory::ImportMemory;
use super::session::Import;
use crate::analysis::{Cancelled, Progress};
use crate::files::disk::Stamp;
use crate::files::imports::{Fresh, Link, Update as FileUpdate};
use crate::game::activity::Activity;
use crate::game::forms::roster::OpenRoster;
use crate::game::forms::rules::Rules;
use crate::game::forms::undo::{EditRequest, Replacement};
use crate::game::notices::Notices;
use crate::game::order::GameSystems;
use crate::game::screen::Screen;
use crate::game::storage::watch::wait_for_change;
use crate::game::tasks::{Task, Tasks, take_result};
use crate::report::some_names;
use crate::rules::rulebook::Rulebook;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<ReloadLastFile>()
        .init_resource::<Reloading>()
        .add_systems(Update, (obey_requests, take_new_contents, watch_file).chain().in_set(GameSystems::Results));
}

#[derive(Message)]
pub struct ReloadLastFile;

/// The file's stamp, and what it held.
type Attempt = (Option<Stamp>, Result<Fresh, String>);

#[derive(Resource, Default)]
struct Reloading {
    asked_for: Option<Task<Attempt>>,
    watching: Option<Task<Result<Attempt, Cancelled>>>,
    /// The open rulebook, as both of those have it.
    book: Option<Arc<Rulebook>>,
    /// The problem that the last attempt put on screen.
    complaint: Option<String>,
}

fn obey_requests(
    mut requests: MessageReader<ReloadLastFile>,
    mut reloading: ResMut<Reloading>,
    (memory, rules): (Res<ImportMemory>, Res<Rules>),
    tasks: Res<Tasks>,
    mut notices: ResMut<Notices>,
) {
    let book = rules.faultless_book();
    // Work on an earlier version of the rulebook would undo what has been changed since.
    let is_outdated = std::mem::replace(&mut reloading.book, book.clone()) != book;
    reloading.watching.take_if(|_| is_outdated);
    if requests.read().count() == 0 && !(is_outdated && reloading.asked_for.is_some()) {
        return;
    }
    match memory.last_file.clone() {
        Some(file) => {
            reloading.asked_for =
                Some(tasks.start("reloading a spreadsheet", move |_| (Stamp::of(&file.path), file.read(false, book))));
        }
        None => notices.tell("There is no file to reload. Import one first."),
    }
}

fn watch_file(
    mut reloading: ResMut<Reloading>,
    screen: Res<State<Screen>>,
    memory: Res<ImportMemory>,
    (roster, rules): (Res<OpenRoster>, Res<Rules>),
    (import, imported): (Option<Res<Import>>, Option<Res<Imported>>),
    tasks: Res<Tasks>,
    mut is_in_use: Local<bool>,
) {
    let book = reloading.book.clone();
    if memory.is_changed() || roster.is_changed() || rules.is_changed() {
        *is_in_use = memory.last_file.as_ref().is_some_and(|file| file.is_in(&roster, book.clone()));
    }
    reloading.watching.take_if(|_| memory.is_changed() || roster.is_changed());
    let is_otherwise_busy = import.is_some() || imported.is_some() || reloading.asked_for.is_some();
    if *screen != Screen::Lab || !*is_in_use || is_otherwise_busy {
        reloading.watching = None;
    } else if reloading.watching.is_none() {
        let watch = |file: Link| {
            tasks.start_waiting("watching a spreadsheet", move |progress| read_when_saved(&file, book, progress))
        };
        reloading.watching = memory.last_file.clone().map(watch);
    }
}

/// Looks rather than asking the system to tell, which works on network drives and through a save by renaming too.
fn read_when_saved(file: &Link, book: Option<Arc<Rulebook>>, progress: &Progress) -> Result<Attempt, Cancelled> {
    loop {
        let stamp = wait_for_change(&file.path, file.stamp, progress)?;
        let contents = file.read(true, book.clone());
        if Stamp::of(&file.path) == stamp {
            return Ok((stamp, contents));
        }
    }
}

/// What a reload changes.
#[derive(SystemParam)]
struct Destination<'w> {
    roster: Res<'w, OpenRoster>,
    rules: Res<'w, Rules>,
    edits: MessageWriter<'w, EditRequest>,
}

fn take_new_contents(
    mut reloading: ResMut<Reloading>,
    mut memory: ResMut<ImportMemory>,
    mut destination: Destination,
    mut notices: ResMut<Notices>,
    mut activity: ResMut<Activity>,
) {
    let attempt = take_result(&mut reloading.asked_for).or_else(|| take_result(&mut reloading.watching)?.ok());
    let Some((stamp, contents)) = attempt else { return };
    let Some(file) = &mut memory.last_file else { return };
    // The window may be asleep, with the spreadsheet program in front of it.
    activity.note();
    file.stamp = stamp;
    reloading.complaint.take().into_iter().for_each(|complaint| notices.dismiss(&complaint));

    let name = file.file_name();
    let complaint = match contents {
        Ok(fresh) => destination.apply(file.update(fresh, &destination.roster), &name, &mut notices),
        Err(reason) => Some(format!("Reloading {name} failed, so its last good data stays: {reason}.")),
    };
    complaint.iter().for_each(|complaint| notices.problem(complaint));
    reloading.complaint = complaint;
}

impl Destination<'_> {
    /// Returns anything that the person should not miss.
    fn apply(
        &mut self,
        FileUpdate { edit, rulebook, taken, new_notes }: FileUpdate,
        name: &str,
        notices: &mut Notices,
    ) -> Option<String> {
        const MOST_NOTES: usize = 3;
        let sizes =
            [("updated", &edit.put), ("removed", &edit.remove)].into_iter().filter(|(_, entries)| entries.len() > 0);
        let changes: Vec<_> = sizes.map(|(verb, entries)| format!("{verb} {}", entries.size_in_words())).collect();
        if let Some((open, book)) = self.rules.0.as_ref().zip(rulebook).filter(|(open, book)| open.book() != book) {
            let news = format!("Reloaded {name} into {}.", book.name);
            self.edits.write(EditRequest::replace(Replacement::Rules(Rules(Some(open.with(book.into())))), news));
        } else if changes.is_empty() {
            notices.tell(format!("Reloaded {name}: nothing changed."));
        } else {
            let news = format!("Reloaded {name}: {}.", changes.join(", "));
            self.edits.write(EditRequest::replace(Replacement::Roster(edit), news));
        }

        let mut warnings = Vec::new();
        if !taken.is_empty() {
            warnings
                .push(format!("These did not come from it, so they stay as they are: {}", some_names(taken.iter())));
        }
        let unlisted = new_notes.len().saturating_sub(MOST_NOTES);
        warnings.extend(new_notes.into_iter().take(MOST_NOTES));
        warnings.extend((unlisted > 0).then(|| format!("Import it again to see {unlisted} more")));
        (!warnings.is_empty()).then(|| format!("Reloaded {name}, but check it. {}.", warnings.join(". ")))
    }
}
