//! The order of a frame's work.

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use bevy::window::ExitSystems;
use bevy_egui::EguiPrimaryContextPass;

pub(super) fn plugin(app: &mut App) {
    use GameSystems::*;
    // Our systems are small and mostly in chains, so handing them to other threads costs more than it saves.
    for label in [Update.intern(), PostUpdate.intern(), EguiPrimaryContextPass.intern(), Last.intern()] {
        // Not `default()`, which would leave the last commands of each run unapplied.
        app.edit_schedule(label, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
    }
    app.configure_sets(Update, (Results, Input, Battles, Timer, Rules, Playback, Follow).chain())
        // Bevy decides to exit in `ExitSystems`, and there is no frame after that one.
        .configure_sets(Last, (Closing, Edits, Storage).chain().after(ExitSystems));
}

/// The parts of `Update`, then of `Last`. Between them, in `PostUpdate`, come the panels and then the stage.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameSystems {
    /// Finished background work is collected.
    Results,
    /// What the panels asked for is turned into requests for battles.
    Input,
    /// Battles are started and cleared.
    Battles,
    /// Orders and controls are taken, and the round timer runs.
    Timer,
    /// Rounds that are due are fought.
    Rules,
    /// Playback takes on the rounds just fought.
    Playback,
    /// Line-ups, order entry and sounds catch up with the battles.
    Follow,
    /// If the window is closing, what is left to save is gathered.
    Closing,
    /// Undoable changes are made.
    Edits,
    /// Whatever changed is saved.
    Storage,
}
