//! The stage of a dice fight, be it a duel or a melee.

mod arithmetic;
mod blows;
mod crowd;
pub mod dice;
mod figures;
mod gauges;
mod hands;
mod hud;
mod layout;
mod moment;
mod sky_lines;
mod tray;

use bevy::prelude::*;

use super::arena::arena;
use super::root::{Showing, Stage, StageArea, StageOf, Staged, clip_group};
use super::{StageSystems, banner};
use crate::game::battle::duel::DuelRecord;
use crate::game::battle::{InView, OnScreen};
use crate::game::screen::View;
use crate::report;
use crate::rules::Scenery;
use layout::Layout;
use moment::Duels;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        blows::plugin,
        figures::plugin,
        hud::plugin,
        dice::plugin,
        tray::plugin,
        gauges::plugin,
        crowd::plugin,
    ))
    .add_systems(PostUpdate, clear_other_fights.in_set(StageSystems::Clear))
    .add_systems(PostUpdate, spawn_stage.in_set(StageSystems::SpawnStage))
    .add_systems(PostUpdate, spawn_clip.in_set(StageSystems::SpawnClip));
}

/// Each fight of a chain has a stage of its own.
fn clear_other_fights(mut commands: Commands, stages: Query<(Entity, &StageOf, &Layout)>, duels: Duels) {
    for (stage, &StageOf(battle), layout) in &stages {
        if duels.moment(battle).is_some_and(|moment| moment.fight != layout.fight) {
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
        let Some(moment) = duels.moment(battle) else { continue };
        let fighters = duels.fighters(battle);
        let Some((stage, layout)) = Layout::fitting(*area, **view, &moment, &fighters) else { continue };
        let mut root = commands.spawn(stage.bundle(battle, on_screen));
        root.with_children(|stage_parts| {
            stage_parts.spawn(arena(stage, scenery, layout.horizon)).with_children(|arena| {
                for fighter in fighters.iter().flatten() {
                    figures::spawn(arena, &layout, fighter);
                }
            });
            for fighter in fighters.iter().flatten() {
                hud::spawn(stage_parts, layout.spot(fighter.side, fighter.place).hud, fighter);
            }
            for tray in layout.trays {
                stage_parts.spawn(tray.bundle());
            }
        });
        root.insert(layout);
    }
}

/// Spawns the words and effects of the round, or the finale, that has just come on stage.
fn spawn_clip(
    mut commands: Commands,
    stages: Query<(Entity, &Stage, &StageOf, &Layout), Changed<Showing>>,
    duels: Duels,
) {
    for (entity, &stage, &StageOf(battle), layout) in &stages {
        let Some(moment) = duels.moment(battle) else { continue };
        clip_group(&mut commands, entity).with_children(|clip| {
            hud::spawn_heading(clip, layout, &moment);
            blows::spawn_dust(clip, layout, &moment);
            if moment.finale.is_some() {
                let winner = moment.melee.outcome.winner();
                clip.spawn(banner::banner(layout.banner, &report::melee::verdict(moment.melee), winner));
                if let Some(winner) = winner {
                    clip.spawn(banner::confetti(stage, winner));
                }
            } else if let Some(round) = moment.round {
                blows::spawn(clip, layout, &moment, round, stage.view);
                arithmetic::spawn(clip, layout, &moment, round, stage.view);
            } else if moment.changed.is_some() {
                arithmetic::spawn_changes(clip, layout, &moment);
            }
        });
    }
}
