//! The hand-over from the terminal to the window, in builds that have one.

use super::Failure;
use crate::files::replay::Replay;

const NO_WINDOW: &str = "this build has no window, because it was made without the `gui` feature. \
    Rebuild with default features, or fight in the terminal: ironroll duel Conan:10:1:5 Trogdar:10:1:5";

/// The `--watch` flag.
#[derive(clap::Args)]
pub struct Watch {
    /// Also show the battle in the window
    #[arg(long)]
    watch: bool,
}

impl Watch {
    /// Refuses the flag, before any work is done, in a build without a window.
    pub fn check(&self) -> Result<(), Failure> {
        if self.watch && cfg!(not(feature = "gui")) { Err(Failure::at("--watch", NO_WINDOW)) } else { Ok(()) }
    }

    /// Shows `battle` if that was asked for.
    pub fn show(&self, battle: Replay) -> Result<(), Failure> {
        if self.watch { open(Some(battle)) } else { Ok(()) }
    }
}

/// Opens the window, playing `battle` if there is one, and returns when it is closed.
#[cfg(feature = "gui")]
pub fn open(battle: Option<Replay>) -> Result<(), Failure> {
    crate::game::run(battle).map_err(|problem| Failure::System(problem.to_string()))
}

/// Explains that there is no window to open.
#[cfg(not(feature = "gui"))]
pub fn open(_battle: Option<Replay>) -> Result<(), Failure> {
    Err(Failure::Input(NO_WINDOW.to_owned()))
}
