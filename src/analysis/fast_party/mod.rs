//! Party battles fought at speed: every blow is looked up, and nothing is recorded or allocated.
//!
//! It restates [`Matchup::run`](crate::rules::party::Matchup::run), and a property test ties it to that.

mod luck;
mod round;
mod table;

pub use luck::{FastLuck, ImaginedLuck, RealLuck};
pub use round::{Field, Order, Watcher};
pub use table::{PerSeat, Seat, Table};
