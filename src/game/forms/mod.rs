//! What is being typed or picked, as resources and components, with validation and undo.

pub mod duel;
pub mod entries;
pub mod entry_editor;
pub mod fight;
pub mod fighter;
pub mod follow;
mod line_up;
pub mod orders;
pub mod party;
pub mod roster;
pub mod round_entry;
pub mod rules;
pub mod rules_editor;
pub mod table;
pub mod undo;

use bevy::prelude::*;

use crate::rules::{InputError, Seed};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<duel::DuelForm>()
        .init_resource::<party::PartyForm>()
        .init_resource::<rules::Rules>()
        .init_resource::<entries::EntryForm>()
        .add_plugins((
            roster::plugin,
            entry_editor::plugin,
            fight::plugin,
            line_up::plugin,
            orders::plugin,
            rules_editor::plugin,
            table::plugin,
            undo::plugin,
            follow::plugin,
        ));
}

/// The seed typed, or a fresh one if there is none.
pub fn parse_seed(text: &str) -> Result<Seed, InputError> {
    if text.trim().is_empty() { Ok(Seed::random()) } else { text.parse() }
}
