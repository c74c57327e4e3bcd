//! Text in the game's sizes and colours.

use std::sync::Arc;

use bevy_egui::egui::text::{LayoutJob, TextWrapping};
use bevy_egui::egui::{Color32, FontId, Galley, Label, Response, RichText, Ui, WidgetText};
use egui_phosphor::regular as icon;

use super::tokens::{Size, bold, regular};
use crate::game::art::shortened;
use crate::game::palette;

/// A remark in small, muted text.
pub fn note(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(small(text, palette::MUTED))
}

/// A label that is cut short rather than wrapped.
pub fn one_line(ui: &mut Ui, text: impl Into<WidgetText>) -> Response {
    ui.add(Label::new(text).truncate())
}

/// A small heading in capitals.
pub fn section(ui: &mut Ui, title: &str) -> Response {
    ui.label(RichText::new(title.to_uppercase()).font(bold(Size::Tiny)).color(palette::MUTED))
}

pub fn strong(text: impl Into<String>, size: Size, color: Color32) -> RichText {
    RichText::new(text).font(bold(size)).color(color)
}

pub fn small(text: impl Into<String>, color: Color32) -> RichText {
    RichText::new(text).font(regular(Size::Small)).color(color)
}

/// Says what is wrong, with an icon so that colour is not the only sign.
pub fn problem(ui: &mut Ui, message: impl std::fmt::Display) {
    ui.label(small(format!("{} {message}.", icon::WARNING), palette::DANGER));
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
