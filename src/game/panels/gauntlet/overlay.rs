//! Panels that lie over the empty arena instead of taking room from it.

use std::f32::consts::TAU;

use bevy_egui::egui::{Mesh, Pos2};

use crate::game::panels::prelude::*;
use crate::game::settings::Settings;
use crate::report::gauntlet as words;
use crate::rules::Seed;
use crate::rules::gauntlet::Difficulty;

pub const HEADING_HEIGHT: f32 = 58.0;

/// The questions, dialogs and tools that a person has opened.
#[derive(Resource, Default)]
pub struct Opened {
    pub giving_up: bool,
    pub odds: bool,
    /// The page.
    pub journal: Option<usize>,
    /// The fight, and the round if one has been picked.
    pub coach: Option<(usize, Option<usize>)>,
}

/// Dims what is left of the window, and returns that room without using it up.
pub fn dimmed(ui: &Ui) -> Rect {
    let room = ui.available_rect_before_wrap();
    ui.painter().rect_filled(room, 0, palette::INK.gamma_multiply(0.55));
    room
}

/// A sheet of this size in the middle of `room`.
pub fn sheet(ui: &mut Ui, room: Rect, size: Vec2, contents: impl FnOnce(&mut Ui)) {
    let rect = Align2::CENTER_CENTER.align_size_within_rect(size.min(room.size() - Vec2::splat(16.0)), room);
    let frame =
        Frame::new().fill(palette::PANEL).stroke((1.0, palette::HOVER)).corner_radius(corner::DIALOG).inner_margin(18);
    frame.show(&mut part(ui, "sheet", rect, Align::Min), |ui| {
        ui.set_min_size(ui.available_size());
        contents(ui);
    });
}

/// A title with a line under it, across the top of `room`.
pub fn heading(ui: &mut Ui, room: Rect, title: &str, line: &str) {
    let mut ui = part(ui, "heading", room, Align::Center);
    Density::Flush.apply(&mut ui);
    ui.label(strong(title, Size::Title, palette::TEXT));
    one_line(&mut ui, small(line, palette::TEXT));
}

/// What the run is, in one top corner. The other has the way out of it, then `tools`. Returns whether that was taken.
pub fn corners(
    ui: &mut Ui,
    room: Rect,
    (difficulty, seed): (Difficulty, Seed),
    has_fought: bool,
    tools: impl FnOnce(&mut Ui),
) -> bool {
    let top = room.shrink2(vec2(16.0, 12.0));
    part(ui, "about", top, Align::Min)
        .label(small(format!("{}\nSeed {seed}", words::difficulty(difficulty)), palette::MUTED));
    let way_out = if has_fought { "Give up" } else { "Back" };
    row_from_right(&mut part(ui, "way out", top.with_max_y(top.top() + ROW), Align::Max), |ui| {
        ui.spacing_mut().item_spacing.x = 14.0;
        let leaves = link(ui, way_out, way_out).clicked();
        tools(ui);
        leaves
    })
}

/// For how many seconds the screen called `name` has been in view, for its animations. With reduced motion they are over.
pub fn seconds_shown(ui: &Ui, name: impl std::hash::Hash + std::fmt::Debug, settings: &Settings) -> f32 {
    const LONG_AGO: f32 = 60.0;
    let (name, now, frame) = (Id::new(name), ui.input(|input| input.time), ui.ctx().cumulative_frame_nr());
    let since = ui.data_mut(|data| {
        let (shown, since, last_frame) = data.get_temp_mut_or(Id::new("gauntlet screen"), (name, now, frame));
        *since = if *shown == name && *last_frame + 1 >= frame { *since } else { now };
        (*shown, *last_frame) = (name, frame);
        *since
    });
    if settings.reduced_motion { LONG_AGO } else { (now - since) as f32 }
}

/// Rays that burst from `centre` and slowly turn, within `room`.
pub fn rays(ui: &Ui, room: Rect, centre: Pos2, color: Color32, seconds: f32) {
    const RAYS: u32 = 14;
    let (mut mesh, length) = (Mesh::default(), 0.5 * room.width() * (1.0 - (-5.0 * seconds).exp()));
    mesh.colored_vertex(centre, color.gamma_multiply(0.22 + 0.4 * (-2.5 * seconds).exp()));
    for ray in 0..RAYS {
        for edge in [0.0, 0.5] {
            let angle = TAU * (ray as f32 + edge) / RAYS as f32 + 0.06 * seconds;
            mesh.colored_vertex(centre + length * Vec2::angled(angle), Color32::TRANSPARENT);
        }
        mesh.add_triangle(0, 2 * ray + 1, 2 * ray + 2);
    }
    ui.painter().with_clip_rect(room).add(mesh);
}
