//! What the two duellists are doing.

use bevy::prelude::*;

use crate::game::stage::arena::AmbientClock;
use crate::game::stage::duel::moment::{Duels, Moment};
use crate::game::stage::motion::{facing, progress};
use crate::game::stage::pose::{self, Pose};
use crate::game::stage::puppet::{self, Puppet, Stance};
use crate::game::stage::root::FighterOf;
use crate::game::stage::{StageSystems, banner};
use crate::rules::Side;
use crate::rules::melee::Round;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, direct_puppets.in_set(StageSystems::Direct));
}

/// In a tie both lunge, and their weapons meet this far past the middle.
const CLASH_OVERLAP: f32 = 24.0;
/// How hard a tie, or a blow that glances off, throws the attacker back.
const REBOUND_FORCE: f32 = 0.3;
const FALLEN_DIMMING: f32 = 0.45;
const DIMMING_SECONDS: f32 = 0.6;

fn direct_puppets(
    mut puppets: Query<(&Puppet, &FighterOf, &ChildOf, &mut Stance)>,
    places: Query<(&Puppet, &ChildOf)>,
    duels: Duels,
    clock: Res<AmbientClock>,
) {
    for (&puppet, fighter_of, arena, mut stance) in &mut puppets {
        let Some((_, moment)) = duels.moment_of(fighter_of.0).filter(|(_, moment)| moment.is_pair()) else { continue };
        let Some((&opponent, _)) =
            places.iter().find(|&(other, its_arena)| its_arena == arena && other.side != puppet.side)
        else {
            continue;
        };
        *stance = stance_at(&moment, puppet, opponent, clock.seconds());
    }
}

fn stance_at(moment: &Moment, puppet: Puppet, opponent: Puppet, ambient_seconds: f32) -> Stance {
    let side = puppet.side;
    // The winner's weapon passes in front of the loser.
    let loser = moment.round.and_then(|round| round.loser).unwrap_or(Side::Second);
    let breathing = pose::breathe(ambient_seconds + side.number() as f32);
    let mut stance =
        Stance { pose: breathing, lunge: puppet.lunge_to(opponent), depth: u8::from(side != loser), ..default() };

    match (moment.finale, moment.round) {
        (Some(seconds), _) if !moment.after(side, 0).is_standing() => {
            stance.pose = pose::fall(seconds);
            stance.dimming = FALLEN_DIMMING * progress(seconds, pose::FALL, DIMMING_SECONDS);
        }
        (Some(seconds), _) if moment.melee.outcome.winner() == Some(side) => {
            stance.pose = breathing + pose::cheer(seconds - banner::RAISED);
        }
        (None, Some(round)) => {
            stance.pose = breathing + exchange_of_blows(round, side, moment.since_impact(), moment.force(side, 0));
            if round.loser.is_none() {
                stance.lunge.x += CLASH_OVERLAP * facing(side) - opponent.chest().x;
            }
            if round.blows[side][0].hit() > 0 {
                stance.flash = puppet::flash(moment.since_impact());
            }
        }
        _ => {}
    }
    stance
}

fn exchange_of_blows(round: &Round, side: Side, since_impact: f32, force: f32) -> Pose {
    let has_lost = round.loser == Some(side);
    let action = if has_lost { Pose::default() } else { pose::strike(since_impact + pose::WIND_UP) };
    let reaction = if round.blows[side][0].hit() > 0 {
        pose::flinch(since_impact, force)
    } else if has_lost {
        pose::brace(since_impact)
    } else if round.blows[side.other()][0].hit() == 0 {
        pose::flinch(since_impact, REBOUND_FORCE)
    } else {
        Pose::default()
    };
    action + reaction
}
