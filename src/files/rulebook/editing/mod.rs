//! What the window's editor works on: a rulebook's text as a [`Draft`], and the [`Edit`]s that give a new text.
//!
//! The text is the one source of truth. An edit touches only its own place, so comments and order survive.

mod draft;
mod edits;
mod fields;
mod place;
pub mod ready_made;
mod references;
mod section;
#[cfg(test)]
mod tests;
mod tree;

pub use super::edit::typed;
pub use draft::{Draft, shown};
pub use edits::{Edit, InUse, edited};
pub use fields::{Field, Record, Shape};
pub use place::{Place, is_same};
pub use section::Section;
