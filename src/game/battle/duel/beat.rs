//! When each beat of a duel's round begins, in seconds at normal speed.
//!
//! A beat shows one more number, and nothing may show that number sooner. The first beat, the dice, begins at 0.

use crate::game::battle::Clip;
use crate::rules::duel::{Round, RuleEffect};

/// The dice have landed, and the CR bonus is shown.
pub const BONUS: f32 = 0.85;
/// The dice are counted, and the bonus is added.
pub const TOTALS: f32 = 1.0;
/// The gap between the totals is shown, and the winner winds up.
pub const DAMAGE: f32 = 1.4;
/// The winner lunges.
pub const ARMOR: f32 = 1.68;
/// Within [`ARMOR`]: the blow lands, and what gets through is shown.
pub const IMPACT: f32 = 1.82;
/// The bars drain.
pub const NEW_CR: f32 = 2.22;
/// The round ends here, or else the house rules that prepare the next one are shown.
pub const HOUSE_RULES: f32 = 2.8;
/// A round in which a house rule fired stays this much longer, so that it can be read.
const RULE_PAUSE: f32 = 0.8;

/// When a die comes to rest, by its turn to do so: up to 1 for the last.
pub fn landing(order: f32) -> f32 {
    const FIRST: f32 = 0.42;
    const LAST: f32 = BONUS - 0.02;
    FIRST + (LAST - FIRST) * order
}

/// When the work of a house rule is shown.
pub fn of_effect(effect: RuleEffect) -> f32 {
    match effect {
        RuleEffect::MinDamage { .. } | RuleEffect::Critical { .. } => IMPACT,
        RuleEffect::ArmorWear { .. } | RuleEffect::Fatigue { .. } | RuleEffect::Rage => HOUSE_RULES,
    }
}

/// Whether a round goes on to the beat [`HOUSE_RULES`].
pub fn has_house_rules_beat(round: &Round) -> bool {
    round.effects.iter().any(|&effect| of_effect(effect) == HOUSE_RULES)
}

pub(super) fn clip(round: &Round) -> Clip {
    Clip {
        length: HOUSE_RULES + if round.effects.is_empty() { 0.0 } else { RULE_PAUSE },
        reveal: NEW_CR,
        beats: if has_house_rules_beat(round) {
            &[BONUS, TOTALS, DAMAGE, ARMOR, NEW_CR, HOUSE_RULES]
        } else {
            &[BONUS, TOTALS, DAMAGE, ARMOR, NEW_CR]
        },
    }
}
