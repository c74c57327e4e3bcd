//! The duel's stage.

mod arithmetic;
mod blows;
pub mod dice;
mod figures;
mod hud;
mod layout;
mod moment;
mod tray;

use bevy::prelude::*;

use super::arena::arena;
use super::root::{Showing, Stage, StageArea, StageOf, Staged, clip_group};
use super::{StageSystems, banner, effects};
use crate::game::battle::OnScreen;
use crate::game::battle::duel::DuelRecord;
use crate::game::screen::{Screen, View};
use crate::report;
use crate::rules::Side;
use layout::Layout;
use moment::Duels;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((dice::plugin, tray::plugin, figures::plugin, hud::plugin))
        .add_systems(PostUpdate, spawn_stage.run_if(in_state(Screen::Duel)).in_set(StageSystems::SpawnStage))
        .add_systems(PostUpdate, spawn_clip.in_set(StageSystems::SpawnClip));
}

type UnstagedDuel = (With<DuelRecord>, Without<Staged>);

/// Spawns what lasts for the whole duel.
fn spawn_stage(
    mut commands: Commands,
    unstaged: Query<(Entity, &OnScreen), UnstagedDuel>,
    duels: Duels,
    area: Res<StageArea>,
    view: Res<State<View>>,
) {
    for (battle, &on_screen) in &unstaged {
        let Some(stage) = Stage::fitting(*area, **view, Layout::least_size(**view)) else { continue };
        let Some(fighters) = duels.fighters(battle) else { continue };
        let layout = Layout::new(stage);
        commands.spawn(stage.bundle(battle, on_screen)).with_children(|stage_parts| {
            stage_parts.spawn(arena(stage, layout.horizon())).with_children(|arena| {
                for fighter in &fighters {
                    layout.puppet(fighter).spawn(arena, fighter.entity);
                }
            });
            for fighter in &fighters {
                stage_parts.spawn(hud::fighter_hud(&layout, fighter));
                stage_parts.spawn(tray::dice_tray(&layout, fighter));
            }
        });
    }
}

/// Spawns the words and effects of the round, or the finale, that has just come on stage.
fn spawn_clip(mut commands: Commands, stages: Query<(Entity, &Stage, &StageOf), Changed<Showing>>, duels: Duels) {
    for (entity, &stage, &StageOf(battle)) in &stages {
        let Some((moment, fighters)) = duels.moment(battle).zip(duels.fighters(battle)) else { continue };
        let layout = Layout::new(stage);
        let puppets = fighters.each_ref().map(|fighter| layout.puppet(fighter));
        clip_group(&mut commands, entity).with_children(|clip| {
            hud::spawn_round_number(clip, &layout, &moment);
            if moment.finale.is_some() {
                let winner = moment.duel.outcome.winner();
                clip.spawn(banner::banner(layout.banner(), &report::duel::verdict(moment.duel), winner));
                if let Some(winner) = winner {
                    clip.spawn(banner::confetti(stage, winner));
                }
                for side in Side::BOTH.into_iter().filter(|&side| !moment.stats(side).is_standing()) {
                    clip.spawn(effects::dust(puppets[side], 0.0));
                }
            } else if let Some(round) = moment.round {
                blows::spawn(clip, &layout, &moment, round, puppets);
                arithmetic::spawn(clip, &layout, round, fighters.map(|fighter| fighter.name));
            }
        });
    }
}
