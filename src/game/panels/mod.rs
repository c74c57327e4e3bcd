//! The egui panels around the stage. They read the battle and send it requests, and never change it.

mod answer;
mod chart;
mod duel;
mod fields;
mod help;
mod job;
mod keeping;
mod lab;
mod log;
mod party;
mod portrait;
mod preferences;
mod roster;
mod shortcuts;
mod theme;
mod top_bar;
mod transport;
mod widgets;

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::battle::duel::{DuelRequest, DuelSetup};
use super::battle::party::{PartyRequest, PartySetup};
use super::battle::{Ruleset, Spotlight};
use super::settings::Settings;
use super::stage::StageArea;
use crate::files::replay::Replay;
#[cfg(test)]
pub(super) use keeping::{DataFolder, FileRequest};
#[cfg(test)]
pub(super) use lab::heat_map::colors as heat_colors;
use top_bar::Tab;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Tab>().add_plugins(keeping::plugin);
}

/// Lays out the whole window. egui may call this twice in a frame, so it never ticks or rolls.
pub(super) fn show(ui: &mut Ui, world: &mut World) -> Result {
    if !theme::ensure(ui.ctx(), world.resource::<Settings>()) {
        return Ok(());
    }
    world.run_system_cached_with(top_bar::show, &mut *ui)?;
    let ruleset = match *world.resource::<Tab>() {
        Tab::Duel => world.run_system_cached_with(duel::show, &mut *ui).map(|()| Some(Ruleset::Duel))?,
        Tab::Party => world.run_system_cached_with(party::show, &mut *ui).map(|()| Some(Ruleset::Party))?,
        Tab::Lab => world.run_system_cached_with(lab::show, &mut *ui).map(|()| None)?,
        Tab::Roster => world.run_system_cached_with(roster::show, &mut *ui).map(|()| None)?,
    };
    world.insert_resource(Spotlight(ruleset));
    keeping::show(ui, world)?;

    let free = ui.available_rect_before_wrap() * ui.pixels_per_point();
    let area = Rect { min: vec2(free.min.x, free.min.y).round(), max: vec2(free.max.x, free.max.y).round() };
    if world.resource_mut::<StageArea>().set_if_neq(StageArea(area)) {
        ui.request_repaint();
    }
    theme::focus_ring(ui.ctx());
    Ok(())
}

/// Plays a recorded battle in its tab.
pub(super) fn watch(world: &mut World, replay: &Replay) {
    match replay {
        Replay::Duel(duel) => {
            world.insert_resource(Tab::Duel);
            world.resource_mut::<duel::DuelForm>().set(&duel.fighters, duel.rules);
            world.write_message(DuelRequest::Start(Box::new(DuelSetup::replaying(duel))));
        }
        Replay::Party(battle) => {
            world.insert_resource(Tab::Party);
            world.write_message(PartyRequest::Start(Box::new(PartySetup::replaying(battle))));
        }
    }
}
