//! What the characters and the crowd are doing.

use bevy::prelude::*;

use super::formation::Formation;
use super::moment::{Battles, Moment};
use super::{delivery, entrance};
use crate::game::art::looks::{self, Delivery};
use crate::game::battle::party::beat;
use crate::game::stage::arena::{self, AmbientClock, Arena};
use crate::game::stage::motion::{facing, progress};
use crate::game::stage::pose::{self, Pose};
use crate::game::stage::puppet::{self, Stance};
use crate::game::stage::root::{FighterOf, ShownBy, StageOf};
use crate::game::stage::{StageSystems, banner};
use crate::rules::rulebook::{PackedSlot, Reaction, Turn, TurnKind};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (direct_puppets, direct_arenas).in_set(StageSystems::Direct));
}

const FALLEN_DIMMING: f32 = 0.6;
const DIMMING_SECONDS: f32 = 0.4;
/// So that a team neither breathes nor cheers as one, each member is this many seconds from the last.
const BREATH_LAG: f32 = 0.9;
const SIDE_BREATH_LAG: f32 = 0.4;
const CHEER_LAG: f32 = 0.1;
/// How far someone who throws an attack steps into it.
const THROWING_LUNGE: f32 = 18.0;
/// How far in front of an ally someone stands to cover it.
const COVER_STEP: f32 = 36.0;
/// How far behind its place someone starts in entering the battle.
const ENTRANCE_STEP: f32 = 90.0;
/// How long before their effect is felt a spell and a slump begin.
const CAST_LEAD: f32 = 0.6;
const SLUMP_LEAD: f32 = 0.3;
/// Party battles have many blows, so each shakes the arena less than a duel's.
const SHAKE_SHARE: f32 = 0.7;

fn direct_puppets(
    stages: Query<(&StageOf, &Formation)>,
    shown_by: Query<&ShownBy>,
    mut stances: Query<&mut Stance, With<FighterOf>>,
    battles: Battles,
    clock: Res<AmbientClock>,
) {
    for (stage_of, formation) in &stages {
        let Some(moment) = battles.moment(stage_of.0) else { continue };
        for (nearness, place) in (0..).zip(formation.places()) {
            let mut puppets = stances.iter_many_mut(shown_by.relationship_sources(place.character));
            while let Some(mut stance) = puppets.fetch_next() {
                *stance = Stance {
                    depth: depth(&moment, place.slot, nearness),
                    ..stance_at(&moment, formation, place.slot, clock.seconds())
                };
            }
        }
    }
}

/// The fallen lie behind everyone, and whoever acts passes in front.
fn depth(moment: &Moment, slot: PackedSlot, nearness: u8) -> u8 {
    const EVERYONE: u8 = PackedSlot::COUNT as u8;
    let is_acting = moment.turn.is_some() && moment.actor == Some(slot);
    match (moment.state.standing.has(slot), is_acting) {
        (false, _) => nearness,
        (_, false) => EVERYONE + nearness,
        (_, true) => 2 * EVERYONE,
    }
}

fn stance_at(moment: &Moment, formation: &Formation, slot: PackedSlot, ambient_seconds: f32) -> Stance {
    if moment.entrance.is_some() && moment.record.boss() == Some(slot) {
        return entrance::stance(moment.seconds);
    }
    if let absence @ 0.001.. = moment.absence(slot) {
        let pose = Pose { forward: -ENTRANCE_STEP * absence, ..default() };
        return Stance { pose, absence, ..default() };
    } else if moment.turn.is_some_and(|turn| turn.moves(slot) && turn.after.standing.has(slot)) {
        return Stance::default();
    }
    if moment.turn.is_some_and(|turn| turn.revives(slot)) && moment.since_impact() >= 0.0 {
        let dimming = FALLEN_DIMMING * (1.0 - progress(moment.since_impact(), 0.0, DIMMING_SECONDS));
        return Stance { pose: pose::rise(moment.since_impact()), dimming, ..default() };
    }
    if !moment.state.standing.has(slot) {
        return Stance { pose: pose::fall(f32::INFINITY), dimming: FALLEN_DIMMING, ..default() };
    }
    let breathing = pose::breathe(
        ambient_seconds + slot.index() as f32 * BREATH_LAG + slot.side().number() as f32 * SIDE_BREATH_LAG,
    );
    let Some(turn) = moment.turn else {
        let cheering = moment.finale.filter(|_| moment.record.outcome().winner() == Some(slot.side()));
        let cheer = cheering.map(|seconds| pose::cheer(seconds - banner::RAISED - CHEER_LAG * slot.index() as f32));
        return Stance { pose: breathing + cheer.unwrap_or_default(), ..default() };
    };

    let mut stance = part_in_turn(moment, turn, formation, slot);
    if turn.impact_on(slot).lost > 0.0 {
        stance.flash = puppet::flash(moment.since_impact());
    }
    let since_toppling = moment.seconds - beat::NEW_HEALTH;
    if turn.knocks_out(slot) && since_toppling >= 0.0 {
        stance.pose = stance.pose + pose::fall(since_toppling);
        stance.dimming = FALLEN_DIMMING * progress(since_toppling, pose::FALL, DIMMING_SECONDS);
    } else {
        stance.pose = stance.pose + breathing;
    }
    stance
}

fn part_in_turn(moment: &Moment, turn: &Turn, formation: &Formation, slot: PackedSlot) -> Stance {
    let (since_impact, impact, puppet) = (moment.since_impact(), turn.impact_on(slot), formation.puppet(slot));
    let reacts = |kind| turn.reaction(kind).filter(|&(by, _)| by == slot).map(|(_, target)| target);
    let is_attacked = impact.strikes > 0
        && turn
            .skill()
            .is_some_and(|(actor, skill)| moment.record.matchup.moves(actor)[usize::from(skill)].target.is_hostile());
    let mut lunge = Vec2::ZERO;
    let mut pose = match turn.skill() {
        Some((actor, skill)) if actor == slot => match looks::of_skill(&moment.record.matchup, actor, skill).delivery {
            Delivery::Close => {
                let target = turn.target().filter(|&target| target != slot);
                lunge = target.map_or(Vec2::ZERO, |target| puppet.lunge_to(formation.puppet(target)));
                pose::strike(since_impact + pose::WIND_UP)
            }
            // A missile needs time to fly.
            Delivery::Thrown | Delivery::Shot => {
                lunge.x = THROWING_LUNGE * facing(slot.side());
                pose::strike(since_impact + pose::WIND_UP + delivery::FLIGHT)
            }
            Delivery::Above | Delivery::Rising | Delivery::Sinking => pose::cast(since_impact + CAST_LEAD),
        },
        Some(_) if impact.lost > 0.0 => pose::flinch(since_impact, moment.force(slot)),
        Some(_) if is_attacked && impact.hits == 0 => pose::dodge(since_impact),
        Some(_) if is_attacked || reacts(Reaction::Counter).or(reacts(Reaction::Reflect)).is_some() => {
            pose::brace(since_impact)
        }
        None if impact.lost > 0.0 => pose::slump(since_impact + SLUMP_LEAD),
        None if turn.kind == (TurnKind::Skips { actor: slot }) => pose::slump(moment.seconds),
        _ => Pose::default(),
    };
    if let Some(covered) = reacts(Reaction::Cover) {
        lunge = formation.puppet(covered).feet + Vec2::X * COVER_STEP * facing(slot.side()) - puppet.feet;
        pose.advance = progress(since_impact, -0.45, 0.25) - progress(since_impact, 0.6, 0.3);
    }
    Stance { pose, lunge, ..default() }
}

fn direct_arenas(mut arenas: Query<(&ChildOf, &mut Arena)>, stages: Query<(&StageOf, &Formation)>, battles: Battles) {
    for (child_of, mut arena) in &mut arenas {
        let Ok((stage_of, formation)) = stages.get(child_of.parent()) else { continue };
        let Some(moment) = battles.moment(stage_of.0) else { continue };
        let force = formation.places().iter().map(|place| moment.force(place.slot)).fold(0.0, f32::max);
        *arena = Arena {
            shake: moment
                .entrance
                .map_or(arena::shake(moment.since_impact(), force * SHAKE_SHARE), |_| entrance::shake(moment.seconds)),
            excitement: moment.finale.map_or(arena::uproar(moment.since_impact(), force), banner::ovation),
        };
    }
}
