//! The triangle of types: each one, with an arrow to the one that it beats.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::prelude::*;

use crate::game::art::{Label, Prop};
use crate::game::palette;
use crate::game::stage::layer;
use crate::game::stage::picture::{picture, plate};
use crate::game::stage::root::group;
use crate::rules::party::Element;

const PLATE: Rect = Rect { min: vec2(-52.0, -39.0), max: vec2(52.0, 53.0) };
const ROUNDING: u32 = 12;
/// From the middle to a corner.
const RADIUS: Vec2 = vec2(32.0, 26.0);
const ICON_SIZE: f32 = 0.5;
const ARROW_SIZE: f32 = 0.75;
const TYPE_TEXT: u32 = 10;
/// A type's word is this far above its icon at the top, and below it at the foot.
const WORD_GAP: f32 = 18.0;
const BEATS_TEXT: u32 = 9;
const BEATS_PLACE: Vec2 = vec2(0.0, -2.0);

pub fn spawn(parent: &mut ChildSpawnerCommands, centre: Vec2) {
    parent.spawn(group(centre, layer::HUD)).with_children(|chart| {
        chart.spawn(plate(PLATE, ROUNDING, palette::INK, 0.0));
        chart.spawn(picture(Label::new("beats", BEATS_TEXT, palette::MUTED).flat(), BEATS_PLACE, 2.0 * layer::ABOVE));
        for (element, prey) in Element::ALL.into_iter().filter_map(|element| Some((element, element.prey()?))) {
            let (from, to) = (corner(element), corner(prey));
            let arrow =
                picture(Prop::Arrow, from.midpoint(to), layer::ABOVE).sized(ARROW_SIZE).turned((to - from).to_angle());
            let word = Label::new(element.label(), TYPE_TEXT, palette::TEXT).flat();
            chart.spawn(picture(Prop::from(element), from, layer::ABOVE).sized(ICON_SIZE));
            chart.spawn(arrow.tinted(palette::ACCENT));
            chart.spawn(picture(word, from + Vec2::Y * WORD_GAP * from.y.signum(), layer::ABOVE));
        }
    });
}

/// Clockwise from the top, each beating the next.
fn corner(element: Element) -> Vec2 {
    let thirds = match element {
        Element::Rock | Element::None => 0.0,
        Element::Scissors => 1.0,
        Element::Paper => 2.0,
    };
    Vec2::from_angle(FRAC_PI_2 - thirds * TAU / 3.0) * RADIUS
}
