//! Fonts, colours and spacing for egui, to match the stage.

use bevy::prelude::Res;
use bevy_egui::egui::{
    self, Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, Margin, Shadow, Stroke, StrokeKind,
    Style, TextStyle, vec2,
};

use super::tokens::{ROW, Size, bold, corner, gap, regular};
use crate::game::art::fonts::NOTO_SANS;
use crate::game::palette;
use crate::game::platform::WindowUi;

/// Installs the theme if need be. False until its fonts are ready, which takes a frame.
pub fn install(ui: Res<WindowUi>) -> bool {
    let is_ready = ui.fonts(|fonts| fonts.definitions().families.contains_key(&bold(Size::Body).family));
    if !is_ready {
        ui.set_fonts(fonts());
        ui.set_theme(egui::Theme::Dark);
        ui.all_styles_mut(style);
        ui.options_mut(|options| options.zoom_with_keyboard = false);
        ui.request_repaint();
    }
    is_ready
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families.remove(&FontFamily::Proportional).unwrap_or_default();
    let icons = egui_phosphor::Variant::Regular.font_bytes();
    for (name, bytes) in [("regular", NOTO_SANS[0].as_slice()), ("bold", &NOTO_SANS[1]), ("icons", icons)] {
        fonts.font_data.insert(name.to_owned(), FontData::from_static(bytes).into());
    }
    for (family, name) in [(FontFamily::Proportional, "regular"), (bold(Size::Body).family, "bold")] {
        let names = [name.to_owned(), "icons".to_owned()].into_iter().chain(fallbacks.iter().cloned());
        fonts.families.insert(family, names.collect());
    }
    fonts
}

fn style(style: &mut Style) {
    style.text_styles = [
        (TextStyle::Small, regular(Size::Small)),
        (TextStyle::Body, regular(Size::Body)),
        (TextStyle::Button, regular(Size::Body)),
        (TextStyle::Heading, bold(Size::Heading)),
        (TextStyle::Monospace, regular(Size::Label)),
    ]
    .into();
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.3;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(gap::NORMAL, 5.0);
    spacing.button_padding = vec2(10.0, 3.0);
    spacing.interact_size = vec2(ROW, ROW);
    spacing.icon_width = 17.0;
    spacing.icon_width_inner = 10.0;
    spacing.icon_spacing = 7.0;
    spacing.menu_margin = Margin::same(8);
    spacing.window_margin = Margin::same(16);
    spacing.tooltip_width = 340.0;
    spacing.slider_width = 250.0;
    spacing.slider_rail_height = 5.0;
    spacing.scroll = egui::style::ScrollStyle::thin();
    spacing.scroll.floating_allocated_width = 8.0;
    spacing.scroll.bar_width = 6.0;
    spacing.scroll.floating_width = 4.0;
    spacing.scroll.foreground_color = false;

    let visuals = &mut style.visuals;
    visuals.panel_fill = palette::PANEL;
    visuals.window_fill = palette::PANEL;
    visuals.window_stroke = Stroke::new(1.0, palette::HOVER);
    visuals.window_corner_radius = CornerRadius::same(corner::DIALOG);
    visuals.menu_corner_radius = CornerRadius::same(corner::CARD);
    visuals.popup_shadow = Shadow { offset: [0, 4], blur: 14, spread: 0, color: Color32::from_black_alpha(110) };
    visuals.window_shadow = visuals.popup_shadow;
    visuals.extreme_bg_color = palette::INK;
    visuals.faint_bg_color = palette::CARD;
    visuals.weak_text_color = Some(palette::MUTED);
    visuals.error_fg_color = palette::DANGER;
    visuals.warn_fg_color = palette::ACCENT;
    visuals.selection.bg_fill = palette::SELECTION;
    visuals.selection.stroke = Stroke::new(1.0, palette::TEXT);
    visuals.text_cursor.stroke = Stroke::new(2.0, palette::ACCENT);
    // A blinking cursor would keep the window redrawing for ever.
    visuals.text_cursor.blink = false;
    visuals.interact_cursor = Some(egui::CursorIcon::PointingHand);
    visuals.handle_shape = egui::style::HandleShape::Circle;

    let widgets = &mut visuals.widgets;
    for (widget, fill) in [
        (&mut widgets.noninteractive, palette::CARD),
        (&mut widgets.inactive, palette::CONTROL),
        (&mut widgets.hovered, palette::HOVER),
        (&mut widgets.active, palette::HOVER),
        (&mut widgets.open, palette::HOVER),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.bg_stroke = Stroke::NONE;
        widget.fg_stroke = Stroke::new(1.5, palette::TEXT);
        widget.corner_radius = CornerRadius::same(corner::CONTROL);
        widget.expansion = 0.0;
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, palette::CONTROL);
}

/// Colours the sliders in `ui` with the accent, unless they have nothing to slide.
pub fn accent_sliders(ui: &mut egui::Ui, is_live: bool) {
    let visuals = ui.visuals_mut();
    visuals.selection.bg_fill = palette::ACCENT;
    for widget in [&mut visuals.widgets.inactive, &mut visuals.widgets.hovered, &mut visuals.widgets.active] {
        widget.fg_stroke = Stroke::new(3.0, if is_live { palette::ACCENT } else { palette::CONTROL });
    }
}

/// Rings whichever widget has the keyboard, so that focus looks the same on all of them.
pub fn focus_ring(context: &Context) {
    let focused = context.memory(|memory| memory.focused());
    if let Some(response) = focused.and_then(|id| context.read_response(id)) {
        let painter = context.layer_painter(response.layer_id).with_clip_rect(response.interact_rect.expand(3.0));
        painter.rect_stroke(response.rect, corner::CONTROL, Stroke::new(2.0, palette::TEXT), StrokeKind::Outside);
    }
}
