//! The Gauntlet's stage: the battle that is due, one that is watched again, or an empty arena.

use bevy::prelude::*;

use super::{Coach, Gauntlet, GauntletRequest};
use crate::analysis::computer::Level;
use crate::analysis::gauntlet::ENEMY;
use crate::analysis::rulebook::coach::what_if;
use crate::files::built_in;
use crate::files::gauntlet::Career;
use crate::game::battle::party::{Entrance, PartyBattle, PartyRecord, PartySetup, Player};
use crate::game::battle::{EmptyArena, Hosted, OnScreen, PlainControls, Replayed};
use crate::game::modes::SetAside;
use crate::game::screen::Screen;
use crate::rules::gauntlet::adventure::{self, Step};
use crate::rules::gauntlet::{Phase, Run};
use crate::rules::party::Battle;
use crate::rules::{Scenery, Side};

/// Marks the battle on the Gauntlet's stage, with the number of its fight.
#[derive(Component)]
#[require(Hosted)]
pub struct GauntletFight(pub usize);

/// Marks a battle that shows what the coach's orders would have come to.
#[derive(Component)]
pub struct WhatIf;

fn put_on_stage(commands: &mut Commands, setup: PartySetup, fight: usize, scenery: Scenery) -> Entity {
    let battle = setup.spawn(commands);
    commands.entity(battle).insert((GauntletFight(fight), OnScreen(Screen::Gauntlet), scenery)).id()
}

pub(super) fn obey_requests(
    mut commands: Commands,
    mut requests: MessageReader<GauntletRequest>,
    (gauntlet, coach): (Res<Gauntlet>, Res<Coach>),
    battles: Query<Entity, With<GauntletFight>>,
) {
    use GauntletRequest::*;
    let Some(&request @ (MoveOn | GiveUp | Watch { .. } | Close | BeginClassic(..) | BeginAdventure(..))) =
        requests.read().last()
    else {
        return;
    };
    battles.iter().for_each(|battle| commands.entity(battle).despawn());
    let Watch { fight, round, is_coached } = request else { return };
    let better = coach.advice(fight, round).filter(|_| is_coached);
    let of_classic =
        |run: &Run| Some((PartyBattle::Classic(run.legs.get(fight)?.battle.clone()), run.road[fight].scenery));
    let of_adventure = |run: &adventure::Run| {
        let adventure::Fight { place, battle } = run.fights.get(fight)?;
        let shown = better.map_or_else(|| (**battle).clone(), |advice| what_if(battle, round, &advice.best));
        Some((PartyBattle::Rulebook(shown), run.content.acts[place.act].scenery))
    };
    let watched = gauntlet.run.as_ref().and_then(of_classic).or_else(|| of_adventure(gauntlet.adventure.as_ref()?));
    if let Some((battle, scenery)) = watched {
        let setup = PartySetup { rounds_skipped: round, ..PartySetup::replaying(battle) };
        let battle = put_on_stage(&mut commands, setup, fight, scenery);
        commands.entity(battle).insert_if(WhatIf, || better.is_some());
    }
}

/// The number of the fight that is due, and its battle so far.
fn due_in_classic(run: &Run) -> Option<(usize, PartySetup)> {
    let Phase::Fighting(so_far) = run.phase() else { return None };
    let so_far = PartyBattle::Classic(Battle { seed: Some(run.battle_seed()), ..so_far.clone() });
    Some((run.fight(), PartySetup::resuming(so_far, [Player::Human, Player::Computer(ENEMY)])))
}

fn due_in_adventure(run: &adventure::Run) -> Option<(usize, PartySetup)> {
    let adventure::Phase::Fighting(adventure::Fight { battle, .. }) = run.phase() else { return None };
    let line = run.content.entrances.get(battle.matchup.teams[Side::Second].name().as_str());
    let setup = PartySetup {
        entrance: line.filter(|_| battle.rounds.is_empty()).cloned().map(Entrance),
        ..PartySetup::resuming(
            PartyBattle::Rulebook((**battle).clone()),
            [Player::Human, Player::Computer(Level::Script)],
        )
    };
    Some((run.fights.len() - 1, setup))
}

/// A battle that is due goes on from its last round, whether it has just begun or the game has been closed since.
pub(super) fn stage_battle_or_arena(
    mut commands: Commands,
    gauntlet: Res<Gauntlet>,
    battles: Query<(), With<GauntletFight>>,
    arenas: Query<(Entity, &Scenery), With<EmptyArena>>,
) {
    let mut wanted_arena = None;
    if battles.is_empty() {
        let (scenery, due) = match (&gauntlet.run, &gauntlet.adventure) {
            (Some(run), _) => (run.foe().scenery, due_in_classic(run)),
            (_, Some(run)) => (run.scenery(), due_in_adventure(run)),
            (None, None) => (Scenery::default(), None),
        };
        match due {
            Some((fight, setup)) => {
                let battle = put_on_stage(&mut commands, setup, fight, scenery);
                commands.entity(battle).insert_if(PlainControls, || gauntlet.adventure.is_some());
            }
            None => wanted_arena = Some(scenery),
        }
    }
    if arenas.iter().next().map(|(_, &scenery)| scenery) != wanted_arena {
        arenas.iter().for_each(|(arena, _)| commands.entity(arena).despawn());
        commands.spawn_batch(wanted_arena.map(|scenery| (EmptyArena, OnScreen(Screen::Gauntlet), scenery)));
    }
}

type NewRounds = (Without<Replayed>, Changed<PartyRecord>);

/// A round goes into the run, and so to the disk, before the stage shows any of it.
pub(super) fn record_rounds(
    battle: Single<(&PartyRecord, &GauntletFight), NewRounds>,
    mut gauntlet: ResMut<Gauntlet>,
    own: Option<Res<SetAside<Career>>>,
) {
    let ((record, &GauntletFight(fight)), career) = (*battle, &mut gauntlet.0);
    match (record.battle(), &mut career.run, &mut career.adventure) {
        (PartyBattle::Classic(battle), Some(run), _) => run.record(built_in::gauntlet(), battle.clone()),
        (PartyBattle::Rulebook(battle), _, Some(run)) => {
            let recorded = run.fights.get(fight).map_or(0, |it| it.battle.rounds.len());
            for round in battle.rounds.iter().skip(recorded) {
                run.step(Step::Round(battle.matchup.given(&round.orders)));
            }
            career.knows_the_adventure |= run.wins() > 0;
        }
        _ => {}
    }
    if own.is_none() {
        career.note_score();
    }
}
