//! An arena with nobody in it, behind the Gauntlet's cards.

use bevy::prelude::*;

use super::StageSystems;
use super::arena::arena;
use super::root::{Stage, StageArea, Staged};
use crate::game::battle::{EmptyArena, InView, OnScreen};
use crate::game::screen::View;
use crate::rules::Scenery;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, spawn_stage.in_set(StageSystems::SpawnStage));
}

type Unstaged = (With<EmptyArena>, With<InView>, Without<Staged>);

fn spawn_stage(
    mut commands: Commands,
    unstaged: Query<(Entity, &OnScreen, &Scenery), Unstaged>,
    area: Res<StageArea>,
    view: Res<State<View>>,
) {
    const LEAST_SIZE: Vec2 = vec2(920.0, 352.0);
    const GROUND_SHARE: f32 = 0.33;
    for (entity, &on_screen, &scenery) in &unstaged {
        let Some(stage) = Stage::fitting(*area, **view, LEAST_SIZE) else { continue };
        commands.spawn(stage.bundle(entity, on_screen)).with_child(arena(stage, scenery, GROUND_SHARE * stage.size.y));
    }
}
