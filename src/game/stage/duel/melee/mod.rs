//! The stage of a melee: ranks of fighters with a plate each, over the two sides' trays.

mod arithmetic;
mod blows;
mod figures;
mod formation;
mod plates;

use bevy::prelude::*;

use super::moment::Duels;
use crate::game::battle::duel::DuelRecord;
use crate::game::battle::{InView, OnScreen};
use crate::game::screen::View;
use crate::game::stage::arena::arena;
use crate::game::stage::root::{Showing, Stage, StageArea, StageOf, Staged, clip_group};
use crate::game::stage::{StageSystems, banner};
use crate::report;
use crate::rules::Scenery;
use crate::rules::Side;
use formation::Formation;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((blows::plugin, figures::plugin, plates::plugin))
        .add_systems(PostUpdate, clear_other_fights.in_set(StageSystems::Clear))
        .add_systems(PostUpdate, spawn_stage.in_set(StageSystems::SpawnStage))
        .add_systems(PostUpdate, spawn_clip.in_set(StageSystems::SpawnClip));
}

/// Each fight of a chain has a stage of its own.
fn clear_other_fights(mut commands: Commands, stages: Query<(Entity, &StageOf, &Formation)>, duels: Duels) {
    for (stage, &StageOf(battle), formation) in &stages {
        if duels.moment(battle).is_some_and(|moment| moment.fight != formation.fight) {
            commands.entity(stage).try_despawn();
        }
    }
}

type UnstagedDuel = (With<DuelRecord>, With<InView>, Without<Staged>);

/// Spawns what lasts for the whole fight.
fn spawn_stage(
    mut commands: Commands,
    unstaged: Query<(Entity, &OnScreen, &Scenery), UnstagedDuel>,
    duels: Duels,
    area: Res<StageArea>,
    view: Res<State<View>>,
) {
    for (battle, &on_screen, &scenery) in &unstaged {
        let Some(stage) = Stage::fitting(*area, **view, Formation::least_size(**view)) else { continue };
        let Some(moment) = duels.moment(battle).filter(|moment| !moment.is_pair()) else { continue };
        let fighters = duels.fighters(battle);
        let formation = Formation::new(stage, &moment, &fighters);
        let mut root = commands.spawn(stage.bundle(battle, on_screen));
        root.with_children(|stage_parts| {
            stage_parts.spawn(arena(stage, scenery, formation.horizon)).with_children(|arena| {
                for fighter in fighters.iter().flatten() {
                    figures::spawn(arena, &formation, fighter);
                }
            });
            for fighter in fighters.iter().flatten() {
                stage_parts.spawn(plates::name_plate(formation.spot(fighter.side, fighter.place).plate, fighter));
            }
            for side in Side::BOTH {
                stage_parts.spawn(formation.trays[side].bundle());
            }
        });
        root.insert(formation);
    }
}

/// Spawns the words and effects of the round, or the finale, that has just come on stage.
fn spawn_clip(
    mut commands: Commands,
    stages: Query<(Entity, &Stage, &StageOf, &Formation), Changed<Showing>>,
    duels: Duels,
) {
    for (entity, &stage, &StageOf(battle), formation) in &stages {
        let Some(moment) = duels.moment(battle) else { continue };
        clip_group(&mut commands, entity).with_children(|clip| {
            if moment.finale.is_some() {
                let winner = moment.melee.outcome.winner();
                clip.spawn(banner::banner(formation.banner, &report::melee::verdict(moment.melee), winner));
                if let Some(winner) = winner {
                    clip.spawn(banner::confetti(stage, winner));
                }
                return;
            }
            arithmetic::spawn_heading(clip, formation, &moment);
            if let Some(round) = moment.round {
                blows::spawn(clip, formation, &moment, round);
                arithmetic::spawn(clip, formation, &moment, round, stage.view);
            }
        });
    }
}
