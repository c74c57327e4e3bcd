//! A health bar that drains, with a pale trail that catches up.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::motion::{progress, settle};
use super::picture::{Picture, picture, plate};
use super::root::{FighterOf, group};
use super::{StageSystems, layer};
use crate::game::art::Label;
use crate::game::palette;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, show_gauges.in_set(StageSystems::Animate));
}

const BORDER: u32 = 2;
const ROUNDING_SHARE_OF_HEIGHT: f32 = 0.3;
/// The last point of health stays visible, however large the bar's scale is.
const LEAST_SHARE: f32 = 0.025;
const DROP_SECONDS: f32 = 0.16;
const TRAIL_DELAY: f32 = 0.22;
const TRAIL_SECONDS: f32 = 0.34;

/// How a bar looks.
#[derive(Component, Clone, Copy)]
#[require(Gauge)]
pub struct HealthBar {
    pub rect: Rect,
    pub color: Color32,
    pub fills_from_right: bool,
    /// Goes before the numbers.
    pub unit: &'static str,
}

/// What a bar shows: health on its way from one value to another.
#[derive(Component, Clone, Copy, Default, PartialEq)]
pub struct Gauge {
    pub from: u32,
    pub to: u32,
    pub full: u32,
    /// Since the change began; negative before it.
    pub seconds: f32,
}

/// A child of a bar.
#[derive(Component, Clone, Copy, PartialEq)]
pub enum BarPart {
    Trail,
    Fill,
    Number,
}

impl HealthBar {
    /// The bar of `fighter`.
    pub fn bundle(self, fighter: Entity, layer: f32) -> impl Bundle {
        let radius = (self.rect.height() * ROUNDING_SHARE_OF_HEIGHT) as u32;
        let parts = children![
            plate(self.rect.inflate(BORDER as f32), radius + BORDER, palette::INK, 0.0),
            (BarPart::Trail, plate(self.rect, radius, palette::FLASH, layer::ABOVE)),
            (BarPart::Fill, plate(self.rect, radius, self.color, 2.0 * layer::ABOVE)),
            (BarPart::Number, picture(self.number(Gauge::default()), self.rect.center(), 3.0 * layer::ABOVE)),
        ];
        (self, FighterOf(fighter), group(Vec2::ZERO, layer), parts)
    }

    fn number(self, gauge: Gauge) -> Label {
        const LEAST_TEXT_SIZE: f32 = 4.0;
        let value = if gauge.seconds < 0.0 { gauge.from } else { gauge.to };
        let size = LEAST_TEXT_SIZE + self.rect.height() / 2.0;
        Label::new(format!("{}{value} / {}", self.unit, gauge.full), size as u32, palette::TEXT)
            .within(self.rect.width())
    }

    fn crop(self, share: f32) -> [f32; 2] {
        let share = if share > 0.0 { share.max(LEAST_SHARE) } else { 0.0 };
        if self.fills_from_right { [1.0 - share, 1.0] } else { [0.0, share] }
    }
}

impl Gauge {
    /// Health that is not changing.
    pub fn steady(health: u32, full: u32) -> Self {
        Self { from: health, to: health, full, seconds: 0.0 }
    }

    fn share_at(self, progress: f32) -> f32 {
        (self.from as f32).lerp(self.to as f32, settle(progress)) / self.full.max(1) as f32
    }
}

fn show_gauges(
    bars: Query<(&HealthBar, &Gauge, &Children), Changed<Gauge>>,
    mut parts: Query<(&BarPart, &mut Picture)>,
) {
    for (bar, gauge, children) in &bars {
        let quick = gauge.share_at(progress(gauge.seconds, 0.0, DROP_SECONDS));
        let slow = gauge.share_at(progress(gauge.seconds, TRAIL_DELAY, TRAIL_SECONDS));
        let (fill, trail) = (quick.min(slow), quick.max(slow));
        let mut own_parts = parts.iter_many_mut(children);
        while let Some((part, mut picture)) = own_parts.fetch_next() {
            match part {
                BarPart::Trail => Picture::set_crop(&mut picture, bar.crop(if trail > fill { trail } else { 0.0 })),
                BarPart::Fill => Picture::set_crop(&mut picture, bar.crop(fill)),
                BarPart::Number => Picture::set_art(&mut picture, bar.number(*gauge)),
            }
        }
    }
}
