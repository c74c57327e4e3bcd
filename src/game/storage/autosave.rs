//! Documents that are read once, at the start, and written whenever they change.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::queue::{DataFolder, SaveQueue};
use crate::files::store::Document;
use crate::game::notices::Notices;

/// A document that can be compared with its last save.
pub trait Autosaved: Document + Clone + PartialEq + Send + Sync + 'static {}

impl<D: Document + Clone + PartialEq + Send + Sync + 'static> Autosaved for D {}

#[derive(Resource)]
struct LastSaved<D>(D);

/// Reads a document, or gives a fresh one with a notice of why.
pub fn load<D: Document>(world: &mut World) -> D {
    let store = world.resource::<DataFolder>().clone();
    let mut notices = world.resource_mut::<Notices>();
    store.load(&mut |warning| notices.problem(warning)).unwrap_or_else(|error| {
        notices.problem(error);
        D::default()
    })
}

/// Reads a document, and makes its [`Autosave`] available.
pub fn start<D: Autosaved>(world: &mut World) -> D {
    let document: D = load(world);
    world.insert_resource(LastSaved(document.clone()));
    document
}

/// Saves a document when it has changed.
#[derive(SystemParam)]
pub struct Autosave<'w, D: Autosaved> {
    last: ResMut<'w, LastSaved<D>>,
    queue: ResMut<'w, SaveQueue>,
}

impl<D: Autosaved> Autosave<'_, D> {
    /// Compares by value: egui borrows what it edits mutably in every frame, so change detection says nothing.
    pub fn save(&mut self, current: D) {
        if current != self.last.0 {
            self.last.0 = current.clone();
            self.queue.replace(current);
        }
    }
}
