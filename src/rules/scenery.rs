//! Where a battle is shown. It has no effect on any battle.

use serde::{Deserialize, Serialize};

/// One of the arenas.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "gui", derive(bevy::prelude::Component))]
pub enum Scenery {
    #[default]
    Colosseum,
    Forest,
    Library,
    Crypt,
}

impl Scenery {
    pub const ALL: [Self; 4] = [Self::Colosseum, Self::Forest, Self::Library, Self::Crypt];

    /// Completes "in…".
    pub fn label(self) -> &'static str {
        match self {
            Self::Colosseum => "the colosseum",
            Self::Forest => "the forest",
            Self::Library => "the library",
            Self::Crypt => "the crypt",
        }
    }
}
