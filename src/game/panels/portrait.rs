//! The stage's art in the panels: icons, faces, and the menu that picks a figure.

use bevy_egui::egui::{self, ColorImage, Pos2, TextureHandle, TextureOptions};

use super::prelude::*;
use crate::game::art::Prop;
use crate::game::art::looks::Badge;
use crate::game::art::raster::{self, Bitmap};
use crate::game::art::rig::{self, figure_of};
use crate::rules::Figure;
use crate::rules::party::Character;

/// Paints a figure's face over `rect`.
pub fn paint(ui: &Ui, rect: Rect, figure: Figure, side: Side) {
    paint_cached(ui, rect, Id::new((figure, side)), |pixels| raster::portrait(figure, side, pixels));
}

/// Paints a character's face over `rect`.
pub fn paint_face(ui: &Ui, rect: Rect, character: &Character, side: Side) {
    paint(ui, rect, figure_of(character.figure, character.name.as_str(), character.element), side);
}

/// [`paint_standing`], for a character.
pub fn paint_character(ui: &Ui, feet: Pos2, height: f32, character: &Character, side: Side) {
    paint_standing(ui, feet, height, figure_of(character.figure, character.name.as_str(), character.element), side);
}

/// Paints a whole figure, facing the other side. `height` is that of the tallest figures.
pub fn paint_standing(ui: &Ui, feet: Pos2, height: f32, figure: Figure, side: Side) {
    paint_standing_in(ui, feet, height, (figure, side), Color32::WHITE);
}

/// The same in a light of this colour. Black leaves only its outline.
pub fn paint_standing_in(ui: &Ui, feet: Pos2, height: f32, (figure, side): (Figure, Side), light: Color32) {
    const TALLEST: f32 = 236.0;
    // In steps, so that resizing the window does not draw it afresh for every pixel.
    let scale = (height / 4.0).floor().max(1.0) * 4.0 / rig::of(figure).height.max(TALLEST);
    let [min, max] = [raster::STANDING.min, raster::STANDING.max].map(|corner| vec2(corner.x, corner.y) * scale);
    let draw = |pixels| raster::standing(figure, side, pixels);
    let Some(texture) = cached(ui, max.x - min.x, Id::new(("standing", figure, side)), draw) else { return };
    let facing = vec2([1.0, -1.0][side], 1.0);
    let (rect, whole) =
        (Rect::from_two_pos(feet + min * facing, feet + max * facing), [0.0..=1.0, 1.0..=0.0][side].clone());
    ui.painter().image(texture.id(), rect, Rect::from_x_y_ranges(whole, 0.0..=1.0), light);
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

/// Paints one of the large props over the square `rect`.
pub fn paint_scene(ui: &Ui, rect: Rect, prop: Prop) {
    paint_cached(ui, rect, Id::new(("scene", prop)), |pixels| raster::scene(prop, pixels));
}

/// Paints a type's sign over `rect`.
pub fn paint_badge(ui: &Ui, rect: Rect, badge: Badge) {
    match badge.prop {
        Some(prop) => paint_icon(ui, rect, prop),
        None => {
            _ = ui.painter().text(
                rect.center(),
                Align2::CENTER_CENTER,
                badge.icon.0,
                regular(Size::Heading),
                badge.color,
            )
        }
    }
}

fn paint_cached(ui: &Ui, rect: Rect, id: Id, draw: impl FnOnce(f32) -> Option<Bitmap>) {
    if let Some(texture) = cached(ui, rect.width(), id, draw) {
        egui::Image::new(&texture).corner_radius((rect.width() / 8.0).min(corner::CONTROL.into())).paint_at(ui, rect);
    }
}

fn cached(ui: &Ui, width: f32, id: Id, draw: impl FnOnce(f32) -> Option<Bitmap>) -> Option<TextureHandle> {
    let pixels = (width * ui.pixels_per_point()).round();
    let id = id.with(pixels as u32);
    ui.data(|data| data.get_temp::<TextureHandle>(id)).or_else(|| {
        let bitmap = draw(pixels)?;
        let image = ColorImage::from_rgba_unmultiplied([bitmap.size.x as usize, bitmap.size.y as usize], &bitmap.rgba);
        let texture = ui.load_texture("art", image, TextureOptions::LINEAR);
        ui.data_mut(|data| data.insert_temp(id, texture.clone()));
        Some(texture)
    })
}

fn tile(ui: &Ui, response: &Response, face: Rect, figure: Figure, side: Side, name: &str) {
    let fill = if response.hovered() { palette::SELECTION } else { palette::HOVER };
    ui.painter().rect_filled(face, corner::CONTROL, fill);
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
        for row in Figure::ALL.chunks(7) {
            ui.horizontal(|ui| {
                for &figure in row {
                    let (rect, response) = ui.allocate_exact_size(vec2(64.0, 84.0), Sense::click());
                    let face = Rect::from_min_size(rect.min, Vec2::splat(64.0));
                    tile(ui, &response, face, figure, side, figure.label());
                    let color = if figure == current { palette::ACCENT } else { palette::TEXT };
                    if figure == current {
                        ui.painter().rect_stroke(face, corner::CONTROL, (2.0, color), egui::StrokeKind::Inside);
                    }
                    ui.painter().text(
                        rect.center_bottom(),
                        Align2::CENTER_BOTTOM,
                        figure.label(),
                        regular(Size::Small),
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
