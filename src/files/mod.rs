//! What Ironroll reads and writes.

mod adventure;
pub mod archive;
pub mod built_in;
pub mod bundle;
pub mod disk;
mod encoding;
mod entries;
pub mod format;
pub mod forms;
pub mod gauntlet;
#[cfg(feature = "gui")]
pub mod imports;
pub mod in_progress;
pub mod replay;
pub mod roster;
pub mod rulebook;
pub mod settings;
pub mod share;
pub mod sheet;
pub mod store;
#[cfg(test)]
mod tests;
pub mod tournament;
