//! One side of a melee as it stands, and everything that a round can do to it.

use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::attack::Adds;
use super::fighter::{Stats, monster_dice};
use crate::rules::Stat;
use crate::rules::fighter_stats::{Armor, AttackDice, CombatRating};
use crate::rules::input::sized;

/// The stats of one side, in line-up order. The fallen keep their places.
#[derive(Clone, Copy)]
pub struct Troop {
    places: [Stats; Self::MOST],
    len: usize,
}

/// What one fighter was dealt in a round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Blow {
    /// Its share of the round's damage.
    pub share: u32,
    /// How much of that its armor stopped.
    pub absorbed: u32,
    /// What house rules added, through armor.
    pub extra: u32,
}

impl Blow {
    /// All the damage that it took, before CR is stopped at 0.
    #[inline]
    pub fn hit(self) -> u32 {
        self.share - self.absorbed + self.extra
    }
}

/// An amount shared out evenly, with the remainder going to the first in line.
#[derive(Clone, Copy)]
struct Shares {
    each: u32,
    remainder: u32,
}

impl Shares {
    #[inline]
    fn of(amount: u32, among: u32) -> Self {
        Self { each: amount / among.max(1), remainder: amount % among.max(1) }
    }

    /// For the fighter who has `rank` others standing before it.
    #[inline]
    fn get(self, rank: u32) -> u32 {
        self.each + u32::from(rank < self.remainder)
    }
}

impl Troop {
    /// The most fighters on a side.
    pub(crate) const MOST: usize = 12;

    /// The first [`Self::MOST`] of `fighters`.
    pub(crate) fn of(fighters: impl IntoIterator<Item = Stats>) -> Self {
        const NOBODY: Stats = Stats { cr: CombatRating(0), armor: Armor(0), dice: AttackDice(1), adds: Adds::Plain };
        let mut troop = Self { places: [NOBODY; Self::MOST], len: 0 };
        for (place, stats) in troop.places.iter_mut().zip(fighters) {
            *place = stats;
            troop.len += 1;
        }
        troop
    }

    /// Those who have CR left.
    #[inline]
    pub fn standing(&self) -> impl Iterator<Item = &Stats> + Clone {
        self.iter().filter(|fighter| fighter.is_standing())
    }

    /// Their places in the line-up.
    pub(crate) fn places_standing(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.len).filter(|&place| self[place].is_standing())
    }

    pub(crate) fn total_cr(&self) -> u32 {
        self.iter().map(|fighter| fighter.cr.0).sum()
    }

    fn standing_mut(&mut self) -> impl Iterator<Item = &mut Stats> {
        self.iter_mut().filter(|fighter| fighter.is_standing())
    }

    /// Whether anyone has CR left.
    #[inline]
    pub fn is_standing(&self) -> bool {
        self.standing().next().is_some()
    }

    /// Whether nobody has fallen.
    pub fn is_whole(&self) -> bool {
        self.iter().all(|fighter| fighter.is_standing())
    }

    /// How many dice the side rolls.
    #[inline]
    pub fn pool(&self) -> u32 {
        self.iter().map(|fighter| fighter.pool()).sum()
    }

    /// What the side adds to its dice.
    #[inline]
    pub fn bonus(&self) -> i32 {
        self.iter().map(|fighter| fighter.bonus()).sum()
    }

    /// Whether any share of `damage` would get through its armor.
    pub(crate) fn is_hurt_by(&self, damage: u32) -> bool {
        let shares = Shares::of(damage, self.standing().count() as u32);
        self.standing().zip(0..).any(|(fighter, rank)| shares.get(rank) > fighter.armor.0)
    }

    /// Whether `min-damage` would have to step in.
    pub(crate) fn shrugs_off(&self, damage: u32) -> bool {
        damage > 0 && !self.is_hurt_by(damage)
    }

    /// Shares `damage`, which armor reduces, and `sixes`, which it does not, among those standing. The first of them
    /// takes `least` as well. `note` is told each one's place and blow. Returns whether anyone lost CR.
    #[inline]
    pub(crate) fn take(&mut self, damage: u32, sixes: u32, least: u32, mut note: impl FnMut(usize, Blow)) -> bool {
        let standing = self.standing().count() as u32;
        let (damage, sixes) = (Shares::of(damage, standing), Shares::of(sixes, standing));
        let mut is_bloody = false;
        let in_line = self.iter_mut().enumerate().filter(|(_, fighter)| fighter.is_standing());
        for ((place, fighter), rank) in in_line.zip(0..) {
            let share = damage.get(rank);
            let extra = sixes.get(rank) + if rank == 0 { least } else { 0 };
            let blow = Blow { share, absorbed: share.min(fighter.armor.0), extra };
            // Damage beyond a fighter's CR is lost.
            fighter.cr.0 = fighter.cr.0.saturating_sub(blow.hit());
            is_bloody |= blow.hit() > 0;
            note(place, blow);
        }
        is_bloody
    }

    /// Whether anyone standing has armor to lose.
    pub(crate) fn has_armor(&self) -> bool {
        self.standing().any(|fighter| fighter.armor.0 > 0)
    }

    /// House rule `armor-wear`: everyone standing loses 1 armor.
    pub(crate) fn wear_armor(&mut self) {
        self.standing_mut().for_each(|fighter| fighter.armor.0 = fighter.armor.0.saturating_sub(1));
    }

    /// House rule `fatigue`: everyone standing has their armor halved.
    pub(crate) fn halve_armor(&mut self) {
        self.standing_mut().for_each(|fighter| fighter.armor.0 /= 2);
    }

    /// Whether anyone standing has room for another die.
    pub(crate) fn can_gain_dice(&self) -> bool {
        self.standing().any(|fighter| fighter.dice.0 < AttackDice::MAX)
    }

    /// House rule `rage`: everyone standing gains a die.
    pub(crate) fn gain_dice(&mut self) {
        self.standing_mut().for_each(|fighter| fighter.dice.0 = (fighter.dice.0 + 1).min(AttackDice::MAX));
    }

    /// House rule `shrinking-dice`: a monster's dice follow its CR, plus those that `rage` has given.
    /// Returns whether anyone lost a die.
    pub(crate) fn shrink_dice(&mut self, from_rage: u32) -> bool {
        let mut has_shrunk = false;
        for monster in self.standing_mut().filter(|fighter| fighter.adds == Adds::Monster) {
            let dice = monster_dice(monster.cr, from_rage);
            has_shrunk |= dice < monster.dice;
            monster.dice = dice;
        }
        has_shrunk
    }

    /// This side with its wounds, but with the armor and dice that it had `at_first`.
    pub(crate) fn rested(&self, at_first: &Self) -> Self {
        Self::of(self.iter().zip(at_first.iter()).map(|(now, first)| Stats { cr: now.cr, ..*first }))
    }
}

impl Deref for Troop {
    type Target = [Stats];

    #[inline]
    fn deref(&self) -> &[Stats] {
        &self.places[..self.len]
    }
}

impl DerefMut for Troop {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Stats] {
        &mut self.places[..self.len]
    }
}

impl Serialize for Troop {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (**self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Troop {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        sized::<_, Stats, 1, { Self::MOST }>(deserializer).map(Self::of)
    }
}

impl PartialEq for Troop {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for Troop {}

impl Hash for Troop {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (**self).hash(state);
    }
}

impl std::fmt::Debug for Troop {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (**self).fmt(f)
    }
}
