//! The contents of `in-progress.json`: what a person was in the middle of when the window closed.

use serde::{Deserialize, Serialize};

use super::entries::{SavedFighter, SavedTeam};
use super::forms::{SavedPlayer, TypedFighter, TypedTeam};
use super::replay::Replay;

#[derive(Serialize, Deserialize)]
pub struct InProgressFile {
    pub fighter_edit: Option<SavedEdit<SavedFighter, TypedFighter>>,
    pub team_edit: Option<SavedEdit<SavedTeam, TypedTeam>>,
    pub party_battle: Option<SavedPartyBattle>,
    /// The latest duel fought with typed dice.
    pub table_duel: Option<Replay>,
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
