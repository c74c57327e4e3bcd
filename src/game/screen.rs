//! What the window is showing, as Bevy states.

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Screen>().init_state::<View>();
}

/// The open tab. The battles of other tabs wait.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Duel,
    Party,
    Gauntlet,
    Tournament,
    Lab,
    Roster,
}

impl Screen {
    /// Whether battles are fought on this screen.
    pub fn has_stage(self) -> bool {
        !matches!(self, Self::Lab | Self::Roster)
    }
}

/// How a screen with a stage is laid out.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum View {
    /// The stage between its form, log and controls.
    #[default]
    Panels,
    /// The stage alone, with large arithmetic.
    Presentation,
}
