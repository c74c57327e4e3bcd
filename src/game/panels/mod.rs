//! The egui panels around the stage. They read the battle and send it requests, and never change it.

mod chart;
mod duel;
mod fields;
mod log;
mod portrait;
mod shortcuts;
mod theme;
mod top_bar;
mod transport;
mod widgets;

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::battle::duel::{DuelRequest, DuelSetup};
use super::stage::StageArea;
use crate::rules::duel::Duel;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(duel::plugin);
}

/// Lays out the whole window. egui may call this twice in a frame, so it never ticks or rolls.
pub(super) fn show(ui: &mut Ui, world: &mut World) -> Result {
    if !theme::ensure(ui.ctx()) {
        return Ok(());
    }
    top_bar::show(ui);
    world.run_system_cached_with(duel::show, &mut *ui)?;

    let free = ui.available_rect_before_wrap() * ui.pixels_per_point();
    let area = Rect { min: vec2(free.min.x, free.min.y).round(), max: vec2(free.max.x, free.max.y).round() };
    if world.resource_mut::<StageArea>().set_if_neq(StageArea(area)) {
        ui.request_repaint();
    }
    theme::focus_ring(ui.ctx());
    Ok(())
}

/// Plays a recorded duel, with the form set to match.
pub(super) fn watch(world: &mut World, duel: &Duel) {
    world.insert_resource(duel::DuelForm::of(duel));
    world.write_message(DuelRequest::Start(Box::new(DuelSetup::replaying(duel))));
}
