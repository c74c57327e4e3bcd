//! Work that Classic does before it is needed, so that neither the cards nor the next fight keep a person waiting.

use bevy::prelude::*;

use super::Gauntlet;
use crate::analysis::gauntlet::{CardChances, Rehearsal};
use crate::game::tasks::calculation::Calculation;
use crate::rules::gauntlet::Phase;

/// The cards are dealt as soon as the last round is fought, so this begins while the stage is still showing it.
pub(super) fn work_ahead(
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
