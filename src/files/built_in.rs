//! What comes with the game, from `assets/`.

use std::sync::LazyLock;

use super::roster::Roster;
use crate::rules::party::Team;

/// A spreadsheet of fighters to start from.
pub const FIGHTERS_TEMPLATE: &str = include_str!("../../assets/templates/fighters.csv");
/// A spreadsheet of teams to start from.
pub const TEAMS_TEMPLATE: &str = include_str!("../../assets/templates/teams.csv");

/// The built-in fighters and teams.
pub fn roster() -> &'static Roster {
    static ROSTER: LazyLock<Roster> = LazyLock::new(|| Roster {
        fighters: serde_json::from_str(include_str!("../../assets/fighters.json"))
            .expect("the built-in fighters are valid"),
        teams: serde_json::from_str(include_str!("../../assets/teams.json")).expect("the built-in teams are valid"),
    });
    &ROSTER
}

/// The built-in teams, Trio first.
pub fn teams() -> &'static [Team] {
    &roster().teams
}
