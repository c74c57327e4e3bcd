//! Work that is done before it is needed, so that neither the cards nor the next fight keep a person waiting.

use bevy::prelude::*;
use rayon::prelude::*;

use super::Gauntlet;
use crate::analysis::{Cancelled, Chance, Progress, gauntlet};
use crate::game::order::GameSystems;
use crate::game::screen::Screen;
use crate::game::tasks::calculation::{self, Calculation, Question};
use crate::rules::gauntlet::Phase;
use crate::rules::party::Team;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((calculation::plugin::<Prospects>, calculation::plugin::<Rehearsal>)).add_systems(
        Update,
        work_ahead.after(super::record_rounds).run_if(in_state(Screen::Gauntlet)).in_set(GameSystems::Follow),
    );
}

/// The chance against the next enemy with each card, and last with none.
#[derive(Clone, PartialEq)]
pub struct Prospects {
    companies: Vec<Team>,
    enemies: Team,
}

impl Question for Prospects {
    type Answer = Vec<Chance>;
    const DOING: &'static str = "working out what the cards are worth";

    fn answer(&self, progress: &Progress) -> Result<Vec<Chance>, Cancelled> {
        self.companies.par_iter().map(|company| gauntlet::chance(company, &self.enemies, progress)).collect()
    }
}

/// The next enemy's practice against the company that each card would make.
#[derive(Clone, PartialEq)]
struct Rehearsal {
    companies: Vec<Team>,
    enemies: Team,
}

impl Question for Rehearsal {
    type Answer = ();
    const DOING: &'static str = "preparing the next fight";

    fn answer(&self, progress: &Progress) -> Result<(), Cancelled> {
        self.companies.iter().try_for_each(|company| gauntlet::rehearse(company, &self.enemies, progress))
    }
}

/// The cards are dealt as soon as the last round is fought, so this begins while the stage is still showing it.
fn work_ahead(
    gauntlet: Res<Gauntlet>,
    mut prospects: ResMut<Calculation<Prospects>>,
    mut rehearsal: ResMut<Calculation<Rehearsal>>,
) {
    let Some((run, Phase::Choosing(cards))) = gauntlet.run.as_ref().map(|run| (run, run.phase())) else {
        // Once a card is taken, practice for the others would only slow its fight down.
        return rehearsal.cancel();
    };
    let on_offer = || cards.iter().map(|card| card.company.clone());
    let enemies = || run.foe().team.clone();
    let asked = prospects.ask(Prospects { companies: on_offer().chain(run.company()).collect(), enemies: enemies() });
    if asked.current().is_some() {
        rehearsal.ask(Rehearsal { companies: on_offer().collect(), enemies: enemies() });
    }
}
