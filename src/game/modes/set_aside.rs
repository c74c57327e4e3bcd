//! Keeping a person's own run or tournament while one from a link has its place on the screen.

use bevy::prelude::Resource;

/// Exists while a shared one is being looked at. It is this one that is saved.
#[derive(Resource)]
pub struct SetAside<T: Send + Sync + 'static>(pub T);
