//! The window. Data flows one way: `panels` send requests to `battle`, and `stage` shows the result.

mod art;
mod battle;
#[cfg(feature = "measure")]
pub mod measure;
mod palette;
mod panels;
mod platform;
mod settings;
#[cfg(feature = "sound")]
mod sound;
mod stage;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

use crate::files::replay::Replay;
use platform::startup::NoWindow;

/// The order of a frame's work.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Step {
    /// Battles are started and controlled as the panels asked.
    Requests,
    /// The round timer runs.
    Timer,
    /// Rounds that are due are fought.
    Rules,
    /// Playback takes on the rounds just fought.
    Playback,
    /// The stage works out what should be seen.
    Compose,
    /// Sprite entities are made to match.
    Sprites,
}

/// The whole game except its window, so that tests can run it without one.
fn headless_plugin(app: &mut App) {
    use Step::*;
    app.configure_sets(Update, (Requests, Timer, Rules, Playback, Compose, Sprites).chain()).add_plugins((
        battle::plugin,
        stage::plugin,
        panels::plugin,
    ));
    #[cfg(feature = "sound")]
    app.add_plugins(sound::cues_plugin);
}

/// The whole game, playing `replay` if there is one.
fn app(replay: Option<Replay>) -> App {
    let mut app = App::new();
    app.add_plugins((platform::plugin, headless_plugin, stage::paint::plugin));
    #[cfg(feature = "sound")]
    app.add_plugins(sound::plugin);
    platform::window::restore(app.world_mut());
    if let Some(replay) = replay {
        panels::watch(app.world_mut(), &replay);
    }
    app
}

/// Opens the window, and returns when it is closed.
pub fn run(replay: Option<Replay>) -> Result<(), NoWindow> {
    platform::startup::guard(|| app(replay))
}
