//! The rings round the feet of the actor and the target, and the pointer over a target being chosen.

use bevy::prelude::*;

use super::formation::Formation;
use super::moment::Battles;
use crate::game::art::Prop;
use crate::game::palette;
use crate::game::stage::arena::AmbientClock;
use crate::game::stage::picture::{picture, shown_if, tint};
use crate::game::stage::root::StageOf;
use crate::game::stage::{StageSystems, layer};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, place_markers.in_set(StageSystems::Animate));
}

/// How far into the top of the head the pointer's tip dips, and how it bobs about there.
const POINTER_DIP: f32 = 6.0;
const BOB: f32 = 3.0;
const BOB_SPEED: f32 = 5.0;

#[derive(Component, Clone, Copy)]
enum Marker {
    ActorRing,
    TargetRing,
    Pointer,
}

pub fn spawn(arena: &mut ChildSpawnerCommands, puppet_size: f32) {
    arena.spawn((Marker::ActorRing, picture(Prop::ActorRing, Vec2::ZERO, layer::GROUND_MARKS).sized(puppet_size)));
    arena.spawn((
        Marker::TargetRing,
        picture(Prop::TargetRing, Vec2::ZERO, layer::GROUND_MARKS + layer::ABOVE).sized(puppet_size),
    ));
    arena.spawn((Marker::Pointer, picture(Prop::Pointer, Vec2::ZERO, layer::DUST)));
}

fn place_markers(
    mut markers: Query<(Entity, &Marker, &mut Transform, &mut Sprite, &mut Visibility)>,
    parents: Query<&ChildOf>,
    stages: Query<(&StageOf, &Formation)>,
    battles: Battles,
    clock: Res<AmbientClock>,
) {
    for (entity, marker, mut transform, mut sprite, mut visibility) in &mut markers {
        let Ok((stage_of, formation)) = stages.get(parents.root_ancestor(entity)) else { continue };
        let Some(moment) = battles.moment(stage_of.0) else { continue };
        let (actor, target) =
            (moment.actor.map(|slot| formation.puppet(slot)), moment.target.map(|slot| formation.puppet(slot)));
        let is_friendly = actor.zip(target).is_some_and(|(actor, target)| actor.side == target.side);
        let target_color = if is_friendly { palette::GOOD } else { palette::DANGER };
        let dip = Vec2::NEG_Y * (POINTER_DIP + BOB * (clock.seconds() * BOB_SPEED).sin());
        let (position, color) = match marker {
            Marker::ActorRing => (actor.map(|puppet| puppet.feet), palette::ACCENT),
            Marker::TargetRing => (target.map(|puppet| puppet.feet), target_color),
            Marker::Pointer => {
                (target.filter(|_| moment.turn.is_none()).map(|puppet| puppet.top() + dip), target_color)
            }
        };
        visibility.set_if_neq(shown_if(position.is_some()));
        if let Some(position) = position {
            transform.translation = position.extend(transform.translation.z);
            sprite.color = tint(color);
        }
    }
}
