//! What Ironroll reads and writes.

pub mod archive;
pub mod built_in;
pub mod disk;
mod entries;
pub mod format;
pub mod replay;
pub mod roster;
pub mod sheet;
pub mod store;
#[cfg(test)]
mod tests;
