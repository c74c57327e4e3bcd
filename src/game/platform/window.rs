//! The window: its icon, and a size and mode that follow the settings.

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::{WindowCreated, WindowMode, WindowResizeConstraints};
use bevy::winit::WINIT_WINDOWS;

use crate::game::art::raster;
use crate::game::settings::{LEAST_SIZE, Settings};

pub(super) fn plugin(app: &mut App) {
    restore(app.world_mut());
    app.add_systems(Update, (set_icon, follow_settings));
}

pub fn window() -> Window {
    Window {
        title: "Ironroll".to_owned(),
        name: Some("ironroll".to_owned()),
        resize_constraints: WindowResizeConstraints {
            min_width: LEAST_SIZE[0],
            min_height: LEAST_SIZE[1],
            ..default()
        },
        ..default()
    }
}

/// Gives the window its remembered size, before it opens.
fn restore(world: &mut World) {
    /// Wider than any screen, and within what any GPU can draw.
    const LARGEST: f32 = 7_680.0;
    let size = world.resource::<Settings>().window_size;
    let [width, height] = [0, 1].map(|axis| f32::from(size[axis]).clamp(LEAST_SIZE[axis], LARGEST));
    for mut window in world.query::<&mut Window>().iter_mut(world) {
        window.resolution.set(width, height);
    }
}

fn set_icon(mut created: MessageReader<WindowCreated>, _main_thread: NonSendMarker) {
    for event in created.read() {
        let icon = raster::emblem(128.0)
            .and_then(|bitmap| winit::window::Icon::from_rgba(bitmap.rgba, bitmap.size.x, bitmap.size.y).ok());
        WINIT_WINDOWS
            .with_borrow(|windows| windows.get_window(event.window).map(|window| window.set_window_icon(icon)));
    }
}

fn follow_settings(mut window: Single<&mut Window>, mut settings: ResMut<Settings>) {
    let mode = if settings.full_screen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
    if window.mode != mode {
        window.mode = mode;
    } else if !settings.full_screen && window.width() >= LEAST_SIZE[0] {
        settings.window_size = [window.width(), window.height()].map(|length| length.round() as u16);
    }
}
