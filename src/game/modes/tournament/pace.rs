//! A tournament going on by itself: skipping matches, or playing through them all.

use bevy::prelude::*;

use super::latest::{Extent, LatestTournament, TournamentRequest};
use super::watch::TournamentBout;
use crate::analysis::tournament::UnwatchedBout;
use crate::game::activity::Activity;
use crate::game::battle::Playback;
use crate::game::order::GameSystems;
use crate::game::screen::{Screen, View};
use crate::game::tasks::{Answering, Tasks, take_result};
use crate::rules::tournament::{Fixture, Spot};

pub(super) fn plugin(app: &mut App) {
    let stop_playing_through = |mut pace: ResMut<Pace>| {
        if pace.is_playing_through() {
            *pace = Pace::Asked;
        }
    };
    app.init_resource::<Pace>()
        .add_systems(OnExit(View::Presentation), stop_playing_through)
        .add_systems(OnExit(Screen::Tournament), stop_playing_through)
        .add_systems(Update, (obey_requests, skip, play_through).chain().in_set(GameSystems::Input));
}

/// How long the bracket is shown between matches, and a finale before it.
const BRACKET_SECONDS: f32 = 3.5;
const FINALE_SECONDS: f32 = 3.0;

#[derive(Resource, Default)]
pub enum Pace {
    /// Nothing happens unless it is asked for.
    #[default]
    Asked,
    Skipping {
        extent: Extent,
        /// What the first skipped match was for.
        from: Spot,
        task: Option<Answering<UnwatchedBout>>,
    },
    /// The timer runs while the bracket is shown.
    PlayingThrough(Timer),
}

impl Pace {
    pub fn is_playing_through(&self) -> bool {
        matches!(self, Self::PlayingThrough(_))
    }
}

fn obey_requests(
    mut requests: MessageReader<TournamentRequest>,
    latest: Res<LatestTournament>,
    mut pace: ResMut<Pace>,
    mut view: ResMut<NextState<View>>,
) {
    use TournamentRequest::*;
    let next = latest.0.as_ref().and_then(|event| event.tournament.next_fixture());
    *pace = match (requests.read().last(), next) {
        (Some(&Skip(extent)), Some(next)) => Pace::Skipping { extent, from: next.spot, task: None },
        (Some(PlayThrough), _) => {
            NextState::set_if_neq(&mut view, View::Presentation);
            Pace::PlayingThrough(Timer::from_seconds(BRACKET_SECONDS, TimerMode::Repeating))
        }
        (Some(WatchNext | MoveOn), _) if pace.is_playing_through() => return,
        (Some(_), _) => Pace::Asked,
        (None, _) => return,
    };
}

/// One battle at a time, so that the bracket fills as they come in. Only a skip of that one match passes over a person's.
fn skip(
    mut pace: ResMut<Pace>,
    mut latest: ResMut<LatestTournament>,
    tasks: Res<Tasks>,
    mut activity: ResMut<Activity>,
) {
    let Pace::Skipping { extent, from, task } = &mut *pace else { return };
    let Some(event) = &mut latest.0 else { return };
    activity.note();
    let was_fighting = task.is_some();
    let result = take_result(task);
    let has_failed = was_fighting && result.is_none();
    if task.is_some() {
        return;
    }
    result.and_then(Result::ok).into_iter().for_each(|bout| event.record(bout));
    let is_skipped = |fixture: &Fixture| match extent {
        Extent::Match => fixture.spot == *from,
        Extent::Round => fixture.spot.depth() == from.depth() && !event.has_person(*fixture),
        Extent::All => !event.has_person(*fixture),
    };
    match event.tournament.next_fixture().filter(is_skipped).filter(|_| !has_failed) {
        Some(fixture) => {
            let (field, orders_so_far) = ((**event.tournament.field()).clone(), event.orders_so_far.clone());
            *task = Some(tasks.ask(UnwatchedBout { field, fixture, orders_so_far }));
        }
        None => *pace = Pace::Asked,
    }
}

fn play_through(
    mut pace: ResMut<Pace>,
    latest: Res<LatestTournament>,
    on_stage: Query<&Playback, With<TournamentBout>>,
    time: Res<Time>,
    mut activity: ResMut<Activity>,
    mut requests: MessageWriter<TournamentRequest>,
) {
    let Pace::PlayingThrough(timer) = &mut *pace else { return };
    if let Ok(playback) = on_stage.single() {
        timer.reset();
        let has_been_seen = playback.finale().is_some_and(|seconds| seconds > FINALE_SECONDS);
        requests.write_batch(has_been_seen.then_some(TournamentRequest::MoveOn));
    } else if latest.0.as_ref().is_some_and(|event| event.tournament.next_fixture().is_some()) {
        activity.note();
        requests.write_batch(timer.tick(time.delta()).just_finished().then_some(TournamentRequest::WatchNext));
    } else {
        *pace = Pace::Asked;
    }
}
