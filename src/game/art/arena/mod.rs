//! The arenas, each drawn to fit whatever room the stage has.

mod colosseum;
mod crypt;
mod forest;
mod library;
mod parts;
mod shape;

pub(super) use colosseum::crowd;
pub use shape::ArenaShape;

use crate::rules::Scenery;

pub(super) fn backdrop(shape: ArenaShape) -> String {
    match shape.scenery {
        Scenery::Colosseum => colosseum::backdrop(shape),
        Scenery::Forest => forest::backdrop(shape),
        Scenery::Library => library::backdrop(shape),
        Scenery::Crypt => crypt::backdrop(shape),
    }
}
