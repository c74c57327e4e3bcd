//! The party battle on stage, as its panels read it.

use bevy::prelude::Entity;

use crate::game::battle::Playback;
use crate::game::battle::party::{PartyChances, PartyRecord, Players};
use crate::rules::party::{Action, ActionKind, Slot};

pub struct BattleView<'a> {
    pub entity: Entity,
    pub record: &'a PartyRecord,
    pub chances: &'a PartyChances,
    pub playback: &'a Playback,
    /// `None` for a replay.
    pub players: Option<&'a Players>,
    pub names: [Vec<String>; 2],
}

impl BattleView<'_> {
    /// "Boulder on Snip".
    pub fn describe(&self, actor: Slot, action: Action) -> String {
        let action_kind = match action.action_kind {
            ActionKind::Attack(attack) => self.record.character(actor).attacks[attack].name.as_str(),
            ActionKind::Heal => "Heal",
        };
        format!("{action_kind} on {}", self.names[action.target_of(actor)])
    }
}
