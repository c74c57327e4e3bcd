//! When each beat of a round begins, in seconds at normal speed.
//!
//! A beat shows one more number, and nothing may show that number sooner. The first beat, the dice, begins at 0.

use crate::game::battle::Clip;
use crate::rules::melee::{Encounter, Round, RuleEffect};
use crate::rules::{Outcome, Side};

/// The dice have landed, and the CR bonus is shown.
pub const BONUS: f32 = 0.85;
/// The dice are counted, and the bonus is added.
pub const TOTALS: f32 = 1.0;
/// The gap between the totals is shown, and the winner winds up.
pub const DAMAGE: f32 = 1.4;

/// The beats after [`DAMAGE`]. They come later in a melee, where the damage is first seen to split.
#[derive(Clone, Copy)]
pub struct LaterBeats {
    /// The winner lunges.
    pub armor: f32,
    /// Within `armor`: the blow lands, and what gets through is shown.
    pub impact: f32,
    /// The bars drain, and in a melee the beaten fall.
    pub new_cr: f32,
    /// The round ends here, or else the house rules that prepare the next one are shown.
    pub house_rules: f32,
}

pub const OF_PAIR: LaterBeats = LaterBeats { armor: 1.68, impact: 1.82, new_cr: 2.22, house_rules: 2.8 };
pub const OF_MELEE: LaterBeats = LaterBeats { armor: 2.4, impact: 2.54, new_cr: 3.0, house_rules: 3.85 };

/// A round in which a house rule fired stays this much longer, so that it can be read.
const RULE_PAUSE: f32 = 0.8;
/// And one that wins a fight, with another to come, this much.
const BREATHER: f32 = 1.4;

impl LaterBeats {
    pub fn of(encounter: &Encounter) -> Self {
        if encounter.as_pair().is_some() { OF_PAIR } else { OF_MELEE }
    }

    /// When the work of a house rule is shown.
    pub fn of_effect(self, effect: RuleEffect) -> f32 {
        if prepares_next_round(effect) { self.house_rules } else { self.impact }
    }

    const fn starts(self) -> [f32; 6] {
        [BONUS, TOTALS, DAMAGE, self.armor, self.new_cr, self.house_rules]
    }
}

fn prepares_next_round(effect: RuleEffect) -> bool {
    match effect {
        RuleEffect::MinDamage { .. } | RuleEffect::Critical { .. } => false,
        RuleEffect::ArmorWear { .. } | RuleEffect::Fatigue | RuleEffect::Rage | RuleEffect::ShrinkingDice { .. } => {
            true
        }
    }
}

/// When a die comes to rest, by its turn to do so: up to 1 for the last.
pub fn landing(order: f32) -> f32 {
    const FIRST: f32 = 0.42;
    const LAST: f32 = BONUS - 0.02;
    FIRST + (LAST - FIRST) * order
}

/// Whether a round goes on to the beat of the house rules.
pub fn has_house_rules_beat(round: &Round) -> bool {
    round.effects.iter().copied().any(prepares_next_round)
}

/// Whether a round wins a fight that is not the last.
pub fn leads_to_next_fight(encounter: &Encounter, round: &Round) -> bool {
    round.after.outcome().and_then(Outcome::winner) == Some(Side::First)
        && round.after.fight + 1 < encounter.enemies().len()
}

pub(super) fn clip(encounter: &Encounter, round: &Round) -> Clip {
    const STARTS: [[f32; 6]; 2] = [OF_MELEE.starts(), OF_PAIR.starts()];
    let (beats, starts) = (LaterBeats::of(encounter), &STARTS[usize::from(encounter.as_pair().is_some())]);
    let pause = match round.effects[..] {
        _ if leads_to_next_fight(encounter, round) => BREATHER,
        [] => 0.0,
        _ => RULE_PAUSE,
    };
    Clip {
        length: beats.house_rules + pause,
        reveal: beats.new_cr,
        beats: &starts[..starts.len() - usize::from(!has_house_rules_beat(round))],
    }
}
