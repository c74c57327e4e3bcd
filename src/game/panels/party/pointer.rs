//! Pointing at characters, on the stage or in a panel.

use bevy_egui::egui::{self};

use crate::game::panels::prelude::*;
use crate::game::stage::Hotspot;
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
    pub fn on_stage(ui: &WindowUi, hotspots: &Query<&Hotspot>) -> Self {
        let mut pointed = Self::default();
        // Where two overlap, the nearer is lower, and must come later to be on top.
        for hotspot in hotspots.iter().sort_by::<&Hotspot>(|one, other| other.area.min.y.total_cmp(&one.area.min.y)) {
            pointed
                .note(hotspot.slot, &ui.interact(ui.to_points(hotspot.area), ui.id().with(hotspot.slot), Sense::CLICK));
        }
        pointed
    }
}
