//! The window, the camera, and the settings that Bevy and its plugins need.

mod egui_adapter;
pub mod failure;
mod frame_pacing;
mod right_to_left;
mod system_fonts;
mod window;

use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;

pub use egui_adapter::{EguiLayout, WindowUi};

use super::palette;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        window::plugin,
        frame_pacing::plugin,
        egui_adapter::plugin,
        system_fonts::plugin,
        right_to_left::plugin,
    ));
}

/// A window with nothing in it.
pub(super) fn bare_window(app: &mut App) {
    // Outside a desktop session, Mesa prints errors about a Wayland display that nobody asked for.
    let _hush = std::env::var_os("XDG_RUNTIME_DIR").is_none().then(gag::Gag::stderr);
    let [red, green, blue, _] = palette::PANEL.to_array();
    app.add_plugins(
        DefaultPlugins
            .set(WindowPlugin { primary_window: Some(window::window()), ..default() })
            // The first frame is drawn whole, rather than left blank while shaders compile.
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
            .set(LogPlugin { level: Level::ERROR, ..default() }),
    )
    .insert_resource(ClearColor(Color::srgb_u8(red, green, blue)))
    .add_systems(Startup, spawn_camera);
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
