//! The contents of `in-progress.json`: what a person was in the middle of when the window closed.

use serde::{Deserialize, Serialize};

use super::entries::{SavedCharacter, SavedFighter, SavedTeam, keep_plain};
use super::format::Format;
use super::forms::{SavedPlayer, TypedCharacter, TypedFighter, TypedTeam};
use super::replay::Replay;

/// Version 2 added fighters with adds, monsters, more figures, single characters, and melees at the table.
/// Version 3 added sums and changes of CR there. Version 4 added battles under a rulebook.
pub const FORMAT: Format = Format {
    migrations: &[Some(|file| file.pointer_mut("/fighter_edit/original").into_iter().for_each(keep_plain)), None, None],
};

#[derive(Serialize, Deserialize)]
pub struct InProgressFile {
    pub fighter_edit: Option<SavedEdit<SavedFighter, TypedFighter>>,
    pub team_edit: Option<SavedEdit<SavedTeam, TypedTeam>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub character_edit: Option<SavedEdit<SavedCharacter, TypedCharacter>>,
    pub party_battle: Option<SavedPartyBattle>,
    /// The latest duel or melee fought with typed dice.
    pub table_duel: Option<Replay>,
}

impl InProgressFile {
    /// The oldest version that says the same.
    pub fn version_needed(&self) -> u32 {
        if matches!(self.party_battle, Some(SavedPartyBattle { so_far: Replay::Rulebook(_), .. })) {
            return 4;
        }
        let has_plain_edit = self
            .fighter_edit
            .as_ref()
            .is_none_or(|edit| edit.original.is_plain() && edit.typed.figure.is_in_format_1());
        let has_melee = matches!(&self.table_duel, Some(Replay::Melee(melee)) if !melee.encounter.is_plain_duel());
        if matches!(&self.table_duel, Some(Replay::Melee(melee)) if melee.has_table_extras()) {
            return 3;
        }
        if has_plain_edit && !has_melee && self.character_edit.is_none() { 1 } else { 2 }
    }
}

/// An entry that is open in the roster's editor, and what has been typed over it.
#[derive(Serialize, Deserialize)]
pub struct SavedEdit<Entry, Typed> {
    pub original: Entry,
    pub typed: Typed,
}

#[derive(Serialize, Deserialize)]
pub struct SavedPartyBattle {
    pub players: [SavedPlayer; 2],
    pub so_far: Replay,
}
