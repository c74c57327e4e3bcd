//! Leaves the panels' pixels in place while only the stage is changing.
//!
//! Without a GPU, filling the panels costs more than the whole stage. The camera never clears, so
//! in a frame in which egui would draw just what it drew before, it repaints only the strips where
//! the stage's sprites have spilled over it.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::epaint::Primitive;
use bevy_egui::egui::{self, ClippedPrimitive, Order};
use bevy_egui::{EguiContext, EguiPostUpdateSet, EguiRenderOutput};

use crate::game::stage::StageArea;
use crate::game::stage::paint::Coverage;

/// A frame can be lost, as while shaders compile, so everything is repainted this often anyway.
const REFRESH: Duration = Duration::from_millis(450);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostStartup, |mut camera: Single<&mut Camera>| camera.clear_color = ClearColorConfig::None);
    app.add_systems(
        PostUpdate,
        skip_unchanged_panels.after(EguiPostUpdateSet::ProcessOutput).before(EguiPostUpdateSet::PostProcessOutput),
    );
}

/// What was last painted in full, and when the last regular refresh was.
#[derive(Default)]
struct Painted {
    jobs: Vec<ClippedPrimitive>,
    refreshed: Duration,
}

fn is_same(one: &ClippedPrimitive, other: &ClippedPrimitive) -> bool {
    one.clip_rect == other.clip_rect
        && matches!((&one.primitive, &other.primitive), (Primitive::Mesh(one), Primitive::Mesh(other)) if one == other)
}

fn skip_unchanged_panels(
    egui: Single<(&mut EguiContext, &mut EguiRenderOutput)>,
    (stage, mut coverage, time): (Res<StageArea>, ResMut<Coverage>, Res<Time<Real>>),
    mut painted: Local<Painted>,
) {
    let (mut context, mut output) = egui.into_inner();
    let (context, jobs) = (context.get_mut(), &mut output.paint_jobs);
    // Menus, tooltips and dialogs may lie over the stage, and what they leave must be painted over.
    let has_overlay = context
        .memory(|memory| memory.areas().visible_layer_ids().iter().any(|layer| layer.order != Order::Background));
    let is_unchanged =
        jobs.len() == painted.jobs.len() && jobs.iter().zip(&painted.jobs).all(|(now, before)| is_same(now, before));
    let is_due = time.elapsed() > painted.refreshed + REFRESH;
    if is_due {
        painted.refreshed = time.elapsed();
    }
    coverage.is_spoiled = has_overlay || is_due || context.input(|input| !input.raw.hovered_files.is_empty());
    if coverage.is_spoiled || !is_unchanged {
        painted.jobs.clone_from(jobs);
        return;
    }

    let in_points = |rect: Rect| {
        egui::Rect { min: rect.min.to_array().into(), max: rect.max.to_array().into() } / context.pixels_per_point()
    };
    let (stage, spill) = (in_points(stage.0), in_points(coverage.spill));
    let beside = spill.with_min_y(stage.top()).with_max_y(stage.bottom());
    let strips = [
        spill.with_max_y(stage.top()),
        spill.with_min_y(stage.bottom()),
        beside.with_max_x(stage.left()),
        beside.with_min_x(stage.right()),
    ];
    let within = |strip: egui::Rect| {
        let clipped = painted
            .jobs
            .iter()
            .map(move |job| (job.clip_rect.intersect(strip), job))
            .filter(|(clip, _)| clip.is_positive());
        clipped.map(|(clip_rect, job)| ClippedPrimitive { clip_rect, primitive: job.primitive.clone() })
    };
    *jobs = strips.into_iter().flat_map(within).collect();
}
