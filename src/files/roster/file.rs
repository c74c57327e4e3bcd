//! The roster as JSON.

use serde::{Deserialize, Serialize};

use super::entry::Roster;
use crate::files::entries::{
    SavedCharacter, SavedEncounter, SavedFighter, SavedTeam, migrate_roster_to_version_3, migrate_teams_to_version_2,
};
use crate::files::format::Format;
use crate::files::store::Document;
use crate::rules::InputError;
use crate::rules::party::{Character, Team};

/// The JSON that commands print. Unlike the file, it gives a character's every field.
impl Serialize for Roster {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Printed<'a> {
            fighters: Vec<SavedFighter>,
            teams: &'a [Team],
            characters: &'a [Character],
            #[serde(skip_serializing_if = "Vec::is_empty")]
            encounters: Vec<SavedEncounter>,
        }
        let RosterFile { fighters, encounters, .. } = self.to_file();
        Printed { fighters, teams: &self.teams, characters: &self.characters, encounters }.serialize(serializer)
    }
}

/// The contents of `roster.json`.
#[derive(Serialize, Deserialize)]
pub struct RosterFile {
    fighters: Vec<SavedFighter>,
    teams: Vec<SavedTeam>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    characters: Vec<SavedCharacter>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    encounters: Vec<SavedEncounter>,
}

impl Document for Roster {
    const NAME: &'static str = "roster";
    const FORMAT: Format =
        Format { migrations: &[Some(migrate_teams_to_version_2), Some(migrate_roster_to_version_3)] };
    type File = RosterFile;

    fn to_file(&self) -> RosterFile {
        RosterFile {
            fighters: self.fighters.iter().map(SavedFighter::from).collect(),
            teams: self.teams.iter().map(SavedTeam::from).collect(),
            characters: self.characters.iter().map(SavedCharacter::from).collect(),
            encounters: self.encounters.iter().map(SavedEncounter::from).collect(),
        }
    }

    fn version_needed(file: &RosterFile) -> u32 {
        let has_new_kinds = !file.encounters.is_empty() || !file.characters.is_empty();
        if has_new_kinds || !file.fighters.iter().all(SavedFighter::is_plain) {
            3
        } else if file.teams.iter().any(SavedTeam::needs_version_2) {
            2
        } else {
            1
        }
    }

    fn from_file(file: RosterFile) -> Result<Self, String> {
        fn checked<Saved, E: TryFrom<Saved, Error = InputError>>(saved: Vec<Saved>) -> Result<Vec<E>, String> {
            saved.into_iter().map(|entry| E::try_from(entry).map_err(|error| error.to_string())).collect()
        }
        Ok(Self {
            fighters: checked(file.fighters)?,
            teams: checked(file.teams)?,
            characters: checked(file.characters)?,
            encounters: checked(file.encounters)?,
        })
    }
}
