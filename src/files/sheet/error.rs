//! Why a file cannot be read at all, and the limits on one.

use crate::rules::grouped;

pub const MOST_MEGABYTES: u64 = 20;
pub const MOST_UNPACKED_MEGABYTES: u64 = 200;
pub const MOST_ROWS: usize = 100_000;
/// As many as Excel has.
pub const MOST_COLUMNS: usize = 16_384;

#[derive(Debug, thiserror::Error)]
pub enum SheetError {
    #[error("cannot be read: {0}")]
    Disk(#[from] std::io::Error),
    #[error("it has more than the limit of {} rows", grouped(MOST_ROWS as u64))]
    TooManyRows,
    #[error("it has more than the limit of {} columns", grouped(MOST_COLUMNS as u64))]
    TooManyColumns,
    #[error("{0}")]
    Unreadable(String),
}

pub fn unreadable(reason: impl Into<String>) -> SheetError {
    SheetError::Unreadable(reason.into())
}

pub fn damaged(error: impl std::fmt::Display) -> SheetError {
    unreadable(format!("it is damaged or only half written ({error})"))
}
