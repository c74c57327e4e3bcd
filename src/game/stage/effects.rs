//! The sparks, rings and dust of both kinds of battle. Each takes the seconds into the clip at which it starts.

use std::f32::consts::TAU;

use bevy::ecs::spawn::SpawnIter;
use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::layer;
use super::motion::{facing, progress, settle};
use super::picture::picture;
use super::pose::{FALL, FREEZE};
use super::puppet::Puppet;
use super::root::group;
use super::timed::{self, Age, Effect, Look};
use crate::game::art::{Prop, scatter};
use crate::game::palette;
use crate::rules::Side;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        timed::plugin::<Burst>,
        timed::plugin::<Debris>,
        timed::plugin::<Ripple>,
        timed::plugin::<Slash>,
        timed::plugin::<Dust>,
    ));
}

/// How hard a blow feels, from 0 to 1, by the share of full health that it takes.
pub fn force(damage: u32, full_health: u32) -> f32 {
    (damage as f32 / full_health.max(1) as f32).min(1.0).sqrt()
}

/// A star that holds through the freeze of a blow.
#[derive(Component)]
struct Burst {
    force: f32,
}

impl Effect for Burst {
    const SECONDS: f32 = FREEZE + 0.12;
    const IS_FLASHY: bool = true;

    fn look(&self, age: Age) -> Look {
        const SCALE: [f32; 2] = [0.6, 1.3];
        const TURN: f32 = -0.4;
        let scale = SCALE[0].lerp(SCALE[1], self.force) * (1.0 - age.share.powi(3));
        Look { scale: Vec2::splat(scale), angle: TURN * age.share, ..default() }
    }
}

/// A star, then sparks flying out from it.
pub fn impact(position: Vec2, start: f32, force: f32, color: Color32) -> impl Bundle {
    let star = Burst { force }.starting(start, picture(Prop::Burst, position, layer::EFFECTS).tinted(color));
    (group(Vec2::ZERO, 0.0), children![star, debris(Prop::Spark, position, start, force, color)])
}

/// One piece thrown out by a blow.
#[derive(Component)]
struct Debris {
    angle: f32,
    distance: f32,
}

impl Effect for Debris {
    const SECONDS: f32 = 0.39;

    fn look(&self, age: Age) -> Look {
        const DROP: f32 = 34.0;
        const FIRST_SCALE: f32 = 1.25;
        let flown = Vec2::from_angle(self.angle) * self.distance * settle(age.share);
        Look {
            offset: flown - Vec2::Y * DROP * age.share.powi(2),
            angle: self.angle,
            scale: Vec2::splat(FIRST_SCALE - age.share),
            ..default()
        }
    }
}

/// Copies of `prop` thrown out in all directions, more and further with more `force`.
pub fn debris(prop: Prop, position: Vec2, start: f32, force: f32, color: Color32) -> impl Bundle {
    const COUNT: [f32; 2] = [6.0, 18.0];
    const DISTANCE: [f32; 2] = [46.0, 136.0];
    /// Each piece flies a share of the distance between these.
    const SPREAD: [f32; 2] = [0.5, 1.2];
    let count = COUNT[0].lerp(COUNT[1], force) as usize;
    let piece = move |index: usize| {
        let angle = (index as f32 + scatter(count, index)) / count as f32 * TAU;
        let distance = DISTANCE[0].lerp(DISTANCE[1], force) * SPREAD[0].lerp(SPREAD[1], scatter(21, index));
        Debris { angle, distance }.starting(start, picture(prop, Vec2::ZERO, 0.0).tinted(color))
    };
    (group(position, layer::EFFECTS + layer::ABOVE), Children::spawn(SpawnIter((0..count).map(piece))))
}

#[derive(Component)]
struct Ripple {
    size: f32,
}

impl Effect for Ripple {
    const SECONDS: f32 = 0.39;

    fn look(&self, age: Age) -> Look {
        const FIRST_SCALE: f32 = 0.3;
        Look {
            scale: Vec2::splat(self.size * (FIRST_SCALE + settle(age.share))),
            opacity: 1.0 - age.share,
            ..default()
        }
    }
}

/// A widening ring.
pub fn ripple(position: Vec2, start: f32, size: f32, color: Color32) -> impl Bundle {
    Ripple { size }.starting(start, picture(Prop::Ring, position, layer::EFFECTS - layer::ABOVE).tinted(color))
}

#[derive(Component)]
struct Slash {
    by: Side,
}

impl Effect for Slash {
    const SECONDS: f32 = 0.32;

    fn look(&self, age: Age) -> Look {
        /// The shares of its life by which the tip has arrived, and at which the tail sets off.
        const TIP_ARRIVES: f32 = 0.2;
        const TAIL_LEAVES: f32 = 0.45;
        let crop = [progress(age.share, TAIL_LEAVES, 1.0 - TAIL_LEAVES), progress(age.share, 0.0, TIP_ARRIVES)];
        Look { scale: vec2(facing(self.by), 1.0), opacity: 0.7, crop, ..default() }
    }
}

/// The trail of a weapon that arrives at `position`, `impact` seconds into the clip.
pub fn slash(position: Vec2, impact: f32, by: Side) -> impl Bundle {
    const LEAD: f32 = 0.06;
    let trail = picture(Prop::Slash, position, layer::EFFECTS - 2.0 * layer::ABOVE).tinted(palette::FLASH);
    Slash { by }.starting(impact - LEAD, trail)
}

/// One puff of the dust that a fall raises.
#[derive(Component)]
struct Dust {
    /// Counted from the middle one.
    place: f32,
    rise: f32,
    size: f32,
}

impl Effect for Dust {
    const SECONDS: f32 = 0.6;

    fn look(&self, age: Age) -> Look {
        const SPACING: [f32; 2] = [26.0, 42.0];
        const FIRST_SCALE: f32 = 0.6;
        let spread = settle(age.share);
        Look {
            offset: vec2(self.place * SPACING[0].lerp(SPACING[1], spread), self.rise * spread) * self.size,
            scale: Vec2::splat(self.size * (FIRST_SCALE + age.share)),
            opacity: (1.0 - age.share) / 2.0,
            ..default()
        }
    }
}

/// The dust raised by a figure that begins to fall at `start`.
pub fn dust(puppet: Puppet, start: f32) -> impl Bundle {
    const PUFFS: usize = 7;
    const RISE: [f32; 2] = [8.0, 34.0];
    let puff = move |index: usize| {
        let place = index as f32 - (PUFFS / 2) as f32;
        let dust = Dust { place, rise: RISE[0].lerp(RISE[1], scatter(22, index)), size: puppet.size };
        dust.starting(start + FALL, picture(Prop::Dust, Vec2::ZERO, 0.0))
    };
    (group(puppet.feet, layer::DUST), Children::spawn(SpawnIter((0..PUFFS).map(puff))))
}
