//! Small themed building blocks.

use std::sync::Arc;

use bevy_egui::egui::text::{LayoutJob, TextWrapping};
use bevy_egui::egui::{
    Align, Align2, Button, CentralPanel, Color32, CursorIcon, FontId, Frame, Galley, InnerResponse, Key, Label, Layout,
    Margin, Panel, Popup, Rect, Response, RichText, ScrollArea, Sense, Ui, UiBuilder, Vec2, WidgetInfo, WidgetType,
    vec2,
};
use egui_phosphor::regular as icon;

use super::shortcuts;
use super::theme::{ROUNDING, ROW, bold, regular};
use crate::game::art::shortened;
use crate::game::palette;
use crate::rules::{InputError, Side};

/// Whether the window is narrow enough for the panels to give up some width.
pub fn is_narrow(ui: &Ui) -> bool {
    ui.viewport_rect().width() < 1150.0
}

/// The panel down the left of a screen, for its form.
pub fn form_panel<R>(ui: &mut Ui, id: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let width = usual_form_width(ui);
    form_panel_of_width(ui, id, width, contents)
}

pub fn usual_form_width(ui: &Ui) -> f32 {
    if is_narrow(ui) { 246.0 } else { 264.0 }
}

pub fn form_panel_of_width<R>(ui: &mut Ui, id: &str, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    panel(Panel::left(id.to_owned()), width, palette::PANEL, Margin::same(10)).show(ui, contents).inner
}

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
    padded_card(ui, CARD_MARGIN, contents)
}

const CARD_MARGIN: Margin = Margin::symmetric(11, 8);

fn padded_card<R>(ui: &mut Ui, margin: Margin, contents: impl FnOnce(&mut Ui) -> R) -> InnerResponse<R> {
    Frame::new().fill(palette::CARD).corner_radius(9).inner_margin(margin).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.with_layout(Layout::top_down(Align::Min), contents).inner
    })
}

/// A card with a side's colour down its left edge.
pub fn side_card<R>(ui: &mut Ui, side: Side, contents: impl FnOnce(&mut Ui) -> R) -> R {
    padded_side_card(ui, side, CARD_MARGIN, contents)
}

pub fn padded_side_card<R>(ui: &mut Ui, side: Side, margin: Margin, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let card = padded_card(ui, margin, contents);
    let rect = card.response.rect.shrink2(vec2(0.0, 9.0));
    ui.painter().rect_filled(rect.with_max_x(rect.left() + 4.0), 2, palette::side(side));
    card.inner
}

/// Splits what is left of `ui` in two, with a gap between. The left part has this share of the width.
pub fn side_by_side(ui: &mut Ui, share: f32) -> [Ui; 2] {
    const HALF_GAP: f32 = 12.0;
    let (left, right) = ui.available_rect_before_wrap().split_left_right_at_fraction(share);
    [("left", left.with_max_x(left.right() - HALF_GAP)), ("right", right.with_min_x(right.left() + HALF_GAP))].map(
        |(id, rect)| ui.new_child(UiBuilder::new().id_salt(id).max_rect(rect).layout(Layout::top_down(Align::Min))),
    )
}

/// A small heading in capitals.
pub fn section(ui: &mut Ui, title: &str) -> Response {
    ui.label(RichText::new(title.to_uppercase()).font(bold(11.5)).color(palette::MUTED))
}

/// A section heading with controls at its right end, added from right to left.
pub fn section_with(ui: &mut Ui, title: &str, controls: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        section(ui, title);
        from_right(ui, controls);
    });
}

/// Adds to the rest of a row from its right end.
pub fn from_right<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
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

/// Gives a widget the name that tests know it by.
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

pub const LINK_HEIGHT: f32 = 19.0;

/// A button that is only its words, in the accent colour.
pub fn link(ui: &mut Ui, text: &str, name: &str) -> Response {
    let words = ui.painter().layout_no_wrap(text.to_owned(), regular(13.0), palette::ACCENT);
    let (rect, response) = ui.allocate_exact_size(vec2(words.size().x, LINK_HEIGHT), Sense::click());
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

/// Scrolling fields above a footer that is always in view.
pub fn form_with_footer<F, R>(
    ui: &mut Ui,
    form: &mut F,
    fields: impl FnOnce(&mut Ui, &mut F),
    footer: impl FnOnce(&mut Ui, &mut F) -> R,
) -> R {
    // The footer is laid out last, to come last in Tab order, in the room that it needed last frame.
    let id = ui.id().with("footer height");
    let height = ui.data(|data| data.get_temp(id)).unwrap_or(80.0);
    let (upper, lower) = ui.max_rect().split_top_bottom_at_y(ui.max_rect().bottom() - height);
    let upper = UiBuilder::new().max_rect(upper.with_max_y(upper.bottom() - 6.0));
    ui.scope_builder(upper, |ui| scrolling(ui, "fields", |ui| fields(ui, form)));
    let footer = ui.scope_builder(UiBuilder::new().max_rect(lower), |ui| footer(ui, form));
    let needed = footer.response.rect.height();
    if (needed - height).abs() > 0.5 {
        ui.data_mut(|data| data.insert_temp(id, needed));
        ui.request_discard("the footer changed height");
    }
    footer.inner
}

/// The button that starts a battle, unless `obstacle` is in the way. Returns whether it, or its key, was used.
pub fn start_button(ui: &mut Ui, text: &str, obstacle: Option<InputError>, submitted: bool) -> bool {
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
        ui.spacing_mut().button_padding.x = 8.0;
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

/// One line of text, cut short with an ellipsis if it is wider than `width`.
pub fn fitted(ui: &Ui, text: &str, font: FontId, color: Color32, width: f32) -> Arc<Galley> {
    let mut job = LayoutJob::simple_singleline(text.to_owned(), font, color);
    job.wrap = TextWrapping::truncate_at_width(width.max(0.0));
    ui.painter().layout_job(job)
}

/// One line of text, less as much of its middle as it takes to fit. Names often differ only at the end.
pub fn abridged(ui: &Ui, text: &str, font: FontId, color: Color32, width: f32) -> Arc<Galley> {
    let lay_out = |text: String| ui.painter().layout_no_wrap(text, font.clone(), color);
    let mut keep = text.chars().count();
    let mut galley = lay_out(text.to_owned());
    while galley.size().x > width && keep > 1 {
        keep = ((keep as f32 * width / galley.size().x) as usize).clamp(1, keep - 1);
        galley = lay_out(shortened(text, keep));
    }
    galley
}

/// Adds to what is left of a row from its left end, after [`from_right`] has taken its share.
pub fn from_left<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(Layout::left_to_right(Align::Center), contents).inner
}

/// Text at the right end of a column of a fixed width.
pub fn cell(ui: &mut Ui, width: f32, text: RichText) {
    let size = vec2(width, ui.spacing().interact_size.y);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.set_min_size(size);
        ui.add(Label::new(text).extend());
    });
}

/// Fills the rest of the window, for a tab that has no stage.
pub fn central_panel<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    CentralPanel::default().frame(Frame::new().fill(palette::PANEL).inner_margin(10)).show(ui, contents).inner
}
