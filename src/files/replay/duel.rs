//! The JSON form of a duel of one plain fighter a side.

use serde::{Deserialize, Serialize};

use super::common::{Kind, ReplayError, any_seed, difference};
use super::dice_rounds::{self, Stated, StatedRound};
use crate::files::entries::SavedDuellist;
use crate::files::format::Format;
use crate::rules::melee::{Encounter, Fighter, HouseRules, Melee, Round};
use crate::rules::{Figure, Outcome, Seed, Side, Stat};

/// Version 2 only added figures.
pub const FORMAT: Format = Format { migrations: &[None] };

#[derive(Serialize, Deserialize)]
pub struct DuelFile {
    format: u32,
    kind: Kind,
    #[serde(default, deserialize_with = "any_seed")]
    seed: Option<Seed>,
    rules: HouseRules,
    fighters: [SavedDuellist; 2],
    rounds: Vec<RoundEntry>,
    outcome: Option<Outcome>,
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
        let after = round.after.sides.each_ref().map(|side| side[0]);
        Self {
            rolls: Side::BOTH.map(|side| dice_rounds::faces(round, side, 0)),
            attacks: Some(round.attacks.map(Stated::of)),
            damage: Some(Stated::of(round.damage)),
            hits: Some(round.blows.each_ref().map(|blows| Stated::of(blows[0].hit()))),
            cr: Some(after.map(|fighter| Stated::of(fighter.cr.get()))),
            armor: Some(after.map(|fighter| Stated::of(fighter.armor.get()))),
        }
    }
}

impl StatedRound for RoundEntry {
    fn hands(&self, side: Side) -> &[Vec<i16>] {
        std::slice::from_ref(&self.rolls[side])
    }

    fn complaint(&self, round: &Round) -> Option<String> {
        let actual = Self::from(round);
        difference("attacks", self.attacks.as_ref(), actual.attacks.as_ref())
            .or_else(|| difference("damage", self.damage.as_ref(), actual.damage.as_ref()))
            .or_else(|| difference("hits", self.hits.as_ref(), actual.hits.as_ref()))
            .or_else(|| difference("cr", self.cr.as_ref(), actual.cr.as_ref()))
            .or_else(|| difference("armor", self.armor.as_ref(), actual.armor.as_ref()))
    }
}

impl DuelFile {
    /// `None` if this format has no place for the melee.
    pub fn of(melee: &Melee) -> Option<Self> {
        let pair =
            melee.encounter.as_pair().filter(|_| melee.encounter.is_plain_duel() && !melee.has_table_extras())?;
        let has_old_figures = pair.iter().all(|fighter| fighter.figure.is_none_or(Figure::is_in_format_1));
        Some(Self {
            format: if has_old_figures { 1 } else { 2 },
            kind: Kind::Duel,
            seed: melee.seed,
            // Older releases do not know `shrinking-dice`, and here it has no monster to apply to.
            rules: melee.encounter.rules_that_matter(),
            fighters: pair.map(SavedDuellist::from),
            rounds: melee.rounds.iter().map(RoundEntry::from).collect(),
            outcome: Some(melee.outcome),
        })
    }

    pub fn check(self) -> Result<Melee, ReplayError> {
        let encounter = Encounter::pair(self.fighters.map(Fighter::from), self.rules);
        dice_rounds::check(Melee::unfought(encounter, self.seed), &self.rounds, &[], self.outcome)
    }
}
