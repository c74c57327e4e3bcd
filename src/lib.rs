//! The rules of Ironroll, a combat sandbox. They need no window: build with
//! `default-features = false` to leave Bevy out.
//!
//! ```
//! use ironroll::rules::duel::{Duel, HouseRules};
//! use ironroll::rules::{Outcome, Seed};
//!
//! let fighters = ["Conan:10:2:5".parse()?, "Orc:10:2:6".parse()?];
//! let duel = Duel::from_seed(fighters, HouseRules::default(), Seed(7));
//! assert_eq!(duel.outcome, Outcome::Second);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Some of the private code serves only the window. The default build still reports what is truly dead.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

mod analysis;
mod cli;
mod files;
#[cfg(feature = "gui")]
mod game;
mod report;
pub mod rules;

/// The body of the `ironroll` binary; not part of the library's interface.
#[doc(hidden)]
pub fn run_program() -> std::process::ExitCode {
    cli::run()
}
