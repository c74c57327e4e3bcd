//! What Ironroll reads and writes.

pub mod built_in;
pub mod replay;
