//! The Gauntlet's panels. The two roads share those here, and each fills them from its own folder.

mod adventure;
mod battle;
mod card;
mod classic;
mod companies;
mod ending;
mod hand;
mod hints;
mod lobby;
mod overlay;

use super::{PanelSystems, party};
use crate::game::modes::gauntlet::{Gauntlet, GauntletFight};
use crate::game::panels::prelude::*;
use crate::game::screen::{Screen, View};

pub(super) fn plugin(app: &mut App) {
    let has_no_run = |gauntlet: Res<Gauntlet>| gauntlet.run.is_none() && gauntlet.adventure.is_none();
    // As in the Party tab, the controls are the lowest panel, but when presenting they float above the orders.
    let with_panels = (battle::show_controls, party::show_battle, adventure::supplies::show_in_battle, hints::show);
    let presenting = (party::show_battle, battle::show_controls);
    let in_battle =
        (with_panels.chain().run_if(in_state(View::Panels)), presenting.chain().run_if(in_state(View::Presentation)));
    let screens = (
        lobby::show.run_if(has_no_run),
        (classic::choice::show, classic::ending::show),
        (adventure::map::show, adventure::offer::show, adventure::ending::show),
    );
    let between_battles = (screens, adventure::coach::show_dialog, adventure::journal::show).chain();
    app.init_resource::<overlay::Opened>().add_systems(
        EguiPrimaryContextPass,
        (
            in_battle.run_if(any_with_component::<GauntletFight>),
            between_battles.run_if(not(any_with_component::<GauntletFight>)),
            battle::ask_before_giving_up,
        )
            .chain()
            .run_if(in_state(Screen::Gauntlet))
            .in_set(PanelSystems::Screen),
    );
}
