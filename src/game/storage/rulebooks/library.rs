//! The saved rulebooks. The open one is saved at every change, unless it is a person's own file.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use bevy::prelude::*;

use crate::files::disk::Stamp;
use crate::files::rulebook::{BUILT_IN, EMPTY, saved};
use crate::files::store::Store;
use crate::game::forms::rules::{Home, LibraryId, OpenRulebook, Rules};
use crate::game::notices::Notices;
use crate::game::storage::queue::{DataFolder, SaveQueue, SecondWindow};

pub(super) fn list(world: &mut World) {
    let entry = |title: String| Entry {
        id: LibraryId::fresh(),
        filed_as: Arc::new(Mutex::new(Some(title.clone()))),
        title,
        name: String::new(),
        text: None,
    };
    let entries = saved::titles(world.resource::<DataFolder>()).into_iter().map(entry).collect();
    let files = world.remove_resource::<Library>().map(|before| before.files).unwrap_or_default();
    world.insert_resource(Library { entries, files, was_read_again: false });
}

#[derive(Resource)]
pub struct Library {
    pub(super) entries: Vec<Entry>,
    /// Each file that has been open, as it was last read or written.
    pub(super) files: HashMap<PathBuf, OnDisk>,
    /// Whether the open file is being read again over changes that were not written to it.
    pub(super) was_read_again: bool,
}

pub(super) struct Entry {
    pub id: LibraryId,
    pub title: String,
    /// The rulebook's own name. The title changes only when this does.
    pub name: String,
    /// As it was last read or saved, if it has been.
    pub text: Option<Arc<str>>,
    /// The title of its file, which the queue keeps up to date.
    filed_as: Arc<Mutex<Option<String>>>,
}

pub(super) struct OnDisk {
    pub stamp: Option<Stamp>,
    pub text: Arc<str>,
    pub has_crlf: bool,
}

impl Entry {
    /// What the queue knows it by.
    pub fn key(&self) -> String {
        format!("{:?}", self.id)
    }
}

/// The key of the built-in rulebook that has just this text.
pub(super) fn built_in_key(text: &str) -> Option<&'static str> {
    BUILT_IN.into_iter().find(|(_, built_in)| built_in.lines().eq(text.lines())).map(|(key, _)| key)
}

impl Library {
    pub fn titles(&self) -> impl Iterator<Item = (LibraryId, &str)> {
        self.entries.iter().map(|entry| (entry.id, entry.title.as_str()))
    }

    /// What it is saved as, if it is in the data folder.
    pub fn title_of(&self, open: &OpenRulebook) -> Option<&str> {
        self.titles().find(|&(id, _)| open.home == Home::Library(id)).map(|(_, title)| title)
    }

    /// Its file, if it is a person's own and has changes that are not written there.
    pub fn unsaved_file<'a>(&self, open: &'a OpenRulebook) -> Option<&'a Path> {
        let Home::File(path) = &open.home else { return None };
        self.files.get(path).is_none_or(|file| file.text != *open.text()).then_some(path)
    }

    /// The file that it is kept in, unless a save may be about to change that.
    pub(super) fn settled_file(&self, open: &OpenRulebook, store: &Store, queue: &SaveQueue) -> Option<PathBuf> {
        match &open.home {
            Home::File(path) => Some(path.clone()),
            Home::Project(_) => None,
            Home::Library(id) => {
                let entry = self.entries.iter().find(|entry| entry.id == *id)?;
                let is_saved = queue.is_idle() && !queue.has_failed(&entry.key());
                saved::path(store, &entry.title).ok().filter(|_| is_saved && entry.text.as_ref() == Some(open.text()))
            }
        }
    }

    /// Returns its title.
    fn put(&mut self, id: LibraryId, open: &OpenRulebook, queue: Option<&mut SaveQueue>) -> &str {
        let name = &open.book().name;
        let place = self.entries.iter().position(|entry| entry.id == id).unwrap_or(self.entries.len());
        if self.entries.get(place).is_none_or(|entry| entry.name != *name) {
            let title = saved::free_title(name, self.titles().filter(|it| it.0 != id).map(|it| it.1));
            match self.entries.get_mut(place) {
                Some(entry) => (entry.title, entry.name) = (title, name.clone()),
                None => self.entries.push(Entry { id, title, name: name.clone(), text: None, filed_as: default() }),
            }
        }
        let entry = &mut self.entries[place];
        let (title, text, filed_as) = (entry.title.clone(), open.text().clone(), entry.filed_as.clone());
        entry.text = Some(text.clone());
        if let Some(queue) = queue {
            queue.replace(&entry.key(), move |store, _| {
                saved::save(store, &mut filed_as.lock().unwrap_or_else(PoisonError::into_inner), &title, &text)
            });
        }
        &entry.title
    }

    pub(super) fn remove(&mut self, id: LibraryId, queue: Option<&mut SaveQueue>) {
        let removed = self.entries.extract_if(.., |entry| entry.id == id).next();
        if let Some((entry, queue)) = removed.zip(queue) {
            // An undo saves it again under the same id, and that must not take the place of this.
            queue.replace(&entry.key(), |_, _| Ok(()));
            queue.push("deleted rulebooks", move |store, _| {
                let filed_as = entry.filed_as.lock().unwrap_or_else(PoisonError::into_inner);
                filed_as.as_ref().map_or(Ok(()), |title| saved::remove(store, title))
            });
        }
    }
}

pub(super) fn save(
    rules: Res<Rules>,
    mut library: ResMut<Library>,
    mut queue: ResMut<SaveQueue>,
    mut notices: ResMut<Notices>,
    second_window: Option<Res<SecondWindow>>,
    mut before: Local<Rules>,
) {
    if !rules.is_changed() {
        return;
    }
    let mut queue = second_window.is_none().then_some(&mut *queue);
    let home = rules.0.as_ref().map(|open| &open.home);
    let was_read_again = std::mem::take(&mut library.was_read_again);
    if let Some(left) = std::mem::replace(&mut *before, rules.clone()).0
        && (was_read_again || Some(&left.home) != home)
        && let Some(file) = library.unsaved_file(&left)
        && library.entries.iter().all(|entry| entry.text.as_ref() != Some(left.text()))
        && rules.0.as_ref().is_none_or(|open| open.text() != left.text())
    {
        let title = library.put(LibraryId::fresh(), &left, queue.as_deref_mut());
        let file = file.file_name().unwrap_or_default().display();
        notices.tell(format!("Your changes were not written to {file}. They are in the Rules menu, as {title}."));
    }
    let Some(open @ OpenRulebook { home: Home::Library(id), .. }) = &rules.0 else { return };
    let has_changed = match library.entries.iter().find(|entry| entry.id == *id) {
        Some(entry) => entry.text.as_ref() != Some(open.text()),
        None => &**open.text() != EMPTY && built_in_key(open.text()).is_none(),
    };
    if has_changed {
        library.put(*id, open, queue);
    }
}
