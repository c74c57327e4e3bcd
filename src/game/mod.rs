//! The window. Data flows one way: `panels` send requests, `battle` fights, and `stage` shows the result.
//!
//! [`order`] has the order of a frame, and `docs/architecture.md` the layers.

mod activity;
mod art;
mod battle;
mod forms;
#[cfg(feature = "measure")]
pub mod measure;
mod modes;
mod notices;
mod order;
mod palette;
mod panels;
mod platform;
mod screen;
mod settings;
#[cfg(feature = "sound")]
mod sound;
mod stage;
mod storage;
mod tasks;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

use crate::files::replay::Replay;
use platform::failure::WindowError;

/// The whole game except its window and its speaker, so that tests can run it without them.
fn headless_plugin(app: &mut App) {
    app.add_plugins((order::plugin, screen::plugin, activity::plugin, notices::plugin, tasks::plugin)).add_plugins((
        battle::plugin,
        forms::plugin,
        modes::plugin,
        storage::plugin,
        stage::plugin,
        panels::plugin,
    ));
    #[cfg(feature = "sound")]
    app.add_plugins(sound::cues_plugin);
}

/// The whole game, playing `replay` if there is one.
fn app(replay: Option<Replay>) -> App {
    let mut app = App::new();
    app.add_plugins((platform::bare_window, headless_plugin, platform::plugin));
    #[cfg(feature = "sound")]
    app.add_plugins(sound::plugin);
    if let Some(replay) = replay {
        app.add_systems(Startup, move |mut commands: Commands| battle::watch(&replay, &mut commands));
    }
    app
}

/// Opens the window, and returns when it is closed.
pub fn run(replay: Option<Replay>) -> Result<(), WindowError> {
    platform::failure::guard(|| app(replay))
}
