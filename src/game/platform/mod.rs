//! The window, the camera, and the settings that Bevy and its plugins need.

mod egui_adapter;
pub mod failure;
mod frame_pacing;
mod repaint;
mod system_fonts;
mod window;

use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;

pub use egui_adapter::{EguiLayout, WindowUi};

use super::palette;

pub(super) fn plugin(app: &mut App) {
    // Our systems are small and run in a chain, so handing them to other threads costs more than it saves.
    app.edit_schedule(Update, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::default()));
    app.add_plugins((
        window::plugin,
        frame_pacing::plugin,
        egui_adapter::plugin,
        repaint::plugin,
        system_fonts::plugin,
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
            .set(LogPlugin { level: Level::ERROR, ..default() }),
    )
    .insert_resource(ClearColor(Color::srgb_u8(red, green, blue)))
    .add_systems(Startup, spawn_camera);
}

fn spawn_camera(mut commands: Commands) {
    // The art is rasterised smooth already, and multisampling halves the frame rate without a GPU.
    commands.spawn((Camera2d, Msaa::Off, Tonemapping::None, DebandDither::Disabled));
}
