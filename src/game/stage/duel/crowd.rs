//! How the crowd and the ground answer a blow.

use bevy::prelude::*;

use super::moment::Duels;
use crate::game::stage::arena::{self, Arena};
use crate::game::stage::root::StageOf;
use crate::game::stage::{StageSystems, banner, pose};
use crate::rules::Outcome;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, direct_arenas.in_set(StageSystems::Direct));
}

const FALL_FORCE: f32 = 0.5;

fn direct_arenas(mut arenas: Query<(&ChildOf, &mut Arena)>, stages: Query<&StageOf>, duels: Duels) {
    for (child_of, mut arena) in &mut arenas {
        let Some(moment) = stages.get(child_of.parent()).ok().and_then(|stage_of| duels.moment(stage_of.0)) else {
            continue;
        };
        let force = moment.greatest_force();
        *arena = match (moment.finale, moment.melee.outcome) {
            (Some(_), Outcome::Stalemate | Outcome::Undecided) => Arena::default(),
            // In a melee the beaten have fallen already.
            (Some(seconds), _) => Arena {
                shake: if moment.is_pair() { arena::shake(seconds - pose::FALL, FALL_FORCE) } else { default() },
                excitement: banner::ovation(seconds),
            },
            (None, _) => Arena {
                shake: arena::shake(moment.since_impact(), force),
                excitement: arena::uproar(moment.since_impact(), force),
            },
        };
    }
}
