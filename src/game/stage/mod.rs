//! The stage: arena, figures, dice, bars and effects, all of them sprite entities.
//!
//! Each frame the scene is composed afresh from the battle's record and its [`Playback`] position,
//! and the entities are made to match. So pausing, scrubbing and any speed all show the same picture
//! for the same moment, and nothing can be left behind.
//!
//! [`Playback`]: super::battle::Playback

mod arena;
mod banner;
mod bar;
mod canvas;
mod duel;
mod effects;
mod motion;
pub mod paint;
mod party;
mod pose;
mod puppet;

use bevy::prelude::*;

use super::activity::Activity;
use super::screen::Screen;
use super::settings::Settings;
use crate::game::order::GameSystems;
use crate::rules::party::Slot;
use canvas::Canvas;
pub(super) use canvas::Drawn;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Canvas>()
        .init_resource::<StageArea>()
        .init_resource::<Hotspots>()
        .add_systems(
            Update,
            (begin_frame, duel::compose.run_if(in_state(Screen::Duel)), party::compose.run_if(in_state(Screen::Party)))
                .chain()
                .after(GameSystems::Follow)
                .before(match_entities),
        )
        .add_systems(Update, match_entities.after(GameSystems::Follow));
}

/// The part of the window that the panels leave for the stage, in physical pixels.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub struct StageArea(pub Rect);

/// Where the party's characters can be clicked, in physical pixels, from back to front.
#[derive(Resource, Default)]
pub struct Hotspots(pub Vec<(Slot, Rect)>);

fn begin_frame(
    mut canvas: ResMut<Canvas>,
    area: Res<StageArea>,
    time: Res<Time>,
    activity: Res<Activity>,
    settings: Res<Settings>,
) {
    let is_moving = activity.is_awake() && !settings.reduced_motion;
    canvas.clear(area.0, if is_moving { time.delta_secs() } else { 0.0 }, settings.reduced_motion);
}

/// A sprite's place in the drawing order.
#[derive(Component, Clone, Copy)]
struct Layer(usize);

/// Gives each thing on the canvas an entity, reusing last frame's.
fn match_entities(mut commands: Commands, canvas: Res<Canvas>, mut sprites: Query<(Entity, &Layer, &mut Drawn)>) {
    let wanted = canvas.drawn();
    let existing = sprites.iter().len();
    for (entity, layer, mut drawn) in &mut sprites {
        match wanted.get(layer.0) {
            Some(new) if *drawn != *new => drawn.clone_from(new),
            Some(_) => {}
            None => commands.entity(entity).despawn(),
        }
    }
    for (layer, drawn) in wanted.iter().enumerate().skip(existing) {
        commands.spawn((Layer(layer), drawn.clone()));
    }
}
