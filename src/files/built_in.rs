//! What comes with the game, from `assets/`.

use std::sync::LazyLock;

use crate::rules::party::Team;

/// The built-in teams, Trio first.
pub fn teams() -> &'static [Team] {
    static TEAMS: LazyLock<Vec<Team>> = LazyLock::new(|| {
        serde_json::from_str(include_str!("../../assets/teams.json")).expect("the built-in teams are valid")
    });
    &TEAMS
}
