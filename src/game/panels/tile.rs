//! A selectable tile with a picture, a title and a detail.

use std::sync::Arc;

use bevy_egui::egui::Galley;

use super::prelude::*;

pub struct Tile<'a> {
    pub title: &'a str,
    /// At the right end, if the title leaves room. A tall tile has it under the title.
    pub detail: &'a str,
    pub chosen: bool,
}

impl Tile<'_> {
    const TALL: f32 = 38.0;
    /// A title that must be cut gets at least this much room, even if that costs the detail its place.
    const LEAST_TITLE_WIDTH: f32 = 48.0;

    /// `picture` paints into the square that it is given.
    pub fn show(self, ui: &mut Ui, size: Vec2, picture: impl FnOnce(&Ui, Rect)) -> Response {
        self.show_sensing(ui, size, Sense::click(), picture)
    }

    /// A tile that is only there to be looked at.
    pub fn show_inert(self, ui: &mut Ui, size: Vec2, picture: impl FnOnce(&Ui, Rect)) {
        self.show_sensing(ui, size, Sense::hover(), picture);
    }

    fn show_sensing(self, ui: &mut Ui, size: Vec2, sense: Sense, picture: impl FnOnce(&Ui, Rect)) -> Response {
        let (rect, response) = ui.allocate_exact_size(size, sense);
        let fill =
            if response.hovered() && sense.senses_click() || self.chosen { palette::HOVER } else { palette::CONTROL };
        let outline = (if self.chosen { 2.0 } else { 0.0 }, palette::ACCENT);
        ui.painter().rect(rect, corner::CONTROL, fill, outline, StrokeKind::Inside);
        let is_tall = size.y > Self::TALL;
        let side = if is_tall { 26.0 } else { size.y - 8.0 };
        picture(ui, Rect::from_center_size(rect.left_center() + vec2(6.0 + side / 2.0, 0.0), Vec2::splat(side)));

        let room = rect.with_min_x(rect.left() + side + 11.0).with_max_x(rect.right() - 6.0);
        let detail = fitted(ui, self.detail, regular(Size::Small), palette::MUTED, room.width());
        let beside_detail = room.width() - detail.size().x - 3.0;
        let whole_title = title_within(ui, self.title, f32::INFINITY);
        let shares_line = !is_tall && beside_detail >= whole_title.size().x.min(Self::LEAST_TITLE_WIDTH);
        let title = title_within(ui, self.title, if shares_line { beside_detail } else { room.width() });
        let is_cut = title.text() != self.title;

        let title_rise = if is_tall { title.size().y } else { title.size().y / 2.0 };
        ui.painter().galley(room.left_center() - vec2(0.0, title_rise), title, palette::TEXT);
        if is_tall {
            ui.painter().galley(room.left_center(), detail, palette::MUTED);
        } else if shares_line {
            ui.painter().galley(room.right_center() - detail.size() * vec2(1.0, 0.5), detail, palette::MUTED);
        }
        response.widget_info(|| WidgetInfo::selected(WidgetType::Button, ui.is_enabled(), self.chosen, self.title));
        if is_cut { response.on_hover_text(self.title) } else { response }
    }
}

fn title_within(ui: &Ui, title: &str, width: f32) -> Arc<Galley> {
    abridged(ui, title, bold(Size::Label), palette::TEXT, width)
}
