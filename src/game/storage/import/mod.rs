//! Spreadsheets on their way into the roster or a rulebook, and the way back to the last one.

mod accept;
mod memory;
mod opened;
mod reload;
mod session;

use bevy::prelude::*;

pub use accept::{Arrivals, Imported, UndoImport};
pub use memory::{ImportMemory, load};
pub use opened::{BadCell, Opened};
pub use reload::ReloadLastFile;
pub use session::{Import, Origin};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((memory::plugin, session::plugin, accept::plugin, reload::plugin));
}
