//! The rings round the feet of the actor and its targets, and the pointer over a target being chosen.

use bevy::prelude::*;

use super::formation::Place;
use super::moment::Battles;
use crate::game::art::Prop;
use crate::game::palette;
use crate::game::stage::arena::AmbientClock;
use crate::game::stage::picture::{picture, shown_if, tint};
use crate::game::stage::root::FighterOf;
use crate::game::stage::{StageSystems, layer};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, show_markers.in_set(StageSystems::Animate));
}

/// How far into the top of the head the pointer's tip dips, and how it bobs about there.
const POINTER_DIP: f32 = 6.0;
const BOB: f32 = 3.0;
const BOB_SPEED: f32 = 5.0;

#[derive(Component, Clone, Copy)]
enum Marker {
    ActorRing,
    TargetRing,
    Pointer { level: f32 },
}

pub fn spawn(arena: &mut ChildSpawnerCommands, place: &Place) {
    let puppet = place.puppet;
    let ring = |prop, layer| picture(prop, puppet.feet, layer).sized(puppet.size);
    for marker in [
        (Marker::ActorRing, ring(Prop::ActorRing, layer::GROUND_MARKS)),
        (Marker::TargetRing, ring(Prop::TargetRing, layer::GROUND_MARKS + layer::ABOVE)),
        (Marker::Pointer { level: puppet.top().y - POINTER_DIP }, picture(Prop::Pointer, puppet.top(), layer::EFFECTS)),
    ] {
        arena.spawn((marker, FighterOf(place.character), Visibility::Hidden));
    }
}

fn show_markers(
    mut markers: Query<(&FighterOf, &Marker, &mut Transform, &mut Sprite, &mut Visibility)>,
    battles: Battles,
    clock: Res<AmbientClock>,
) {
    for (fighter_of, marker, mut transform, mut sprite, mut visibility) in &mut markers {
        let Some((slot, moment)) = battles.moment_of(fighter_of.0) else { continue };
        let is_friendly = moment.actor.is_some_and(|actor| actor.side() == slot.side());
        let target_color = if is_friendly { palette::GOOD } else { palette::DANGER };
        let (is_shown, color) = match marker {
            Marker::ActorRing => (moment.actor == Some(slot), palette::ACCENT),
            Marker::TargetRing => (moment.targets.has(slot), target_color),
            Marker::Pointer { .. } => (moment.targets.has(slot) && moment.turn.is_none(), target_color),
        };
        visibility.set_if_neq(shown_if(is_shown));
        if is_shown {
            sprite.color = tint(color);
            if let Marker::Pointer { level } = marker {
                transform.translation.y = level - BOB * (clock.seconds() * BOB_SPEED).sin();
            }
        }
    }
}
