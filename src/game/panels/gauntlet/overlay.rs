//! Panels that lie over the empty arena instead of taking room from it.

use crate::game::panels::prelude::*;

/// Dims what is left of the window, and returns that room without using it up.
pub fn dimmed(ui: &Ui) -> Rect {
    let room = ui.available_rect_before_wrap();
    ui.painter().rect_filled(room, 0, palette::INK.gamma_multiply(0.55));
    room
}

/// A sheet of this size in the middle of `room`.
pub fn sheet(ui: &mut Ui, room: Rect, size: Vec2, contents: impl FnOnce(&mut Ui)) {
    let rect = Align2::CENTER_CENTER.align_size_within_rect(size.min(room.size() - Vec2::splat(16.0)), room);
    let frame =
        Frame::new().fill(palette::PANEL).stroke((1.0, palette::HOVER)).corner_radius(corner::DIALOG).inner_margin(18);
    frame.show(&mut part(ui, "sheet", rect, Align::Min), |ui| {
        ui.set_min_size(ui.available_size());
        contents(ui);
    });
}
