//! The window, the camera, and the settings that Bevy and its plugins need.

mod egui_adapter;
mod frame_pacing;
/// What a desktop and a browser each do in their own way.
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop/mod.rs")]
#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
pub mod host;
mod right_to_left;
mod system_fonts;

use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::{PowerPreference, WgpuSettings};

pub use egui_adapter::{EguiLayout, WindowUi};
pub use right_to_left::reorder_shape;

use super::palette;

/// For wording and keys. A page cannot follow a file, and must leave the browser its own shortcuts.
pub const IN_BROWSER: bool = cfg!(target_arch = "wasm32");

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((host::plugin, frame_pacing::plugin, egui_adapter::plugin))
        .add_plugins((system_fonts::plugin, right_to_left::plugin));
}

/// A window with nothing in it.
pub(super) fn bare_window(app: &mut App) {
    let [red, green, blue, _] = palette::PANEL.to_array();
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(host::window()), ..default() })
        .disable::<RenderPlugin>()
        .add_after::<RenderPlugin>(render_plugin)
        .set(LogPlugin { level: Level::ERROR, ..default() });
    host::open_graphics(|| _ = app.add_plugins(plugins));
    app.insert_resource(ClearColor(Color::srgb_u8(red, green, blue))).add_systems(Startup, spawn_camera);
}

/// Bevy's own, made late because choosing a device takes the display that `WinitPlugin` opens.
fn render_plugin(app: &mut App) {
    // Sprites are no reason to wake a laptop's second GPU.
    let power_preference = PowerPreference::from_env().unwrap_or(PowerPreference::LowPower);
    let settings = WgpuSettings { power_preference, ..default() };
    app.add_plugins(RenderPlugin {
        render_creation: host::choose_device(app.world(), &settings).unwrap_or_else(|| settings.into()),
        // The first frame is drawn whole, rather than left blank while shaders compile.
        synchronous_pipeline_compilation: true,
        ..default()
    });
}

fn spawn_camera(mut commands: Commands) {
    // The world's origin is the window's bottom left, so that whole numbers are whole pixels.
    let projection = Projection::Orthographic(OrthographicProjection {
        viewport_origin: Vec2::ZERO,
        ..OrthographicProjection::default_2d()
    });
    // The art is rasterised smooth already, and multisampling halves the frame rate without a GPU.
    commands.spawn((Camera2d, projection, Msaa::Off, Tonemapping::None, DebandDither::Disabled));
}
