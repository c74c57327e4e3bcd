//! RPG Maker projects: opening one, converting it again when it is saved or set up anew, and remembering its setup.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;

use crate::analysis::Cancelled;
use crate::files::disk;
use crate::files::rulebook::Checked;
use crate::files::rulebook::rpg_maker::setup::{KnownProject, KnownProjects};
use crate::files::rulebook::rpg_maker::{Project, Setup, Stamps};
use crate::game::activity::Activity;
use crate::game::battle::party::PartyRequest;
use crate::game::forms::rules::{Home, OpenProject, OpenRulebook, Rules};
use crate::game::forms::undo::{EditRequest, Replacement};
use crate::game::notices::Notices;
use crate::game::order::GameSystems;
use crate::game::storage::autosave::{self, Autosave};
use crate::game::storage::watch::wait_until_changed;
use crate::game::tasks::{Task, Tasks, take_result};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<ProjectRequest>()
        .add_message::<ProjectOpened>()
        .init_resource::<ProjectWork>()
        .add_systems(Update, (take_opened, take_set_up, take_reloaded, watch).chain().in_set(GameSystems::Results))
        .add_systems(Last, obey_requests.after(GameSystems::Closing).before(GameSystems::Edits))
        .add_systems(Last, remember.in_set(GameSystems::Storage));
}

pub(super) fn recall(world: &mut World) {
    let known: KnownProjects = autosave::start(world);
    world.insert_resource(known);
}

#[derive(Message)]
pub enum ProjectRequest {
    Open(PathBuf),
    /// Convert the open one again, with another party.
    SetUp(Setup),
}

/// A project has been opened at a person's request.
#[derive(Message)]
pub struct ProjectOpened;

type Converted = Result<Arc<OpenProject>, String>;

#[derive(Resource, Default)]
pub struct ProjectWork {
    opening: Option<Task<Converted>>,
    setting_up: Option<Task<Converted>>,
    watching: Option<Task<Result<(Stamps, Converted), Cancelled>>>,
    watched: Option<Arc<OpenProject>>,
    /// Each folder as it was last read. An undo goes back to an older reading, which must not count as a change.
    read: HashMap<PathBuf, Stamps>,
    /// The problem that the last reload put on screen.
    complaint: Option<String>,
}

impl ProjectWork {
    pub fn is_opening(&self) -> bool {
        self.opening.is_some()
    }

    /// Whether a project has been saved since this reading of it, as it has after a reload is undone.
    pub fn is_outdated(&self, project: &Project) -> bool {
        self.read.get(&project.folder.root).is_some_and(|stamps| *stamps != project.stamps)
    }
}

fn convert(project: Arc<Project>, setup: Setup) -> Converted {
    let converted = project.convert(&setup).map_err(|faults| faults.in_brief())?;
    Ok(Arc::new(OpenProject { project, setup, book: Arc::new(converted.book), variables: converted.variables }))
}

/// Reads a project, with whatever setup it was last given, here or before it was moved.
pub(super) fn load(path: &Path, known: &KnownProjects) -> Converted {
    let project = Project::open(path).map_err(|faults| faults.in_brief())?;
    let here = known.projects.iter().find(|it| it.folder == storable(&project.folder.root));
    let moved = || known.projects.iter().find(|it| it.title == project.title() && !disk::exists(&it.folder));
    let setup = here.or_else(moved).map(|it| it.setup.clone());
    convert(Arc::new(project), setup.unwrap_or_default())
}

/// JSON holds only Unicode.
pub(super) fn storable(path: &Path) -> PathBuf {
    path.to_string_lossy().into_owned().into()
}

fn obey_requests(
    mut requests: ResMut<Messages<ProjectRequest>>,
    mut work: ResMut<ProjectWork>,
    (rules, mut known): (Res<Rules>, ResMut<KnownProjects>),
    tasks: Res<Tasks>,
) {
    for request in requests.drain() {
        match (request, rules.project()) {
            (ProjectRequest::Open(path), _) => {
                let known = known.clone();
                work.opening = Some(tasks.start("reading an RPG Maker project", move |_| load(&path, &known)));
            }
            (ProjectRequest::SetUp(setup), Some(open)) => {
                // It is remembered at once, in case the window closes first.
                put_first(&mut known, &open.project, &setup);
                let project = open.project.clone();
                work.setting_up = Some(tasks.start("converting an RPG Maker project", |_| convert(project, setup)));
            }
            (ProjectRequest::SetUp(_), None) => {}
        }
    }
}

fn take_opened(
    mut work: ResMut<ProjectWork>,
    mut edits: MessageWriter<EditRequest>,
    mut battles: MessageWriter<PartyRequest>,
    mut opened: MessageWriter<ProjectOpened>,
    mut notices: ResMut<Notices>,
) {
    match take_result(&mut work.opening) {
        Some(Ok(open)) => {
            work.read.insert(open.project.folder.root.clone(), open.project.stamps.clone());
            let news = format!("Opened {}.", open.book.name);
            edits.write(EditRequest::replace(Replacement::Rules(Rules(Some(OpenRulebook::of_project(open)))), news));
            battles.write(PartyRequest::clear());
            opened.write(ProjectOpened);
        }
        Some(Err(problem)) => notices.problem(problem),
        None => {}
    }
}

/// The open rulebook as `new` has it, if that is the same project.
fn renewed(rules: &Rules, new: Arc<OpenProject>) -> Option<OpenRulebook> {
    rules.project().filter(|old| old.project.folder.root == new.project.folder.root)?;
    let mut open = rules.0.as_ref()?.with(Checked::from(new.book.clone()));
    open.home = Home::Project(new);
    Some(open)
}

fn take_set_up(
    mut work: ResMut<ProjectWork>,
    mut edits: MessageWriter<EditRequest>,
    mut notices: ResMut<Notices>,
    rules: Res<Rules>,
) {
    match take_result(&mut work.setting_up).map(|new| new.map(|new| renewed(&rules, new))) {
        Some(Ok(Some(mut open))) => {
            // A reload that is under way has the old setup. It starts again.
            work.watching = None;
            open.pick_party();
            let news = if rules.is_trial() {
                "Changed the party, and dropped the changes being tried."
            } else {
                "Changed the party."
            };
            edits.write(EditRequest::replace(Replacement::Rules(Rules(Some(open))), news));
        }
        Some(Err(problem)) => notices.problem(problem),
        Some(Ok(None)) | None => {}
    }
}

fn watch(mut work: ResMut<ProjectWork>, rules: Res<Rules>, tasks: Res<Tasks>) {
    if rules.project() != work.watched.as_ref() || work.watching.is_none() {
        work.watched = rules.project().cloned();
        work.watching = rules.project().cloned().map(|open| {
            let known = work.read.get(&open.project.folder.root).unwrap_or(&open.project.stamps).clone();
            tasks.start_waiting("watching an RPG Maker project", move |progress| {
                let stamps = wait_until_changed(|| open.project.folder.stamps(), known, progress)?;
                let project = Project::open(&open.project.folder.root).map_err(|faults| faults.in_brief());
                Ok((stamps, project.and_then(|project| convert(Arc::new(project), open.setup.clone()))))
            })
        });
    }
}

fn take_reloaded(
    mut work: ResMut<ProjectWork>,
    mut edits: MessageWriter<EditRequest>,
    (mut notices, mut activity): (ResMut<Notices>, ResMut<Activity>),
    mut rules: ResMut<Rules>,
) {
    if work.setting_up.is_some() {
        return;
    }
    let Some(Ok((stamps, new))) = take_result(&mut work.watching) else { return };
    let Some(old) = rules.project().filter(|&open| Some(open) == work.watched.as_ref()).cloned() else { return };
    // The window may be asleep, with the editor in front of it.
    activity.note();
    work.read.insert(old.project.folder.root.clone(), stamps);
    work.complaint.take().into_iter().for_each(|complaint| notices.dismiss(&complaint));
    match new {
        // Most saves change only maps. Nothing is worked out again, and what is being tried stays.
        Ok(new) if new.book == old.book => rules.0.iter_mut().for_each(|open| open.home = Home::Project(new.clone())),
        Ok(new) => {
            let news = format!("Reloaded {}.", new.book.name);
            edits.write_batch(
                renewed(&rules, new).map(|open| EditRequest::replace(Replacement::Rules(Rules(Some(open))), news)),
            );
        }
        Err(problem) => {
            let complaint = format!("Reloading failed, so the project stays as it was. {problem}");
            notices.problem(&complaint);
            work.complaint = Some(complaint);
        }
    }
}

fn put_first(known: &mut KnownProjects, project: &Project, setup: &Setup) {
    let folder = storable(&project.folder.root);
    known.projects.retain(|it| it.folder != folder);
    known.projects.insert(0, KnownProject { folder, title: project.title(), setup: setup.clone() });
}

fn remember(
    rules: Res<Rules>,
    mut known: ResMut<KnownProjects>,
    mut autosave: Autosave<KnownProjects>,
    mut last: Local<Option<Arc<OpenProject>>>,
) {
    if rules.project() != last.as_ref() {
        *last = rules.project().cloned();
        last.iter().for_each(|open| put_first(&mut known, &open.project, &open.setup));
    }
    if known.is_changed() {
        autosave.save(known.clone());
    }
}
