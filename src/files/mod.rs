//! What Ironroll reads and writes.

pub mod replay;
