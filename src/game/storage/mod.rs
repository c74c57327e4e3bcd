//! Loading and saving. None of it needs a panel on screen, and none of it makes the window wait.

mod archive;
mod autosave;
mod forms;
mod import;
mod in_progress;
mod modes;
mod queue;
mod roster;
mod rulebooks;
mod settings;
mod user_files;
mod watch;

use bevy::prelude::*;

pub use archive::RecentBattles;
pub use import::{Arrivals, BadCell, Import, ImportMemory, Imported, Opened, ReloadLastFile, UndoImport};
pub use queue::SecondWindow;
#[cfg(test)]
pub use queue::{DataFolder, SaveQueue};
pub use rulebooks::{Library, ProjectOpened, ProjectRequest, ProjectWork, RulebookRequest};
pub use user_files::FileRequest;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        queue::plugin,
        settings::plugin,
        forms::plugin,
        roster::plugin,
        rulebooks::plugin,
        in_progress::plugin,
        modes::plugin,
        archive::plugin,
        import::plugin,
        user_files::plugin,
    ));
}
