//! The Roster tab: saved and built-in fighters and teams, and the latest battles.

mod battles;
mod editor;
mod page;
mod table;
mod toolbar;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::PanelSystems;
use crate::game::screen::Screen;
use crate::rules::duel::Fighter;
use crate::rules::party::Team;
use toolbar::RosterPage;

pub(super) fn plugin(app: &mut App) {
    app.init_state::<RosterPage>().add_systems(
        EguiPrimaryContextPass,
        (
            page::show::<Fighter>.run_if(in_state(RosterPage::Fighters)),
            page::show::<Team>.run_if(in_state(RosterPage::Teams)),
            battles::show.run_if(in_state(RosterPage::Battles)),
        )
            .run_if(in_state(Screen::Roster))
            .in_set(PanelSystems::Screen),
    );
}
