//! The nine fights in a row, and how far the company has come.

use crate::game::panels::prelude::*;
use crate::rules::gauntlet::{FIGHTS, Run, has_champion};

pub const HEIGHT: f32 = 70.0;

/// Draws it across the top of `room`. Only champions are named before they are next.
pub fn show(ui: &Ui, room: Rect, run: &Run) {
    const LONGEST_STEP: f32 = 88.0;
    let step = ((room.width() - 380.0) / (FIGHTS - 1) as f32).min(LONGEST_STEP);
    let centre = |fight: usize| pos2(room.center().x + step * (fight as f32 - (FIGHTS / 2) as f32), room.top() + 30.0);
    let painter = ui.painter();
    painter.line_segment([centre(0), centre(FIGHTS - 1)], (3.0, palette::SELECTION));
    painter.line_segment([centre(0), centre(run.fight())], (3.5, palette::ACCENT));
    for fight in 0..FIGHTS {
        let (centre, radius) = (centre(fight), if has_champion(fight) { 19.0 } else { 14.0 });
        let (fill, ring, ink) = match fight.cmp(&run.wins()) {
            std::cmp::Ordering::Less => (palette::ACCENT, palette::ACCENT, palette::INK),
            std::cmp::Ordering::Equal => (palette::INK, palette::ACCENT, palette::TEXT),
            std::cmp::Ordering::Greater => (palette::INK, palette::SELECTION, palette::MUTED),
        };
        painter.circle(centre, radius, fill, (2.5, ring));
        painter.text(centre, Align2::CENTER_CENTER, fight + 1, bold(Size::Body), ink);
        let enemy = run.road[fight].team.name.as_str();
        if has_champion(fight) {
            painter.text(
                centre + vec2(0.0, 23.0),
                Align2::CENTER_TOP,
                enemy.to_uppercase(),
                bold(Size::Tiny),
                palette::MUTED,
            );
        }
        let is_known = has_champion(fight) || fight <= run.wins();
        let name = format!("Fight {}: {}", fight + 1, if is_known { enemy } else { "not yet known" });
        let area = Rect::from_center_size(centre, Vec2::splat(2.0 * radius));
        let response = ui.interact(area, ui.id().with(("road", fight)), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, &name));
        response.on_hover_text(name);
    }
}
