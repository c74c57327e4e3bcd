//! The party battle's panels.

mod battle_panel;
mod controls;
mod editor;
mod forecast;
mod history;
mod orders;
mod pointer;
mod setup;
mod view;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub use editor::team_fields;

use super::PanelSystems;
use crate::game::screen::{Screen, View};

pub(super) fn plugin(app: &mut App) {
    // The controls are the lowest panel, but when presenting they float above the orders.
    let with_panels = (setup::show, controls::show, battle_panel::show).chain().run_if(in_state(View::Panels));
    let presenting = (battle_panel::show, controls::show).chain().run_if(in_state(View::Presentation));
    app.add_systems(
        EguiPrimaryContextPass,
        (with_panels, presenting).run_if(in_state(Screen::Party)).in_set(PanelSystems::Screen),
    )
    .add_systems(EguiPrimaryContextPass, controls::ask_before_abandoning.in_set(PanelSystems::Overlays));
}
