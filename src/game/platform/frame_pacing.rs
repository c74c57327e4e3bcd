//! Draws frames only while there is something to see, so that an idle game costs next to nothing.

use std::time::Duration;

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use bevy::window::{RequestRedraw, WindowEvent, WindowOccluded};
use bevy::winit::{EventLoopProxyWrapper, UpdateMode, WINIT_WINDOWS, WinitSettings, WinitUserEvent};

use super::IN_BROWSER;
use crate::game::activity::Activity;
use crate::game::order::GameSystems;
use crate::game::screen::Screen;
use crate::game::settings::Settings;
use crate::game::tasks::Tasks;

pub(super) fn plugin(app: &mut App) {
    let event_loop = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    // Sending fails only once the window has closed.
    app.world_mut().resource_mut::<Tasks>().wake_with(move || _ = event_loop.send_event(WinitUserEvent::WakeUp));
    app.insert_resource(WinitSettings::desktop_app())
        .add_systems(Update, (note_input, hold_while_unseen, pace_frames).chain().after(GameSystems::Follow));
}

fn note_input(mut events: MessageReader<WindowEvent>, mut activity: ResMut<Activity>) {
    // Raw mouse motion comes from anywhere on the desktop.
    let is_input = |event: &&WindowEvent| !matches!(event, WindowEvent::MouseMotion(_) | WindowEvent::RequestRedraw(_));
    if events.read().filter(is_input).count() > 0 {
        activity.note();
    }
}

/// Stops the game's clock, so that nothing of a battle is missed. Metal would otherwise draw a covered window
/// without limit. Wayland never says that a window is minimised.
fn hold_while_unseen(
    window: Single<(Entity, &Window)>,
    mut clock: ResMut<Time<Virtual>>,
    mut activity: ResMut<Activity>,
    (mut coverings, mut is_covered): (MessageReader<WindowOccluded>, Local<bool>),
    _main_thread: NonSendMarker,
) {
    let (entity, window) = *window;
    let is_minimised = || WINIT_WINDOWS.with_borrow(|windows| windows.get_window(entity)?.is_minimized());
    *is_covered = coverings.read().last().map_or(*is_covered, |latest| latest.occluded);
    if *is_covered && cfg!(target_os = "macos") || !window.focused && window.visible && is_minimised() == Some(true) {
        clock.pause();
        activity.fall_asleep();
    } else {
        clock.unpause();
    }
}

fn pace_frames(
    activity: Res<Activity>,
    tasks: Res<Tasks>,
    settings: Res<Settings>,
    screen: Res<State<Screen>>,
    adapter: Res<RenderAdapterInfo>,
    mut winit: ResMut<WinitSettings>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    /// Often enough for notices to expire, for progress bars to move and for the last keystroke to be saved.
    const AWAKE_TICK: Duration = Duration::from_millis(300);
    const YIELDING_TICK: Duration = Duration::from_secs(1);
    const ASLEEP_TICK: Duration = Duration::from_secs(60);
    // Without a GPU a browser takes most of an awake tick over each frame, which would cost the workers a whole core.
    let yields_to_work = IN_BROWSER && adapter.device_type == wgpu::DeviceType::Cpu && tasks.is_busy();
    let has_ambient_movement = activity.is_awake() && screen.has_stage() && !settings.reduced_motion;
    if activity.is_busy() || has_ambient_movement && !yields_to_work {
        redraw.write(RequestRedraw);
    }
    let mode = UpdateMode::reactive_low_power(match () {
        () if yields_to_work => YIELDING_TICK,
        () if activity.is_awake() || tasks.is_busy() => AWAKE_TICK,
        () => ASLEEP_TICK,
    });
    *winit = WinitSettings { focused_mode: mode, unfocused_mode: mode };
}
