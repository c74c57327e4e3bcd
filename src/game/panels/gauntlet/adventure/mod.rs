//! The screens of the Adventure.

pub mod coach;
pub mod ending;
pub mod heroes;
pub mod journal;
pub mod map;
mod odds;
pub mod offer;
mod strip;
pub mod supplies;
