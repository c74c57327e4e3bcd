//! The duel of Ironroll, a combat sandbox, and its odds. They need no window: build with
//! `default-features = false` to leave Bevy out.
//!
//! ```
//! use ironroll::analysis::Odds;
//! use ironroll::rules::duel::{Duel, HouseRules};
//! use ironroll::rules::{Outcome, Seed};
//!
//! let fighters = ["Conan:10:2:5".parse()?, "Orc:10:2:6".parse()?];
//! let duel = Duel::from_seed(fighters, HouseRules::default(), Seed(7));
//! assert_eq!(duel.outcome, Outcome::Second);
//!
//! let odds = Odds::of(duel.fighters.map(|fighter| fighter.stats), duel.rules);
//! assert_eq!(format!("{:.1}%", odds.first * 100.0), "7.3%");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Some of the private code serves only the window. The default build still reports what is truly dead.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

pub mod analysis;
mod cli;
mod files;
#[cfg(feature = "gui")]
mod game;
mod report;
pub mod rules;

#[cfg(feature = "measure")]
#[doc(hidden)]
pub use game::measure::measure;

/// The body of the `ironroll` binary; not part of the library's interface.
#[doc(hidden)]
pub fn run_program() -> std::process::ExitCode {
    cli::run()
}
