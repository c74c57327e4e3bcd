//! The banner that ends a battle.

use bevy::math::{Rect, Vec2, vec2};

use super::canvas::Canvas;
use super::motion::{during, pop, progress};
use crate::game::art::{Label, Prop, scatter};
use crate::game::battle::Playback;
use crate::game::palette;
use crate::report::Verdict;
use crate::rules::Side;

/// The seconds into the finale at which the banner appears and the winner cheers.
pub const RAISED: f32 = 0.6;

/// How excited the crowd is, `time` into the finale.
pub fn ovation(time: f32) -> f32 {
    progress(time, RAISED, 0.2) - progress(time, Playback::FINALE_SECONDS - 1.0, 1.0)
}

/// The banner's height where there is room for it.
pub const FULL_HEIGHT: f32 = 84.0;

/// Draws the verdict from `top` down, with confetti if somebody won.
pub fn draw(
    canvas: &mut Canvas,
    stage: Vec2,
    [top, height]: [f32; 2],
    verdict: &Verdict,
    winner: Option<Side>,
    time: f32,
) {
    if let Some(side) = winner.filter(|_| !canvas.is_calm) {
        confetti(canvas, stage, side, time - RAISED);
    }
    let shown = progress(time, RAISED, 0.3);
    let color = winner.map_or(palette::TEXT, palette::side);
    let centre = vec2(stage.x / 2.0, top + height / 2.0);
    let (headline_size, detail_size) = ((7.0 + height / 3.0) as u32, (9.0 + height / 12.0) as u32);
    let frame = Rect::from_center_size(centre, vec2(480.0, height));
    let (from, to) = (0.5 - shown / 2.0, 0.5 + shown / 2.0);
    canvas.plate(frame.inflate(2.0), 16, color).crop(from, to);
    canvas.plate(frame, 14, palette::INK).crop(from, to);
    let room = frame.width() - 36.0;
    canvas
        .draw(
            Label::new(&verdict.headline, headline_size, color).flat().within(room),
            centre - vec2(0.0, height * 0.16),
        )
        .scale(pop(progress(time, RAISED + 0.12, 0.3)));
    let detail = verdict.detail.trim_end_matches('.');
    canvas
        .draw(Label::new(detail, detail_size, palette::TEXT).flat().within(room), centre + vec2(0.0, height * 0.28))
        .fade(progress(time, RAISED + 0.3, 0.2));
}

fn confetti(canvas: &mut Canvas, stage: Vec2, side: Side, time: f32) {
    for index in 0..48 {
        let Some(life) = during(time, scatter(31, index) * 1.1, 2.1) else { continue };
        let spin = time * (4.0 + 5.0 * scatter(32, index)) + index as f32;
        let at = vec2(scatter(33, index) * stage.x + 14.0 * spin.sin(), life * stage.y * 0.75);
        let color = [palette::side(side), palette::ACCENT, palette::FLASH][index % 3];
        canvas
            .draw(Prop::Confetti, at)
            .tint(color)
            .turn(spin * 0.4)
            .stretch(vec2(1.0, spin.cos()))
            .fade(4.0 * (1.0 - life));
    }
}
