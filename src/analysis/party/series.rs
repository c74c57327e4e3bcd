//! The results of many battles.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::analysis::{Chance, margin};
use crate::rules::rulebook::{PackedSlot, SlotSet};
use crate::rules::{Outcome, Side};

/// Totals kept over many battles. They are whole numbers, so the order of adding them does not matter.
pub trait Totals: Default + Send + Serialize + DeserializeOwned {
    fn series(&mut self) -> &mut Series;

    /// An attack was aimed at `target`, while these were standing.
    #[inline]
    fn aimed(&mut self, _standing: SlotSet, _target: PackedSlot) {}

    /// A character used the skill at this place in its list.
    #[inline]
    fn used(&mut self, _actor: PackedSlot, _skill: u8) {}

    /// A heal was aimed at `patient`.
    #[inline]
    fn tended(&mut self, _patient: PackedSlot) {}

    /// Someone lost health, to an enemy if one is named.
    #[inline]
    fn hurt(&mut self, _by: Option<PackedSlot>, amount: u32) {
        self.series().hurt += u64::from(amount);
    }

    /// A strike or a status took some of this character's health. Only a rulebook's battles tell this and the next two.
    #[inline]
    fn wounded(&mut self, _who: PackedSlot) {}

    #[inline]
    fn fell(&mut self, _who: PackedSlot, _culprit: Culprit) {}

    /// A side used up an item, which is a place among the rulebook's skills.
    #[inline]
    fn used_item(&mut self, _side: Side, _skill: usize) {}

    #[inline]
    fn healed(&mut self, amount: u32) {
        self.series().healed += u64::from(amount);
    }

    #[inline]
    fn battle_ends(&mut self, end: End) {
        self.series().count(end);
    }

    fn add(&mut self, more: &Self);
}

/// What took the last of someone's health, as a place in one of the rulebook's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Culprit {
    Skill(usize),
    Status(usize),
    /// A rule such as exhaustion.
    Rule,
}

/// How one battle ended.
#[derive(Clone, Copy)]
pub struct End {
    pub outcome: Outcome,
    pub standing: SlotSet,
    pub rounds: u32,
    pub health_left: u64,
    pub work: u64,
}

/// How many battles ended each way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Series {
    pub battles: u64,
    pub wins: [u64; 2],
    pub draw: u64,
    pub undecided: u64,
    pub rounds: u64,
    /// The first side's health at the end.
    pub health_left: u64,
    /// The health that anyone lost, other than to a rule such as exhaustion, and the health that anyone regained.
    pub hurt: u64,
    pub healed: u64,
    /// A measure of the time that they took, in about the time of one operation of a formula.
    pub work: u64,
}

/// Why the sides cannot finish each other off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stall {
    NoDamage,
    Healing,
    TooSlow,
}

impl Stall {
    /// The reason, if there is one, given the health lost and regained in some fighting.
    pub fn of(hurt: u64, healed: u64, is_undecided: bool) -> Option<Self> {
        match hurt {
            0 => Some(Self::NoDamage),
            _ if !is_undecided => None,
            _ if healed >= hurt / 2 => Some(Self::Healing),
            _ => Some(Self::TooSlow),
        }
    }
}

impl Series {
    pub fn share(&self, count: u64) -> f64 {
        count as f64 / self.battles.max(1) as f64
    }

    /// A side's share of the wins, where a battle that nobody won counts as half.
    pub fn score(&self, side: Side) -> f64 {
        self.share(2 * self.wins[side] + self.draw + self.undecided) / 2.0
    }

    /// [`Self::score`], with the size of its sample.
    pub fn chance(&self, side: Side) -> Chance {
        Chance::Sampled { share: self.score(side), tries: self.battles }
    }

    /// The share of battles that nobody won.
    pub fn unwon(&self) -> f64 {
        self.share(self.draw + self.undecided)
    }

    pub fn mean_rounds(&self) -> f64 {
        self.share(self.rounds)
    }

    pub fn mean_health_left(&self) -> f64 {
        self.share(self.health_left)
    }

    /// The 95% margin of either side's share of the wins.
    pub fn margin(&self) -> f64 {
        margin(self.wins[Side::First], self.battles).max(margin(self.wins[Side::Second], self.battles))
    }

    /// Why most battles could not be fought to an end, if they could not.
    pub fn stall(&self) -> Option<Stall> {
        Stall::of(self.hurt, self.healed, 2 * self.undecided > self.battles).filter(|_| self.rounds > 0)
    }

    #[inline]
    pub(super) fn count(&mut self, End { outcome, rounds, health_left, work, .. }: End) {
        let is = |wanted| u64::from(outcome == wanted);
        let (wins, draw, undecided) =
            ([is(Outcome::First), is(Outcome::Second)], is(Outcome::Draw), is(Outcome::Undecided));
        self.add(&Self {
            battles: 1,
            wins,
            draw,
            undecided,
            rounds: rounds.into(),
            health_left,
            work,
            hurt: 0,
            healed: 0,
        });
    }
}

impl Totals for Series {
    #[inline]
    fn series(&mut self) -> &mut Series {
        self
    }

    #[inline]
    fn add(&mut self, more: &Self) {
        self.battles += more.battles;
        self.wins = Side::BOTH.map(|side| self.wins[side] + more.wins[side]);
        self.draw += more.draw;
        self.undecided += more.undecided;
        self.rounds += more.rounds;
        self.health_left += more.health_left;
        self.hurt += more.hurt;
        self.healed += more.healed;
        self.work += more.work;
    }
}
