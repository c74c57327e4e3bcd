//! The strip across the top of the window.

use bevy_egui::egui::{Margin, Panel, Ui};

use super::widgets::{panel, strong};
use crate::game::palette;

pub fn show(ui: &mut Ui) {
    panel(Panel::top("top bar"), 44.0, palette::INK, Margin::symmetric(16, 0)).show(ui, |ui| {
        ui.horizontal_centered(|ui| {
            ui.label(strong("IRONROLL", 20.0, palette::ACCENT).extra_letter_spacing(1.0));
        });
    });
}
