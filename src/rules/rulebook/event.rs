//! What happens in a round. A skill is a place among its user's moves, and a status one among the match-up's.

use super::slot::PackedSlot;
use super::state::State;
use crate::rules::Side;

/// What a strike's formula gave.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Roll {
    pub is_hit: bool,
    /// Only a hit can be one.
    pub is_crit: bool,
    /// A whole number, and 0 for a miss.
    pub amount: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// An order is carried out. It is `forced` if a status chose the skill and the target.
    Uses {
        actor: PackedSlot,
        skill: u8,
        is_forced: bool,
    },
    /// An order comes to nothing, and nothing is paid.
    Lost {
        actor: PackedSlot,
        skill: u8,
        why: Unusable,
    },
    /// A status kept the character from getting any order.
    Skips {
        actor: PackedSlot,
    },
    Retargeted {
        aimed_at: PackedSlot,
        target: PackedSlot,
    },
    NoTarget,
    Reaction {
        kind: Reaction,
        by: PackedSlot,
        target: PackedSlot,
    },
    Strike {
        actor: PackedSlot,
        skill: u8,
        target: PackedSlot,
        roll: Roll,
    },
    Pool {
        who: PackedSlot,
        pool: usize,
        from: f64,
        to: f64,
        cause: Cause,
    },
    /// Its stacks changed, or its count started afresh.
    Status {
        who: PackedSlot,
        status: usize,
        from: f64,
        to: f64,
        count: f64,
        cause: Cause,
    },
    Refused {
        who: PackedSlot,
        status: usize,
        why: Refusal,
    },
    Falls {
        who: PackedSlot,
    },
    Rises {
        who: PackedSlot,
    },
    /// It comes into the battle, or goes out of it.
    Moves {
        who: PackedSlot,
        is_in: bool,
    },
    /// One of a team's events, by its place among them. Its effects follow.
    Triggered {
        side: Side,
        event: usize,
    },
    /// One of a status's triggers. Its effects follow.
    Fires {
        holder: PackedSlot,
        status: usize,
    },
    Variable {
        variable: usize,
        to: f64,
    },
    /// All that follows belongs to the end of the round.
    RoundEnds,
}

/// Why a skill cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unusable {
    Fallen,
    /// It fell or was taken control of earlier in the round.
    Interrupted,
    MustSkip,
    /// It has too little of this pool.
    Cost(usize),
    NoUses,
    Cooldown,
    NoStock,
    Condition,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Reaction {
    Counter,
    Reflect,
    Cover,
}

/// Why a pool or a status changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Cost,
    Strike,
    Absorbed,
    Drain,
    Hurt,
    Effect,
    /// An effect of a team's event.
    TeamEvent,
    /// This status makes its holder immune.
    Immunity(usize),
    /// A pool's own `each_round`.
    EachRound,
    /// This status's `each_round`, or one of its triggers.
    Status(usize),
    CeilingFell,
    /// The giving of this status, its opposite.
    Opposite(usize),
    /// A stance ended because this status took control.
    Control(usize),
    Expired,
    Broken,
    Fell,
}

/// Why a status was not given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Refusal {
    Chance,
    Immune,
    /// It is a stance, and the recipient is controlled.
    Controlled,
    /// The same strike has just ended it.
    #[serde(rename = "just_ended")]
    JustEnded,
}

/// Is told of each event, just after it.
pub trait Observer {
    /// For a strike, `steps` begins with the value of each step of its formula.
    fn see(&mut self, event: Event, state: &State, steps: &[f64]);

    /// Is told the order of the turns, before the first.
    #[inline]
    fn sequence(&mut self, _turns: &[PackedSlot]) {}
}

/// Nobody is watching.
impl Observer for () {
    #[inline(always)]
    fn see(&mut self, _: Event, _: &State, _: &[f64]) {}
}
