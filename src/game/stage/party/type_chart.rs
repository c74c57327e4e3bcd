//! Classic's types in a line, each with an arrow to the one that it beats.

use bevy::prelude::*;

use crate::game::art::{Label, Prop};
use crate::game::palette;
use crate::game::stage::layer;
use crate::game::stage::picture::{picture, plate};
use crate::game::stage::root::{Stage, group};
use crate::rules::party::Element;
use crate::rules::rulebook::{Factors, Rulebook};

/// From the top left corner of the stage.
const PLATE: Rect = Rect { min: vec2(5.0, -26.0), max: vec2(181.0, -4.0) };
const ROUNDING: u32 = 7;
const WORD_TEXT: u32 = 10;
/// From the left of the plate to the word, and to the first type.
const WORD_INSET: f32 = 22.0;
const FIRST_INSET: f32 = 52.0;
const PITCH: f32 = 36.0;
const ICON_SIZE: f32 = 0.4;
const ARROW_SIZE: f32 = 0.6;

/// Whether a rulebook has just these types, and each beats the same one.
pub fn is_that_of(book: &Rulebook) -> bool {
    let element = |place: usize| book.names.types[place].parse::<Element>().ok();
    let beats_its_prey = |(own, factors): (usize, &Factors)| {
        let beaten = factors.iter().filter(|&&(_, factor)| factor > 1.0).map(|&(other, _)| element(other));
        beaten.eq([Some(element(own).and_then(Element::prey).unwrap_or(Element::None))])
    };
    book.chart.len() == Element::RIVALS.len() && book.chart.iter().enumerate().all(beats_its_prey)
}

pub fn spawn(parent: &mut ChildSpawnerCommands, stage: Stage) {
    parent.spawn(group(stage.below_top(0.0) - Vec2::X * stage.size.x / 2.0, layer::HUD)).with_children(|chart| {
        let at = |inset: f32| vec2(PLATE.min.x + inset, PLATE.center().y);
        chart.spawn(plate(PLATE, ROUNDING, palette::INK, 0.0));
        chart.spawn(picture(Label::new("Beats", WORD_TEXT, palette::MUTED).flat(), at(WORD_INSET), layer::ABOVE));
        let circle = std::iter::successors(Some(Element::Rock), |element| element.prey());
        for (index, element) in circle.take(Element::RIVALS.len() + 1).enumerate() {
            let inset = FIRST_INSET + PITCH * index as f32;
            chart.spawn(picture(Prop::from(element), at(inset), layer::ABOVE).sized(ICON_SIZE));
            if index > 0 {
                let arrow = picture(Prop::Arrow, at(inset - PITCH / 2.0), layer::ABOVE);
                chart.spawn(arrow.sized(ARROW_SIZE).tinted(palette::ACCENT));
            }
        }
    });
}
