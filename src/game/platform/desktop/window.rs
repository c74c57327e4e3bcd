//! The window: its icon, and a size and mode that follow the settings and fit the monitor.

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::{WindowCreated, WindowMode, WindowResizeConstraints};
use bevy::winit::WINIT_WINDOWS;

use crate::game::art::raster;
use crate::game::settings::{LEAST_SIZE, Settings};

pub fn plugin(app: &mut App) {
    restore_size(app.world_mut());
    app.add_systems(Update, (set_icon, fit_to_monitor, follow_settings).chain());
}

/// The share of a monitor's width and height that is surely free of task bars, docks and title bars.
const USABLE_SHARE: Vec2 = vec2(0.95, 0.86);

pub fn window() -> Window {
    Window { title: "Ironroll".to_owned(), name: Some("ironroll".to_owned()), ..default() }
}

/// Gives the window its remembered size, and hides it until that is known to fit its monitor.
fn restore_size(world: &mut World) {
    /// Wider than any screen, and within what any GPU can draw.
    const LARGEST: f32 = 7_680.0;
    let size = world.resource::<Settings>().window_size;
    let [width, height] = [0, 1].map(|axis| f32::from(size[axis]).clamp(LEAST_SIZE[axis], LARGEST));
    for mut window in world.query::<&mut Window>().iter_mut(world) {
        window.resolution.set(width, height);
        window.visible = false;
    }
}

/// How a window opens on a monitor. Sizes are logical pixels.
#[derive(Debug, PartialEq)]
struct Fit {
    size: Vec2,
    least_size: Vec2,
    /// Only the desktop knows how much room its bars leave, so it is asked to do the fitting.
    is_maximised: bool,
}

impl Fit {
    fn new(wanted: Vec2, monitor: Vec2) -> Self {
        let usable = (monitor * USABLE_SHARE).floor();
        Self {
            size: wanted.min(monitor),
            least_size: Vec2::from(LEAST_SIZE).min(usable),
            is_maximised: wanted.cmpgt(usable).any(),
        }
    }
}

/// A scale factor of 1.5 or 2 leaves a laptop's screen fewer logical pixels than the usual window has.
fn fit_to_monitor(window: Single<(Entity, &mut Window)>, mut must_maximise: Local<bool>, _main_thread: NonSendMarker) {
    let (entity, mut window) = window.into_inner();
    if window.visible {
        // A desktop takes no notice of a hidden window's requests.
        if std::mem::take(&mut *must_maximise) {
            window.set_maximized(true);
        }
        return;
    }
    let monitor = WINIT_WINDOWS.with_borrow(|windows| {
        let window = windows.get_window(entity)?;
        window.current_monitor().or_else(|| window.available_monitors().next())
    });
    let monitor_size = monitor.map(|monitor| monitor.size().to_logical::<f32>(monitor.scale_factor()));
    let monitor_size = monitor_size.map(|size| vec2(size.width, size.height)).filter(|size| size.min_element() > 0.0);
    let Fit { size, least_size, is_maximised } = Fit::new(window.size(), monitor_size.unwrap_or(Vec2::INFINITY));
    window.resize_constraints =
        WindowResizeConstraints { min_width: least_size.x, min_height: least_size.y, ..default() };
    window.resolution.set(size.x, size.y);
    window.visible = true;
    *must_maximise = is_maximised;
}

/// Wayland and macOS take no icon this way.
fn set_icon(mut created: MessageReader<WindowCreated>, _main_thread: NonSendMarker) {
    for event in created.read() {
        let icon = raster::emblem(128.0)
            .and_then(|bitmap| winit::window::Icon::from_rgba(bitmap.rgba, bitmap.size.x, bitmap.size.y).ok());
        WINIT_WINDOWS
            .with_borrow(|windows| windows.get_window(event.window).map(|window| window.set_window_icon(icon)));
    }
}

fn follow_settings(window: Single<(Entity, &mut Window)>, mut settings: ResMut<Settings>, _main_thread: NonSendMarker) {
    let (entity, mut window) = window.into_inner();
    let mode = if settings.full_screen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
    // Bevy is not told when the desktop does it, as macOS does for its green button.
    let fills_screen = || WINIT_WINDOWS.with_borrow(|windows| windows.get_window(entity)?.fullscreen()).is_some();
    let size = [window.width(), window.height()].map(|length| length.round() as u16);
    if window.mode != mode {
        window.mode = mode;
    } else if !settings.full_screen
        && size != settings.window_size
        && window.width() >= window.resize_constraints.min_width
        && !fills_screen()
    {
        settings.window_size = size;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_never_opens_larger_than_its_monitor() {
        let wanted = vec2(1280.0, 720.0);
        let on = |pixels: Vec2, scale_factor: f32| Fit::new(wanted, pixels / scale_factor);
        let full_hd = vec2(1920.0, 1080.0);
        assert_eq!(on(full_hd, 1.0), Fit { size: wanted, least_size: LEAST_SIZE.into(), is_maximised: false });
        assert_eq!(on(full_hd, 1.5), Fit { size: wanted, least_size: LEAST_SIZE.into(), is_maximised: true });
        assert_eq!(
            on(full_hd, 2.0),
            Fit { size: vec2(960.0, 540.0), least_size: vec2(912.0, 464.0), is_maximised: true }
        );
    }
}
