//! The Gauntlet's panels.

mod battle;
mod card;
mod choice;
mod companies;
mod ending;
mod hints;
mod lobby;
mod overlay;
mod road;

use super::{PanelSystems, party};
use crate::game::modes::gauntlet::{Gauntlet, GauntletFight};
use crate::game::panels::prelude::*;
use crate::game::screen::{Screen, View};
use crate::rules::gauntlet::Run;

pub(super) fn plugin(app: &mut App) {
    let has_no_run = |gauntlet: Res<Gauntlet>| gauntlet.run.is_none();
    let is_over = |gauntlet: Res<Gauntlet>| gauntlet.run.as_ref().is_some_and(Run::is_over);
    // As in the Party tab, the controls are the lowest panel, but when presenting they float above the orders.
    let with_panels = (battle::show_controls, party::show_battle, hints::show).chain().run_if(in_state(View::Panels));
    let presenting = (party::show_battle, battle::show_controls).chain().run_if(in_state(View::Presentation));
    let between_battles = (lobby::show.run_if(has_no_run), choice::show, ending::show.run_if(is_over));
    app.init_resource::<battle::GivingUp>().add_systems(
        EguiPrimaryContextPass,
        (
            (with_panels, presenting).run_if(any_with_component::<GauntletFight>),
            between_battles.run_if(not(any_with_component::<GauntletFight>)),
            battle::ask_before_giving_up,
        )
            .chain()
            .run_if(in_state(Screen::Gauntlet))
            .in_set(PanelSystems::Screen),
    );
}
