//! A party battle's characters as entities, each with a child for every pool and status that it has.
//!
//! They show the record's latest state. Only [`follow_state`] writes them, so the two cannot disagree.

use bevy::ecs::spawn::SpawnIter;
use bevy::prelude::*;

use super::record::{PartyBattle, PartyRecord};
use crate::game::art::rig::figure_of_member;
use crate::game::battle::Appearance;
use crate::rules::rulebook::PackedSlot;

/// Health, mana or any other pool of its parent's.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Pool {
    /// A place among the rulebook's pools.
    pub pool: usize,
    pub value: f64,
    pub ceiling: f64,
}

/// A status that its parent has.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Status {
    /// A place among the match-up's statuses.
    pub status: usize,
    pub stacks: f64,
    /// Infinite if it lasts.
    pub rounds_left: f64,
}

/// A battle's record, and its characters.
pub fn line_up(battle: PartyBattle) -> (PartyRecord, impl Bundle) {
    let record = PartyRecord::new(battle);
    let character = |slot: PackedSlot| {
        (slot, Appearance { name: record.names[slot].clone(), figure: figure_of_member(&record.matchup, slot) })
    };
    let characters: Vec<_> = record.matchup.everyone.map(character).collect();
    (record, Children::spawn(SpawnIter(characters.into_iter())))
}

pub(in crate::game::battle) fn follow_state(
    mut commands: Commands,
    battles: Query<(&PartyRecord, &Children), Changed<PartyRecord>>,
    characters: Query<(Entity, &PackedSlot)>,
) {
    for (record, children) in &battles {
        let (matchup, state) = (&record.matchup, record.state());
        for (character, &slot) in characters.iter_many(children) {
            commands.entity(character).despawn_children().with_children(|parts| {
                for pool in 0..matchup.book.pools.len() {
                    let (value, ceiling) = (matchup.pool(state, slot, pool), matchup.ceiling(state, slot, pool));
                    if ceiling > 0.0 {
                        parts.spawn(Pool { pool, value, ceiling });
                    }
                }
                for status in matchup.held(state, slot) {
                    let (stacks, rounds_left) =
                        (matchup.stacks(state, slot, status), matchup.count(state, slot, status));
                    parts.spawn(Status { status, stacks, rounds_left });
                }
            });
        }
    }
}
