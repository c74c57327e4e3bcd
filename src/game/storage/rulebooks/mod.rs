//! Rulebooks: those in the data folder, a person's own files, RPG Maker projects, and which one was open.

mod library;
mod opening;
mod projects;
mod remembered;

use bevy::prelude::*;

pub use library::Library;
pub use opening::RulebookRequest;
pub use projects::{ProjectOpened, ProjectRequest, ProjectWork};

use crate::game::order::GameSystems;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((opening::plugin, projects::plugin))
        .add_systems(Last, (library::save, remembered::save).chain().in_set(GameSystems::Storage));
}

pub(super) fn load(world: &mut World) {
    library::list(world);
    projects::recall(world);
    remembered::restore(world);
}
