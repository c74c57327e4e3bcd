//! The run that a person is playing, and its battle on stage.

mod ahead;

use bevy::prelude::*;

use crate::analysis::gauntlet::ENEMY;
use crate::files::built_in;
use crate::files::gauntlet::Career;
use crate::game::battle::party::{PartyBattle, PartyRecord, PartySetup, Player};
use crate::game::battle::{EmptyArena, Hosted, OnScreen, Replayed};
use crate::game::order::GameSystems;
use crate::game::screen::Screen;
use crate::rules::gauntlet::{Difficulty, Phase, Run};
use crate::rules::party::Battle;
use crate::rules::{Scenery, Seed};

pub(super) fn plugin(app: &mut App) {
    let follow = (obey_requests, stage_battle_or_arena).chain();
    app.add_plugins(ahead::plugin)
        .add_message::<GauntletRequest>()
        .init_resource::<Gauntlet>()
        .add_systems(Update, follow.run_if(in_state(Screen::Gauntlet)).in_set(GameSystems::Battles))
        .add_systems(Update, record_rounds.in_set(GameSystems::Follow));
}

#[derive(Resource, Default, Deref, DerefMut)]
pub struct Gauntlet(pub Career);

#[derive(Message, Clone, Copy, Debug)]
pub enum GauntletRequest {
    Begin(Seed, Difficulty),
    /// The card at this place in the offer.
    Take(usize),
    /// Takes a battle that is over off the stage.
    MoveOn,
    GiveUp,
    /// The battle of this fight.
    WatchAgain(usize),
    /// Puts away a run that is over.
    Close,
    /// This many of the hints have been read.
    ReadHints(usize),
}

/// Marks the battle on the Gauntlet's stage, with the number of its fight.
#[derive(Component)]
#[require(Hosted)]
pub struct GauntletFight(pub usize);

fn on_stage(run: &Run, fight: usize) -> impl Bundle + use<> {
    (GauntletFight(fight), OnScreen(Screen::Gauntlet), run.road[fight].scenery)
}

fn obey_requests(
    mut commands: Commands,
    mut requests: MessageReader<GauntletRequest>,
    mut gauntlet: ResMut<Gauntlet>,
    battles: Query<Entity, With<GauntletFight>>,
) {
    use GauntletRequest::*;
    let Some(&request) = requests.read().last() else { return };
    if matches!(request, MoveOn | GiveUp | WatchAgain(_)) {
        battles.iter().for_each(|battle| commands.entity(battle).despawn());
    }
    let Career { run: latest, hints_read, .. } = &mut gauntlet.0;
    match (request, latest.as_mut()) {
        (ReadHints(count), _) => *hints_read = count,
        (Take(place), Some(run)) => run.take(place),
        (GiveUp, Some(run)) => run.is_given_up |= !run.is_over(),
        (WatchAgain(fight), Some(run)) if fight < run.legs.len() => {
            let battle =
                PartySetup::replaying(PartyBattle::Classic(run.legs[fight].battle.clone())).spawn(&mut commands);
            commands.entity(battle).insert(on_stage(run, fight));
        }
        (_, Some(run)) if !run.is_over() => {}
        (Begin(seed, difficulty), _) => *latest = Some(Run::new(built_in::gauntlet(), seed, difficulty)),
        (Close, _) => *latest = None,
        _ => {}
    }
    // With no company picked there is nothing to look back on.
    latest.take_if(|run| run.is_over() && run.legs.is_empty());
    gauntlet.note_score();
}

/// A battle that is due goes on from its last round, whether it has just begun or the game has been closed since.
fn stage_battle_or_arena(
    mut commands: Commands,
    gauntlet: Res<Gauntlet>,
    battles: Query<(), With<GauntletFight>>,
    arenas: Query<(Entity, &Scenery), With<EmptyArena>>,
) {
    let wanted_arena = match gauntlet.run.as_ref().map(|run| (run, run.phase())) {
        _ if !battles.is_empty() => None,
        Some((run, Phase::Fighting(so_far))) => {
            let players = [Player::Human, Player::Computer(ENEMY)];
            let so_far = PartyBattle::Classic(Battle { seed: Some(run.battle_seed()), ..so_far.clone() });
            let battle = PartySetup::resuming(so_far, players).spawn(&mut commands);
            commands.entity(battle).insert(on_stage(run, run.fight()));
            None
        }
        Some((run, _)) => Some(run.foe().scenery),
        None => Some(Scenery::default()),
    };
    if arenas.iter().next().map(|(_, &scenery)| scenery) != wanted_arena {
        arenas.iter().for_each(|(arena, _)| commands.entity(arena).despawn());
        commands.spawn_batch(wanted_arena.map(|scenery| (EmptyArena, OnScreen(Screen::Gauntlet), scenery)));
    }
}

type NewRounds = (With<GauntletFight>, Without<Replayed>, Changed<PartyRecord>);

/// A round goes into the run, and so to the disk, before the stage shows any of it.
fn record_rounds(battle: Single<&PartyRecord, NewRounds>, mut gauntlet: ResMut<Gauntlet>) {
    if let (Some(run), Some(battle)) = (&mut gauntlet.run, battle.classic()) {
        run.record(built_in::gauntlet(), battle.clone());
        gauntlet.note_score();
    }
}
