//! The party battle on stage, as its panels read it.

use bevy::prelude::Entity;

use crate::game::battle::Playback;
use crate::game::battle::party::{PartyChances, PartyRecord, Players};
use crate::rules::rulebook::{Order, PackedSlot};

pub struct BattleView<'a> {
    pub entity: Entity,
    pub record: &'a PartyRecord,
    pub chances: &'a PartyChances,
    pub playback: &'a Playback,
    /// `None` for a replay.
    pub players: Option<&'a Players>,
}

impl BattleView<'_> {
    /// "Boulder on Snip".
    pub fn describe(&self, actor: PackedSlot, order: Order) -> String {
        let target = order.target.map_or(String::new(), |target| format!(" on {}", self.record.names[target]));
        format!("{}{target}", self.record.matchup.move_name(actor, order.skill))
    }
}
