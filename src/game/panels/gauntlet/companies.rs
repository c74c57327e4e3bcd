//! The strip under the cards: the company on the left, and whoever comes next on the right.

use crate::game::art::Prop;
use crate::game::panels::portrait::{paint_icon, paint_standing};
use crate::game::panels::prelude::*;
use crate::rules::Figure;

/// One character, as the strip shows it.
pub struct Standing {
    pub name: String,
    pub figure: Figure,
    /// Of its type.
    pub sign: Option<Prop>,
    pub health: u32,
    pub max_health: u32,
    /// Under its health.
    pub numbers: Option<String>,
    pub tip: String,
}

/// Takes the strip's room from the window, and puts a title over each end.
pub fn strip(ui: &mut Ui, [left, right]: [&str; 2], contents: impl FnOnce(&mut Ui)) {
    let height = if ui.viewport_rect().height() < 680.0 { 164.0 } else { 190.0 };
    panel(ui, Panel::bottom("companies"), height, |ui| {
        Density::Flush.apply(ui);
        section_with(ui, left, |ui| _ = section(ui, right));
        contents(ui);
    });
}

/// Fills the rest of the strip.
pub fn members(ui: &Ui, sides: [&[Standing]; 2]) {
    const WIDEST: f32 = 116.0;
    const BETWEEN_SIDES: f32 = 30.0;
    let room = ui.available_rect_before_wrap();
    // Room is kept for a full company, so that looking at a recruit moves nobody.
    let width = ((room.width() - BETWEEN_SIDES) / (4 + sides[Side::Second].len()) as f32).min(WIDEST);
    for side in Side::BOTH {
        let left = [room.left(), room.right() - width * sides[side].len() as f32][side];
        for (place, standing) in sides[side].iter().enumerate() {
            let rect = Rect::from_min_size(pos2(left + width * place as f32, room.top()), vec2(width, room.height()));
            member(ui, rect.shrink2(vec2(4.0, 0.0)), standing, side, place);
        }
    }
}

fn member(ui: &Ui, rect: Rect, standing: &Standing, side: Side, place: usize) {
    let Standing { name, figure, sign, health, max_health, numbers, tip } = standing;
    let line = |from_bottom: f32| {
        Rect::from_min_size(rect.left_bottom() - vec2(0.0, LINE * from_bottom), vec2(rect.width(), LINE))
    };
    let under = f32::from(numbers.is_some());
    let (name_line, bar) = (line(2.0 + under), line(1.0 + under).shrink2(vec2(0.0, 1.0)));
    paint_standing(ui, name_line.center_top() - vec2(0.0, 2.0), name_line.top() - rect.top() - 2.0, *figure, side);

    let title = fitted(ui, name, bold(Size::Small), palette::TEXT, rect.width() - LINE);
    let label = Align2::CENTER_CENTER.align_size_within_rect(title.size() + vec2(LINE, 0.0), name_line);
    sign.inspect(|&sign| paint_icon(ui, Rect::from_min_size(label.min, Vec2::splat(LINE - 2.0)), sign));
    ui.painter().galley(label.min + vec2(LINE, 0.0), title, palette::TEXT);

    let filled = bar.with_max_x(bar.left() + bar.width() * *health as f32 / *max_health as f32);
    ui.painter().rect_filled(bar, corner::SMALL, palette::INK);
    ui.painter().rect_filled(filled, corner::SMALL, palette::side_shade(side));
    let health = format!("{health} / {max_health}");
    ui.painter().text(bar.center(), Align2::CENTER_CENTER, &health, bold(Size::Small), palette::FLASH);
    if let Some(numbers) = numbers {
        ui.painter().text(line(1.0).center(), Align2::CENTER_CENTER, numbers, regular(Size::Tiny), palette::MUTED);
    }

    let response = ui.interact(rect, ui.id().with((side, place)), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, format!("{name}, {health}")));
    response.on_hover_text(tip);
}
