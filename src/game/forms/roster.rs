//! The saved roster as the window has it. `storage` keeps it in step with its file.

use bevy::prelude::*;

use crate::files::roster::{Edit, Roster};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<OpenRoster>().add_message::<RosterEdited>();
}

/// The person's own fighters and teams.
#[derive(Resource, Default, Deref)]
pub struct OpenRoster {
    #[deref]
    roster: Roster,
    revision: u64,
}

/// A change that was made in the window, and has yet to be made to the file.
#[derive(Message)]
pub struct RosterEdited(pub Edit);

impl OpenRoster {
    /// Goes up whenever the roster changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Takes on what was read from the file.
    pub fn reload(&mut self, roster: Roster) {
        self.revision += u64::from(roster != self.roster);
        self.roster = roster;
    }

    /// Makes the change, and returns the one that undoes it.
    pub(super) fn apply(&mut self, edit: &Edit) -> Edit {
        self.revision += 1;
        self.roster.apply(edit)
    }
}
