//! Buttons, switches and menus.

use bevy_egui::egui::accesskit::Role;
use bevy_egui::egui::{
    Align2, Button, CursorIcon, Key, Popup, Rect, Response, RichText, Sense, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};
use egui_phosphor::regular as icon;

use super::shortcuts;
use super::text::strong;
use super::tokens::{LINE, ROW, Size, corner, regular};
use crate::game::palette;

/// Gives a widget the name that tests know it by.
pub fn named(response: Response, name: &str) -> Response {
    response.ctx.accesskit_node_builder(response.id, |node| {
        // Plain text is known by its value.
        if node.role() == Role::Label { node.set_value(name) } else { node.set_label(name) }
    });
    response
}

/// Adds widgets that work only if `is_enabled`.
pub fn enabled<R>(ui: &mut Ui, is_enabled: bool, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_enabled_ui(is_enabled, contents).inner
}

/// The one button that a screen is about.
pub fn primary(ui: &mut Ui, text: &str, size: Vec2, is_enabled: bool) -> Response {
    let (fill, color) = if is_enabled { (palette::ACCENT, palette::INK) } else { (palette::HOVER, palette::TEXT) };
    let button = Button::new(strong(text, Size::Large, color)).fill(fill).corner_radius(corner::CARD);
    let response = enabled(ui, is_enabled, |ui| ui.add_sized(size, button));
    if response.hovered() {
        ui.painter().rect_filled(response.rect, corner::CARD, palette::SHEEN);
    }
    response
}

/// A button with an icon and a word.
pub fn button(ui: &mut Ui, icon: &str, name: &str) -> Response {
    named(ui.button(format!("{icon} {name}")), name)
}

/// A button that is only its words, in the accent colour.
pub fn link(ui: &mut Ui, text: &str, name: &str) -> Response {
    let words = ui.painter().layout_no_wrap(text.to_owned(), regular(Size::Label), palette::ACCENT);
    let (rect, response) = ui.allocate_exact_size(vec2(words.size().x, LINE), Sense::click());
    let color = if response.hovered() { palette::FLASH } else { palette::ACCENT };
    ui.painter().galley_with_override_text_color(rect.left_center() - vec2(0.0, words.size().y / 2.0), words, color);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, ui.is_enabled(), name));
    response.on_hover_cursor(CursorIcon::PointingHand)
}

/// A square button with only an icon, named on hover.
pub fn icon_button(ui: &mut Ui, icon: &str, name: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(ui.spacing().interact_size.y.max(ROW)), Sense::click());
    paint_icon_button(ui, rect, response, icon, name)
}

/// Makes `response`, which covers `rect`, look and read like an [`icon_button`].
pub fn paint_icon_button(ui: &Ui, rect: Rect, response: Response, icon: &str, name: &str) -> Response {
    ui.painter().rect_filled(rect, corner::CONTROL, ui.style().interact(&response).weak_bg_fill);
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, icon, regular(Size::Large), palette::TEXT);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, ui.is_enabled(), name));
    response.on_hover_text(name)
}

/// A check box with its label.
pub fn switch(ui: &mut Ui, on: &mut bool, label: &str) -> Response {
    let text = ui.painter().layout_no_wrap(label.to_owned(), regular(Size::Label), palette::TEXT);
    let (rect, mut response) = ui.allocate_exact_size(vec2(text.size().x + 24.0, 21.0), Sense::click());
    if response.clicked() {
        *on = !*on;
        response.mark_changed();
    }
    let square = Rect::from_center_size(rect.left_center() + vec2(9.0, 0.0), Vec2::splat(17.0));
    ui.painter().rect_filled(
        square,
        corner::SMALL,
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
    let text =
        if chosen { strong(label, Size::Label, palette::INK) } else { RichText::new(label).font(regular(Size::Label)) };
    let button = Button::new(text);
    let mut response = ui.add(if chosen { button.fill(palette::ACCENT) } else { button });
    if response.clicked() && !chosen {
        *current = value;
        response.mark_changed();
    }
    response
}

/// The button that starts a battle, unless `obstacle` is in the way. Returns whether it, or its key, was used.
pub fn start_button(ui: &mut Ui, text: &str, obstacle: Option<impl std::fmt::Display>, submitted: bool) -> bool {
    let button = primary(ui, text, vec2(ui.available_width(), 40.0), obstacle.is_none());
    match obstacle {
        None => {
            let starts =
                button.on_hover_text(format!("Key: F, or {}", shortcuts::command_name(ui, Key::Enter))).clicked()
                    || submitted
                    || shortcuts::pressed(ui, Key::F);
            if starts {
                // The keys now belong to the playback controls.
                ui.memory_mut(|memory| memory.stop_text_input());
            }
            starts
        }
        Some(error) => {
            button.on_disabled_hover_text(format!("{error}."));
            false
        }
    }
}

/// A button that looks as if it opens a menu, showing what is chosen now.
pub fn menu_button(ui: &mut Ui, name: &str, chosen: &str, width: f32) -> Response {
    named(ui.add_sized(vec2(width, ROW), Button::new(chosen).right_text(icon::CARET_DOWN).truncate()), name)
}

/// A [`menu_button`] with its menu.
pub fn drop_down(ui: &mut Ui, name: &str, chosen: &str, width: f32, menu: impl FnOnce(&mut Ui)) -> Response {
    let response = menu_button(ui, name, chosen, width);
    Popup::menu(&response).show(|ui| {
        ui.set_min_width(width - 16.0);
        menu(ui);
    });
    response
}

/// A row of a menu, which closes it. Returns whether it was picked.
pub fn menu_item(ui: &mut Ui, label: &str) -> bool {
    let picked = ui.button(label).clicked();
    if picked {
        ui.close();
    }
    picked
}
