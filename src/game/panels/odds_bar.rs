//! Each side's chance as a share of one bar.

use super::prelude::*;
use crate::analysis::Chance;

/// Shows the chances, or the words that stand in for them.
pub fn show(ui: &mut Ui, chances: Result<[Chance; 2], &str>, height: f32) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    ui.painter().rect_filled(rect, corner::SMALL, palette::CONTROL);
    let font = bold(if height < ROW { Size::Small } else { Size::Large });
    let chances = match chances {
        Ok(chances) => chances,
        Err(words) => {
            ui.painter().text(rect.center(), Align2::CENTER_CENTER, words, font, palette::MUTED);
            return response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, words));
        }
    };
    let shares = Side::BOTH.map(|side| {
        let size = vec2((rect.width() * chances[side].share() as f32 - 1.0).max(0.0), height);
        [Align2::LEFT_TOP, Align2::RIGHT_TOP][side].align_size_within_rect(size, rect)
    });
    for side in Side::BOTH {
        ui.painter().rect_filled(shares[side], corner::SMALL, palette::side(side));
    }
    for side in Side::BOTH {
        let text = ui.painter().layout_no_wrap(percent(chances[side]), font.clone(), palette::INK);
        let place = [Align2::LEFT_CENTER, Align2::RIGHT_CENTER][side]
            .align_size_within_rect(text.size(), rect.shrink2(vec2(8.0, 0.0)));
        if shares[side].width() > text.size().x + 10.0 {
            ui.painter().galley(place.min, text, palette::INK);
        } else {
            // Too thin a share to write on gets a tag in its colour.
            ui.painter().rect_filled(place.expand2(vec2(4.0, 0.0)), corner::SMALL, palette::INK);
            ui.painter().galley_with_override_text_color(place.min, text, palette::side(side));
        }
    }
    let [first, second] = chances.map(percent);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, format!("Odds: {first} to {second}")));
}
