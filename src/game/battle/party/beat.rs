//! When each beat of a party member's turn begins, in seconds at normal speed.
//!
//! The first beat, which names the action, begins at 0.

use crate::game::battle::Clip;
use crate::rules::party::{Event, Turn};

/// The attack or the Heal sets off.
pub const RESULT: f32 = 0.37;
/// Within [`RESULT`]: it lands, and the damage is shown.
pub const IMPACT: f32 = 0.8;
/// The bars move, and whoever is knocked out falls.
pub const NEW_HEALTH: f32 = 1.22;
const END: f32 = 1.8;
/// A knock-out stays this much longer, for the fall.
const FALL_PAUSE: f32 = 0.6;
/// The length of a fallen character's lost turn.
const LOST: f32 = 0.7;

pub(super) fn clip(turn: &Turn) -> Clip {
    if let Event::Lost { .. } = turn.event {
        return Clip { length: LOST, reveal: 0.0, beats: &[] };
    }
    let length = END + if turn.fells_anyone() { FALL_PAUSE } else { 0.0 };
    Clip { length, reveal: NEW_HEALTH, beats: &[RESULT, NEW_HEALTH] }
}
