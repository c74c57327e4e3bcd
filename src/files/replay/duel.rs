//! The JSON form of a duel.

use serde::{Deserialize, Serialize};

use super::{Kind, ReplayError, already_over, any_seed, check_outcome, difference};
use crate::files::entries::SavedFighter;
use crate::files::format::Format;
use crate::report;
use crate::rules::duel::{Duel, Fighter, HouseRules, Round};
use crate::rules::{Die, Outcome, Seed, Side, Stat};

pub const FORMAT: Format = Format::FIRST;

#[derive(Serialize, Deserialize)]
pub struct DuelFile {
    format: u32,
    kind: Kind,
    #[serde(default, deserialize_with = "any_seed")]
    seed: Option<Seed>,
    rules: HouseRules,
    fighters: [SavedFighter; 2],
    rounds: Vec<RoundEntry>,
    outcome: Option<Outcome>,
}

/// A number that a file states. It may be any number, so that a program which lets CR go below 0,
/// or forgets to round down, is shown the arithmetic rather than a syntax error.
#[derive(Clone, Copy, PartialEq, Deserialize)]
struct Stated(f64);

impl From<u32> for Stated {
    fn from(number: u32) -> Self {
        Self(number.into())
    }
}

impl Serialize for Stated {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 { serializer.serialize_i64(self.0 as i64) } else { serializer.serialize_f64(self.0) }
    }
}

#[derive(Serialize, Deserialize)]
struct RoundEntry {
    rolls: [Vec<i16>; 2],
    attacks: Option<[Stated; 2]>,
    damage: Option<Stated>,
    hits: Option<[Stated; 2]>,
    cr: Option<[Stated; 2]>,
    armor: Option<[Stated; 2]>,
}

impl From<&Round> for RoundEntry {
    fn from(round: &Round) -> Self {
        Self {
            rolls: round.rolls.each_ref().map(|dice| dice.iter().map(|die| die.get() as i16).collect()),
            attacks: Some(round.attacks.map(Stated::from)),
            damage: Some(round.damage.into()),
            hits: Some(round.hits.map(Stated::from)),
            cr: Some(round.after.fighters.map(|fighter| fighter.cr.get().into())),
            armor: Some(round.after.fighters.map(|fighter| fighter.armor.get().into())),
        }
    }
}

impl From<&Duel> for DuelFile {
    fn from(duel: &Duel) -> Self {
        Self {
            format: FORMAT.version(),
            kind: Kind::Duel,
            seed: duel.seed,
            rules: duel.rules,
            fighters: duel.fighters.each_ref().map(SavedFighter::from),
            rounds: duel.rounds.iter().map(RoundEntry::from).collect(),
            outcome: Some(duel.outcome),
        }
    }
}

impl DuelFile {
    /// Fights the duel from its dice, stopping at the first round that the file has wrong.
    pub fn check(self) -> Result<Duel, ReplayError> {
        let mut duel = Duel::unfought(self.fighters.map(Fighter::from), self.rules, self.seed);
        for (entry, number) in self.rounds.iter().zip(1..) {
            let round = entry.check(&duel).map_err(|complaint| ReplayError::Round { round: number, complaint })?;
            duel.rounds.push(round);
        }
        let outcome = duel.state_after(duel.rounds.len()).outcome().unwrap_or(Outcome::Undecided);
        Ok(Duel { outcome: check_outcome(self.outcome, outcome)?, ..duel })
    }
}

impl RoundEntry {
    fn check(&self, duel: &Duel) -> Result<Round, String> {
        let state = duel.state_after(duel.rounds.len());
        if let Some(outcome) = state.outcome() {
            return Err(already_over(outcome));
        }
        let names = report::duel::names(&duel.fighters);
        let dice = |side: Side| -> Result<Vec<Die>, String> {
            let (name, rolled, due) = (&names[side], &self.rolls[side], state.fighters[side].dice);
            if rolled.len() != due.get() as usize {
                return Err(format!(
                    "{name} has {} in the file, but should roll {due}",
                    report::count(rolled.len(), "die", "dice")
                ));
            }
            let die = |&face: &i16| {
                u32::try_from(face)
                    .ok()
                    .and_then(|face| Die::new(face).ok())
                    .ok_or_else(|| format!("{name} rolls a {face}, but a die shows 1 to 6"))
            };
            rolled.iter().map(die).collect()
        };
        let round = state.settle([dice(Side::First)?, dice(Side::Second)?]);

        let actual = Self::from(&round);
        let complaint = difference("attacks", self.attacks.as_ref(), actual.attacks.as_ref())
            .or_else(|| difference("damage", self.damage.as_ref(), actual.damage.as_ref()))
            .or_else(|| difference("hits", self.hits.as_ref(), actual.hits.as_ref()))
            .or_else(|| difference("cr", self.cr.as_ref(), actual.cr.as_ref()))
            .or_else(|| difference("armor", self.armor.as_ref(), actual.armor.as_ref()));
        match complaint {
            Some(complaint) => Err(format!(
                "{complaint}. The round should be:\n  {}",
                report::duel::round_lines(&round, &names).join("\n  ")
            )),
            None => Ok(round),
        }
    }
}
