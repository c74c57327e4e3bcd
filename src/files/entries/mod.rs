//! Fighters, encounters and teams as the roster and the replays write them.
//!
//! They are apart from the rules' types so that those can change without changing a saved format.

mod fighters;
mod line_ups;
mod orders;
mod teams;

pub use fighters::{
    NamedEncounter, SavedDuellist, SavedEncounter, SavedFighter, SavedSides, keep_plain, migrate_roster_to_version_3,
};
pub use line_ups::SavedLineUp;
pub use orders::{SavedDamageSettings, SavedOrder, SavedRound, SavedSettings};
pub use teams::{SavedCharacter, SavedTeam, migrate_teams_to_version_2};
