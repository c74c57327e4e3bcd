//! The combat systems: pure arithmetic, with no input, output or clock.

mod dice;
pub mod duel;
mod fighter_stats;
mod figure;
pub(crate) mod gauntlet;
mod house_rules;
mod input;
pub mod melee;
mod name;
pub(crate) mod party;
mod percent;
pub(crate) mod rulebook;
mod scenery;
mod side;
pub(crate) mod splitmix;
mod stat;
pub(crate) mod tournament;

pub(crate) use dice::Stream;
pub use dice::{DiceSource, Die, Seed, SeededDice, TableDice};
pub use figure::Figure;
pub use input::InputError;
pub(crate) use input::{choose, grouped, split_copies};
pub use name::Name;
pub(crate) use percent::Percent;
pub(crate) use scenery::Scenery;
pub use side::{Outcome, Side};
pub use stat::Stat;

/// A battle still going after this many rounds is stopped as [`Outcome::Undecided`].
///
/// This is a safety stop, not a rule of either game.
pub const ROUND_LIMIT: u32 = 10_000;
