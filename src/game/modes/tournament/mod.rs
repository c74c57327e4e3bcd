//! The tournament in the window: its draw and odds, its battles on stage, and going on without them.

mod draw;
mod latest;
mod pace;
mod watch;

use bevy::prelude::*;

pub use draw::{Drawing, FieldOdds};
pub use latest::{Extent, LatestTournament, TournamentRequest};
pub use pace::Pace;
pub use watch::TournamentBout;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<TournamentRequest>().init_resource::<LatestTournament>().add_plugins((
        draw::plugin,
        watch::plugin,
        pace::plugin,
    ));
}
