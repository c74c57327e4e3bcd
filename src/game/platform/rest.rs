//! Draws frames only while there is something to see, so that an idle game costs next to nothing.

use std::time::Duration;

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::{RequestRedraw, WindowEvent};
use bevy::winit::{UpdateMode, WINIT_WINDOWS, WinitSettings};

use crate::game::Step;
use crate::game::battle::seats::Seats;
use crate::game::battle::{Playback, Ruleset, Spotlight};
use crate::game::settings::Settings;
use crate::game::stage::Ambience;

/// How long after the last input, or the end of a battle, ambient movement goes on.
const AWAKE: Duration = Duration::from_secs(15);
/// How long after an input frames come at full rate, for its consequences to reach the stage.
const ECHO: Duration = Duration::from_millis(400);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LastActive>().insert_resource(WinitSettings::desktop_app()).add_systems(
        Update,
        ((note_input, note_minimising).before(Step::Requests), pace_frames.after(Step::Playback).before(Step::Compose)),
    );
}

#[derive(Resource, Default)]
struct LastActive(Duration);

fn note_input(mut events: MessageReader<WindowEvent>, time: Res<Time<Real>>, mut last: ResMut<LastActive>) {
    // Raw mouse motion comes from anywhere on the desktop.
    let is_input = |event: &&WindowEvent| !matches!(event, WindowEvent::MouseMotion(_) | WindowEvent::RequestRedraw(_));
    if events.read().filter(is_input).count() > 0 {
        last.0 = time.elapsed();
    }
}

/// Stops the game's clock while the window is minimised, so that nothing of a battle is missed.
fn note_minimising(window: Single<(Entity, &Window)>, mut clock: ResMut<Time<Virtual>>, _main_thread: NonSendMarker) {
    let (entity, window) = *window;
    let is_minimised = || WINIT_WINDOWS.with_borrow(|windows| windows.get_window(entity)?.is_minimized());
    if !window.focused && is_minimised() == Some(true) { clock.pause() } else { clock.unpause() }
}

fn pace_frames(
    (time, clock): (Res<Time<Real>>, Res<Time<Virtual>>),
    (settings, spotlight): (Res<Settings>, Res<Spotlight>),
    battles: Query<(&Ruleset, &Playback, Option<&Seats>)>,
    mut last: ResMut<LastActive>,
    mut ambience: ResMut<Ambience>,
    mut winit: ResMut<WinitSettings>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let is_playing = battles.iter().any(|(&ruleset, playback, seats)| {
        let awaits_a_person = playback.is_caught_up()
            && !playback.has_ended()
            && seats.is_some_and(|seats| seats.awaited_human().is_some());
        spotlight.0 == Some(ruleset) && playback.is_moving() && !awaits_a_person
    });
    if is_playing {
        last.0 = time.elapsed();
    }
    let quiet_for = if clock.is_paused() { AWAKE } else { time.elapsed() - last.0 };
    *ambience = Ambience { is_moving: quiet_for < AWAKE };
    if quiet_for < ECHO || ambience.is_moving && spotlight.0.is_some() && !settings.reduced_motion {
        redraw.write(RequestRedraw);
    }
    // While awake, a slow tick lets notices expire and forms be saved.
    let mode = UpdateMode::reactive_low_power(if ambience.is_moving {
        Duration::from_millis(500)
    } else {
        Duration::from_secs(60)
    });
    *winit = WinitSettings { focused_mode: mode, unfocused_mode: mode };
}
