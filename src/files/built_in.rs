//! What comes with the game, from `assets/`.

use std::collections::HashSet;
use std::sync::{LazyLock, OnceLock};

use serde::de::DeserializeOwned;

use super::entries::{NamedEncounter, SavedEncounter, SavedFighter};
use super::rulebook::ADVENTURES;
use crate::rules::gauntlet::{Content, adventure};
use crate::rules::melee::Fighter;
use crate::rules::party::{Character, Team};

/// A spreadsheet of fighters to start from.
pub const FIGHTERS_TEMPLATE: &str = include_str!("../../assets/templates/fighters.csv");
/// A spreadsheet of teams to start from.
pub const TEAMS_TEMPLATE: &str = include_str!("../../assets/templates/teams.csv");
/// A spreadsheet of single characters to start from.
pub const CHARACTERS_TEMPLATE: &str = include_str!("../../assets/templates/characters.csv");

/// The built-in fighters.
pub fn fighters() -> &'static [Fighter] {
    static FIGHTERS: LazyLock<Vec<Fighter>> =
        LazyLock::new(|| checked::<SavedFighter, _>(include_str!("../../assets/fighters.json")));
    &FIGHTERS
}

/// The built-in encounters.
pub fn encounters() -> &'static [NamedEncounter] {
    static ENCOUNTERS: LazyLock<Vec<NamedEncounter>> =
        LazyLock::new(|| checked::<SavedEncounter, _>(include_str!("../../assets/encounters.json")));
    &ENCOUNTERS
}

fn checked<Saved: DeserializeOwned, Entry: TryFrom<Saved>>(json: &str) -> Vec<Entry> {
    let saved: Vec<Saved> = serde_json::from_str(json).expect("the built-in entries are well formed");
    saved.into_iter().map(|entry| entry.try_into().ok().expect("the built-in entries are valid")).collect()
}

/// The built-in teams, Trio first.
pub fn teams() -> &'static [Team] {
    static TEAMS: LazyLock<Vec<Team>> = LazyLock::new(|| {
        serde_json::from_str(include_str!("../../assets/teams.json")).expect("the built-in teams are valid")
    });
    &TEAMS
}

/// The members of the built-in teams, each name once.
pub fn characters() -> &'static [Character] {
    static CHARACTERS: LazyLock<Vec<Character>> = LazyLock::new(|| {
        let mut names = HashSet::new();
        teams().iter().flat_map(|team| team.characters.iter()).filter(|it| names.insert(&it.name)).cloned().collect()
    });
    &CHARACTERS
}

/// What the Gauntlet's runs are drawn from.
pub fn gauntlet() -> &'static Content {
    fn read<T: DeserializeOwned>(json: &str) -> T {
        serde_json::from_str(json).expect("the Gauntlet's content is valid")
    }
    static CONTENT: LazyLock<Content> = LazyLock::new(|| Content {
        companies: read(include_str!("../../assets/gauntlet/companies.json")),
        recruits: read(include_str!("../../assets/gauntlet/recruits.json")),
        rewards: read(include_str!("../../assets/gauntlet/rewards.json")),
        bands: read(include_str!("../../assets/gauntlet/bands.json")),
        scales: read(include_str!("../../assets/gauntlet/scales.json")),
    });
    &CONTENT
}

/// An edition of the Adventure, counted from 1, if this release has it.
pub fn adventure_of(edition: u32) -> Option<&'static adventure::Content> {
    static EDITIONS: [OnceLock<adventure::Content>; ADVENTURES.len()] = [const { OnceLock::new() }; ADVENTURES.len()];
    let index = (edition as usize).checked_sub(1)?;
    let &(book, road) = ADVENTURES.get(index)?;
    Some(EDITIONS[index].get_or_init(|| adventure::Content {
        edition,
        book: super::rulebook::parse(book, "adventure").expect("the Adventure's rulebook is valid").into(),
        road: toml::from_str(road).expect("the Adventure's road is valid"),
    }))
}

/// The newest edition of the Adventure, which new runs have.
pub fn adventure() -> &'static adventure::Content {
    adventure_of(ADVENTURES.len() as u32).expect("there is an edition for each entry")
}
