//! What comes with the game, from `assets/`.

use std::sync::LazyLock;

use crate::rules::duel::Fighter;
use crate::rules::party::Team;

/// A spreadsheet of fighters to start from.
pub const FIGHTERS_TEMPLATE: &str = include_str!("../../assets/templates/fighters.csv");
/// A spreadsheet of teams to start from.
pub const TEAMS_TEMPLATE: &str = include_str!("../../assets/templates/teams.csv");

/// The built-in fighters.
pub fn fighters() -> &'static [Fighter] {
    static FIGHTERS: LazyLock<Vec<Fighter>> = LazyLock::new(|| {
        serde_json::from_str(include_str!("../../assets/fighters.json")).expect("the built-in fighters are valid")
    });
    &FIGHTERS
}

/// The built-in teams, Trio first.
pub fn teams() -> &'static [Team] {
    static TEAMS: LazyLock<Vec<Team>> = LazyLock::new(|| {
        serde_json::from_str(include_str!("../../assets/teams.json")).expect("the built-in teams are valid")
    });
    &TEAMS
}
