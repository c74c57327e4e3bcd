//! The arena behind both kinds of battle, and its ambient movement.

use bevy::ecs::spawn::SpawnIter;
use bevy::prelude::*;

use super::motion::during;
use super::picture::{picture, plate};
use super::root::{Stage, group};
use super::{StageSystems, layer};
use crate::game::activity::Activity;
use crate::game::art::{ArenaShape, Art, Prop};
use crate::game::palette;
use crate::game::settings::Settings;
use crate::rules::Scenery;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<AmbientClock>()
        .add_systems(PostUpdate, run_ambient_clock.in_set(StageSystems::FollowPlayback))
        .add_systems(
            PostUpdate,
            (shake_arenas, sway_crowds, flicker_flames, flicker_glows).in_set(StageSystems::Animate),
        );
}

/// The backdrop is this much larger than the stage all round, so that a shake shows no gap.
const MARGIN: f32 = 12.0;
const PARAPET_HEIGHT: f32 = 10.0;
const CROWD_ROWS: u32 = 2;
/// How far a torch's glow is above its tip.
const GLOW_RISE: f32 = 11.0;

/// The seconds of breathing, flicker and swaying so far. It stops when the game is left alone.
#[derive(Resource, Default)]
pub struct AmbientClock(f64);

impl AmbientClock {
    pub fn seconds(&self) -> f32 {
        self.0 as f32
    }
}

/// The scenery and the figures in it, which a blow shakes together.
#[derive(Component, Default)]
#[require(Transform, Visibility)]
pub struct Arena {
    pub shake: Vec2,
    /// From 0 to 1, how far the crowd is on its feet.
    pub excitement: f32,
}

/// The arena's jolt, `seconds` after a blow of `force`.
pub fn shake(seconds: f32, force: f32) -> Vec2 {
    const LASTS: f32 = 0.39;
    const REACH: Vec2 = vec2(10.0, 6.0);
    const SPEED: Vec2 = vec2(71.0, 53.0);
    let swing = vec2((seconds * SPEED.x).cos(), (seconds * SPEED.y).sin());
    during(seconds, 0.0, LASTS).map_or(Vec2::ZERO, |life| swing * REACH * force * (1.0 - life).powi(2))
}

/// The crowd's excitement, `seconds` after a blow of `force`.
pub fn uproar(seconds: f32, force: f32) -> f32 {
    const LASTS: f32 = 0.75;
    during(seconds, 0.0, LASTS).map_or(0.0, |life| force * (1.0 - life))
}

#[derive(Component)]
struct Crowd {
    /// The level at which it sits.
    level: f32,
    phase: f32,
}

/// Each torch flickers in its own time.
#[derive(Component)]
struct Flame {
    phase: f32,
}

#[derive(Component)]
struct TorchGlow {
    phase: f32,
}

/// An arena that fills `stage`, whose wall meets the ground at the level `horizon`.
pub fn arena(stage: Stage, scenery: Scenery, horizon: f32) -> impl Bundle {
    const ROW_PHASE: f32 = 1.9;
    let size = (stage.size + 2.0 * MARGIN).ceil();
    let top_left = vec2(-stage.size.x / 2.0 - MARGIN, stage.size.y + MARGIN);
    let shape =
        ArenaShape { scenery, width: size.x as u32, height: size.y as u32, horizon: (top_left.y - horizon) as u32 };
    // The art measures downwards from its top left.
    let place = move |x: f32, down: f32| top_left + vec2(x, -down);

    let parapet = place(0.0, shape.parapet());
    let crowd = move |row: u32| {
        let spectators =
            picture(Art::Crowd { width: shape.width, row }, parapet, layer::CROWD + row as f32 * layer::ABOVE);
        (Crowd { level: parapet.y, phase: row as f32 * ROW_PHASE }, spectators)
    };
    let wall_top = Rect::from_corners(parapet, parapet + vec2(size.x, -PARAPET_HEIGHT));
    let has_crowd = scenery == Scenery::Colosseum;
    let parts = (
        Spawn(picture(Art::Arena(shape), top_left, layer::BACKDROP)),
        SpawnIter((0..CROWD_ROWS).filter(move |_| has_crowd).map(crowd)),
        SpawnIter(has_crowd.then(|| plate(wall_top, 0, palette::PARAPET, layer::PARAPET)).into_iter()),
        SpawnIter(shape.pillars().map(move |x| torch(place(x, shape.torch_level())))),
    );
    (Arena::default(), Children::spawn(parts))
}

fn torch(tip: Vec2) -> impl Bundle {
    let glow = (TorchGlow { phase: tip.x }, picture(Prop::Glow, Vec2::Y * GLOW_RISE, 0.0).tinted(palette::FIRE));
    let flame = (Flame { phase: tip.x }, picture(Prop::Flame, Vec2::ZERO, layer::ABOVE));
    (group(tip, layer::TORCHES), children![glow, flame])
}

fn run_ambient_clock(
    mut clock: ResMut<AmbientClock>,
    time: Res<Time>,
    activity: Res<Activity>,
    settings: Res<Settings>,
) {
    if activity.is_awake() && !settings.reduced_motion {
        clock.0 += time.delta_secs_f64();
    }
}

fn shake_arenas(mut arenas: Query<(&Arena, &mut Transform)>, settings: Res<Settings>) {
    for (arena, mut transform) in &mut arenas {
        let shake = if settings.reduced_motion { Vec2::ZERO } else { arena.shake };
        transform.set_if_neq(Transform::from_translation(shake.extend(0.0)));
    }
}

fn sway_crowds(
    mut crowds: Query<(&Crowd, &ChildOf, &mut Transform)>,
    arenas: Query<&Arena>,
    clock: Res<AmbientClock>,
    settings: Res<Settings>,
) {
    const SWAY: f32 = 0.7;
    const SWAY_SPEED: f32 = 1.7;
    const JUMP: f32 = 7.0;
    const JUMP_SPEED: f32 = 8.0;
    for (crowd, child_of, mut transform) in &mut crowds {
        let excitement = arenas
            .get(child_of.parent())
            .ok()
            .filter(|_| !settings.reduced_motion)
            .map_or(0.0, |arena| arena.excitement);
        let wave = |speed: f32| (clock.seconds() * speed + crowd.phase).sin();
        transform.translation.y = crowd.level + SWAY * wave(SWAY_SPEED) + JUMP * excitement * wave(JUMP_SPEED).abs();
    }
}

const FLICKER_SPEED: f32 = 7.0;

/// From -1 to 1: two waves that never fall into step.
fn flicker(time: f32, phase: f32) -> f32 {
    0.6 * (time + phase).sin() + 0.4 * (time * 2.3 + phase * 1.7).sin()
}

fn flicker_flames(mut flames: Query<(&Flame, &mut Transform)>, clock: Res<AmbientClock>) {
    const STRETCH: Vec3 = vec3(-0.08, 0.16, 0.0);
    const LEAN: f32 = 0.1;
    const LEAN_SPEED: f32 = 4.0;
    for (flame, mut transform) in &mut flames {
        transform.scale = Vec3::ONE + STRETCH * flicker(clock.seconds() * FLICKER_SPEED, flame.phase);
        transform.rotation = Quat::from_rotation_z(LEAN * flicker(clock.seconds() * LEAN_SPEED, flame.phase));
    }
}

fn flicker_glows(mut glows: Query<(&TorchGlow, &mut Sprite)>, clock: Res<AmbientClock>) {
    const OPACITY: f32 = 0.3;
    const VARIATION: f32 = 0.12;
    for (glow, mut sprite) in &mut glows {
        sprite.color.set_alpha(OPACITY + VARIATION * flicker(clock.seconds() * FLICKER_SPEED, glow.phase));
    }
}
