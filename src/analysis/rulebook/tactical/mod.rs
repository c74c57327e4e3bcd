//! The `tactical` level under a rulebook: what it can tell about a choice and about a position.
//!
//! The features come from the shape of the rulebook, and never from what its skills or statuses are called.

mod choosing;
mod features;
mod game;

pub use choosing::{Chooser, Turn};
pub use features::FeatureLayout;
pub use game::RulebookGame;
