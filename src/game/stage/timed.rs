//! Pictures that are on stage for a part of a clip, and look as their age says.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;

use super::StageSystems;
use super::picture::{Picture, PlacedPicture, shown_if};
use super::root::Stages;
use crate::game::settings::Settings;

/// Adds the system that animates effects of this kind.
pub fn plugin<E: Effect>(app: &mut App) {
    app.add_systems(PostUpdate, animate::<E>.in_set(StageSystems::Animate));
}

/// A kind of movement. It is a function of age alone, so any moment can be shown in any order.
pub trait Effect: Component + Sized {
    /// How long it lasts, unless [`Timed::until`] says otherwise.
    const SECONDS: f32 = f32::INFINITY;
    /// Whether reduced motion leaves it out.
    const IS_FLASHY: bool = false;

    fn look(&self, age: Age) -> Look;

    /// Has `picture` move in this way from `start` seconds into the clip.
    fn starting(self, start: f32, picture: PlacedPicture) -> Timed<Self> {
        let life = Life { start, seconds: Self::SECONDS, position: picture.position() };
        Timed { effect: self, life, picture }
    }
}

/// How long an effect has been on stage.
#[derive(Clone, Copy)]
pub struct Age {
    pub seconds: f32,
    /// The share of its life, from 0 to 1. Always 0 for one that stays.
    pub share: f32,
}

/// How an effect looks at one moment.
pub struct Look {
    /// From where it was spawned.
    pub offset: Vec2,
    /// Anticlockwise, in radians.
    pub angle: f32,
    pub scale: Vec2,
    pub opacity: f32,
    /// As [`Picture::crop`].
    pub crop: [f32; 2],
}

impl Default for Look {
    fn default() -> Self {
        Self { offset: Vec2::ZERO, angle: 0.0, scale: Vec2::ONE, opacity: 1.0, crop: Picture::WHOLE }
    }
}

/// When an effect is on stage, and where.
#[derive(Component)]
pub struct Life {
    start: f32,
    seconds: f32,
    position: Vec2,
}

impl Life {
    /// The age when the stage's clock reads `clock`. It is negative before the start.
    pub fn age(&self, clock: f32) -> Age {
        let seconds = clock - self.start;
        Age { seconds, share: seconds / self.seconds }
    }
}

/// An effect, ready to spawn.
#[derive(Bundle)]
pub struct Timed<E: Effect> {
    effect: E,
    life: Life,
    picture: PlacedPicture,
}

impl<E: Effect> Timed<E> {
    /// Has it go at `end` seconds into the clip.
    pub fn until(mut self, end: f32) -> Self {
        self.life.seconds = end - self.life.start;
        self
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
struct Drawn {
    transform: &'static mut Transform,
    sprite: &'static mut Sprite,
    picture: &'static mut Picture,
    visibility: &'static mut Visibility,
}

fn animate<E: Effect>(mut effects: Query<(Entity, &E, &Life, Drawn)>, stages: Stages, settings: Res<Settings>) {
    for (entity, effect, life, mut drawn) in &mut effects {
        let age = life.age(stages.seconds(entity));
        let is_alive = (0.0..life.seconds).contains(&age.seconds) && !(E::IS_FLASHY && settings.reduced_motion);
        drawn.visibility.set_if_neq(shown_if(is_alive));
        if !is_alive {
            continue;
        }
        let look = effect.look(age);
        drawn.transform.set_if_neq(Transform {
            translation: (life.position + look.offset).extend(drawn.transform.translation.z),
            rotation: Quat::from_rotation_z(look.angle),
            scale: look.scale.extend(1.0),
        });
        drawn.sprite.color.set_alpha(look.opacity.clamp(0.0, 1.0));
        Picture::set_crop(&mut drawn.picture, look.crop);
    }
}
