//! Files and text from outside the data folder: opening them, and saving to them.

use std::io;
use std::path::{Path, PathBuf};
use std::task::Poll;

use bevy::prelude::*;

use super::bundle::IncomingWork;
use super::import::{Import, ImportMemory, Origin};
use super::queue::{DataFolder, SaveQueue, SecondWindow};
use super::rulebooks::{ProjectRequest, RulebookRequest};
use super::shared;
use crate::files::bundle::{self, Bundle};
use crate::files::disk;
use crate::files::replay::{Replay, ReplayError};
use crate::files::rulebook::rpg_maker::{self, setup::KnownProjects};
use crate::files::share::{self, Carrier, Share};
use crate::files::sheet::{Export, ExportFormat};
use crate::game::forms::rules::{Home, Rules};
use crate::game::notices::Notices;
use crate::game::order::GameSystems;
use crate::game::screen::Screen;
use crate::game::tasks::{Task, Tasks, take_result};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<FileRequest>()
        .init_resource::<Opening>()
        .init_resource::<Exports>()
        .add_systems(Update, (take_opened, report_exports).in_set(GameSystems::Results))
        .add_systems(Last, obey_requests.in_set(GameSystems::Storage));
}

/// What can be done with a file of the person's own.
#[derive(Message)]
pub enum FileRequest {
    /// Preview a spreadsheet, watch a replay, or open a rulebook, an RPG Maker project, something shared or saved work.
    Open(PathBuf),
    /// The same, from the clipboard's text.
    Paste(String),
    /// What a link holds.
    Show(Share),
    /// All of the data folder.
    WriteWork(PathBuf),
    Write {
        path: PathBuf,
        bytes: Vec<u8>,
        /// Its extension says what the bytes are.
        offered_name: String,
    },
    /// In the format that the file's name promises.
    Export { path: PathBuf, table: Export },
}

#[derive(Resource, Default)]
struct Opening(Option<Task<Result<Contents, String>>>);

/// What a file or some pasted text turns out to hold, where its name cannot tell.
enum Contents {
    Share(Share),
    Table(Origin),
    Work(Box<IncomingWork>),
}

impl Contents {
    fn of_json(origin: Origin) -> Result<Self, String> {
        let (replay, place) = match &origin {
            Origin::File(path) => (Replay::open(path), format!("\"{}\"", file_name(path))),
            Origin::Pasted(text) => (Replay::from_bytes(text.as_bytes()), "the pasted text".to_owned()),
        };
        match replay {
            Ok(replay) => Ok(Self::Share(Share::Battle(Box::new(replay), None))),
            Err(ReplayError::Unrelated(_)) => Ok(Self::Table(origin)),
            Err(error) => Err(format!("{place}: {error}")),
        }
    }

    fn of_link(link: &str) -> Result<Self, String> {
        Share::unpack(link, Carrier::Link)
            .map(Self::Share)
            .map_err(|error| format!("the link cannot be opened: {error}."))
    }

    fn of_our_file(path: &Path) -> Result<Self, String> {
        let bytes = disk::read(path, bundle::MOST_MEGABYTES).map_err(|error| error.to_string());
        let contents = bytes.and_then(|bytes| match Bundle::resembles(&bytes) {
            true => Ok(Self::Work(Box::new(IncomingWork::checked(Bundle::from_bytes(&bytes)?)?))),
            false => Share::from_file(&bytes).map(Self::Share).map_err(|error| error.to_string()),
        });
        contents.map_err(|reason| format!("\"{}\" cannot be opened: {reason}.", file_name(path)))
    }
}

/// Files being written. Each gives its news or its problem.
#[derive(Resource, Default)]
struct Exports(Vec<Task<Result<String, String>>>);

/// Closing the window does not cut a file short.
impl Drop for Exports {
    fn drop(&mut self) {
        self.0.drain(..).for_each(|export| _ = export.wait());
    }
}

fn obey_requests(
    mut commands: Commands,
    mut requests: ResMut<Messages<FileRequest>>,
    mut opening: ResMut<Opening>,
    mut exports: ResMut<Exports>,
    (mut notices, second_window): (ResMut<Notices>, Option<Res<SecondWindow>>),
    (memory, rules, screen): (Res<ImportMemory>, Res<Rules>, Res<State<Screen>>),
    (tasks, projects, store, mut queue): (Res<Tasks>, Res<KnownProjects>, Res<DataFolder>, ResMut<SaveQueue>),
) {
    const SAVING: &str = "saving a file";
    const READING_JSON: &str = "reading a replay or a table";
    let import = |origin| Import::start(origin, *screen == Screen::Tournament, &memory, &rules, &tasks);
    for request in requests.drain() {
        let projects = projects.clone();
        match request {
            FileRequest::Open(path) if rpg_maker::is_project(&path) => {
                _ = commands.write_message(ProjectRequest::Open(path))
            }
            FileRequest::Open(path) if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml")) => {
                commands.write_message(RulebookRequest::OpenFile(path));
            }
            FileRequest::Open(path) if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json")) => {
                opening.0 = Some(tasks.start(READING_JSON, move |_| Contents::of_json(Origin::File(path))));
            }
            FileRequest::Open(path) if disk::extension(&path).is_some_and(|it| it == share::EXTENSION) => {
                opening.0 = Some(tasks.start("reading a file", move |_| Contents::of_our_file(&path)));
            }
            FileRequest::Open(path) => commands.insert_resource(import(Origin::File(path))),
            FileRequest::Paste(text) if text.trim().is_empty() => {
                notices.problem(
                    "the clipboard holds no text. Copy a link, a replay, or some cells with their header row, first.",
                );
            }
            FileRequest::Paste(text) if looks_like_json(&text) => {
                opening.0 = Some(tasks.start(READING_JSON, move |_| Contents::of_json(Origin::Pasted(text))));
            }
            FileRequest::Paste(text) if share::is_link(&text) => {
                opening.0 = Some(tasks.start("reading a link", move |_| Contents::of_link(&text)));
            }
            FileRequest::Paste(text) => commands.insert_resource(import(Origin::Pasted(text))),
            FileRequest::Show(share) => shared::show(share, &mut commands),
            FileRequest::WriteWork(path) => {
                queue
                    .flush()
                    .into_iter()
                    .for_each(|problem| notices.problem(format!("{problem}, so the file lacks it.")));
                if second_window.is_some() {
                    notices.problem("the file has what is saved, which lacks this window's forms, rulebooks and runs.");
                } else if let Some(open) = rules.0.as_ref().filter(|open| !matches!(open.home, Home::Library(_))) {
                    notices.problem(format!(
                        "the file lacks {}, which you keep yourself. Take it along.",
                        open.book().name
                    ));
                }
                let (store, path) = (store.0.clone(), share::with_extension(path));
                let pack = move || Bundle::of(&store).map_err(io::Error::other)?.to_bytes();
                exports.0.push(tasks.start(SAVING, move |_| save(&path, &projects, pack)));
            }
            FileRequest::Write { path, bytes, offered_name } => exports.0.push(tasks.start(SAVING, move |_| {
                save(&path, &projects, || check_extension(&path, offered_name.as_ref()).map(|()| bytes))
            })),
            FileRequest::Export { path, table } => exports.0.push(tasks.start(SAVING, move |_| {
                let format = ExportFormat::of(&path).map_err(str::to_owned);
                let format = format.and_then(|format| ExportFormat::misnamed(&path).map_or(Ok(format), Err));
                save(&path, &projects, || table.bytes(format.map_err(io::Error::other)?))
            })),
        }
    }
}

fn save(path: &Path, known: &KnownProjects, bytes: impl FnOnce() -> io::Result<Vec<u8>>) -> Result<String, String> {
    let is_free = rpg_maker::protect(path, known.projects.iter().map(|it| &it.folder)).map_err(io::Error::other);
    match is_free.and_then(|()| bytes()).and_then(|bytes| disk::write(path, &bytes)) {
        Ok(()) => Ok(format!("Saved {}", path.display())),
        Err(error) => Err(format!("cannot save {}: {error}", path.display())),
    }
}

/// Refuses a name that promises another kind of file than the offered one.
fn check_extension(path: &Path, offered: &Path) -> io::Result<()> {
    let wanted = offered.extension().unwrap_or_default().to_string_lossy();
    match disk::extension(path).filter(|given| ![&*wanted, "txt", "log"].contains(&given.as_str())) {
        Some(given) => Err(io::Error::other(format!("it is not a .{given} file. Its name should end in .{wanted}"))),
        None => Ok(()),
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn looks_like_json(text: &str) -> bool {
    const BYTE_ORDER_MARK: char = '\u{feff}';
    text.trim_start_matches(BYTE_ORDER_MARK).trim_start().starts_with('{')
}

fn take_opened(
    mut commands: Commands,
    mut opening: ResMut<Opening>,
    mut notices: ResMut<Notices>,
    (memory, rules, screen): (Res<ImportMemory>, Res<Rules>, Res<State<Screen>>),
    (tasks, second_window): (Res<Tasks>, Option<Res<SecondWindow>>),
) {
    match take_result(&mut opening.0) {
        Some(Ok(Contents::Share(share))) => shared::show(share, &mut commands),
        Some(Ok(Contents::Work(_))) if second_window.is_some() => {
            notices.problem("saved work can be brought in only where Ironroll was opened first.");
        }
        Some(Ok(Contents::Work(work))) => commands.insert_resource(*work),
        Some(Ok(Contents::Table(origin))) => {
            commands.insert_resource(Import::start(origin, *screen == Screen::Tournament, &memory, &rules, &tasks));
        }
        Some(Err(problem)) => notices.problem(problem),
        None => {}
    }
}

fn report_exports(mut exports: ResMut<Exports>, mut notices: ResMut<Notices>) {
    exports.0.retain_mut(|export| {
        let result = export.poll();
        match &result {
            Poll::Ready(Some(Ok(news))) => notices.tell(news),
            Poll::Ready(Some(Err(problem))) => notices.problem(problem),
            Poll::Ready(None) | Poll::Pending => {}
        }
        result.is_pending()
    });
}
