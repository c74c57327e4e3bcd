//! The JSON form of a melee.

use serde::{Deserialize, Serialize, Serializer};

use super::common::{Kind, ReplayError, any_seed, difference};
use super::dice_rounds::{self, ChangeEntry, Stated, StatedRound};
use crate::files::entries::SavedSides;
use crate::files::format::Format;
use crate::rules::melee::{Hand, HouseRules, Melee, Round};
use crate::rules::{Outcome, Seed, Side, Stat};

/// Melees began at version 2, and version 3 only added sums and changes of CR.
pub const FORMAT: Format = Format { migrations: &[None, None] };

#[derive(Serialize, Deserialize)]
pub struct MeleeFile<Rounds = Vec<RoundEntry>> {
    format: u32,
    kind: Kind,
    #[serde(default, deserialize_with = "any_seed")]
    seed: Option<Seed>,
    rules: HouseRules,
    #[serde(flatten)]
    sides: SavedSides,
    rounds: Rounds,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    changes: Vec<ChangeEntry>,
    outcome: Option<Outcome>,
}

/// For each side, a number for each fighter.
type ForEach = [Vec<Stated>; 2];

#[derive(Serialize, Deserialize)]
pub struct RoundEntry {
    /// From 0. Written only in a chain.
    #[serde(skip_serializing_if = "Option::is_none")]
    fight: Option<usize>,
    rolls: [Vec<Vec<i16>>; 2],
    /// For each fighter whose faces nobody wrote down, what they came to.
    #[serde(skip_serializing_if = "Option::is_none")]
    sums: Option<[Vec<Option<u32>>; 2]>,
    attacks: Option<[Stated; 2]>,
    damage: Option<Stated>,
    hits: Option<ForEach>,
    cr: Option<ForEach>,
    armor: Option<ForEach>,
}

impl From<&Round> for RoundEntry {
    fn from(round: &Round) -> Self {
        let after = &round.after.sides;
        let for_each = |number: &dyn Fn(Side, usize) -> u32| {
            Some(Side::BOTH.map(|side| (0..after[side].len()).map(|place| Stated::of(number(side, place))).collect()))
        };
        let sum = |hand: &Hand| hand.is_only_a_sum().then_some(hand.sum);
        let has_sums = round.hands.iter().flatten().any(Hand::is_only_a_sum);
        Self {
            sums: has_sums.then(|| round.hands.each_ref().map(|hands| hands.iter().map(sum).collect())),
            fight: Some(round.before.fight),
            rolls: Side::BOTH
                .map(|side| (0..after[side].len()).map(|at| dice_rounds::faces(round, side, at)).collect()),
            attacks: Some(round.attacks.map(Stated::of)),
            damage: Some(Stated::of(round.damage)),
            hits: for_each(&|side, place| round.blows[side][place].hit()),
            cr: for_each(&|side, place| after[side][place].cr.get()),
            armor: for_each(&|side, place| after[side][place].armor.get()),
        }
    }
}

impl StatedRound for RoundEntry {
    fn hands(&self, side: Side) -> &[Vec<i16>] {
        &self.rolls[side]
    }

    fn sum(&self, side: Side, place: usize) -> Option<u32> {
        *self.sums.as_ref()?[side].get(place)?
    }

    fn complaint(&self, round: &Round) -> Option<String> {
        let actual = Self::from(round);
        difference("fight", self.fight.as_ref(), actual.fight.as_ref())
            .or_else(|| difference("attacks", self.attacks.as_ref(), actual.attacks.as_ref()))
            .or_else(|| difference("damage", self.damage.as_ref(), actual.damage.as_ref()))
            .or_else(|| difference("hits", self.hits.as_ref(), actual.hits.as_ref()))
            .or_else(|| difference("cr", self.cr.as_ref(), actual.cr.as_ref()))
            .or_else(|| difference("armor", self.armor.as_ref(), actual.armor.as_ref()))
    }
}

/// Writes a round at a time, because a melee's entries take six times the room of its record.
pub struct RoundsOf<'a>(&'a Melee);

impl Serialize for RoundsOf<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_chain = self.0.encounter.enemies().len() > 1;
        let entry = |round: &Round| RoundEntry { fight: is_chain.then_some(round.before.fight), ..round.into() };
        serializer.collect_seq(self.0.rounds.iter().map(entry))
    }
}

impl<'a> From<&'a Melee> for MeleeFile<RoundsOf<'a>> {
    fn from(melee: &'a Melee) -> Self {
        Self {
            // Older releases can open it unless it needs version 3.
            format: if melee.has_table_extras() { 3 } else { 2 },
            kind: Kind::Melee,
            seed: melee.seed,
            rules: melee.encounter.rules,
            sides: (&melee.encounter).into(),
            rounds: RoundsOf(melee),
            changes: melee
                .cr_changes
                .iter()
                .map(|it| ChangeEntry { after_rounds: it.after_rounds, change: it.change })
                .collect(),
            outcome: Some(melee.outcome),
        }
    }
}

impl MeleeFile {
    pub fn check(self) -> Result<Melee, ReplayError> {
        let encounter = self.sides.with_rules(self.rules).map_err(|error| ReplayError::Malformed(error.to_string()))?;
        dice_rounds::check(Melee::unfought(encounter, self.seed), &self.rounds, &self.changes, self.outcome)
    }
}
