//! The computer player and the odds under a rulebook. Start at [`Contest`].

mod contest;
mod curve;
mod entrant;
mod estimates;
mod forecast;
mod hard;
mod luck;
mod simple;
mod solver;
mod tactical;
#[cfg(test)]
mod tests;
mod tuning;
mod worth;

pub use contest::Contest;
pub use curve::{Curve, steps_between};
pub use entrant::{Setting, usual_levels};
pub use estimates::hits_to_knock_out;
pub use forecast::StrikeOdds;
pub use tuning::{Number, NumberChange, Tuner};
pub use worth::{NumberWorth, worth};
