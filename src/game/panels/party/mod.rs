//! The party battle's panels.

mod battle_panel;
mod cards;
mod character_editor;
mod condition;
mod controls;
mod details;
mod editor;
mod forecast;
mod history;
pub mod odds;
mod orders;
mod pointer;
pub mod rulebook_teams;
mod rules_menu;
pub mod settings;
mod setup;
mod team_picker;
mod view;

pub use battle_panel::show as show_battle;
pub use character_editor::character_fields;
pub use editor::team_fields;
pub use team_picker::TeamPicker;

use super::PanelSystems;
use crate::game::panels::prelude::*;
use crate::game::screen::{Screen, View};

pub(super) fn plugin(app: &mut App) {
    // The controls are the lowest panel, but when presenting they float above the orders.
    let with_panels = (setup::show.run_if(not(super::rulebook::is_editing)), controls::show, battle_panel::show)
        .chain()
        .run_if(in_state(View::Panels));
    let presenting = (battle_panel::show, controls::show).chain().run_if(in_state(View::Presentation));
    app.add_systems(
        EguiPrimaryContextPass,
        (with_panels, presenting).run_if(in_state(Screen::Party)).in_set(PanelSystems::Screen),
    )
    .add_systems(EguiPrimaryContextPass, controls::ask_before_abandoning.in_set(PanelSystems::Overlays));
}
