//! Plays the Gauntlet's Classic road in the real window, and times the waits between its screens.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::{WARM_UP, print_waits};
use crate::analysis::computer::Level;
use crate::analysis::gauntlet::CardChances;
use crate::analysis::{Progress, Question};
use crate::game::activity::Activity;
use crate::game::battle::party::{LockIn, PartyRecord, Players};
use crate::game::battle::{Control, Playback, PlaybackCommand};
use crate::game::modes::gauntlet::{Gauntlet, GauntletFight, GauntletRequest};
use crate::game::order::GameSystems;
use crate::game::screen::Screen;
use crate::game::tasks::calculation::Calculation;
use crate::rules::Seed;
use crate::rules::gauntlet::{CardKind, Difficulty, Phase};

const RUNS: u64 = 10;
/// How long a quick player looks at the cards once their odds are there.
const READING: Duration = Duration::from_secs(3);

pub(super) fn plugin(app: &mut App) {
    let is_warm = |time: Res<Time<Real>>| time.elapsed() > WARM_UP;
    let is_not_waiting = |waits: Res<Waits>| waits.current.is_none();
    // A person's clicks would keep the frames coming.
    let stay_awake = |mut activity: ResMut<Activity>| activity.note();
    app.init_resource::<Waits>()
        .add_systems(Startup, |mut screen: ResMut<NextState<Screen>>| screen.set(Screen::Gauntlet))
        .add_systems(First, stay_awake)
        .add_systems(PreUpdate, (time_wait, fight, move_on.run_if(is_not_waiting)).chain().run_if(is_warm))
        .add_systems(Update, notice_arrival.after(GameSystems::Follow));
}

#[derive(Clone, Copy)]
enum Awaited {
    /// The odds on all three cards.
    Cards,
    /// The first round, for which the company's orders are given at once.
    Fight,
}

struct Wait {
    awaited: Awaited,
    since: Instant,
    has_arrived: bool,
}

#[derive(Resource, Default)]
struct Waits {
    current: Option<Wait>,
    last_ended: Option<Instant>,
    for_cards: Vec<Duration>,
    for_fights: Vec<Duration>,
    /// Every frame drawn during a wait.
    frames: Vec<Duration>,
}

fn notice_arrival(
    mut waits: ResMut<Waits>,
    card_chances: Res<Calculation<CardChances>>,
    battles: Query<&PartyRecord, With<GauntletFight>>,
) {
    if let Some(wait) = &mut waits.current {
        wait.has_arrived = match wait.awaited {
            Awaited::Cards => card_chances.status().current().is_some(),
            Awaited::Fight => battles.iter().any(|battle| !battle.rounds.is_empty()),
        };
    }
}

/// A wait includes the frame that shows what was awaited.
fn time_wait(mut waits: ResMut<Waits>, time: Res<Time<Real>>) {
    if waits.current.is_some() {
        waits.frames.push(time.delta());
    }
    if let Some(wait) = waits.current.take_if(|wait| wait.has_arrived) {
        waits.last_ended = Some(Instant::now());
        match wait.awaited {
            Awaited::Cards => waits.for_cards.push(wait.since.elapsed()),
            Awaited::Fight => waits.for_fights.push(wait.since.elapsed()),
        }
    }
}

/// Gives the company `normal`'s orders, and skips the animation.
fn fight(
    battle: Single<(Entity, &PartyRecord, &Players), With<GauntletFight>>,
    mut locked: MessageWriter<LockIn>,
    mut controls: MessageWriter<Control>,
) {
    let (battle, record, players) = *battle;
    match players.awaited_human().filter(|_| record.battle().outcome().is_none()) {
        Some(side) => {
            let orders = Progress::unwatched(|progress| record.orders_for(side, [Level::Normal; 2]).answer(progress));
            locked.write(LockIn { battle, side, orders, by_beat: false });
        }
        None => _ = controls.write(Control { battle, command: PlaybackCommand::Skip }),
    }
}

/// The largest fights are the slowest to work out, so it plays on Gentle to reach them, and takes every recruit.
fn move_on(
    gauntlet: Res<Gauntlet>,
    battle: Option<Single<&Playback, With<GauntletFight>>>,
    mut waits: ResMut<Waits>,
    mut runs: Local<u64>,
    mut requests: MessageWriter<GauntletRequest>,
) {
    let is_reading = waits.last_ended.is_some_and(|ended| ended.elapsed() < READING);
    let (request, awaited) = match (battle, gauntlet.run.as_ref().map(|run| run.phase())) {
        (Some(playback), _) if !playback.is_over() => return,
        (_, Some(Phase::Fighting(_))) => return,
        (Some(_), Some(Phase::Choosing(_))) => (GauntletRequest::MoveOn, Some(Awaited::Cards)),
        (Some(_), _) => (GauntletRequest::MoveOn, None),
        (None, Some(Phase::Choosing(_))) if is_reading => return,
        (None, Some(Phase::Choosing(cards))) => {
            let recruit = cards.iter().position(|card| card.kind == CardKind::Recruit);
            (GauntletRequest::Take(recruit.unwrap_or(0)), Some(Awaited::Fight))
        }
        (None, Some(Phase::Over)) => (GauntletRequest::Close, None),
        (None, None) if *runs == RUNS => {
            let Waits { for_cards, for_fights, frames, .. } = &mut *waits;
            print_waits([for_cards, for_fights, frames]);
            std::process::exit(0);
        }
        (None, None) => {
            *runs += 1;
            (GauntletRequest::BeginClassic(Seed(*runs), Difficulty::Gentle), Some(Awaited::Cards))
        }
    };
    requests.write(request);
    waits.current = awaited.map(|awaited| Wait { awaited, since: Instant::now(), has_arrived: false });
}
