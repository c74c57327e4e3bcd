//! The stage's art in the panels: icons, faces, and the menu that picks a figure.

use bevy_egui::egui::{
    self, Align2, ColorImage, Id, Popup, Rect, Response, Sense, TextureHandle, TextureOptions, Ui, Vec2, WidgetInfo,
    WidgetType, vec2,
};

use super::theme::{ROUNDING, regular};
use crate::game::art::Prop;
use crate::game::art::raster::{self, Bitmap};
use crate::game::palette;
use crate::rules::{Figure, Side};

/// Paints a figure's face over `rect`.
pub fn paint(ui: &Ui, rect: Rect, figure: Figure, side: Side) {
    paint_cached(ui, rect, Id::new((figure, side)), |pixels| raster::portrait(figure, side, pixels));
}

/// The whole figure at rest.
pub fn whole_figure(ui: &mut Ui, figure: Figure) {
    let (_, rect) = ui.allocate_space(Vec2::splat(if ui.viewport_rect().height() < 700.0 { 200.0 } else { 290.0 }));
    let rect = Rect::from_center_size(egui::pos2(ui.max_rect().center().x, rect.center().y), rect.size());
    ui.painter().circle_filled(rect.center(), rect.width() * 0.46, palette::PARAPET);
    paint_cached(ui, rect, Id::new(("whole", figure)), |pixels| raster::whole_figure(figure, pixels));
}

/// Paints one of the stage's small props over `rect`.
pub fn paint_icon(ui: &Ui, rect: Rect, prop: Prop) {
    paint_cached(ui, rect, Id::new(("prop", prop)), |pixels| raster::icon(prop, pixels));
}

fn paint_cached(ui: &Ui, rect: Rect, id: Id, draw: impl FnOnce(f32) -> Option<Bitmap>) {
    let pixels = (rect.width() * ui.pixels_per_point()).round();
    let id = id.with(pixels as u32);
    let texture = ui.data(|data| data.get_temp::<TextureHandle>(id)).or_else(|| {
        let bitmap = draw(pixels)?;
        let image = ColorImage::from_rgba_unmultiplied([bitmap.size.x as usize, bitmap.size.y as usize], &bitmap.rgba);
        let texture = ui.load_texture("art", image, TextureOptions::LINEAR);
        ui.data_mut(|data| data.insert_temp(id, texture.clone()));
        Some(texture)
    });
    if let Some(texture) = texture {
        egui::Image::new(&texture).corner_radius((rect.width() / 8.0).min(ROUNDING.into())).paint_at(ui, rect);
    }
}

fn tile(ui: &Ui, response: &Response, face: Rect, figure: Figure, side: Side, name: &str) {
    let fill = if response.hovered() { palette::SELECTION } else { palette::HOVER };
    ui.painter().rect_filled(face, ROUNDING, fill);
    paint(ui, face, figure, side);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
}

/// A face at `rect` that opens the menu of figures. Returns the one picked.
pub fn picker(ui: &Ui, rect: Rect, name: &str, current: Figure, side: Side) -> Option<Figure> {
    let response = ui.interact(rect, ui.id().with(name), Sense::click());
    tile(ui, &response, rect, current, side, name);
    let response =
        response.on_hover_text(format!("Figure: {}. Click to change it; it never affects the fight.", current.label()));

    let mut picked = None;
    Popup::menu(&response).show(|ui| {
        for row in Figure::ALL.chunks(4) {
            ui.horizontal(|ui| {
                for &figure in row {
                    let (rect, response) = ui.allocate_exact_size(vec2(64.0, 84.0), Sense::click());
                    let face = Rect::from_min_size(rect.min, Vec2::splat(64.0));
                    tile(ui, &response, face, figure, side, figure.label());
                    let color = if figure == current { palette::ACCENT } else { palette::TEXT };
                    if figure == current {
                        ui.painter().rect_stroke(face, ROUNDING, (2.0, color), egui::StrokeKind::Inside);
                    }
                    ui.painter().text(
                        rect.center_bottom(),
                        Align2::CENTER_BOTTOM,
                        figure.label(),
                        regular(12.5),
                        color,
                    );
                    if response.clicked() {
                        picked = Some(figure);
                        ui.close();
                    }
                }
            });
        }
    });
    picked
}
