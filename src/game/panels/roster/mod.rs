//! The Roster tab: saved and built-in fighters, teams, characters and encounters, and the latest battles.

mod battles;
pub(super) mod editor;
mod encounters;
mod page;
mod table;
mod toolbar;

use super::PanelSystems;
use crate::game::panels::prelude::*;
use crate::game::screen::Screen;
use crate::rules::melee::Fighter;
use crate::rules::party::{Character, Team};
use toolbar::RosterPage;

pub(super) fn plugin(app: &mut App) {
    app.init_state::<RosterPage>().add_systems(
        EguiPrimaryContextPass,
        (
            page::show::<Fighter>.run_if(in_state(RosterPage::Fighters)),
            page::show::<Team>.run_if(in_state(RosterPage::Teams)),
            page::show::<Character>.run_if(in_state(RosterPage::Characters)),
            encounters::show.run_if(in_state(RosterPage::Encounters)),
            battles::show.run_if(in_state(RosterPage::Battles)),
        )
            .run_if(in_state(Screen::Roster))
            .in_set(PanelSystems::Screen),
    );
}
