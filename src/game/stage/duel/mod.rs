//! The Duel tab's stage. One against one is laid out by [`pair`], and anything larger by [`melee`].
//!
//! The two share the dice and their trays, the bars and badges, and the way that arithmetic is written.

mod crowd;
pub mod dice;
mod gauges;
mod hands;
mod melee;
mod moment;
mod pair;
mod sky_lines;
mod tray;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((dice::plugin, tray::plugin, gauges::plugin, crowd::plugin, pair::plugin, melee::plugin));
}
