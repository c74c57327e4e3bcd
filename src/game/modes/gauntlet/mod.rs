//! The run that a person is playing, on either road, and what can be asked of it.

mod ahead;
mod battle;
mod coach;

use bevy::prelude::*;

pub use battle::{GauntletFight, WhatIf};
pub use coach::{Coach, Coaching};

use super::SetAside;
use crate::files::built_in;
use crate::files::gauntlet::Career;
use crate::game::notices::Notices;
use crate::game::order::GameSystems;
use crate::game::screen::Screen;
use crate::rules::Seed;
use crate::rules::gauntlet::adventure::{self, Content, Setup, Step};
use crate::rules::gauntlet::{Difficulty, Run};

pub(super) fn plugin(app: &mut App) {
    let obey = (obey_requests, battle::obey_requests, battle::stage_battle_or_arena).chain();
    let follow = (battle::record_rounds, (ahead::work_ahead, coach::follow_run).run_if(in_state(Screen::Gauntlet)));
    app.add_message::<GauntletRequest>()
        .init_resource::<Gauntlet>()
        .init_resource::<Coach>()
        .add_systems(Update, obey.run_if(in_state(Screen::Gauntlet)).in_set(GameSystems::Battles))
        .add_systems(Update, follow.chain().in_set(GameSystems::Follow));
}

#[derive(Resource, Default, Deref, DerefMut)]
pub struct Gauntlet(pub Career);

#[derive(Message, Clone, Copy, Debug)]
pub enum GauntletRequest {
    BeginClassic(Seed, Difficulty),
    BeginAdventure(&'static Content, Setup),
    /// To this lane of the map's next row.
    Go(usize),
    /// The card at this place in the offer.
    Take(usize),
    /// Takes no more cards of the offer.
    Leave,
    /// Takes a battle that is over off the stage.
    MoveOn,
    GiveUp,
    /// A battle from this round on, as it went or with the coach's orders.
    Watch {
        fight: usize,
        round: usize,
        is_coached: bool,
    },
    /// Puts away a run that is over, or one from a link.
    Close,
    /// This many of the hints have been read.
    ReadHints(usize),
}

/// Takes the run off the stage, and returns the career that it was part of.
pub fn replace(world: &mut World, career: Career) -> Career {
    let battles: Vec<_> = world.query_filtered::<Entity, With<GauntletFight>>().iter(world).collect();
    battles.into_iter().for_each(|battle| _ = world.despawn(battle));
    world.insert_resource(Coach::default());
    std::mem::replace(&mut world.resource_mut::<Gauntlet>().0, career)
}

/// Opens a run from a link. It can be played on, but it is not saved and it counts for nothing.
pub fn show_shared(world: &mut World, mut shared: Career) {
    (shared.hints_read, shared.knows_the_adventure) = (usize::MAX, true);
    let own = replace(world, shared);
    world.get_resource_or_insert_with(|| SetAside(own));
    NextState::set_if_neq(&mut world.resource_mut(), Screen::Gauntlet);
}

fn obey_requests(
    mut commands: Commands,
    (own, mut notices): (Option<Res<SetAside<Career>>>, ResMut<Notices>),
    mut requests: MessageReader<GauntletRequest>,
    mut gauntlet: ResMut<Gauntlet>,
    mut coach: ResMut<Coach>,
) {
    use GauntletRequest::*;
    let Some(&request) = requests.read().last() else { return };
    let career = &mut gauntlet.0;
    if matches!(request, BeginClassic(..) | BeginAdventure(..) | Close) {
        if let Some(own) = &own {
            (*career, *coach) = (own.0.clone(), Coach::default());
            commands.remove_resource::<SetAside<Career>>();
            match request {
                Close => return,
                _ if career.is_under_way() => notices.problem("Finish this run of your own first, or give it up."),
                _ => {}
            }
        }
        if career.is_under_way() {
            return;
        }
        career.put_away();
        *coach = Coach::default();
    }
    match (request, &mut career.run, &mut career.adventure) {
        (BeginClassic(seed, difficulty), run, _) => *run = Some(Run::new(built_in::gauntlet(), seed, difficulty)),
        (BeginAdventure(content, setup), _, run) => *run = Some(adventure::Run::new(content, setup)),
        (ReadHints(count), Some(_), _) => career.hints_read = count,
        (Take(place), Some(run), _) => run.take(place),
        (GiveUp, Some(run), _) => run.is_given_up |= !run.is_over(),
        (ReadHints(_), _, Some(_)) => career.knows_the_adventure = true,
        (Go(lane), _, Some(run)) => _ = run.step(Step::Go(lane)),
        (Take(place), _, Some(run)) => _ = run.step(Step::Take(place)),
        (Leave, _, Some(run)) => _ = run.step(Step::Leave),
        (GiveUp, _, Some(run)) => _ = run.step(Step::GiveUp),
        _ => {}
    }
    // Before the first fight there is nothing to look back on.
    career.run.take_if(|run| run.is_over() && run.legs.is_empty());
    career.adventure.take_if(|run| run.is_over() && run.fights.is_empty());
    if own.is_none() {
        career.note_score();
    }
}
