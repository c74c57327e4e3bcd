//! The saved roster, as the window sees it.

use std::time::SystemTime;

use bevy::prelude::*;

use super::notices::Notices;
use crate::files::roster::{Edit, Entry, Roster};
use crate::files::store::{Store, StoreError};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Library>().add_systems(Update, |mut library: ResMut<Library>| library.refresh());
}

/// Where the window saves.
#[derive(Resource, Clone, Deref)]
pub struct DataFolder(pub Store);

impl Default for DataFolder {
    fn default() -> Self {
        Self(Store::usual())
    }
}

/// The roster, kept in step with its file, and the notices that come of saving things.
#[derive(Resource)]
pub struct Library {
    pub notices: Notices,
    store: Store,
    roster: Roster,
    /// Goes up whenever the roster changes.
    revision: u64,
    stamp: Option<(SystemTime, u64)>,
    /// Changes that the disk refused. They stay in force here, and go with the next save.
    unsaved: Vec<Edit>,
    undo: Vec<Edit>,
}

impl FromWorld for Library {
    fn from_world(world: &mut World) -> Self {
        let store = world.resource::<DataFolder>().0.clone();
        let mut library = Self {
            notices: default(),
            store,
            roster: default(),
            revision: 0,
            stamp: None,
            unsaved: Vec::new(),
            undo: Vec::new(),
        };
        library.reload();
        library
    }
}

impl Library {
    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Saves an entry, in place of any with its name.
    pub fn put<E: Entry>(&mut self, entry: E) {
        let verb = if self.roster.saved::<E>(entry.name().as_str()).is_some() { "Replaced" } else { "Saved" };
        let news = format!("{verb} {} in the roster.", entry.name());
        self.change(Edit::new(Roster::default(), entry.alone()), news);
    }

    /// Makes a change that can be undone, and announces it.
    pub fn change(&mut self, edit: Edit, news: String) {
        let undo = self.apply(edit);
        self.undo.push(undo);
        self.notices.tell_with_undo(if self.unsaved.is_empty() {
            news
        } else {
            format!("{news} It is not on disk yet.")
        });
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(edit) = self.undo.pop() {
            self.apply(edit);
            self.notices.tell("Undone.");
        }
    }

    fn apply(&mut self, edit: Edit) -> Edit {
        self.refresh();
        let undo = self.roster.apply(&edit);
        self.revision += 1;
        self.unsaved.push(edit);
        self.flush();
        undo
    }

    /// Tries to write any changes that are not on disk yet.
    pub(super) fn flush(&mut self) {
        if self.unsaved.is_empty() {
            return;
        }
        let saved = self.store.update(&mut |warning| self.notices.problem(warning), |roster: &mut Roster| {
            self.unsaved.iter().for_each(|edit| _ = roster.apply(edit));
            Ok::<_, StoreError>(())
        });
        match saved {
            Ok(()) => self.unsaved.clear(),
            Err(error) => self
                .notices
                .problem(format!("{error}. Your changes last until the game closes: Export can save them elsewhere.")),
        }
    }

    /// Picks up whatever was written since the last look, by a command or by us.
    fn refresh(&mut self) {
        if self.store.stamp::<Roster>() != self.stamp {
            self.reload();
        }
    }

    fn reload(&mut self) {
        self.stamp = self.store.stamp::<Roster>();
        match self.store.load::<Roster>(&mut |warning| self.notices.problem(warning)) {
            Ok(mut roster) => {
                self.unsaved.iter().for_each(|edit| _ = roster.apply(edit));
                self.revision += u64::from(roster != self.roster);
                self.roster = roster;
            }
            Err(error) => self.notices.problem(error),
        }
    }
}
