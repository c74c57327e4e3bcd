//! Plays the Adventure in the real window, and times every kind of wait.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::{WARM_UP, print_waits};
use crate::analysis::gauntlet::adventure::Prospects;
use crate::files::built_in;
use crate::game::activity::Activity;
use crate::game::battle::party::{LockIn, PartyRecord};
use crate::game::battle::{Control, Playback, PlaybackCommand};
use crate::game::forms::orders::OrderEntry;
use crate::game::modes::gauntlet::{Coach, Gauntlet, GauntletFight, GauntletRequest};
use crate::game::screen::Screen;
use crate::game::tasks::calculation::Calculation;
use crate::rules::Seed;
use crate::rules::gauntlet::Difficulty;
use crate::rules::gauntlet::adventure::{Phase, Run, Setup};

const RUNS: u64 = 2;

pub(super) fn plugin(app: &mut App) {
    let is_warm = |time: Res<Time<Real>>| time.elapsed() > WARM_UP;
    let stay_awake = |mut activity: ResMut<Activity>| activity.note();
    let is_not_waiting = |waits: Res<Waits>| waits.current.is_none();
    let act =
        (fight.run_if(is_not_waiting), travel.run_if(is_not_waiting).run_if(not(any_with_component::<GauntletFight>)));
    app.init_resource::<Waits>()
        .add_systems(Startup, |mut screen: ResMut<NextState<Screen>>| screen.set(Screen::Gauntlet))
        .add_systems(PreUpdate, (stay_awake, time_wait, act.chain()).chain().run_if(is_warm));
}

#[derive(Clone, Copy, PartialEq)]
enum Awaited {
    /// The map, an offer, a fight or the ending.
    Screen,
    /// From "Fight the round" to its first frame.
    Round,
    ChooseForMe,
    /// The first odds on an offer's cards.
    Odds,
    /// Its advice on one round, which it works out while the round is shown.
    Coach,
}

#[derive(Resource, Default)]
struct Waits {
    /// With when it began, and how many frames have been drawn since.
    current: Option<(Awaited, Instant, u32)>,
    last: Option<Awaited>,
    timed: [Vec<Duration>; 5],
}

impl Waits {
    fn begin(&mut self, awaited: Awaited) {
        self.current = Some((awaited, Instant::now(), 0));
    }
}

/// What the offer's panel asks.
fn odds_on_cards(run: &Run) -> Option<Prospects> {
    let (Phase::Choosing(offer), Some(boss)) = (run.phase(), run.next_boss()) else { return None };
    let companies = offer.cards.iter().map(|card| card.applied_to(run.content, &run.company));
    Some(Prospects(companies.chain([run.company.clone()]).map(|company| run.selection(&company, boss)).collect()))
}

/// A wait includes the frame that shows what was awaited.
fn time_wait(
    mut waits: ResMut<Waits>,
    (gauntlet, coach): (Res<Gauntlet>, Res<Coach>),
    mut odds: ResMut<Calculation<Prospects>>,
    entry: Option<Single<&OrderEntry>>,
) {
    let (Some((awaited, since, frames)), run) = (&mut waits.current, gauntlet.adventure.as_ref()) else { return };
    *frames += 1;
    let has_arrived = match awaited {
        // A stage is spawned in the frame after its battle.
        Awaited::Screen | Awaited::Round => *frames > 1,
        Awaited::ChooseForMe => entry.is_none_or(|entry| entry.actor().is_none()),
        Awaited::Odds => run.and_then(odds_on_cards).is_none_or(|question| {
            odds.ask(question);
            odds.answer_or_draft().is_some()
        }),
        Awaited::Coach => run.is_none_or(|run| coach.on(run, 0..run.fights.len()).rounds_to_go == 0),
    };
    if has_arrived {
        let (awaited, time) = (*awaited, since.elapsed());
        waits.timed[awaited as usize].push(time);
        (waits.current, waits.last) = (None, Some(awaited));
    }
}

type ShownBattle<'a> = (Entity, &'a Playback, Option<&'a mut OrderEntry>);

/// Has the computer choose the orders, and skips the animation once the coach is done.
fn fight(
    battle: Single<ShownBattle, With<PartyRecord>>,
    mut waits: ResMut<Waits>,
    mut locked: MessageWriter<LockIn>,
    mut controls: MessageWriter<Control>,
    mut requests: MessageWriter<GauntletRequest>,
) {
    let (battle, playback, entry) = battle.into_inner();
    match entry.filter(|_| playback.is_caught_up()) {
        _ if waits.last == Some(Awaited::Round) => waits.begin(Awaited::Coach),
        Some(mut entry) if entry.actor().is_some() => {
            entry.ask_for_help();
            waits.begin(Awaited::ChooseForMe);
        }
        Some(entry) => {
            locked.write(LockIn { battle, side: entry.side, orders: entry.orders(), by_beat: false });
            waits.begin(Awaited::Round);
        }
        None if playback.is_over() => {
            requests.write(GauntletRequest::MoveOn);
            waits.begin(Awaited::Screen);
        }
        None => _ = controls.write(Control { battle, command: PlaybackCommand::Skip }),
    }
}

/// Takes the first way and the first card. It plays on Gentle, to reach the largest fights.
fn travel(
    gauntlet: Res<Gauntlet>,
    mut waits: ResMut<Waits>,
    mut runs: Local<u64>,
    mut requests: MessageWriter<GauntletRequest>,
) {
    let content = built_in::adventure();
    let request = match gauntlet.adventure.as_ref().map(|run| (run, run.phase())) {
        Some((_, Phase::Fighting(_))) => return,
        Some((run, Phase::Travelling)) => GauntletRequest::Go(run.ways()[0].lane),
        Some((_, Phase::Choosing(_))) if waits.last != Some(Awaited::Odds) => return waits.begin(Awaited::Odds),
        Some((run, Phase::Choosing(offer))) => {
            let card = offer.cards.iter().position(|card| card.can_be_taken_by(&run.company));
            card.map_or(GauntletRequest::Leave, GauntletRequest::Take)
        }
        Some((_, Phase::Over)) => GauntletRequest::Close,
        None if *runs == RUNS => {
            print_waits(&mut waits.timed);
            std::process::exit(0);
        }
        None => {
            *runs += 1;
            GauntletRequest::BeginAdventure(content, Setup::drawn(content, Seed(*runs), Difficulty::Gentle))
        }
    };
    requests.write(request);
    waits.begin(Awaited::Screen);
}
