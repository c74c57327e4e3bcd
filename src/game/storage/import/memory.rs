//! Remembers the answers given about spreadsheets, and the last file.

use bevy::prelude::*;

use crate::files::imports::Imports;
use crate::game::order::GameSystems;
use crate::game::storage::autosave::{self, Autosave};

pub(super) fn plugin(app: &mut App) {
    let imports = autosave::start(app.world_mut());
    app.insert_resource(ImportMemory(imports))
        .add_systems(Last, save.run_if(resource_changed::<ImportMemory>).in_set(GameSystems::Storage));
}

#[derive(Resource, Deref, DerefMut)]
pub struct ImportMemory(Imports);

fn save(memory: Res<ImportMemory>, mut autosave: Autosave<Imports>) {
    autosave.save(memory.0.clone());
}
