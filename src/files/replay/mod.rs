//! A battle as JSON, with every roll, so that it does not depend on the random generator.

pub mod duel;

/// The version of the replay format that this release writes.
const FORMAT: u32 = 1;
