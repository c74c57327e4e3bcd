//! Puts the words of an Arabic or Hebrew name in their right order in the panels.
//!
//! egui shapes each such word properly, but lays the words out from left to right. Only neighbouring
//! words are turned round here: the full bidirectional algorithm would also pull in the numbers that
//! follow a name in the log.

use std::ops::Range;
use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::epaint::text::{Glyph, Row};
use bevy_egui::egui::{Galley, Shape};
use bevy_egui::{EguiFullOutput, EguiPostUpdateSet};
use unicode_bidi::{BidiClass, bidi_class};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        reorder_panels.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput),
    );
}

fn reorder_panels(mut output: Single<&mut EguiFullOutput>) {
    for clipped in output.0.iter_mut().flat_map(|output| &mut output.shapes) {
        reorder_shape(&mut clipped.shape);
    }
}

pub fn reorder_shape(shape: &mut Shape) {
    match shape {
        Shape::Vec(shapes) => shapes.iter_mut().for_each(reorder_shape),
        Shape::Text(text) if !text.galley.is_ascii() && text.galley.chars().any(is_right_to_left) => {
            reorder_galley(Arc::make_mut(&mut text.galley));
        }
        _ => {}
    }
}

fn is_right_to_left(character: char) -> bool {
    matches!(bidi_class(character), BidiClass::R | BidiClass::AL | BidiClass::AN)
}

fn reorder_galley(galley: &mut Galley) {
    for placed in &mut galley.rows {
        let row = Arc::make_mut(&mut placed.row);
        let characters: Vec<_> = row.glyphs.iter().map(|glyph| glyph.chr).collect();
        for phrase in phrases(&characters) {
            reverse_words(row, phrase);
        }
    }
}

fn joins_words(character: char) -> bool {
    character.is_whitespace() || character == '-'
}

/// The stretches that hold only right-to-left words and what joins them.
fn phrases(characters: &[char]) -> Vec<Range<usize>> {
    let mut phrases: Vec<Range<usize>> = Vec::new();
    let mut is_open = false;
    for (index, &character) in characters.iter().enumerate() {
        let is_mark = matches!(bidi_class(character), BidiClass::NSM | BidiClass::BN);
        match phrases.last_mut() {
            Some(phrase) if is_open && (is_right_to_left(character) || is_mark) => phrase.end = index + 1,
            _ if is_right_to_left(character) => {
                phrases.push(index..index + 1);
                is_open = true;
            }
            _ => is_open &= joins_words(character),
        }
    }
    phrases
}

/// Moves each word of the phrase to its mirror image's place.
fn reverse_words(row: &mut Row, phrase: Range<usize>) {
    /// The vertices of a glyph's rectangle.
    const CORNERS: usize = 4;
    let left_plus_right = |glyphs: &[Glyph]| {
        let left = glyphs.iter().map(|glyph| glyph.pos.x).fold(f32::INFINITY, f32::min);
        left + glyphs.iter().map(Glyph::max_x).fold(left, f32::max)
    };
    let glyphs = &mut row.glyphs[phrase];
    let whole = left_plus_right(glyphs);
    for word in glyphs.chunk_by_mut(|one, next| joins_words(one.chr) == joins_words(next.chr)) {
        let shift = (whole - left_plus_right(word)).round();
        for glyph in word {
            glyph.pos.x += shift;
            let corners = if glyph.uv_rect.is_nothing() { 0 } else { CORNERS };
            for vertex in row.visuals.mesh.vertices.iter_mut().skip(glyph.first_vertex as usize).take(corners) {
                vertex.pos.x += shift;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::epaint::text::{FontDefinitions, Fonts, TextOptions};
    use bevy_egui::egui::{Color32, FontId};

    use super::*;

    #[test]
    fn a_phrase_stops_at_numbers_and_punctuation() {
        let characters: Vec<_> = "CR: ابن علي 10, עדן: בן-דוד".chars().collect();
        let found: Vec<String> =
            phrases(&characters).into_iter().map(|phrase| characters[phrase].iter().collect()).collect();
        assert_eq!(found, ["ابن علي", "עדן", "בן-דוד"]);
    }

    #[test]
    fn words_change_places_and_keep_their_letters_in_order() {
        let mut fonts = Fonts::new(TextOptions::default(), FontDefinitions::default());
        // The bundled fonts have no Arabic, and moving words is the same in any script.
        let galley = fonts.with_pixels_per_point(1.0).layout_no_wrap(
            "1 abc de 2".into(),
            FontId::monospace(20.0),
            Color32::WHITE,
        );
        let mut row = (*galley.rows[0].row).clone();
        reverse_words(&mut row, 2..8);
        let mut drawn: Vec<_> = row.glyphs.iter().filter(|glyph| glyph.chr != ' ').collect();
        drawn.sort_by_key(|glyph| row.visuals.mesh.vertices[glyph.first_vertex as usize].pos.x as i32);
        assert_eq!(drawn.iter().map(|glyph| glyph.chr).collect::<String>(), "1deabc2");
    }
}
