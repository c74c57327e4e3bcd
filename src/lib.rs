//! The dice fights of Ironroll, a combat sandbox, and their odds; and party battles by your own rules, in [`rulebook`].
//! They need no window: build with `default-features = false` to leave Bevy out.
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
//!
//! A melee has up to 12 a side, and may go on fight after fight:
//!
//! ```
//! use ironroll::analysis::MeleeOdds;
//! use ironroll::rules::melee::{Encounter, Fighter, Group, HouseRules};
//!
//! let party = Group::new(vec!["Odda:8:2:2d6+6".parse()?, "Finn:5:1:1d6+3".parse()?])?;
//! let goblins = Group::new(vec!["Goblin:6:0:mr".parse()?; 2])?;
//! let troll: Fighter = "Troll:20:1:mr".parse()?;
//! let encounter = Encounter::new(party, goblins, HouseRules::default()).then(troll.into())?;
//!
//! let odds = MeleeOdds::of(&encounter);
//! assert_eq!(format!("{:.3} {:.3}", odds.overall.first, odds.flawless), "0.700 0.699");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Some of the private code serves only the window, or the terminal. The default build still reports what is truly dead.
#![cfg_attr(any(not(feature = "gui"), target_arch = "wasm32"), allow(dead_code, unused_imports))]

pub mod analysis;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod files;
#[cfg(feature = "gui")]
mod game;
mod report;
pub mod rulebook;
pub mod rules;
#[cfg(target_arch = "wasm32")]
mod worker;

#[cfg(feature = "measure")]
#[doc(hidden)]
pub use game::measure::measure;

/// The body of the `ironroll` binary; not part of the library's interface.
#[doc(hidden)]
pub fn run_program() -> std::process::ExitCode {
    std::cfg_select! {
        not(target_arch = "wasm32") => { cli::run() }
        feature = "gui" => {
            game::run_in_page();
            std::process::ExitCode::SUCCESS
        }
        _ => {
            worker::run();
            std::process::ExitCode::SUCCESS
        }
    }
}

/// The body of the `ironroll-window` binary; not part of the library's interface either.
#[cfg(feature = "windowed")]
#[doc(hidden)]
pub fn run_without_terminal() -> std::process::ExitCode {
    game::run_without_terminal()
}
