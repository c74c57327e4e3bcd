//! How long the game has been left alone, which decides whether frames are drawn at all.

use std::time::Duration;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Activity>().add_systems(PreUpdate, count_quiet_time);
}

/// The time since there was any input, or a battle was playing.
#[derive(Resource, Default)]
pub struct Activity {
    quiet_for: Duration,
}

impl Activity {
    /// How long ambient movement goes on.
    const AWAKE: Duration = Duration::from_secs(15);
    /// How long frames come at full rate, for the consequences of an input to reach the screen.
    const BUSY: Duration = Duration::from_millis(400);

    /// Records that something is happening now.
    pub fn note(&mut self) {
        self.quiet_for = Duration::ZERO;
    }

    /// Stops ambient movement at once.
    pub fn fall_asleep(&mut self) {
        self.quiet_for = Self::AWAKE;
    }

    pub fn is_busy(&self) -> bool {
        self.quiet_for < Self::BUSY
    }

    pub fn is_awake(&self) -> bool {
        self.quiet_for < Self::AWAKE
    }
}

fn count_quiet_time(time: Res<Time<Real>>, mut activity: ResMut<Activity>) {
    activity.quiet_for += time.delta();
}
