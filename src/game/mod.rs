//! The window. Data flows one way: `panels` send requests to `battle`, and `stage` shows the result.

mod art;
mod battle;
mod palette;
mod panels;
mod platform;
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
}

/// Opens the window, playing `replay` if there is one, and returns when it is closed.
pub fn run(replay: Option<Replay>) -> Result<(), NoWindow> {
    platform::startup::guard(|| {
        let mut app = App::new();
        app.add_plugins((platform::plugin, headless_plugin, stage::paint::plugin));
        if let Some(replay) = replay {
            panels::watch(app.world_mut(), &replay);
        }
        app
    })
}
