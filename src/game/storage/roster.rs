//! Keeps the window's roster and `roster.json` in step. A command may change the file at any time.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;

use super::autosave;
use super::queue::{DataFolder, SaveQueue};
use crate::files::disk::Stamp;
use crate::files::roster::Roster;
use crate::files::store::{Document, StoreError};
use crate::game::forms::roster::{OpenRoster, RosterEdited};
use crate::game::notices::Notices;
use crate::game::order::GameSystems;
use crate::game::tasks::{Task, Tasks, take_result};

/// How often the file is looked at, while the window is drawing at all.
const LOOK_EVERY: Duration = Duration::from_secs(1);

pub(super) fn plugin(app: &mut App) {
    let world = app.world_mut();
    let stamp = world.resource::<DataFolder>().stamp::<Roster>();
    let roster = autosave::load(world);
    world.resource_mut::<OpenRoster>().reload(roster);
    app.insert_resource(FileWatch { stamp, reloading: None })
        .add_systems(
            Update,
            (take_new_roster, look_at_file.run_if(on_real_timer(LOOK_EVERY))).chain().in_set(GameSystems::Results),
        )
        .add_systems(Last, save_edits.in_set(GameSystems::Storage));
}

#[derive(Resource)]
struct FileWatch {
    /// Of the file that was last read.
    stamp: Option<Stamp>,
    reloading: Option<Task<Reloaded>>,
}

struct Reloaded {
    stamp: Option<Stamp>,
    roster: Result<Roster, StoreError>,
    warnings: Vec<String>,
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
    let has_unsaved_edits = !queue.is_idle() || queue.has_failed(Roster::NAME);
    if has_unsaved_edits || watch.reloading.is_some() {
        return;
    }
    let stamp = folder.stamp::<Roster>();
    if stamp != watch.stamp {
        let store = folder.0.clone();
        watch.reloading = Some(tasks.start("reading the roster", move |_| {
            let mut warnings = Vec::new();
            let roster = store.load(&mut |warning| warnings.push(warning));
            Reloaded { stamp, roster, warnings }
        }));
    }
}

fn take_new_roster(mut watch: ResMut<FileWatch>, mut open: ResMut<OpenRoster>, mut notices: ResMut<Notices>) {
    let Some(Reloaded { stamp, roster, warnings }) = take_result(&mut watch.reloading) else { return };
    watch.stamp = stamp;
    warnings.into_iter().for_each(|warning| notices.problem(warning));
    match roster {
        Ok(roster) => open.reload(roster),
        Err(error) => notices.problem(error),
    }
}
