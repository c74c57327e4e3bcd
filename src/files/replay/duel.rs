//! The JSON form of a duel.

use serde::Serialize;

use crate::rules::duel::{Duel, Fighter, HouseRules, Round};
use crate::rules::{Die, Outcome, Seed, Stat};

/// A duel as it is written.
#[derive(Serialize)]
pub struct DuelFile {
    format: u32,
    kind: &'static str,
    seed: Option<Seed>,
    rules: HouseRules,
    fighters: [Fighter; 2],
    rounds: Vec<RoundEntry>,
    outcome: Outcome,
}

#[derive(Serialize)]
struct RoundEntry {
    rolls: [Vec<Die>; 2],
    attacks: [u32; 2],
    damage: u32,
    hits: [u32; 2],
    cr: [u32; 2],
    armor: [u32; 2],
}

impl From<&Round> for RoundEntry {
    fn from(round: &Round) -> Self {
        Self {
            rolls: round.rolls.clone(),
            attacks: round.attacks,
            damage: round.damage,
            hits: round.hits,
            cr: round.after.fighters.map(|fighter| fighter.cr.get()),
            armor: round.after.fighters.map(|fighter| fighter.armor.get()),
        }
    }
}

impl From<&Duel> for DuelFile {
    fn from(duel: &Duel) -> Self {
        Self {
            format: super::FORMAT,
            kind: "duel",
            seed: duel.seed,
            rules: duel.rules,
            fighters: duel.fighters.clone(),
            rounds: duel.rounds.iter().map(RoundEntry::from).collect(),
            outcome: duel.outcome,
        }
    }
}
