//! The party battle's stage.

mod actions;
mod arithmetic;
mod delivery;
mod entrance;
mod figures;
mod formation;
mod intentions;
mod markers;
mod moment;
mod name_plates;
mod outcomes;
mod plan;
mod plate_size;
mod tag;
mod turn_order;
mod type_chart;

use bevy::prelude::*;

use super::arena::arena;
use super::root::{Showing, Stage, StageArea, StageOf, Staged, clip_group};
use super::{StageSystems, banner};
use crate::game::battle::party::PartyRecord;
use crate::game::battle::{InView, OnScreen};
use crate::game::screen::View;
use crate::rules::Scenery;
use crate::rules::rulebook::PackedSlot;
use formation::Formation;
use moment::Battles;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((figures::plugin, name_plates::plugin, markers::plugin, turn_order::plugin))
        .add_plugins((delivery::plugin, actions::plugin, plan::plugin))
        .add_systems(PostUpdate, spawn_stage.in_set(StageSystems::SpawnStage))
        .add_systems(PostUpdate, spawn_clip.in_set(StageSystems::SpawnClip));
}

/// Where a character can be clicked.
#[derive(Component)]
pub struct Hotspot {
    pub slot: PackedSlot,
    pub name: String,
    /// In the camera's world.
    pub area: Rect,
}

type UnstagedBattle = (With<InView>, Without<Staged>);

/// Spawns what lasts for the whole battle.
fn spawn_stage(
    mut commands: Commands,
    unstaged: Query<(Entity, &PartyRecord, &OnScreen, &Scenery), UnstagedBattle>,
    battles: Battles,
    area: Res<StageArea>,
    view: Res<State<View>>,
) {
    for (battle, record, &on_screen, &scenery) in &unstaged {
        let Some(stage) = Stage::fitting(*area, **view, formation::least_size(**view, record)) else { continue };
        let formation = Formation::new(stage, record, &battles.characters(battle));
        commands
            .spawn(stage.bundle(battle, on_screen))
            .with_children(|stage_parts| {
                stage_parts.spawn(arena(stage, scenery, formation.horizon)).with_children(|arena| {
                    for place in formation.places() {
                        place.puppet.spawn(arena, place.character);
                        markers::spawn(arena, place);
                    }
                });
                for place in formation.places() {
                    let area = place.plate.union_point(place.puppet.feet).union_point(place.puppet.top());
                    let area = Rect::from_corners(stage.to_world(area.min), stage.to_world(area.max));
                    stage_parts.spawn(Hotspot { slot: place.slot, name: record.names[place.slot].clone(), area });
                    name_plates::spawn(stage_parts, record, place);
                }
            })
            .insert(formation);
    }
}

/// Spawns the words and effects of the turn, the wait or the finale that has just come on stage.
fn spawn_clip(
    mut commands: Commands,
    stages: Query<(Entity, &Stage, &StageOf, &Formation, &Showing), Changed<Showing>>,
    battles: Battles,
) {
    for (entity, &stage, &StageOf(battle), formation, &showing) in &stages {
        let Some(moment) = battles.moment(battle).filter(|_| !formation.places().is_empty()) else { continue };
        clip_group(&mut commands, entity).with_children(|clip| {
            name_plates::spawn_statuses(clip, formation, &moment);
            if moment.finale.is_some() {
                let winner = moment.record.outcome().winner();
                clip.spawn(banner::banner(formation.banner, &moment.record.verdict(), winner));
                if let Some(winner) = winner {
                    clip.spawn(banner::confetti(stage, winner));
                }
                if let Some(why) = moment.record.why_won() {
                    tag::spawn_under_banner(clip, stage, formation.banner, &why);
                }
                return;
            }
            if let Some(entrance) = moment.entrance {
                return entrance::spawn(clip, stage, formation, moment.record, entrance);
            }
            // Against intentions the order of turns follows the orders, so the plan shows it.
            if !(moment.record.matchup.has_intentions() && matches!(showing, Showing::BetweenRounds(_))) {
                turn_order::spawn(clip, stage, formation, &moment, None);
            }
            if moment.record.classic().is_some() || type_chart::is_that_of(&moment.record.matchup.book) {
                type_chart::spawn(clip, stage);
            }
            if let (Some(turn), Showing::Clip(index)) = (moment.turn, showing) {
                actions::spawn(clip, stage, formation, &moment, turn);
                outcomes::spawn(clip, formation, moment.record, turn);
                if stage.view == View::Presentation {
                    arithmetic::spawn(clip, stage, moment.record, index);
                }
            }
        });
    }
}
