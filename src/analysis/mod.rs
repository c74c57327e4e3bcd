//! Who will win, and how long it will take. Start at [`Odds`].

mod chance;
pub(crate) mod computer;
mod exact;
mod fast_party;
mod matrix;
mod odds;
pub(crate) mod party;
mod progress;
mod simulate;
mod splitmix;
pub(crate) mod story;
pub(crate) mod tactics;
pub(crate) mod tune;

pub(crate) use chance::Chance;
pub use matrix::win_matrix;
pub(crate) use matrix::{MOST_FIGHTERS, Matrix};
pub(crate) use odds::{Effort, Outlook, margin};
pub use odds::{Method, Odds};
pub(crate) use progress::{Cancelled, Progress};
