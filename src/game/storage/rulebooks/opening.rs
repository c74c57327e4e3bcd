//! Opening and deleting rulebooks, writing a person's own file, and reading the open one again when another program saves it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;

use super::library::{Library, OnDisk};
use crate::analysis::Cancelled;
use crate::files::disk::{self, Stamp};
use crate::files::rulebook::saved::SideFile;
use crate::files::rulebook::{self, Checked, saved};
use crate::game::activity::Activity;
use crate::game::battle::party::PartyRequest;
use crate::game::forms::rules::{Home, LibraryId, OpenRulebook, Rules};
use crate::game::forms::undo::{EditRequest, Replacement};
use crate::game::notices::Notices;
use crate::game::order::GameSystems;
use crate::game::platform::IN_BROWSER;
use crate::game::screen::Screen;
use crate::game::storage::queue::{DataFolder, SaveQueue, SecondWindow};
use crate::game::storage::watch::wait_for_change;
use crate::game::tasks::{Task, Tasks, take_result};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<RulebookRequest>()
        .init_resource::<Work>()
        .add_systems(Update, (take_opened, take_written, take_reloaded, watch).chain().in_set(GameSystems::Results))
        .add_systems(Last, obey_requests.after(GameSystems::Closing).before(GameSystems::Edits));
}

#[derive(Message)]
pub enum RulebookRequest {
    OpenSaved(LibraryId),
    OpenFile(PathBuf),
    /// One from a link. It joins those in the data folder, unless it is there already.
    OpenShared(String, [SideFile; 2]),
    /// Write the open rulebook to the file that it came from.
    WriteFile,
    /// Delete the open rulebook from the data folder.
    Delete,
}

/// A file as it was read.
pub(super) struct Loaded {
    pub checked: Checked,
    pub on_disk: OnDisk,
    note: Option<String>,
    sides: Option<[SideFile; 2]>,
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub(super) fn load(path: &Path) -> Result<Loaded, String> {
    let stamp = Stamp::of(path);
    let (text, note) = rulebook::read(path).map_err(|faults| faults.in_brief())?;
    let checked = Checked::new(&text, &file_name(path)).editable().map_err(|faults| faults.in_brief())?;
    Ok(Loaded {
        on_disk: OnDisk { stamp, text: checked.text.clone(), has_crlf: text.contains("\r\n") },
        checked,
        note,
        sides: None,
    })
}

/// The home of the saved rulebook that has just this text, or else a new one.
fn home_among(saved: &[(LibraryId, PathBuf)], loaded: Result<Loaded, String>) -> (Home, Result<Loaded, String>) {
    let has_it =
        |path: &Path, loaded: &Loaded| rulebook::read(path).is_ok_and(|(text, _)| *text == *loaded.checked.text);
    let same = loaded.as_ref().ok().and_then(|loaded| saved.iter().find(|(_, path)| has_it(path, loaded)));
    (Home::Library(same.map_or_else(LibraryId::fresh, |&(id, _)| id)), loaded)
}

impl Loaded {
    fn of_text(checked: Checked, sides: Option<[SideFile; 2]>) -> Self {
        Self {
            on_disk: OnDisk { stamp: None, text: checked.text.clone(), has_crlf: false },
            checked,
            note: None,
            sides,
        }
    }

    pub(super) fn open(self, home: Home, library: &mut Library) -> OpenRulebook {
        let mut open = OpenRulebook::of(self.checked, home);
        self.sides.into_iter().for_each(|sides| open.pick(sides));
        match &open.home {
            Home::File(path) => _ = library.files.insert(path.clone(), self.on_disk),
            Home::Project(_) => {}
            Home::Library(id) => {
                for entry in library.entries.iter_mut().filter(|entry| entry.id == *id) {
                    (entry.name, entry.text) = (open.book().name.clone(), Some(open.text().clone()));
                }
            }
        }
        open
    }
}

type Reloaded = (Option<Stamp>, Result<Loaded, String>);

#[derive(Resource, Default)]
struct Work {
    opening: Option<Task<(Home, Result<Loaded, String>)>>,
    writing: Option<Task<Result<(PathBuf, OnDisk), String>>>,
    watching: Option<Task<Result<Reloaded, Cancelled>>>,
    watched: Option<PathBuf>,
    /// The problem that the last reload put on screen.
    complaint: Option<String>,
}

/// Closing the window does not cut a file short.
impl Drop for Work {
    fn drop(&mut self) {
        self.writing.take().map(Task::wait);
    }
}

fn obey_requests(
    mut requests: ResMut<Messages<RulebookRequest>>,
    mut work: ResMut<Work>,
    mut library: ResMut<Library>,
    mut edits: MessageWriter<EditRequest>,
    rules: Res<Rules>,
    (store, mut queue, second_window): (Res<DataFolder>, ResMut<SaveQueue>, Option<Res<SecondWindow>>),
    tasks: Res<Tasks>,
) {
    const OPENING: &str = "reading a rulebook";
    for request in requests.drain() {
        let with_path = |(id, title)| Some((id, saved::path(&store, title).ok()?));
        let kept: Vec<_> = library.titles().filter_map(with_path).collect();
        match (request, &rules.0) {
            (RulebookRequest::OpenShared(text, sides), _) => {
                let read = move || Checked::new(&text, "the link's rulebook").editable().map_err(|it| it.in_brief());
                let open = move |_: &_| home_among(&kept, read().map(|checked| Loaded::of_text(checked, Some(sides))));
                work.opening = Some(tasks.start(OPENING, open));
            }
            // A page can neither follow the file nor write to it.
            (RulebookRequest::OpenFile(path), _) if IN_BROWSER => {
                work.opening = Some(tasks.start(OPENING, move |_| home_among(&kept, load(&path))));
            }
            (RulebookRequest::OpenFile(path), _) => {
                let path = disk::absolute(&path).unwrap_or(path);
                work.opening = Some(tasks.start(OPENING, move |_| (Home::File(path.clone()), load(&path))));
            }
            (RulebookRequest::OpenSaved(id), _) => {
                let Some(entry) = library.entries.iter().find(|entry| entry.id == id) else { continue };
                let is_on_disk = queue.is_idle() && !queue.has_failed(&entry.key()) && second_window.is_none();
                let (newer, path) = (entry.text.clone().filter(|_| !is_on_disk), saved::path(&store, &entry.title));
                let read = move || match newer {
                    Some(text) => Ok(Loaded::of_text(Checked::new(&text, ""), None)),
                    None => load(&path.map_err(|error| error.to_string())?),
                };
                work.opening = Some(tasks.start(OPENING, move |_| (Home::Library(id), read())));
            }
            (RulebookRequest::WriteFile, Some(open @ OpenRulebook { home: Home::File(path), .. }))
                if work.writing.is_none() =>
            {
                let known = library.files.get(path);
                let (has_crlf, known) = (known.is_some_and(|it| it.has_crlf), known.map(|it| it.text.clone()));
                let (path, text) = (path.clone(), open.text().clone());
                work.writing = Some(tasks.start("saving a rulebook", move |_| write(path, known, text, has_crlf)));
            }
            (RulebookRequest::Delete, Some(open @ OpenRulebook { home: Home::Library(id), .. })) => {
                let news = format!("Deleted {}.", library.title_of(open).unwrap_or(&open.book().name));
                library.remove(*id, second_window.is_none().then_some(&mut *queue));
                edits.write(EditRequest::replace(Replacement::Rules(Rules(None)), news));
            }
            (RulebookRequest::WriteFile | RulebookRequest::Delete, _) => {}
        }
    }
}

/// `known` is the file as it was last read.
fn write(path: PathBuf, known: Option<Arc<str>>, text: Arc<str>, has_crlf: bool) -> Result<(PathBuf, OnDisk), String> {
    if rulebook::read(&path).is_ok_and(|(now, _)| !now.lines().eq(known.unwrap_or_default().lines())) {
        let name = file_name(&path);
        return Err(format!("{name} was not saved, since it has changes from another program. Use Export instead."));
    }
    let written = if has_crlf { text.replace('\n', "\r\n") } else { text.to_string() };
    disk::write(&path, written.as_bytes()).map_err(|error| format!("cannot save {}: {error}", path.display()))?;
    let stamp = Stamp::of(&path);
    Ok((path, OnDisk { stamp, text, has_crlf }))
}

fn take_opened(
    mut work: ResMut<Work>,
    mut library: ResMut<Library>,
    mut edits: MessageWriter<EditRequest>,
    mut battles: MessageWriter<PartyRequest>,
    mut notices: ResMut<Notices>,
    mut screen: ResMut<NextState<Screen>>,
    rules: Res<Rules>,
) {
    match take_result(&mut work.opening) {
        Some((home, Ok(mut loaded))) => {
            loaded.note.take().into_iter().for_each(|note| notices.problem(note));
            library.was_read_again = rules.0.as_ref().is_some_and(|open| library.unsaved_file(open).is_some());
            let open = loaded.open(home, &mut library);
            let news = match &open.home {
                Home::File(path) => format!("Opened {}.", file_name(path)),
                _ => format!("Opened {}.", library.title_of(&open).unwrap_or(&open.book().name)),
            };
            edits.write(EditRequest::replace(Replacement::Rules(Rules(Some(open))), news));
            battles.write(PartyRequest::clear());
            NextState::set_if_neq(&mut screen, Screen::Party);
        }
        Some((_, Err(problem))) => notices.problem(problem),
        None => {}
    }
}

fn take_written(mut work: ResMut<Work>, mut library: ResMut<Library>, mut notices: ResMut<Notices>) {
    match take_result(&mut work.writing) {
        Some(Ok((path, on_disk))) => {
            notices.tell(format!("Saved {}", path.display()));
            library.files.insert(path, on_disk);
        }
        Some(Err(problem)) => notices.problem(problem),
        None => {}
    }
}

fn watch(
    mut work: ResMut<Work>,
    (rules, library): (Res<Rules>, Res<Library>),
    (store, queue, second_window): (Res<DataFolder>, Res<SaveQueue>, Option<Res<SecondWindow>>),
    tasks: Res<Tasks>,
) {
    // A second window saves nothing in the data folder, so what is there is not its own.
    let is_own = |open: &&OpenRulebook| second_window.is_none() || matches!(open.home, Home::File(_));
    let open = rules.0.as_ref().filter(is_own).filter(|_| work.writing.is_none());
    let file = open.and_then(|open| library.settled_file(open, &store, &queue));
    if file != work.watched || work.watching.is_none() {
        work.watched.clone_from(&file);
        work.watching = file.map(|path| {
            let known = library.files.get(&path).and_then(|file| file.stamp);
            tasks.start_waiting("watching a rulebook", move |progress| {
                Ok((wait_for_change(&path, known, progress)?, load(&path)))
            })
        });
    }
}

fn take_reloaded(
    mut work: ResMut<Work>,
    mut library: ResMut<Library>,
    mut edits: MessageWriter<EditRequest>,
    mut notices: ResMut<Notices>,
    mut activity: ResMut<Activity>,
    (rules, store, queue): (Res<Rules>, Res<DataFolder>, Res<SaveQueue>),
) {
    let Some(Ok((stamp, loaded))) = take_result(&mut work.watching) else { return };
    let Some((open, path)) = rules.0.as_ref().zip(work.watched.clone()) else { return };
    if library.settled_file(open, &store, &queue).as_ref() != Some(&path) || Stamp::of(&path) != stamp {
        return;
    }
    // The window may be asleep, with the text editor in front of it.
    activity.note();
    work.complaint.take().into_iter().for_each(|complaint| notices.dismiss(&complaint));
    match loaded {
        Ok(Loaded { checked, on_disk, .. }) => {
            let is_new = library.files.get(&path).is_none_or(|known| known.text != on_disk.text);
            if is_new && checked.text != *open.text() {
                let news = format!("Reloaded {}.", file_name(&path));
                library.was_read_again = library.unsaved_file(open).is_some();
                if library.was_read_again {
                    notices.problem(format!(
                        "{news} It lacks the changes that you made here, and Undo brings those back."
                    ));
                }
                edits.write(EditRequest::replace(Replacement::Rules(Rules(Some(open.with(checked)))), news));
            }
            library.files.insert(path, on_disk);
        }
        Err(problem) => {
            library.files.entry(path).or_insert(OnDisk { stamp, text: "".into(), has_crlf: false }).stamp = stamp;
            let complaint = format!("Reloading failed, so the rulebook stays as it was. {problem}");
            notices.problem(&complaint);
            work.complaint = Some(complaint);
        }
    }
}
