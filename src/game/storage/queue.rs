//! Every write to the data folder waits in one queue, and is made in the background, in order.

use std::collections::HashMap;
use std::fs::TryLockError;
use std::task::Poll;
use std::time::Duration;

use bevy::prelude::*;

use crate::files::disk::Lock;
use crate::files::store::{Store, StoreError};
use crate::game::notices::Notices;
use crate::game::order::GameSystems;
use crate::game::platform::IN_BROWSER;
use crate::game::tasks::{Task, Tasks};

pub(super) fn plugin(app: &mut App) {
    let store = app.world_mut().get_resource_or_insert_with(|| DataFolder(Store::usual())).0.clone();
    // A folder that cannot be locked at all is used as if it were ours. If it cannot be written, saving says so.
    let claim = store.claim();
    if matches!(claim, Err(TryLockError::WouldBlock)) {
        app.insert_resource(SecondWindow).world_mut().resource_mut::<Notices>().problem(SecondWindow::EXPLANATION);
    }
    let queue = SaveQueue {
        store,
        claim: claim.ok(),
        waiting: default(),
        writing: None,
        failed: default(),
        reported: default(),
    };
    app.insert_resource(queue).add_systems(
        Last,
        (write_in_background, finish_writing.run_if(on_message::<AppExit>)).chain().after(GameSystems::Storage),
    );
}

/// Where the window saves.
#[derive(Resource, Clone, Deref)]
pub struct DataFolder(pub Store);

/// Exists if another window had the data folder first. This one then saves only what can be merged with that one's.
#[derive(Resource)]
pub struct SecondWindow;

impl SecondWindow {
    pub const EXPLANATION: &str = if IN_BROWSER {
        "Ironroll is open in another tab, which keeps your saved work. This tab saves changes to the roster and \
        finished battles, but no forms, settings, rulebooks, battle in progress, Gauntlet run or tournament. \
        To save them here, close the other tab and reload this one before you begin."
    } else {
        "Another Ironroll window was open first, and it keeps the saved work. \
        This one saves changes to the roster and finished battles, but no forms, settings, rulebooks, battle in progress, \
        Gauntlet run or tournament."
    };
}

/// Makes a write. It is given a function to call with any warning.
type Write = Box<dyn Fn(&Store, &mut dyn FnMut(String)) -> Result<(), StoreError> + Send + Sync>;

struct Save {
    /// Saves of the same file must be made in order.
    file: String,
    write: Write,
}

/// What came of some saves.
#[derive(Default)]
struct Report {
    warnings: Vec<String>,
    /// Why, for each file that could not be written.
    errors: HashMap<String, String>,
    failed: Vec<Save>,
}

/// The writes that are not on disk yet. Dropping it makes them, so they survive any way of closing.
#[derive(Resource)]
pub struct SaveQueue {
    store: Store,
    /// Locked until the last save is made, to tell any other window that the folder is taken.
    claim: Option<Lock>,
    waiting: Vec<Save>,
    writing: Option<Task<Report>>,
    /// Tried again with the next save, and on closing.
    failed: Vec<Save>,
    /// The error last shown for each file, so that a full disk does not complain at every keystroke.
    reported: HashMap<String, String>,
}

impl SaveQueue {
    /// Queues a whole file, in place of any older copy that is still waiting.
    pub(super) fn replace(
        &mut self,
        file: &str,
        write: impl Fn(&Store, &mut dyn FnMut(String)) -> Result<(), StoreError> + Send + Sync + 'static,
    ) {
        self.waiting.retain(|save| save.file != file);
        self.failed.retain(|save| save.file != file);
        self.waiting.push(Save { file: file.to_owned(), write: Box::new(write) });
    }

    /// Queues a change to a file. If it fails, the person is always told.
    pub(super) fn push(
        &mut self,
        file: &str,
        write: impl Fn(&Store, &mut dyn FnMut(String)) -> Result<(), StoreError> + Send + Sync + 'static,
    ) {
        self.reported.remove(file);
        self.waiting.push(Save { file: file.to_owned(), write: Box::new(write) });
    }

    /// Whether every save has been tried.
    pub fn is_idle(&self) -> bool {
        self.waiting.is_empty() && self.writing.is_none()
    }

    pub(super) fn has_failed(&self, file: &str) -> bool {
        self.failed.iter().any(|save| save.file == file)
    }

    /// Has any failed saves of a file tried again. Returns whether there were any.
    pub(super) fn retry(&mut self, file: &str) -> bool {
        let has_failed = self.has_failed(file);
        self.waiting.splice(..0, self.failed.extract_if(.., |save| save.file == file));
        has_failed
    }

    fn take_saves(&mut self) -> Vec<Save> {
        self.failed.drain(..).chain(self.waiting.drain(..)).collect()
    }

    /// Makes every write now, and returns what went wrong.
    pub(super) fn flush(&mut self) -> Vec<String> {
        self.failed.extend(self.writing.take().and_then(Task::wait).into_iter().flat_map(|report| report.failed));
        let saves = self.take_saves();
        let Report { warnings, errors, failed } = write_all(&self.store, saves);
        self.failed = failed;
        warnings.into_iter().chain(errors.into_values()).collect()
    }

    /// The window has gone by now, so problems go to the terminal.
    fn finish(&mut self) {
        self.flush().iter().for_each(|problem| warn_on_terminal(problem));
        (self.failed, self.claim) = (Vec::new(), None);
    }
}

/// Cmd+Q on macOS, and a lost GPU, end the game with no last frame.
impl Drop for SaveQueue {
    fn drop(&mut self) {
        self.finish();
    }
}

fn warn_on_terminal(problem: &str) {
    use std::io::Write;
    // Unlike `eprintln`, this does not panic when there is no terminal.
    _ = writeln!(std::io::stderr(), "warning: {problem}");
}

fn write_all(store: &Store, saves: Vec<Save>) -> Report {
    let mut report = Report::default();
    for save in saves {
        if report.errors.contains_key(&save.file) {
            report.failed.push(save);
        } else if let Err(error) = (save.write)(store, &mut |warning| report.warnings.push(warning)) {
            report.errors.insert(save.file.clone(), error.to_string());
            report.failed.push(save);
        }
    }
    report
}

fn write_in_background(
    mut queue: ResMut<SaveQueue>,
    mut notices: ResMut<Notices>,
    tasks: Res<Tasks>,
    time: Res<Time<Real>>,
    mut next_write: Local<Duration>,
) {
    /// Typing or dragging would otherwise sync the disk at every frame. A tab is closed without a last frame.
    const BETWEEN_WRITES: Duration = Duration::from_millis(if IN_BROWSER { 0 } else { 250 });

    if let Some(Poll::Ready(report)) = queue.writing.as_mut().map(Task::poll) {
        let Report { warnings, errors, failed } = report.unwrap_or_default();
        warnings.into_iter().for_each(|warning| notices.problem(warning));
        for (_, error) in errors.iter().filter(|&(file, error)| queue.reported.get(file) != Some(error)) {
            notices.problem(format!(
                "{error}. Your changes last until the game closes: Export can save the roster elsewhere."
            ));
        }
        (queue.writing, queue.failed, queue.reported) = (None, failed, errors);
    }
    if queue.writing.is_none() && !queue.waiting.is_empty() && time.elapsed() >= *next_write {
        *next_write = time.elapsed() + BETWEEN_WRITES;
        let (store, saves) = (queue.store.clone(), queue.take_saves());
        queue.writing = Some(tasks.start("saving", move |_| write_all(&store, saves)));
    }
}

fn finish_writing(mut queue: ResMut<SaveQueue>) {
    queue.finish();
}
