//! Questions about battles, answered with the rules' own functions.

pub(crate) mod computer;
mod progress;
pub(crate) mod series;

pub(crate) use progress::{Cancelled, Progress};
