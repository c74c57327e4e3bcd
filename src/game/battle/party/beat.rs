//! When each beat of a party member's turn begins, in seconds at normal speed.
//!
//! The first beat, which names the action, begins at 0.

use crate::game::battle::Clip;
use crate::rules::rulebook::{Turn, TurnKind, Unusable};

/// The skill sets off.
pub const RESULT: f32 = 0.37;
/// Within [`RESULT`]: it lands, and the damage is shown.
pub const IMPACT: f32 = 0.8;
/// The bars move, and whoever is knocked out falls.
pub const NEW_HEALTH: f32 = 1.22;
const END: f32 = 1.8;
/// A knock-out stays this much longer, for the fall.
const FALL_PAUSE: f32 = 0.6;
/// The lengths of a fallen character's lost turn, of any other, and of a refill at the end of a round.
const FALLEN: f32 = 0.5;
const LOST: f32 = 1.1;
const ROUTINE: f32 = 0.7;

/// Whether a turn has no blow to wait for. Whatever it changes is shown from its start.
pub fn is_brief(turn: &Turn) -> bool {
    matches!(turn.kind, TurnKind::Lost { .. } | TurnKind::Skips { .. }) || turn.is_routine()
}

/// When a turn's changes show on the bars.
pub fn change(turn: &Turn) -> f32 {
    if is_brief(turn) { 0.0 } else { NEW_HEALTH }
}

pub(super) fn clip(turn: &Turn) -> Clip {
    if is_brief(turn) {
        let length = match turn.kind {
            TurnKind::Lost { why: Unusable::Fallen, .. } => FALLEN,
            TurnKind::RoundEnds => ROUTINE,
            _ => LOST,
        };
        return Clip { length, reveal: 0.0, beats: &[] };
    }
    let length = END + if turn.fells_anyone() { FALL_PAUSE } else { 0.0 };
    Clip { length, reveal: NEW_HEALTH, beats: &[RESULT, NEW_HEALTH] }
}
