//! Work that is done before it is needed, so that neither the cards nor the next fight keep a person waiting.

use bevy::prelude::*;

use super::Gauntlet;
use crate::analysis::gauntlet::{CardChances, Rehearsal};
use crate::game::order::GameSystems;
use crate::game::screen::Screen;
use crate::game::tasks::calculation::Calculation;
use crate::rules::gauntlet::Phase;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        work_ahead.after(super::record_rounds).run_if(in_state(Screen::Gauntlet)).in_set(GameSystems::Follow),
    );
}

/// The cards are dealt as soon as the last round is fought, so this begins while the stage is still showing it.
fn work_ahead(
    gauntlet: Res<Gauntlet>,
    mut chances: ResMut<Calculation<CardChances>>,
    mut rehearsal: ResMut<Calculation<Rehearsal>>,
) {
    let Some((run, Phase::Choosing(cards))) = gauntlet.run.as_ref().map(|run| (run, run.phase())) else { return };
    let on_offer = || cards.iter().map(|card| card.company.clone());
    let enemies = || run.foe().team.clone();
    let asked = chances.ask(CardChances { companies: on_offer().chain(run.company()).collect(), enemies: enemies() });
    if asked.current().is_some() {
        rehearsal.ask(Rehearsal { companies: on_offer().collect(), enemies: enemies() });
    }
}
