//! How much room a character's plate needs.

use crate::game::battle::party::PartyRecord;
use crate::rules::Side;
use crate::rules::rulebook::{HEALTH, PackedSlot};

/// The heights of the lines for the name, for health, for other pools and for statuses.
pub const NAME_LINE: f32 = 17.0;
pub const HEALTH_LINE: f32 = 18.0;
pub const POOL_LINE: f32 = 13.0;
pub const STATUS_LINE: f32 = 17.0;
/// No more fit. The panel's tip has the rest.
const MOST_POOLS: usize = 3;

/// The pools besides health that a plate has a bar for. A shield is a number on the health bar.
pub fn other_pools(record: &PartyRecord, slot: PackedSlot) -> impl Iterator<Item = usize> {
    let has = move |&pool: &usize| {
        record.matchup.ceiling(record.state_after(0), slot, pool) > 0.0 && !record.matchup.book.pools[pool].absorbs
    };
    (HEALTH + 1..record.matchup.book.pools.len()).filter(has).take(MOST_POOLS)
}

/// The height of a side's plates.
pub fn height(record: &PartyRecord, side: Side) -> f32 {
    let has_pools = record.matchup.everyone.on(side).any(|slot| other_pools(record, slot).next().is_some());
    NAME_LINE + HEALTH_LINE + if has_pools { POOL_LINE } else { 0.0 }
}

/// The most that any plate takes, with the statuses under it.
pub fn height_with_statuses(record: &PartyRecord) -> f32 {
    let statuses = if record.matchup.statuses.is_empty() { 0.0 } else { STATUS_LINE };
    height(record, Side::First).max(height(record, Side::Second)) + statuses
}
