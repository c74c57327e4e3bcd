//! The computer player and the odds under a rulebook. Start at [`Contest`].

pub mod coach;
mod contest;
mod curve;
mod entrant;
mod estimates;
mod example;
mod forecast;
mod goal;
mod hard;
mod knock_out;
pub mod live;
pub mod lookahead;
mod luck;
mod preview;
#[cfg(test)]
mod question_tests;
mod remarks;
mod simple;
mod solver;
mod stakes;
mod survey;
mod tactical;
#[cfg(test)]
mod tests;
mod trends;
mod tuning;
mod verdict;
mod worth;

pub use contest::Contest;
pub use curve::{Axis, Curve, CurveOf, Survey, levels_between, steps_between};
pub use entrant::{EvenOut, LeagueOf, Setting, usual_levels};
pub use estimates::hits_to_knock_out;
pub use example::{Example, ExampleOf};
pub use forecast::{StepOdds, StrikeOdds};
pub use goal::Goal;
pub use knock_out::KnockOutsOf;
pub use preview::{Foreseen, Preview};
pub use remarks::Remark;
pub use stakes::chance_of_falling;
pub use survey::{Point, Points, survey};
pub use trends::{Reach, Trend, even_at, spikes};
pub use tuning::{Number, NumberChange, Tuner};
pub use verdict::{OddsOf, QuickOddsOf, Verdict, usual_level};
pub use worth::{NumberWorth, WorthOf, worth};
