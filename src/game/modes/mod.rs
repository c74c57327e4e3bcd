//! The Gauntlet and tournaments. Each takes requests from its panels, and hosts ordinary battles on its own screen.

pub mod gauntlet;
mod set_aside;
pub mod tournament;

pub use set_aside::SetAside;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((gauntlet::plugin, tournament::plugin));
}
