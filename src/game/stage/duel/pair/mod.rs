//! The stage of one fighter against one.

mod arithmetic;
mod blows;
mod figures;
mod hud;
mod layout;

use bevy::prelude::*;

use super::moment::{Duellist, Duels};
use crate::game::battle::duel::DuelRecord;
use crate::game::battle::{InView, OnScreen};
use crate::game::screen::View;
use crate::game::stage::arena::arena;
use crate::game::stage::root::{Showing, Stage, StageArea, StageOf, Staged, clip_group};
use crate::game::stage::{StageSystems, banner, effects};
use crate::report;
use crate::rules::Scenery;
use crate::rules::Side;
use layout::Layout;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(figures::plugin)
        .add_systems(PostUpdate, spawn_stage.in_set(StageSystems::SpawnStage))
        .add_systems(PostUpdate, spawn_clip.in_set(StageSystems::SpawnClip));
}

type UnstagedDuel = (With<DuelRecord>, With<InView>, Without<Staged>);

/// A battle's two fighters, if it has no others.
fn pair_of<'a>(duels: &'a Duels, battle: Entity) -> Option<[Duellist<'a>; 2]> {
    duels.moment(battle).filter(|moment| moment.is_pair())?;
    let [first, second] = duels.fighters(battle);
    Some([*first.first()?, *second.first()?])
}

/// Spawns what lasts for the whole duel.
fn spawn_stage(
    mut commands: Commands,
    unstaged: Query<(Entity, &OnScreen, &Scenery), UnstagedDuel>,
    duels: Duels,
    area: Res<StageArea>,
    view: Res<State<View>>,
) {
    for (battle, &on_screen, &scenery) in &unstaged {
        let Some(stage) = Stage::fitting(*area, **view, Layout::least_size(**view)) else { continue };
        let Some(fighters) = pair_of(&duels, battle) else { continue };
        let layout = Layout::new(stage);
        commands.spawn(stage.bundle(battle, on_screen)).with_children(|stage_parts| {
            stage_parts.spawn(arena(stage, scenery, layout.horizon())).with_children(|arena| {
                for fighter in &fighters {
                    layout.puppet(fighter).spawn(arena, fighter.entity);
                }
            });
            for fighter in &fighters {
                stage_parts.spawn(hud::fighter_hud(&layout, fighter));
                stage_parts.spawn(layout.tray(fighter.side).bundle());
            }
        });
    }
}

/// Spawns the words and effects of the round, or the finale, that has just come on stage.
fn spawn_clip(mut commands: Commands, stages: Query<(Entity, &Stage, &StageOf), Changed<Showing>>, duels: Duels) {
    for (entity, &stage, &StageOf(battle)) in &stages {
        let Some((moment, fighters)) = duels.moment(battle).zip(pair_of(&duels, battle)) else { continue };
        let layout = Layout::new(stage);
        let puppets = fighters.each_ref().map(|fighter| layout.puppet(fighter));
        clip_group(&mut commands, entity).with_children(|clip| {
            hud::spawn_round_number(clip, &layout, &moment);
            if moment.finale.is_some() {
                let winner = moment.melee.outcome.winner();
                clip.spawn(banner::banner(layout.banner(), &report::melee::verdict(moment.melee), winner));
                if let Some(winner) = winner {
                    clip.spawn(banner::confetti(stage, winner));
                }
                for side in Side::BOTH.into_iter().filter(|&side| !moment.after(side, 0).is_standing()) {
                    clip.spawn(effects::dust(puppets[side], 0.0));
                }
            } else if let Some(round) = moment.round {
                blows::spawn(clip, &layout, &moment, round, puppets);
                arithmetic::spawn(clip, &layout, round, fighters.map(|fighter| fighter.name));
            }
        });
    }
}
