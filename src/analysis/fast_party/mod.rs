//! Classic battles fought at speed: every blow is looked up, and nothing is recorded or allocated.
//!
//! It restates [`Matchup::play`](crate::rules::party::Matchup::play), and a property test ties it to that.

mod luck;
mod round;
mod table;

pub use luck::{FastLuck, ImaginedLuck, RealLuck, RoundLuck};
pub use round::{FastState, Order, Watcher};
pub use table::MatchupTables;
