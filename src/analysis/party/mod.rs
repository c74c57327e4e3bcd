//! Who wins a party battle, why, and what would make it fair. Start at [`Trial`].

mod adjustment;
mod breakpoints;
mod details;
mod even_out;
mod fair;
mod league;
mod players;
mod series;
mod stats;
#[cfg(test)]
mod tests;
mod trial;
mod worth;

pub use adjustment::Adjustment;
pub use breakpoints::{Breakpoint, Gain, hits_to_knock_out};
pub use details::{Details, Plan};
pub use even_out::EvenedLeague;
pub use fair::{Locks, Remedy, TeamGoal};
pub use league::{Fixtures, League};
pub use series::Series;
pub use stats::{Change, TeamStat};
pub use trial::{PartyOdds, Sampling, Trial};
pub use worth::{StatWorth, Worth};
