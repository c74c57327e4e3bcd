//! Which row of a sheet is its header, and which column holds which field.

pub mod attack_list;
pub mod combat_stats;
mod damage_range;
pub mod familiar;
pub mod guess;
pub mod header;
mod places;

pub use places::{Layout, find_column};

/// Enough rows to tell what a column holds.
const SAMPLE: usize = 200;
