//! Keeps the window's roster and `roster.json` in step. A command may change the file at any time.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;

use super::queue::{DataFolder, SaveQueue};
use crate::files::disk::Stamp;
use crate::files::roster::Roster;
use crate::files::store::{Document, StoreError};
use crate::game::forms::follow::Followers;
use crate::game::forms::roster::{OpenRoster, RosterEdited};
use crate::game::forms::undo::{EditRequest, Replacement};
use crate::game::notices::Notices;
use crate::game::order::GameSystems;
use crate::game::tasks::{Task, Tasks, take_result};

/// How often the file is looked at, while the window is drawing at all.
const LOOK_EVERY: Duration = Duration::from_secs(1);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (take_new_roster, look_at_file.run_if(on_real_timer(LOOK_EVERY))).chain().in_set(GameSystems::Results),
    )
    .add_systems(Last, save_edits.in_set(GameSystems::Storage));
}

pub(super) fn load(world: &mut World) {
    let mut watch = FileWatch::default();
    let first = Reloaded::from(world.resource::<DataFolder>());
    let roster = watch.take(first, &mut world.resource_mut::<Notices>());
    world.resource_mut::<OpenRoster>().reload(roster.unwrap_or_default());
    world.insert_resource(watch);
}

#[derive(Resource, Default)]
struct FileWatch {
    /// Of the file that was last read.
    stamp: Option<Stamp>,
    /// Why it could not be read since. It is tried again until it can, and this is said once.
    failure: Option<String>,
    reloading: Option<Task<Reloaded>>,
}

impl FileWatch {
    fn take(&mut self, Reloaded { stamp, roster, warnings }: Reloaded, notices: &mut Notices) -> Option<Roster> {
        warnings.into_iter().for_each(|warning| notices.problem(warning));
        let failure = roster.as_ref().err().map(StoreError::to_string);
        if failure != self.failure {
            self.failure.iter().for_each(|past| notices.dismiss(past));
            failure.iter().for_each(|failure| notices.problem(failure));
        }
        (self.stamp, self.failure) = (stamp, failure);
        roster.ok()
    }
}

struct Reloaded {
    stamp: Option<Stamp>,
    roster: Result<Roster, StoreError>,
    warnings: Vec<String>,
}

impl From<&DataFolder> for Reloaded {
    fn from(folder: &DataFolder) -> Self {
        let (stamp, mut warnings) = (folder.stamp::<Roster>(), Vec::new());
        Self { stamp, roster: folder.load(&mut |warning| warnings.push(warning)), warnings }
    }
}

/// Each edit is applied to whatever is in the file by then, so that a command's changes are kept.
fn save_edits(mut edits: MessageReader<RosterEdited>, mut queue: ResMut<SaveQueue>, mut watch: ResMut<FileWatch>) {
    for RosterEdited(edit) in edits.read() {
        let edit = edit.clone();
        queue.push(Roster::NAME, move |store, warn| {
            store.update(warn, |roster: &mut Roster| {
                roster.apply(&edit);
                Ok(())
            })
        });
        // What is being read now lacks this edit.
        watch.reloading = None;
    }
}

fn look_at_file(mut watch: ResMut<FileWatch>, queue: Res<SaveQueue>, folder: Res<DataFolder>, tasks: Res<Tasks>) {
    let has_unsaved_edits = !queue.is_idle() || queue.has_failed(Roster::NAME) && watch.failure.is_none();
    if has_unsaved_edits || watch.reloading.is_some() {
        return;
    }
    if folder.stamp::<Roster>() != watch.stamp || watch.failure.is_some() {
        let folder = folder.clone();
        watch.reloading = Some(tasks.start_unawaited("reading the roster", move |_| Reloaded::from(&folder)));
    }
}

fn take_new_roster(
    mut watch: ResMut<FileWatch>,
    mut open: ResMut<OpenRoster>,
    mut queue: ResMut<SaveQueue>,
    followers: Followers,
    mut notices: ResMut<Notices>,
    mut edits: MessageWriter<EditRequest>,
) {
    let Some(roster) = take_result(&mut watch.reloading).and_then(|it| watch.take(it, &mut notices)) else { return };
    if queue.retry(Roster::NAME) {
        // The edits made while it could not be read go into the file first, which is then read again.
        watch.stamp = None;
        return;
    }
    let changes = followers.replacements(&open, &roster);
    if !changes.is_empty() {
        edits.write(EditRequest::replace(Replacement::Several(changes), "Followed a change to the roster."));
    }
    open.reload(roster);
}
