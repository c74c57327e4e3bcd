//! A health bar that drains, with a pale trail that catches up.

use bevy::math::{FloatExt, Rect};

use super::canvas::Canvas;
use super::motion::{progress, settle};
use crate::game::art::Label;
use crate::game::palette;
use crate::rules::Side;

/// Health on its way from one value to another.
#[derive(Clone, Copy)]
pub struct Gauge {
    pub from: u32,
    pub to: u32,
    pub full: u32,
    /// Seconds since the change began; negative before it.
    pub time: f32,
}

impl Gauge {
    fn value_at(self, share: f32) -> f32 {
        (self.from as f32).lerp(self.to as f32, settle(share)) / self.full.max(1) as f32
    }

    /// Draws the bar, filled from the left or from the right, with its numbers after `unit`.
    pub fn draw(self, canvas: &mut Canvas, rect: Rect, side: Side, from_right: bool, unit: &str) {
        let radius = (rect.height() * 0.3) as u32;
        canvas.plate(rect.inflate(2.0), radius + 2, palette::INK);
        let quick = self.value_at(progress(self.time, 0.0, 0.16));
        let slow = self.value_at(progress(self.time, 0.22, 0.34));
        // The last point of health stays visible however large the bar's scale is.
        let visible = |share: f32| if share > 0.0 { share.max(0.025) } else { 0.0 };
        let (fill, trail) = (visible(quick.min(slow)), visible(quick.max(slow)));
        for (share, color) in [(if trail > fill { trail } else { 0.0 }, palette::FLASH), (fill, palette::side(side))] {
            let (from, to) = if from_right { (1.0 - share, 1.0) } else { (0.0, share) };
            canvas.plate(rect, radius, color).crop(from, to);
        }
        let value = if self.time < 0.0 { self.from } else { self.to };
        let size = (rect.height() * 0.5 + 4.0) as u32;
        canvas.draw(Label::new(format!("{unit}{value} / {}", self.full), size, palette::TEXT), rect.center());
    }
}
