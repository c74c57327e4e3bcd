//! Passing effects. Each takes the seconds since it began, and draws nothing outside its life.

use std::f32::consts::TAU;

use bevy::math::{Vec2, vec2};
use bevy_egui::egui::Color32;

use super::canvas::Canvas;
use super::motion::{during, facing, pop, progress, settle};
use super::pose::{FALL, FREEZE};
use super::puppet::Puppet;
use crate::game::art::{Label, Prop, scatter};
use crate::game::palette;
use crate::rules::Side;

/// How hard a blow feels, from 0 to 1, by the share of full health that it takes.
pub fn force(damage: u32, full_health: u32) -> f32 {
    (damage as f32 / full_health.max(1) as f32).min(1.0).sqrt()
}

/// The stage's jolt after a blow.
pub fn shake(time: f32, force: f32) -> Vec2 {
    during(time, 0.0, 0.4).map_or(Vec2::ZERO, |life| {
        vec2((time * 71.0).cos(), 0.6 * (time * 53.0).sin()) * 10.0 * force * (1.0 - life).powi(2)
    })
}

/// The brightness of a figure that was just hurt.
pub fn flash(canvas: &Canvas, time: f32) -> f32 {
    during(time, 0.0, FREEZE + 0.1).filter(|_| !canvas.is_calm).map_or(1.0, |life| 1.0 + 2.2 * (1.0 - life))
}

/// How far a blow has brought the crowd to its feet.
pub fn uproar(time: f32, force: f32) -> f32 {
    during(time, 0.0, 0.75).map_or(0.0, |life| force * (1.0 - life))
}

/// A star that holds through the freeze, then sparks flying out from it.
pub fn impact(canvas: &mut Canvas, at: Vec2, time: f32, force: f32, color: Color32) {
    if let Some(life) = during(time, 0.0, FREEZE + 0.12).filter(|_| !canvas.is_calm) {
        canvas.draw(Prop::Burst, at).tint(color).scale((0.6 + 0.7 * force) * (1.0 - life.powi(3))).turn(life * 0.4);
    }
    scatter_out(canvas, Prop::Spark, at, time - FREEZE / 2.0, force, color);
}

/// Copies of `prop` thrown out in all directions, more and further with more `force`.
pub fn scatter_out(canvas: &mut Canvas, prop: Prop, at: Vec2, time: f32, force: f32, color: Color32) {
    let Some(life) = during(time, 0.0, 0.48) else { return };
    let count = 6 + (force * 12.0) as usize;
    for index in 0..count {
        let angle = (index as f32 + scatter(count, index)) / count as f32 * TAU;
        let distance = (46.0 + 90.0 * force) * (0.5 + 0.7 * scatter(21, index)) * settle(life);
        let place = at + Vec2::from_angle(angle) * distance + vec2(0.0, 34.0 * life * life);
        canvas.draw(prop, place).tint(color).turn(angle).scale(1.25 - life);
    }
}

/// A widening ring.
pub fn ripple(canvas: &mut Canvas, at: Vec2, time: f32, size: f32, color: Color32) {
    if let Some(life) = during(time, 0.0, 0.42) {
        canvas.draw(Prop::Ring, at).tint(color).scale(size * (0.3 + settle(life))).fade(1.0 - life);
    }
}

/// The trail of a weapon swung by `side`, which arrives at time 0.
pub fn slash(canvas: &mut Canvas, at: Vec2, time: f32, side: Side, size: f32) {
    if let Some(life) = during(time, -0.06, 0.32) {
        canvas
            .draw(Prop::Slash, at)
            .size(size)
            .stretch(vec2(facing(side), 1.0))
            .crop(progress(life, 0.45, 0.55), progress(life, 0.0, 0.2))
            .tint(palette::FLASH)
            .fade(0.7);
    }
}

/// Text that pops up and drifts to rest a little higher.
pub fn float(canvas: &mut Canvas, label: Label, at: Vec2, time: f32) {
    if time >= 0.0 {
        let rise = 26.0 * settle(progress(time, 0.0, 0.6));
        canvas.draw(label, at - vec2(0.0, rise)).scale(0.4 + 0.6 * pop(progress(time, 0.0, 0.2)));
    }
}

/// The dust raised by a figure that began to fall `time` ago.
pub fn dust(canvas: &mut Canvas, puppet: &Puppet, time: f32) {
    let Some(life) = during(time, FALL, 0.6) else { return };
    for index in 0..7 {
        let along = (index as f32 - 3.0) * (26.0 + 16.0 * settle(life));
        let rise = (8.0 + 26.0 * scatter(22, index)) * settle(life);
        canvas
            .draw(Prop::Dust, puppet.feet + vec2(along, -rise) * puppet.size)
            .scale(puppet.size * (0.6 + life))
            .fade(0.5 * (1.0 - life));
    }
}
