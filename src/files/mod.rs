//! What Ironroll reads and writes.

pub mod archive;
pub mod built_in;
pub mod disk;
pub mod replay;
pub mod roster;
pub mod sheet;
pub mod store;
#[cfg(test)]
mod tests;
