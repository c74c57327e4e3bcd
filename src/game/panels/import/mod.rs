//! The import screen: a spreadsheet as it is, what is made of it, and afterwards what came in.

mod answers;
mod damage;
mod guesses;
mod questions;
mod screen;
mod sheet_view;
mod summary;
mod summary_list;
mod view;

use super::{PanelSystems, shortcuts};
use crate::game::panels::prelude::*;
use crate::game::storage::{Import, Imported, ReloadLastFile};

pub(super) fn plugin(app: &mut App) {
    let forget_summary = |mut commands: Commands| commands.remove_resource::<Imported>();
    app.add_systems(
        EguiPrimaryContextPass,
        (
            take_reload_key,
            (forget_summary, screen::show).run_if(resource_exists::<Import>),
            summary::show.run_if(resource_exists::<Imported>.and_then(not(resource_exists::<Import>))),
        )
            .in_set(PanelSystems::Overlays),
    );
}

fn take_reload_key(ui: Res<WindowUi>, mut reloads: MessageWriter<ReloadLastFile>) {
    if shortcuts::consume(&ui, Modifiers::COMMAND, Key::R) {
        reloads.write(ReloadLastFile);
    }
}
