//! Loading and saving. None of it needs a panel on screen, and none of it makes the window wait.

mod archive;
mod autosave;
mod bundle;
mod forms;
mod import;
mod in_progress;
mod modes;
mod queue;
mod roster;
mod rulebooks;
mod settings;
mod shared;
mod user_files;
mod watch;

use bevy::prelude::*;

pub use archive::RecentBattles;
pub use bundle::IncomingWork;
pub use import::{Arrivals, BadCell, Import, ImportMemory, Imported, Opened, ReloadLastFile, UndoImport};
pub use queue::SecondWindow;
#[cfg(test)]
pub use queue::{DataFolder, SaveQueue};
pub use rulebooks::{Library, ProjectOpened, ProjectRequest, ProjectWork, RulebookRequest};
pub use user_files::FileRequest;

use super::order::GameSystems;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((queue::plugin, settings::plugin, forms::plugin, roster::plugin, rulebooks::plugin))
        .add_plugins((in_progress::plugin, modes::plugin, archive::plugin, import::plugin, user_files::plugin))
        .add_systems(Last, bring_in_work.run_if(bundle::is_accepted).after(GameSystems::Storage));
    load(app.world_mut());
}

/// Reads all that is in the data folder. [`IncomingWork::checked`] must know each of its documents.
fn load(world: &mut World) {
    settings::load(world);
    forms::load(world);
    roster::load(world);
    rulebooks::load(world);
    in_progress::load(world);
    modes::load(world);
    import::load(world);
}

fn bring_in_work(world: &mut World) {
    if bundle::unpack(world) {
        load(world);
    }
}
