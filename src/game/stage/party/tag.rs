//! A few words on a small plate.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use crate::game::art::Label;
use crate::game::palette;
use crate::game::stage::picture::{PlacedPicture, picture, plate};
use crate::game::stage::root::Stage;
use crate::game::stage::text_effects::FadeIn;
use crate::game::stage::timed::Effect;
use crate::game::stage::{banner, layer};

/// About how wide a letter is, as a share of its size.
const LETTER_WIDTH: f32 = 0.59;
const LINE_HEIGHT: f32 = 1.2;
const PADDING: Vec2 = vec2(5.0, 2.0);

pub struct Tag<'a> {
    pub lines: &'a [&'a str],
    pub size: u32,
    pub color: Color32,
    pub most_width: f32,
}

impl Tag<'_> {
    pub fn extent(&self) -> Vec2 {
        let letters = self.lines.iter().map(|line| line.chars().count()).max().unwrap_or(0);
        let text = vec2(LETTER_WIDTH * letters as f32, LINE_HEIGHT * self.lines.len() as f32) * self.size as f32;
        (text + 2.0 * PADDING).min(vec2(self.most_width, f32::MAX)).round()
    }

    /// Its border, its plate and its words.
    pub fn pictures(&self, centre: Vec2, layer: f32) -> Vec<PlacedPicture> {
        let rect = Rect::from_center_size(centre, self.extent());
        let words = self.lines.iter().enumerate().map(|(index, &line)| {
            let color = if index == 0 { self.color } else { palette::TEXT };
            let level = rect.max.y - PADDING.y - (index as f32 + 0.5) * LINE_HEIGHT * self.size as f32;
            let label = Label::new(line, self.size, color).flat().within(rect.width() - PADDING.x);
            picture(label, vec2(centre.x, level), layer + 2.0 * layer::ABOVE)
        });
        let plates =
            [plate(rect, 6, self.color, layer), plate(rect.inflate(-1.0), 5, palette::INK, layer + layer::ABOVE)];
        plates.into_iter().chain(words).collect()
    }
}

/// A sentence that follows the banner of the finale.
pub fn spawn_under_banner(clip: &mut ChildSpawnerCommands, stage: Stage, banner: Rect, sentence: &str) {
    let tag = Tag { lines: &[sentence], size: 14, color: palette::TEXT, most_width: stage.size.x - 40.0 };
    for part in tag.pictures(vec2(0.0, banner.min.y - 18.0), layer::BANNER) {
        clip.spawn(FadeIn.starting(banner::RAISED + 0.6, part));
    }
}
