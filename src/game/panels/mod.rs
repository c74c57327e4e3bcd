//! The egui panels around the stage. They draw state, take typing and send messages.
//!
//! egui may lay them out twice in a frame, so they never save, start work or advance anything.

mod chance_line;
mod chart;
mod dialog;
mod duel;
mod entries;
mod fidelity;
mod fields;
mod file_dialog;
mod gauntlet;
mod help;
mod import;
mod lab;
mod layout;
mod log;
mod name_menu;
mod notices;
mod odds_bar;
mod party;
mod paste_and_drop;
mod picture;
mod portrait;
mod prelude;
mod presentation;
mod progress;
mod project;
mod roster;
mod rulebook;
mod settings;
mod share;
mod shortcuts;
mod text;
mod theme;
mod tile;
mod tokens;
mod top_bar;
mod tournament;
mod transport;
mod widgets;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::emath::GuiRounding;

use super::platform::{EguiLayout, WindowUi};
use super::stage::StageArea;
#[cfg(test)]
pub(super) use file_dialog::ChooseFile;
#[cfg(test)]
pub(super) use lab::heat_map::colors as heat_colors;

pub(super) fn plugin(app: &mut App) {
    use PanelSystems::*;
    app.configure_sets(
        EguiPrimaryContextPass,
        (Top, Problems, Screen, Overlays).chain().in_set(EguiLayout).run_if(theme::install),
    )
    .add_systems(EguiPrimaryContextPass, leave_room_for_stage.after(Overlays).in_set(EguiLayout))
    .add_plugins((top_bar::plugin, notices::plugin, presentation::plugin, transport::plugin))
    .add_plugins((share::plugin, picture::plugin))
    .add_plugins((duel::plugin, party::plugin, gauntlet::plugin, tournament::plugin, lab::plugin, roster::plugin))
    .add_plugins((rulebook::plugin, project::plugin, file_dialog::plugin, import::plugin, paste_and_drop::plugin));
}

/// The order of the layout. Each panel takes its room from what the earlier ones left.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum PanelSystems {
    /// The top bar.
    Top,
    Problems,
    /// The panels of the open tab.
    Screen,
    /// Dialogs.
    Overlays,
}

fn leave_room_for_stage(ui: Res<WindowUi>, mut area: ResMut<StageArea>) {
    let free = ui.available_rect_before_wrap().round_to_pixels(ui.pixels_per_point());
    let scale_factor = ui.pixels_per_point() / ui.zoom_factor();
    area.set_if_neq(StageArea { rect: ui.to_world(free), scale_factor });
    theme::focus_ring(ui.ctx());
}
