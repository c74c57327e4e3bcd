//! The computer player and the odds under a rulebook. Start at [`Contest`].

mod contest;
mod curve;
mod entrant;
mod estimates;
mod example;
mod forecast;
mod hard;
mod knock_out;
mod luck;
mod remarks;
mod simple;
mod solver;
mod tactical;
#[cfg(test)]
mod tests;
mod tuning;
mod verdict;
mod worth;

pub use contest::Contest;
pub use curve::{Curve, steps_between};
pub use entrant::{Setting, usual_levels};
pub use estimates::hits_to_knock_out;
pub use example::{Example, ExampleOf};
pub use forecast::{StepOdds, StrikeOdds};
pub use knock_out::{KnockOutsOf, knock_out};
pub use remarks::Remark;
pub use tuning::{Number, NumberChange, Tuner};
pub use verdict::{OddsOf, QuickOddsOf, Verdict, usual_level};
pub use worth::{NumberWorth, worth};
