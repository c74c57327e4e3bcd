//! Remembers the answers given about spreadsheets, and the last file.

use bevy::prelude::*;

use crate::files::imports::Imports;
use crate::game::order::GameSystems;
use crate::game::storage::autosave::{self, Autosave};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Last, save.run_if(resource_changed::<ImportMemory>).in_set(GameSystems::Storage));
}

pub fn load(world: &mut World) {
    let imports = autosave::start(world);
    world.insert_resource(ImportMemory(imports));
}

#[derive(Resource, Deref, DerefMut)]
pub struct ImportMemory(Imports);

fn save(memory: Res<ImportMemory>, mut autosave: Autosave<Imports>) {
    autosave.save(memory.0.clone());
}
