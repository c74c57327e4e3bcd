//! What players tell their characters to do, and which orders are legal.

use serde::{Deserialize, Serialize};

use super::{MOST_CHARACTERS, Matchup, Slot, State};
use crate::rules::{Side, Stat};

/// What a character does, apart from to whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum ActionKind {
    /// One of its attacks, counted from 0.
    Attack(usize),
    Heal,
}

impl ActionKind {
    /// The side that this is aimed at, when `actor` does it.
    pub fn aimed_at(self, actor: Side) -> Side {
        if self == Self::Heal { actor } else { actor.other() }
    }
}

/// One character's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Action {
    pub action_kind: ActionKind,
    /// A place in the enemy's line-up for an attack, or in the own line-up for Heal.
    pub target: usize,
}

impl Action {
    pub fn attack(attack: usize, target: usize) -> Self {
        Self { action_kind: ActionKind::Attack(attack), target }
    }

    pub fn heal(target: usize) -> Self {
        Self { action_kind: ActionKind::Heal, target }
    }

    pub fn target_of(self, actor: Slot) -> Slot {
        Slot { side: self.action_kind.aimed_at(actor.side), index: self.target }
    }
}

/// One side's orders for a round, in line-up order: an action for each living character.
pub type Orders = [Option<Action>; MOST_CHARACTERS];

/// An order that the rules refuse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("character {} of side {} {reason}", actor.index + 1, actor.side.number())]
pub struct IllegalOrder {
    pub actor: Slot,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Reason {
    #[error("is standing, so it needs an order")]
    Missing,
    #[error("is not standing, so it cannot be given an order")]
    Fallen,
    #[error("has no attack at index {0}")]
    NoSuchAttack(usize),
    #[error("cannot Heal, because its Healing is 0")]
    NoHealing,
    #[error("cannot Heal, because exhaustion has begun")]
    Exhausted,
    #[error("must aim at a living character, and there is none at index {0}")]
    NoSuchTarget(usize),
}

impl Matchup {
    /// Checks one side's orders for the next round.
    pub fn check(&self, state: &State, side: Side, orders: &Orders) -> Result<(), IllegalOrder> {
        for (index, &order) in orders.iter().enumerate() {
            let actor = Slot { side, index };
            if let Some(reason) = self.objection(state, actor, order) {
                return Err(IllegalOrder { actor, reason });
            }
        }
        Ok(())
    }

    fn objection(&self, state: &State, actor: Slot, order: Option<Action>) -> Option<Reason> {
        if state.health[actor] == 0 {
            return order.map(|_| Reason::Fallen);
        }
        let Some(action) = order else { return Some(Reason::Missing) };
        let target = action.target_of(actor);
        match action.action_kind {
            ActionKind::Attack(attack) if attack >= self.unit(actor).moves.len() => Some(Reason::NoSuchAttack(attack)),
            ActionKind::Heal if self.unit(actor).healing.get() == 0 => Some(Reason::NoHealing),
            ActionKind::Heal if !self.can_heal(state, actor) => Some(Reason::Exhausted),
            _ if !state.living(target.side).any(|slot| slot == target) => Some(Reason::NoSuchTarget(target.index)),
            _ => None,
        }
    }

    /// What a living character may do in the next round.
    pub fn action_kinds(&self, state: &State, actor: Slot) -> impl Iterator<Item = ActionKind> + use<> {
        (0..self.unit(actor).moves.len())
            .map(ActionKind::Attack)
            .chain(self.can_heal(state, actor).then_some(ActionKind::Heal))
    }

    /// Every legal action of a living character.
    pub fn actions(&self, state: &State, actor: Slot) -> Vec<Action> {
        let aimed = |action_kind: ActionKind| {
            state
                .living(action_kind.aimed_at(actor.side))
                .map(move |target| Action { action_kind, target: target.index })
        };
        self.action_kinds(state, actor).flat_map(aimed).collect()
    }
}
