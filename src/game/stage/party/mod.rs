//! The party battle's stage.

mod actions;
mod arithmetic;
mod figures;
mod formation;
mod markers;
mod moment;
mod name_plates;
mod projectiles;
mod turn_order;
mod type_chart;

use bevy::prelude::*;

use super::arena::arena;
use super::root::{Showing, Stage, StageArea, StageOf, Staged, clip_group};
use super::{StageSystems, banner};
use crate::game::battle::party::PartyRecord;
use crate::game::battle::{InView, OnScreen};
use crate::game::screen::View;
use crate::report;
use crate::rules::Scenery;
use crate::rules::party::Slot;
use formation::Formation;
use moment::Battles;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        figures::plugin,
        name_plates::plugin,
        markers::plugin,
        turn_order::plugin,
        projectiles::plugin,
        actions::plugin,
    ))
    .add_systems(PostUpdate, spawn_stage.in_set(StageSystems::SpawnStage))
    .add_systems(PostUpdate, spawn_clip.in_set(StageSystems::SpawnClip));
}

/// Where a character can be clicked.
#[derive(Component)]
pub struct Hotspot {
    pub slot: Slot,
    /// In the camera's world.
    pub area: Rect,
}

type UnstagedBattle = (With<PartyRecord>, With<InView>, Without<Staged>);

/// Spawns what lasts for the whole battle.
fn spawn_stage(
    mut commands: Commands,
    unstaged: Query<(Entity, &OnScreen, &Scenery), UnstagedBattle>,
    battles: Battles,
    area: Res<StageArea>,
    view: Res<State<View>>,
) {
    for (battle, &on_screen, &scenery) in &unstaged {
        let Some(stage) = Stage::fitting(*area, **view, formation::least_size(**view)) else { continue };
        let formation = Formation::new(stage, battles.characters(battle));
        commands
            .spawn(stage.bundle(battle, on_screen))
            .with_children(|stage_parts| {
                stage_parts.spawn(arena(stage, scenery, formation.horizon)).with_children(|arena| {
                    for place in formation.places() {
                        place.puppet.spawn(arena, place.character);
                    }
                    markers::spawn(arena, formation.puppet_size);
                });
                for place in formation.places() {
                    let area = place.plate.union_point(place.puppet.feet).union_point(place.puppet.top());
                    let hotspot = Hotspot {
                        slot: place.slot,
                        area: Rect::from_corners(stage.to_world(area.min), stage.to_world(area.max)),
                    };
                    stage_parts.spawn((name_plates::name_plate(place), hotspot));
                }
            })
            .insert(formation);
    }
}

/// Spawns the words and effects of the turn, the wait or the finale that has just come on stage.
fn spawn_clip(
    mut commands: Commands,
    stages: Query<(Entity, &Stage, &StageOf, &Formation), Changed<Showing>>,
    battles: Battles,
) {
    for (entity, &stage, &StageOf(battle), formation) in &stages {
        let Some(moment) = battles.moment(battle) else { continue };
        clip_group(&mut commands, entity).with_children(|clip| {
            if moment.finale.is_some() {
                let winner = moment.battle.outcome.winner();
                clip.spawn(banner::banner(formation.banner, &report::party::verdict(moment.battle), winner));
                if let Some(winner) = winner {
                    clip.spawn(banner::confetti(stage, winner));
                }
                return;
            }
            turn_order::spawn(clip, stage, formation, &moment);
            type_chart::spawn(clip, formation.type_chart);
            if let Some(turn) = moment.turn {
                actions::spawn(clip, formation, &moment, turn);
                if stage.view == View::Presentation {
                    arithmetic::spawn(clip, stage, formation, turn);
                }
            }
        });
    }
}
