//! The JSON form of a party battle.

use serde::{Deserialize, Serialize};

use crate::rules::party::{Action, Battle, Deed, Event, Exhaustion, Roll, Round, Slot, Step, Team};
use crate::rules::{Outcome, Seed, Side};

/// A party battle as it is written.
#[derive(Serialize, Deserialize)]
pub struct PartyFile {
    format: u32,
    kind: String,
    seed: Option<Seed>,
    exhaustion: Exhaustion,
    teams: [Team; 2],
    rounds: Vec<RoundEntry>,
    outcome: Outcome,
}

#[derive(Serialize, Deserialize)]
struct RoundEntry {
    orders: [Vec<Option<OrderEntry>>; 2],
    sequence: Vec<Slot>,
    events: Vec<EventEntry>,
    health: [Vec<u32>; 2],
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(tag = "action", rename_all = "lowercase")]
enum OrderEntry {
    Attack { attack: usize, target: usize },
    Heal { target: usize },
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "lowercase")]
enum EventEntry {
    Attack { actor: Slot, target: Slot, rolls: [Roll; 2], critical: bool, dodged: bool, damage: u32, health: u32 },
    Heal { actor: Slot, target: Slot, amount: u32, health: u32 },
    Lost { actor: Slot },
    Exhaustion { percent: u32 },
}

impl From<Action> for OrderEntry {
    fn from(Action { deed, target }: Action) -> Self {
        match deed {
            Deed::Attack(attack) => Self::Attack { attack, target },
            Deed::Heal => Self::Heal { target },
        }
    }
}

impl From<&Step> for EventEntry {
    fn from(step: &Step) -> Self {
        match step.event {
            Event::Attack { actor, target, blow, rolls, landing, .. } => Self::Attack {
                actor,
                target,
                rolls,
                critical: rolls[0].is_within(blow.crit),
                dodged: rolls[1].is_within(blow.dodge),
                damage: blow.damage(landing),
                health: step.after.health[target],
            },
            Event::Heal { actor, target, amount, .. } => {
                Self::Heal { actor, target, amount, health: step.after.health[target] }
            }
            Event::Lost { actor } => Self::Lost { actor },
            Event::Exhaustion { percent } => Self::Exhaustion { percent },
        }
    }
}

impl RoundEntry {
    fn new(round: &Round, teams: &[Team; 2]) -> Self {
        let size = |side: Side| teams[side].characters.len();
        Self {
            orders: Side::BOTH
                .map(|side| round.orders[side][..size(side)].iter().map(|order| order.map(OrderEntry::from)).collect()),
            sequence: round.sequence.clone(),
            events: round.steps.iter().map(EventEntry::from).collect(),
            health: Side::BOTH.map(|side| round.after.health[side][..size(side)].to_vec()),
        }
    }
}

impl From<&Battle> for PartyFile {
    fn from(battle: &Battle) -> Self {
        Self {
            format: super::FORMAT,
            kind: "party".to_owned(),
            seed: battle.seed,
            exhaustion: battle.exhaustion,
            teams: battle.teams.clone(),
            rounds: battle.rounds.iter().map(|round| RoundEntry::new(round, &battle.teams)).collect(),
            outcome: battle.outcome,
        }
    }
}
