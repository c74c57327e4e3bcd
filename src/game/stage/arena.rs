//! The arena behind both kinds of battle.

use bevy::math::{Rect, Vec2, vec2};

use super::canvas::Canvas;
use crate::game::art::{ArenaShape, Art, Prop};
use crate::game::palette;

/// The backdrop is this much larger than the stage all round, so that a shake shows no gap.
const MARGIN: f32 = 12.0;

/// Draws the arena. `excitement`, from 0 to 1, brings the crowd to its feet.
pub fn draw(canvas: &mut Canvas, size: Vec2, horizon: f32, excitement: f32) {
    let outer = (size + 2.0 * MARGIN).ceil().as_uvec2();
    let shape = ArenaShape { width: outer.x, height: outer.y, horizon: (horizon + MARGIN) as u32 };
    let corner = Vec2::splat(-MARGIN);
    let (clock, excitement) = (canvas.clock, if canvas.is_calm { 0.0 } else { excitement });
    canvas.draw(Art::Arena(shape), corner);

    let parapet = corner + vec2(0.0, shape.parapet());
    for row in 0..2 {
        let phase = row as f32 * 1.9;
        let rise = 0.7 * (clock * 1.7 + phase).sin() + 7.0 * excitement * (clock * 8.0 + phase).sin().abs();
        canvas.draw(Art::Crowd { width: shape.width, row }, parapet - vec2(0.0, rise));
    }
    canvas.plate(Rect::from_corners(parapet, parapet + vec2(outer.x as f32, 10.0)), 0, palette::PARAPET);

    let flicker = |x: f32, speed: f32| 0.6 * (clock * speed + x).sin() + 0.4 * (clock * speed * 2.3 + x * 1.7).sin();
    let torch = |x: f32| corner + vec2(x, shape.torch_level());
    for x in shape.pillars() {
        canvas.draw(Prop::Glow, torch(x) - vec2(0.0, 11.0)).tint(palette::FIRE).fade(0.3 + 0.12 * flicker(x, 7.0));
    }
    for x in shape.pillars() {
        let stretch = vec2(1.0 - 0.08 * flicker(x, 7.0), 1.0 + 0.16 * flicker(x, 7.0));
        canvas.draw(Prop::Flame, torch(x)).stretch(stretch).turn(0.1 * flicker(x, 4.0));
    }
}
