//! Pointing at characters, on the stage or in a panel.

use bevy_egui::egui::{self, Response, Sense, Ui};

use crate::game::stage::Hotspots;
use crate::rules::party::Slot;

/// Which character the pointer has just moved over, or clicked.
#[derive(Clone, Copy, Default)]
pub struct Pointed {
    pub hovered: Option<Slot>,
    pub clicked: Option<Slot>,
}

impl Pointed {
    /// Takes in what happened to a widget that stands for `slot`.
    pub fn note(&mut self, slot: Slot, response: &Response) {
        // A pointer left lying on a character must not fight the arrow keys.
        let moved = response.ctx.input(|input| input.pointer.delta() != egui::Vec2::ZERO);
        if response.hovered() && moved || response.gained_focus() {
            self.hovered = Some(slot);
        }
        if response.clicked() {
            self.clicked = Some(slot);
        }
    }

    /// Asks about the figures on the stage.
    pub fn on_stage(ui: &Ui, hotspots: &Hotspots) -> Self {
        let mut pointed = Self::default();
        for &(slot, area) in &hotspots.0 {
            let rect =
                egui::Rect { min: area.min.to_array().into(), max: area.max.to_array().into() } / ui.pixels_per_point();
            pointed.note(slot, &ui.interact(rect, ui.id().with(slot), Sense::CLICK));
        }
        pointed
    }
}
