//! A boss's entrance: it walks on, the ground shakes, and it is named.

use bevy::prelude::*;

use super::formation::Formation;
use crate::game::art::Label;
use crate::game::battle::party::{Entrance, PartyRecord};
use crate::game::palette;
use crate::game::stage::motion::{progress, swell};
use crate::game::stage::picture::{picture, plate};
use crate::game::stage::pose::{self, Pose};
use crate::game::stage::puppet::Stance;
use crate::game::stage::root::Stage;
use crate::game::stage::text_effects::{FadeIn, PopIn};
use crate::game::stage::timed::Effect;
use crate::game::stage::{arena, effects, layer};
use crate::rules::Side;

/// How far behind its place it starts.
const WALK: f32 = 420.0;
const STRIDE: f32 = 16.0;
const STEP_HEIGHT: f32 = 9.0;
/// From the start of a cast to its height.
const ROAR_LEAD: f32 = 0.45;

/// It comes out of the dark, a step at a time.
pub fn stance(seconds: f32) -> Stance {
    let steps = Entrance::STEPS.len() as f32;
    let walked = progress(seconds, 0.0, Entrance::STEPS[Entrance::STEPS.len() - 1]);
    let in_step = swell((walked * steps).fract());
    let way = if ((walked * steps) as u32).is_multiple_of(2) { 1.0 } else { -1.0 };
    let walk = Pose {
        forward: -WALK * (1.0 - walked),
        lift: STEP_HEIGHT * in_step,
        stride: STRIDE * way * in_step,
        ..default()
    };
    let dimming = 0.92 * (1.0 - progress(seconds, Entrance::ROAR - 0.2, 0.25));
    Stance { pose: walk + pose::cast(seconds - Entrance::ROAR + ROAR_LEAD), dimming, ..default() }
}

pub fn shake(seconds: f32) -> Vec2 {
    let steps: Vec2 = Entrance::STEPS.iter().map(|&at| arena::shake(seconds - at, 0.5)).sum();
    steps + arena::shake(seconds - Entrance::ROAR, 1.0)
}

pub fn spawn(
    clip: &mut ChildSpawnerCommands,
    stage: Stage,
    formation: &Formation,
    record: &PartyRecord,
    entrance: &Entrance,
) {
    const WIDTH: f32 = 520.0;
    // Over the heroes, to leave the boss in view.
    let centre = stage.below_top(74.0) + Vec2::X * (WIDTH / 2.0 + 30.0 - stage.size.x.min(1_160.0) / 2.0);
    let frame = Rect::from_center_size(centre, vec2(WIDTH, 84.0));
    let name = Label::new(&record.team_names[Side::Second], 36, palette::ACCENT).within(WIDTH - 30.0);
    let line = Label::new(&entrance.0, 15, palette::TEXT).flat().within(WIDTH - 30.0);
    clip.spawn(FadeIn.starting(Entrance::ROAR, plate(frame.inflate(2.0), 14, palette::DANGER, layer::BANNER)));
    clip.spawn(FadeIn.starting(Entrance::ROAR, plate(frame, 12, palette::INK, layer::BANNER + layer::ABOVE)));
    let words = layer::BANNER + 2.0 * layer::ABOVE;
    clip.spawn(PopIn { from_scale: 2.0 }.starting(Entrance::ROAR, picture(name, centre + Vec2::Y * 14.0, words)));
    clip.spawn(FadeIn.starting(Entrance::ROAR + 0.4, picture(line, centre - Vec2::Y * 24.0, words)));
    if let Some(boss) = record.boss() {
        clip.spawn(effects::ripple(formation.puppet(boss).chest(), Entrance::ROAR, 3.0, palette::DANGER));
    }
}
