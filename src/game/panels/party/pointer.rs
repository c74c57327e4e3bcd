//! Pointing at the characters on the stage.

use crate::game::panels::prelude::*;
use crate::game::stage::Hotspot;
use crate::rules::rulebook::PackedSlot;

/// Which character the pointer has just moved over, or clicked.
#[derive(Clone, Copy, Default)]
pub struct Pointed {
    pub hovered: Option<PackedSlot>,
    pub clicked: Option<PackedSlot>,
}

impl Pointed {
    /// `tip` is given each character's part of the stage, to add a tip to.
    pub fn on_stage(ui: &WindowUi, hotspots: &Query<&Hotspot>, tip: impl Fn(PackedSlot, &Response)) -> Self {
        let mut pointed = Self::default();
        // A pointer left lying on a character must not fight the arrow keys.
        let moved = ui.input(|input| input.pointer.delta() != Vec2::ZERO);
        // Where two overlap, the nearer is lower, and must come later to be on top.
        for hotspot in hotspots.iter().sort_by::<&Hotspot>(|one, other| other.area.min.y.total_cmp(&one.area.min.y)) {
            let response = ui.interact(ui.to_points(hotspot.area), ui.id().with(hotspot.slot), Sense::CLICK);
            response
                .widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("{} on stage", hotspot.name)));
            pointed.hovered = pointed.hovered.or((response.hovered() && moved).then_some(hotspot.slot));
            pointed.clicked = pointed.clicked.or(response.clicked().then_some(hotspot.slot));
            tip(hotspot.slot, &response);
        }
        pointed
    }
}
