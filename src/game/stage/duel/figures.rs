//! What each fighter is doing.

use bevy::prelude::*;

use super::layout::Layout;
use super::moment::{Duellist, Duels, Moment};
use crate::game::battle::duel::beat;
use crate::game::stage::arena::AmbientClock;
use crate::game::stage::motion::{facing, progress, settle};
use crate::game::stage::pose::{self, Pose};
use crate::game::stage::puppet::{self, Stance};
use crate::game::stage::root::FighterOf;
use crate::game::stage::{StageSystems, banner};
use crate::rules::Side;
use crate::rules::melee::Round;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, direct_puppets.in_set(StageSystems::Direct));
}

const FALLEN_DIMMING: f32 = 0.5;
/// How hard a tie, or a blow that glances off, throws the attacker back.
const REBOUND_FORCE: f32 = 0.3;
/// Each one is this much behind the last in a charge or a cheer, so that they do not move as one body.
const LAG: f32 = 0.008;
const CHEER_LAG: f32 = 0.07;
/// The next fight's enemies come in from this far off.
const ENTRANCE: f32 = 420.0;
const ENTRANCE_SECONDS: f32 = 0.7;

/// How far a puppet goes, and how near the front it is drawn.
#[derive(Component)]
struct Movement {
    /// Far enough for its side's front to reach the other's, and to meet it half way.
    charge: Vec2,
    clash: Vec2,
    depth: u8,
}

pub fn spawn(arena: &mut ChildSpawnerCommands, layout: &Layout, &Duellist { entity, side, place, .. }: &Duellist) {
    /// Crowded ranks are already within reach, but should still be seen to move.
    const LEAST: f32 = 44.0;
    /// In a tie the weapons meet this far past the middle.
    const OVERLAP: f32 = 24.0;
    let [front, enemy] = [side, side.other()].map(|side| layout.spot(side, 0).puppet);
    let (distance, forwards) = (front.lunge_to(enemy).x * facing(side), Vec2::X * facing(side));
    let to_middle = distance - enemy.chest().x.abs() + OVERLAP * front.size;
    let spot = layout.spot(side, place);
    let movement = Movement {
        charge: forwards * distance.max(LEAST),
        clash: forwards * to_middle.max(LEAST / 2.0),
        depth: spot.depth,
    };
    let puppet = spot.puppet.spawn(arena, entity);
    arena.commands().entity(puppet).insert(movement);
}

fn direct_puppets(mut puppets: Query<(&Movement, &FighterOf, &mut Stance)>, duels: Duels, clock: Res<AmbientClock>) {
    for (movement, fighter_of, mut stance) in &mut puppets {
        if let Some((fighter, moment)) = duels.moment_of(fighter_of.0) {
            *stance = stance_at(&moment, &fighter, movement, clock.seconds());
        }
    }
}

fn stance_at(
    moment: &Moment,
    &Duellist { side, place, .. }: &Duellist,
    movement: &Movement,
    ambient_seconds: f32,
) -> Stance {
    /// The fallen lie behind everyone, and a charge passes in front of those that it is aimed at.
    const STANDING: u8 = 10;
    let since_fall = moment.falls_at(side, place).map(|start| moment.finale.unwrap_or(moment.seconds) - start);
    if let Some(seconds) = since_fall.filter(|&seconds| seconds >= 0.0) {
        let dimming = FALLEN_DIMMING * progress(seconds, 0.0, pose::FALL);
        return Stance { pose: pose::fall(seconds), dimming, depth: movement.depth, ..default() };
    }

    let breathing = pose::breathe(ambient_seconds + (side.number() + 2 * place) as f32);
    let is_charging = moment.round.is_some_and(|round| round.loser == Some(side.other()));
    let depth = STANDING + 2 * movement.depth + u8::from(is_charging);
    let mut stance = Stance { pose: breathing, lunge: movement.charge, depth, ..default() };
    let cheer = |seconds: f32| pose::cheer(seconds - CHEER_LAG * place as f32);
    match (moment.finale, moment.round) {
        (Some(seconds), _) if moment.melee.outcome.winner() == Some(side) => {
            stance.pose = breathing + cheer(seconds - banner::RAISED);
        }
        (None, Some(round)) => {
            stance.pose = breathing + exchange_of_blows(moment, round, side, place) + entrance(moment, round, side);
            if beat::leads_to_next_fight(&moment.melee.encounter, round) {
                stance.pose = stance.pose + cheer(moment.seconds - moment.beats.new_cr - pose::FALL);
            }
            if round.loser.is_none() {
                stance.lunge = movement.clash;
            }
            if moment.hit(side, place) > 0 {
                stance.flash = puppet::flash(moment.since_impact());
            }
        }
        _ => {}
    }
    stance
}

fn exchange_of_blows(moment: &Moment, round: &Round, side: Side, place: usize) -> Pose {
    let (has_lost, since_impact) = (round.loser == Some(side), moment.since_impact());
    let action =
        if has_lost { Pose::default() } else { pose::strike(since_impact + pose::WIND_UP - LAG * place as f32) };
    match moment.hit(side, place) {
        0 if has_lost => pose::brace(since_impact),
        0 if !round.is_bloody() => action + pose::flinch(since_impact, REBOUND_FORCE),
        0 => action,
        _ => action + pose::flinch(since_impact, moment.force(side, place)),
    }
}

fn entrance(moment: &Moment, round: &Round, side: Side) -> Pose {
    let is_new = side == Side::Second && round.before.fight > 0 && round.before.rounds == 0;
    let to_go = if is_new { 1.0 - settle(progress(moment.seconds, 0.0, ENTRANCE_SECONDS)) } else { 0.0 };
    Pose { forward: -ENTRANCE * to_go, ..default() }
}
