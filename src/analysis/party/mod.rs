//! Who wins a party battle, why, and what would make it fair. Start at [`Trial`].
//!
//! The questions are the same under any rules. Classic's answers to them are here, and a rulebook's in [`super::rulebook`].

mod adjustment;
mod breakpoints;
mod contest;
mod details;
mod even_out;
mod fair;
mod knock_out;
mod league;
mod playable;
mod players;
mod series;
mod stats;
#[cfg(test)]
mod tests;
mod trial;
mod worth;

pub use adjustment::{Adjustment, TunableStat};
pub use breakpoints::{Breakpoint, Gain, hits_to_knock_out};
pub use contest::{Contest, Findings, FirstLook, WorthOf};
pub use details::{Details, Plan};
pub use even_out::{EvenOut, EvenedLeague, Scalable, Scaling};
pub use fair::{Checked, Locks, Remedy, TeamGoal, TunableMatchup, Tuning, reaches};
pub use knock_out::{KnockOut, KnockOuts, KnockOutsOf};
pub use league::{Entrant, Fixtures, League, Strengths};
pub use playable::{Batches, Playable, Possible};
pub use series::{Culprit, End, Series, Stall, Totals};
pub use stats::{Change, TeamStat};
pub use trial::{PartyOdds, Sampling, Trial};
pub use worth::{Baseline, Worth};
