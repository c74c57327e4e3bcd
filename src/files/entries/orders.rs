//! A party battle's orders and settings.

use serde::{Deserialize, Serialize};

use crate::rules::party::{
    Action, ActionKind, Advantage, BattleSettings, CritMultiplier, DamageSettings, Disadvantage, Exhaustion,
    LeastDamage, MOST_CHARACTERS, Orders, Slot,
};
use crate::rules::rulebook::{Order, PackedSlot};
use crate::rules::tournament::RoundOrders;

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(tag = "action", rename_all = "lowercase")]
pub enum SavedOrder {
    Attack { attack: usize, target: usize },
    Heal { target: usize },
}

impl From<Action> for SavedOrder {
    fn from(Action { action_kind, target }: Action) -> Self {
        match action_kind {
            ActionKind::Attack(attack) => Self::Attack { attack, target },
            ActionKind::Heal => Self::Heal { target },
        }
    }
}

impl From<SavedOrder> for Action {
    fn from(order: SavedOrder) -> Self {
        match order {
            SavedOrder::Attack { attack, target } => Self::attack(attack, target),
            SavedOrder::Heal { target } => Self::heal(target),
        }
    }
}

/// Both sides' orders for a round.
#[derive(Serialize, Deserialize)]
pub struct SavedOrders([[Option<SavedOrder>; MOST_CHARACTERS]; 2]);

impl From<&[Orders; 2]> for SavedOrders {
    fn from(sides: &[Orders; 2]) -> Self {
        Self(sides.map(|orders| orders.map(|order| order.map(SavedOrder::from))))
    }
}

impl From<SavedOrders> for [Orders; 2] {
    fn from(SavedOrders(sides): SavedOrders) -> Self {
        sides.map(|orders| orders.map(|order| order.map(Action::from)))
    }
}

/// The same under any rules.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum SavedRound {
    Classic(Box<SavedOrders>),
    Rulebook { given: Vec<GivenOrder> },
}

#[derive(Serialize, Deserialize)]
pub struct GivenOrder {
    actor: Slot,
    /// A place among the character's skills, which its team's items follow.
    skill: u8,
    target: Option<Slot>,
}

impl From<&RoundOrders> for SavedRound {
    fn from(round: &RoundOrders) -> Self {
        let saved = |&(actor, Order { skill, target }): &(PackedSlot, Order)| GivenOrder {
            actor: actor.into(),
            skill,
            target: target.map(Slot::from),
        };
        match round {
            RoundOrders::Classic(orders) => Self::Classic(Box::new((&**orders).into())),
            RoundOrders::Rulebook(given) => Self::Rulebook { given: given.iter().map(saved).collect() },
        }
    }
}

impl From<SavedRound> for RoundOrders {
    fn from(round: SavedRound) -> Self {
        // A place beyond a side's eight wraps round, and the order is checked when it is played.
        let packed = |Slot { side, index }| PackedSlot::new(side, index % PackedSlot::PER_SIDE);
        let order = |GivenOrder { actor, skill, target }| (packed(actor), Order { skill, target: target.map(packed) });
        match round {
            SavedRound::Classic(orders) => Self::Classic(Box::new((*orders).into())),
            SavedRound::Rulebook { given } => Self::Rulebook(given.into_iter().map(order).collect()),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct SavedDamageSettings {
    advantage: Advantage,
    disadvantage: Disadvantage,
    crit_multiplier: CritMultiplier,
    least_damage: LeastDamage,
}

impl From<DamageSettings> for SavedDamageSettings {
    fn from(DamageSettings { advantage, disadvantage, crit_multiplier, least_damage }: DamageSettings) -> Self {
        Self { advantage, disadvantage, crit_multiplier, least_damage }
    }
}

impl From<SavedDamageSettings> for DamageSettings {
    fn from(
        SavedDamageSettings { advantage, disadvantage, crit_multiplier, least_damage }: SavedDamageSettings,
    ) -> Self {
        Self { advantage, disadvantage, crit_multiplier, least_damage }
    }
}

#[derive(Serialize, Deserialize)]
pub struct SavedSettings {
    exhaustion: Exhaustion,
    damage: SavedDamageSettings,
}

impl From<BattleSettings> for SavedSettings {
    fn from(BattleSettings { exhaustion, damage }: BattleSettings) -> Self {
        Self { exhaustion, damage: damage.into() }
    }
}

impl From<SavedSettings> for BattleSettings {
    fn from(SavedSettings { exhaustion, damage }: SavedSettings) -> Self {
        Self { exhaustion, damage: damage.into() }
    }
}
