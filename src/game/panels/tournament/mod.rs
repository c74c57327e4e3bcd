//! The Tournament tab's panels.

mod battle;
mod bracket;
mod centre;
mod controls;
mod entrant_dialog;
mod entrants;
mod layout;
mod rulebook_entrants;
mod setup;

use super::{PanelSystems, duel, party};
use crate::game::battle::duel::DuelRecord;
use crate::game::forms::entries::EntryForm;
use crate::game::modes::tournament::{LatestTournament, TournamentBout};
use crate::game::panels::prelude::*;
use crate::game::screen::{Screen, View};

pub(super) fn plugin(app: &mut App) {
    let is_entering = |form: Res<EntryForm>, latest: Res<LatestTournament>| form.is_open || latest.is_none();
    let is_duel = |duels: Query<(), (With<TournamentBout>, With<DuelRecord>)>| !duels.is_empty();
    let with_panels = (duel::show_history.run_if(is_duel), battle::show_controls, party::show_battle);
    let presenting = (party::show_battle, battle::show_controls);
    let on_stage =
        (with_panels.chain().run_if(in_state(View::Panels)), presenting.chain().run_if(in_state(View::Presentation)));
    let off_stage = (setup::show.run_if(is_entering), (controls::show, bracket::show).chain().run_if(not(is_entering)));
    app.add_systems(
        EguiPrimaryContextPass,
        (
            on_stage.run_if(any_with_component::<TournamentBout>),
            off_stage.run_if(not(any_with_component::<TournamentBout>)),
        )
            .run_if(in_state(Screen::Tournament))
            .in_set(PanelSystems::Screen),
    );
}
