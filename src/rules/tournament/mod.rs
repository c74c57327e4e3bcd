//! A knock-out between fighters or between teams. Start at [`Tournament`].

mod bracket;
mod field;
mod record;
#[cfg(test)]
mod tests;

pub use bracket::Spot;
pub use field::{Entrants, Field, Named, RulebookTeams, random_order, reordered};
pub use record::{Bout, Fixture, MOST_BOUTS, Match, RoundOrders, Tournament};
