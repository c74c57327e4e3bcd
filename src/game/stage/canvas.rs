//! The list of what is on stage this frame.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use crate::game::art::Art;

/// One sprite on the stage. Lengths are stage units from the top left; angles are clockwise radians.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Sprite)]
pub struct Drawn {
    pub art: Art,
    pub at: Vec2,
    /// The size at which the art is rasterised, so that it is sharp at rest.
    pub(super) size: f32,
    /// A passing change of size on top of that.
    pub(super) stretch: Vec2,
    pub(super) angle: f32,
    pub(super) tint: LinearRgba,
    /// The span of its width that is shown, from 0 to 1.
    pub crop: [f32; 2],
}

impl Drawn {
    pub(super) fn size(&mut self, size: f32) -> &mut Self {
        self.size = size;
        self
    }

    pub(super) fn scale(&mut self, scale: f32) -> &mut Self {
        self.stretch(Vec2::splat(scale))
    }

    pub(super) fn stretch(&mut self, stretch: Vec2) -> &mut Self {
        self.stretch *= stretch;
        self
    }

    pub(super) fn turn(&mut self, angle: f32) -> &mut Self {
        self.angle = angle;
        self
    }

    pub(super) fn tint(&mut self, color: Color32) -> &mut Self {
        self.tint = Color::srgb_u8(color.r(), color.g(), color.b()).to_linear().with_alpha(self.tint.alpha);
        self
    }

    /// Multiplies the colours: below 1 darkens, above 1 flashes.
    pub(super) fn light(&mut self, light: f32) -> &mut Self {
        self.tint = (self.tint * light).with_alpha(self.tint.alpha);
        self
    }

    pub(super) fn fade(&mut self, opacity: f32) -> &mut Self {
        self.tint.alpha *= opacity.clamp(0.0, 1.0);
        self
    }

    pub(super) fn crop(&mut self, from: f32, to: f32) -> &mut Self {
        self.crop = [from, to];
        self
    }
}

/// What the stage shows this frame, from back to front.
#[derive(Resource, Default)]
pub(super) struct Canvas {
    drawn: Vec<Drawn>,
    area: Rect,
    pixels_per_unit: f32,
    ambient_seconds: f64,
    /// Seconds of ambient movement so far, in steps.
    pub clock: f32,
    shake: Vec2,
    /// Motion is reduced: no shake, flash or confetti.
    pub is_calm: bool,
}

impl Canvas {
    pub fn clear(&mut self, area: Rect, seconds: f32, is_calm: bool) {
        self.is_calm = is_calm;
        self.drawn.clear();
        self.area = area;
        // Breathing and flicker are too slight to need more steps, and between steps they need no painting.
        const STEPS_A_SECOND: f64 = 20.0;
        self.ambient_seconds += f64::from(seconds);
        self.clock = ((self.ambient_seconds * STEPS_A_SECOND).floor() / STEPS_A_SECOND) as f32;
        self.shake = Vec2::ZERO;
    }

    /// Shifts everything drawn from now on.
    pub fn shake(&mut self, by: Vec2) {
        self.shake = if self.is_calm { Vec2::ZERO } else { by };
    }

    /// Scales the stage so that `least` fits, and returns its full size. `None` if it has no room.
    pub fn fit(&mut self, least: Vec2) -> Option<Vec2> {
        self.pixels_per_unit = (self.area.size() / least).min_element();
        (self.pixels_per_unit > 0.1).then(|| self.area.size() / self.pixels_per_unit)
    }

    pub fn draw(&mut self, art: impl Into<Art>, at: Vec2) -> &mut Drawn {
        self.drawn.push_mut(Drawn {
            art: art.into(),
            at: at + self.shake,
            size: 1.0,
            stretch: Vec2::ONE,
            angle: 0.0,
            tint: LinearRgba::WHITE,
            crop: [0.0, 1.0],
        })
    }

    /// A rounded rectangle.
    pub fn plate(&mut self, rect: Rect, radius: u32, color: Color32) -> &mut Drawn {
        let size = rect.size().round().as_uvec2();
        self.draw(Art::Plate { width: size.x, height: size.y, radius }, rect.min).tint(color)
    }

    /// Where a point of the stage is in the window, in physical pixels.
    pub fn pixel(&self, at: Vec2) -> Vec2 {
        self.area.min + at * self.pixels_per_unit
    }

    pub fn drawn(&self) -> &[Drawn] {
        &self.drawn
    }

    pub fn area(&self) -> Rect {
        self.area
    }

    pub fn pixels_per_unit(&self) -> f32 {
        self.pixels_per_unit
    }
}
