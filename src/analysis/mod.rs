//! Who will win, and how long it will take. Start at [`Odds`].

pub(crate) mod computer;
mod exact;
mod matrix;
mod odds;
mod progress;
pub(crate) mod series;
mod simulate;
mod splitmix;
pub(crate) mod story;
pub(crate) mod tune;

pub use matrix::win_matrix;
pub(crate) use matrix::{MOST_FIGHTERS, Matrix};
pub(crate) use odds::{Effort, Outlook, margin};
pub use odds::{Method, Odds};
pub(crate) use progress::{Cancelled, Progress};
