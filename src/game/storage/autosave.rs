//! Documents that are read once, at the start, and written whenever they change.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::queue::{DataFolder, SaveQueue, SecondWindow};
use crate::files::store::Document;
use crate::game::notices::Notices;

/// A document that can be compared with its last save.
pub trait Autosaved: Document + Clone + PartialEq + Send + Sync + 'static {}

impl<D: Document + Clone + PartialEq + Send + Sync + 'static> Autosaved for D {}

#[derive(Resource)]
struct LastSaved<D> {
    document: D,
    /// Whether its file has been neither read nor written. If there is one, it holds somebody's work.
    is_unread: Arc<AtomicBool>,
}

/// Reads a document, and makes its [`Autosave`] available. If it cannot, it gives a fresh one with a notice of why.
pub fn start<D: Autosaved>(world: &mut World) -> D {
    let store = world.resource::<DataFolder>().clone();
    let mut notices = world.resource_mut::<Notices>();
    let was_there = store.stamp::<D>().is_some();
    let loaded = store.load::<D>(&mut |warning| notices.problem(warning)).map_err(|error| notices.problem(error));
    let is_unread = Arc::new(AtomicBool::new(!was_there || loaded.is_err()));
    let document = loaded.unwrap_or_default();
    world.insert_resource(LastSaved { document: document.clone(), is_unread });
    document
}

/// Saves a document when it has changed.
#[derive(SystemParam)]
pub struct Autosave<'w, D: Autosaved> {
    last: ResMut<'w, LastSaved<D>>,
    queue: ResMut<'w, SaveQueue>,
    second_window: Option<Res<'w, SecondWindow>>,
}

impl<D: Autosaved> Autosave<'_, D> {
    /// Compares by value: egui borrows what it edits mutably in every frame, so change detection says nothing.
    pub fn save(&mut self, current: D) {
        if self.second_window.is_none() && current != self.last.document {
            self.last.document = current.clone();
            let is_unread = self.last.is_unread.clone();
            self.queue.replace(D::NAME, move |store, warn| {
                store.save(current.clone(), is_unread.load(Relaxed), warn).map(|()| is_unread.store(false, Relaxed))
            });
        }
    }
}
