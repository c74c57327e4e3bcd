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

pub use storage::FileRequest;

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

/// The whole game, which begins by opening whatever is asked for.
fn app(request: Option<FileRequest>) -> App {
    let mut app = App::new();
    app.add_plugins((platform::bare_window, headless_plugin, platform::plugin));
    #[cfg(feature = "sound")]
    app.add_plugins(sound::plugin);
    app.world_mut().write_message_batch(request);
    app
}

/// Opens the window, and returns when it is closed.
#[cfg(not(target_arch = "wasm32"))]
pub fn run(request: Option<FileRequest>) -> Result<(), platform::host::WindowError> {
    platform::host::run(|| app(request))
}

/// The same for a double click, on the program or on a file that it opens.
#[cfg(feature = "windowed")]
pub fn run_without_terminal() -> std::process::ExitCode {
    let request = std::env::args_os().nth(1).map(|argument| match argument.to_str() {
        Some(link) if crate::files::share::is_link(link) => FileRequest::Paste(link.to_owned()),
        _ => FileRequest::Open(argument.into()),
    });
    run(request).inspect_err(platform::host::alert).map_or(std::process::ExitCode::FAILURE, |()| default())
}

/// Starts the game in a browser.
#[cfg(target_arch = "wasm32")]
pub fn run_in_page() {
    platform::host::run(app(None));
}
