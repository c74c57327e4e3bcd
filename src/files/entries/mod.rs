//! Fighters, encounters and teams as the roster and the replays write them.
//!
//! They are apart from the rules' types so that those can change without changing a saved format.

mod fighters;
mod orders;
mod teams;

use serde_json::Value;

pub use fighters::{
    NamedEncounter, SavedDuellist, SavedEncounter, SavedFighter, SavedSides, keep_plain, migrate_roster_to_version_3,
};
pub use orders::{SavedDamageSettings, SavedOrder, SavedOrders, SavedSettings};
pub use teams::{SavedCharacter, SavedTeam, migrate_teams_to_version_2};

/// The items of one of an object's lists, for a migration.
fn items<'a>(object: &'a mut Value, list: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    object.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten()
}
