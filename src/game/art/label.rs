//! Text on the stage. It is SVG like the rest, which gives it outlines and keeps it one sprite.

use bevy_egui::egui::Color32;

use super::{fonts, svg};
use crate::game::palette::{self, css};

/// Which part of a label sits on its origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// One line of bold, outlined text, vertically centred on its origin.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Label {
    pub text: String,
    size: u32,
    color: Color32,
    align: Align,
    outlined: bool,
    max_width: Option<u32>,
}

impl Label {
    pub fn new(text: impl Into<String>, size: u32, color: Color32) -> Self {
        Self { text: text.into(), size, color, align: Align::Centre, outlined: true, max_width: None }
    }

    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Without the outline, for text on a plain surface.
    pub fn flat(self) -> Self {
        Self { outlined: false, ..self }
    }

    /// Shrinks, and then shortens, text that would be wider than this.
    pub fn within(self, width: f32) -> Self {
        Self { max_width: Some(width as u32), ..self }
    }

    pub(super) fn svg(&self) -> String {
        const SMALLEST: f32 = 0.68;
        let full_size = self.size as f32;
        let svg = self.element(&self.text, full_size);
        let Some(room) = self.max_width else { return svg };
        let [left, right] = svg::span(&svg);
        let fit = room as f32 / (right - left).max(1.0);
        if fit >= SMALLEST {
            return self.element(&self.text, full_size * fit.min(1.0));
        }
        let keep = ((self.text.chars().count() as f32 * fit / SMALLEST) as usize).saturating_sub(2);
        self.element(&shortened(&self.text, keep), full_size * SMALLEST)
    }

    fn element(&self, text: &str, size: f32) -> String {
        let anchor = match self.align {
            Align::Left => "start",
            Align::Centre => "middle",
            Align::Right => "end",
        };
        let outline = if self.outlined { 1.5 + size * 0.13 } else { 0.0 };
        let writable: String = text.chars().filter(|&character| fonts::can_write(character)).collect();
        let text =
            if writable.is_empty() && !text.is_empty() { "?".into() } else { quick_xml::escape::escape(&writable) };
        format!(
            r#"<text y="{}" font-size="{size}" text-anchor="{anchor}" fill="{}" stroke="{}" stroke-width="{outline}" paint-order="stroke">{text}</text>"#,
            size * 0.36,
            css(self.color),
            css(palette::INK),
        )
    }
}

/// `keep` characters of `text`, with an ellipsis for the rest.
///
/// The middle goes, because the end may be "wins", or the number that tells namesakes apart.
pub fn shortened(text: &str, keep: usize) -> String {
    const LONGEST_TAIL: usize = 7;
    let letters: Vec<_> = text.chars().collect();
    let keep = keep.min(letters.len());
    let tail = (keep / 2).min(LONGEST_TAIL);
    letters[..keep - tail].iter().chain(&['…']).chain(&letters[letters.len() - tail..]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(text: &str) -> (u32, Vec<u8>) {
        let bitmap = crate::game::art::raster::art(&Label::new(text, 22, palette::TEXT).into(), 1.0).unwrap();
        (bitmap.size.x, bitmap.rgba)
    }

    #[test]
    fn any_name_is_written_as_it_reads() {
        assert!(drawn("Orc\u{ffff}") == drawn("Orc"), "a non-character is left out");
        assert!(drawn("Orc 🐉") != drawn("Orc 🔥"), "each emoji has a picture of its own, not the same box");
        for mark in ['`', '´', 'ʼ'] {
            assert!(drawn(&format!("a{mark}a")).0 > drawn("aa").0 + 3, "{mark} takes room of its own");
        }
    }
}
