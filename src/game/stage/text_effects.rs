//! The ways in which words and numbers arrive.

use bevy::prelude::*;

use super::layer;
use super::motion::{pop, progress, settle};
use super::picture::picture;
use super::timed::{self, Age, Effect, Look};
use crate::game::art::Label;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        timed::plugin::<Appear>,
        timed::plugin::<SeeThrough>,
        timed::plugin::<FadeIn>,
        timed::plugin::<PopIn>,
        timed::plugin::<Float>,
    ));
}

/// Is simply there.
#[derive(Component)]
pub struct Appear;

impl Effect for Appear {
    fn look(&self, _: Age) -> Look {
        Look::default()
    }
}

/// Is simply there, and lets what is behind it show.
#[derive(Component)]
pub struct SeeThrough;

impl Effect for SeeThrough {
    fn look(&self, _: Age) -> Look {
        Look { opacity: 0.75, ..default() }
    }
}

#[derive(Component)]
pub struct FadeIn;

impl Effect for FadeIn {
    fn look(&self, age: Age) -> Look {
        const FADE_SECONDS: f32 = 0.14;
        Look { opacity: progress(age.seconds, 0.0, FADE_SECONDS), ..default() }
    }
}

/// Springs to its full size.
#[derive(Component)]
pub struct PopIn {
    pub from_scale: f32,
}

impl Effect for PopIn {
    fn look(&self, age: Age) -> Look {
        const POP_SECONDS: f32 = 0.22;
        Look {
            scale: Vec2::splat(self.from_scale.lerp(1.0, pop(progress(age.seconds, 0.0, POP_SECONDS)))),
            ..default()
        }
    }
}

/// Pops up, and drifts to rest a little higher.
#[derive(Component)]
struct Float;

impl Effect for Float {
    fn look(&self, age: Age) -> Look {
        const RISE: f32 = 26.0;
        const RISE_SECONDS: f32 = 0.6;
        Look {
            offset: Vec2::Y * RISE * settle(progress(age.seconds, 0.0, RISE_SECONDS)),
            ..PopIn { from_scale: 0.4 }.look(age)
        }
    }
}

/// Text that floats up from `position`, `start` seconds into the clip.
pub fn floating(label: Label, position: Vec2, start: f32) -> impl Bundle {
    Float.starting(start, picture(label, position, layer::WORDS))
}
