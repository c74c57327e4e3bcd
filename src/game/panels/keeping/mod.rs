//! How the window keeps things: the saved roster, automatic saving, and files in and out.

mod autosave;
mod dialogs;
mod import;
mod library;
mod notices;

use bevy::prelude::*;
use bevy_egui::egui::Ui;

pub use autosave::Recent;
pub use dialogs::FileRequest;
pub use library::{DataFolder, Library};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<DataFolder>().add_plugins((library::plugin, autosave::plugin, dialogs::plugin));
}

/// Shows whatever lies over the tabs: dialogs, the import preview and notices.
pub(super) fn show(ui: &mut Ui, world: &mut World) -> Result {
    world.run_system_cached_with(dialogs::show, &mut *ui)?;
    let mut library = world.resource_mut::<Library>();
    if library.notices.show(ui) {
        library.undo();
    }
    Ok(())
}
