//! Small themed building blocks.

use bevy_egui::egui::{
    Align, Align2, Button, Color32, Frame, InnerResponse, Layout, Margin, Panel, Rect, Response, RichText, ScrollArea,
    Sense, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};
use egui_phosphor::regular as icon;

use super::theme::{ROUNDING, ROW, bold, regular};
use crate::game::palette;
use crate::rules::Side;

/// A panel of a fixed size in our colours.
pub fn panel(panel: Panel, size: f32, fill: Color32, margin: Margin) -> Panel {
    panel
        .exact_size(size)
        .resizable(false)
        .show_separator_line(false)
        .frame(Frame::new().fill(fill).inner_margin(margin))
}

/// A raised, rounded surface that fills the width.
pub fn card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> InnerResponse<R> {
    Frame::new().fill(palette::CARD).corner_radius(9).inner_margin(Margin::symmetric(11, 8)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        contents(ui)
    })
}

/// A card with a side's colour down its left edge.
pub fn side_card<R>(ui: &mut Ui, side: Side, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let card = card(ui, contents);
    let rect = card.response.rect.shrink2(vec2(0.0, 9.0));
    ui.painter().rect_filled(rect.with_max_x(rect.left() + 4.0), 2, palette::side(side));
    card.inner
}

/// A small heading in capitals.
pub fn section(ui: &mut Ui, title: &str) -> Response {
    ui.label(RichText::new(title.to_uppercase()).font(bold(11.5)).color(palette::MUTED))
}

/// A section heading with controls at its right end, added from right to left.
pub fn section_with(ui: &mut Ui, title: &str, controls: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        section(ui, title);
        rightwards(ui, controls);
    });
}

/// Adds to the rest of a row from its right end.
pub fn rightwards<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(Layout::right_to_left(Align::Center), contents).inner
}

pub fn strong(text: impl Into<String>, size: f32, color: Color32) -> RichText {
    RichText::new(text).font(bold(size)).color(color)
}

pub fn small(text: impl Into<String>, color: Color32) -> RichText {
    RichText::new(text).font(regular(12.5)).color(color)
}

/// Says what is wrong, with an icon so that colour is not the only sign.
pub fn problem(ui: &mut Ui, message: impl std::fmt::Display) {
    ui.label(small(format!("{} {message}.", icon::WARNING), palette::DANGER));
}

/// Gives a widget the name that assistive tools, and tests, know it by.
pub fn named(response: Response, name: &str) -> Response {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(name));
    response
}

/// The one button that a screen is about.
pub fn primary(ui: &mut Ui, text: &str, size: Vec2, enabled: bool) -> Response {
    let (fill, color) = if enabled { (palette::ACCENT, palette::INK) } else { (palette::HOVER, palette::TEXT) };
    let button = Button::new(strong(text, 15.0, color)).fill(fill).corner_radius(8);
    let response = ui.add_enabled_ui(enabled, |ui| ui.add_sized(size, button)).inner;
    if response.hovered() {
        ui.painter().rect_filled(response.rect, 8, Color32::from_white_alpha(36));
    }
    response
}

/// A button with an icon and a word.
pub fn button(ui: &mut Ui, icon: &str, name: &str) -> Response {
    named(ui.button(format!("{icon} {name}")), name)
}

/// A square button with only an icon, named on hover.
pub fn icon_button(ui: &mut Ui, icon: &str, name: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(ui.spacing().interact_size.y.max(ROW)), Sense::click());
    paint_icon_button(ui, rect, response, icon, name)
}

/// Makes `response`, which covers `rect`, look and read like an [`icon_button`].
pub fn paint_icon_button(ui: &Ui, rect: Rect, response: Response, icon: &str, name: &str) -> Response {
    ui.painter().rect_filled(rect, ROUNDING, ui.style().interact(&response).weak_bg_fill);
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, icon, regular(16.0), palette::TEXT);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, ui.is_enabled(), name));
    response.on_hover_text(name)
}

/// A check box with its label.
pub fn switch(ui: &mut Ui, on: &mut bool, label: &str) -> Response {
    let text = ui.painter().layout_no_wrap(label.to_owned(), regular(13.0), palette::TEXT);
    let (rect, mut response) = ui.allocate_exact_size(vec2(text.size().x + 24.0, 21.0), Sense::click());
    if response.clicked() {
        *on = !*on;
        response.mark_changed();
    }
    let square = Rect::from_center_size(rect.left_center() + vec2(9.0, 0.0), Vec2::splat(17.0));
    ui.painter().rect_filled(
        square,
        4,
        if *on {
            palette::ACCENT
        } else if response.hovered() {
            palette::SELECTION
        } else {
            palette::HOVER
        },
    );
    if *on {
        let tick = [(-4.5, 0.0), (-1.5, 3.5), (4.5, -3.5)].map(|(x, y)| square.center() + vec2(x, y));
        ui.painter().line(tick.to_vec(), (2.2, palette::INK));
    }
    ui.painter().galley(rect.left_center() + vec2(24.0, -text.size().y / 2.0), text, palette::TEXT);
    response.widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, ui.is_enabled(), *on, label));
    response
}

/// One button of a row from which one is chosen.
pub fn choice<T: PartialEq>(ui: &mut Ui, current: &mut T, value: T, label: &str) -> Response {
    let chosen = *current == value;
    let text = if chosen { strong(label, 13.0, palette::INK) } else { RichText::new(label).size(13.0) };
    let button = Button::new(text);
    let mut response = ui.add(if chosen { button.fill(palette::ACCENT) } else { button });
    if response.clicked() && !chosen {
        *current = value;
        response.mark_changed();
    }
    response
}

/// A vertical scroll area that follows the keyboard's focus.
pub fn scrolling<R>(ui: &mut Ui, id: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let follow = |ui: &mut Ui| {
        let result = contents(ui);
        let focused = ui.memory(|memory| memory.focused()).and_then(|id| ui.read_response(id));
        if let Some(response) = focused.filter(|it| it.gained_focus() && ui.min_rect().contains(it.rect.center())) {
            ui.scroll_to_rect(response.rect.expand(8.0), None);
        }
        result
    };
    ScrollArea::vertical().id_salt(id).auto_shrink([false, true]).show(ui, follow).inner
}
