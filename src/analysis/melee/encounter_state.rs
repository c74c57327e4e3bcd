//! What lies ahead of a party.

use serde::{Deserialize, Serialize};

use crate::rules::duel::DuelState;
use crate::rules::melee::{Encounter, HouseRules, MeleeState, Troop};

/// An encounter from some point on. It has no names, so renaming a fighter asks nothing anew.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EncounterState {
    pub now: MeleeState,
    /// The party as it set out.
    pub party: Troop,
    /// The enemies of the fights after this one.
    pub to_come: Vec<Troop>,
}

impl EncounterState {
    pub fn of(encounter: &Encounter) -> Self {
        Self::at(encounter, encounter.start())
    }

    pub fn at(encounter: &Encounter, now: MeleeState) -> Self {
        let to_come = encounter.enemies().iter().skip(now.fight + 1).map(|group| group.troop()).collect();
        Self { now, party: encounter.party().troop(), to_come }
    }

    /// One fight, from its start or from part of the way through.
    pub fn single(now: MeleeState) -> Self {
        Self { now, party: now.sides[0], to_come: Vec::new() }
    }

    /// The same, if it is one plain fighter a side. That has a solver and a simulator several times as fast.
    pub fn as_duel(&self) -> Option<DuelState> {
        DuelState::of_melee(&self.now).filter(|_| self.fights() == 1)
    }

    /// The same under other house rules.
    pub fn with_rules(&self, rules: HouseRules) -> Self {
        Self { now: MeleeState { rules, ..self.now }, ..self.clone() }
    }

    /// How many fights the whole encounter has.
    pub fn fights(&self) -> usize {
        self.now.fight + 1 + self.to_come.len()
    }

    /// The start of the fight after the one that was won in `state`, if there is another.
    pub fn after_winning(&self, state: &MeleeState) -> Option<MeleeState> {
        self.to_come.get(state.fight - self.now.fight).map(|enemies| state.next_fight(&self.party, enemies))
    }
}
