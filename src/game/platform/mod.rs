//! The window, the camera, and the settings that Bevy and its plugins need.

mod egui_adapter;
pub mod startup;

use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::window::{RequestRedraw, WindowResizeConstraints};
use bevy::winit::WinitSettings;

use super::palette;

pub(super) fn plugin(app: &mut App) {
    let window = Window {
        title: "Ironroll".to_owned(),
        name: Some("ironroll".to_owned()),
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints { min_width: 960.0, min_height: 540.0, ..default() },
        ..default()
    };
    let [red, green, blue, _] = palette::PANEL.to_array();
    app.add_plugins(
        DefaultPlugins
            .set(WindowPlugin { primary_window: Some(window), ..default() })
            .set(LogPlugin { level: Level::ERROR, ..default() }),
    )
    .insert_resource(ClearColor(Color::srgb_u8(red, green, blue)))
    .insert_resource(WinitSettings::desktop_app())
    .add_plugins(egui_adapter::plugin)
    .add_systems(Startup, spawn_camera)
    .add_systems(Update, keep_drawing);
}

fn spawn_camera(mut commands: Commands) {
    // The art is rasterised smooth already, and multisampling halves the frame rate without a GPU.
    commands.spawn((Camera2d, Msaa::Off, Tonemapping::None, DebandDither::Disabled));
}

fn keep_drawing(mut redraw: MessageWriter<RequestRedraw>) {
    redraw.write(RequestRedraw);
}
