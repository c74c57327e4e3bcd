//! The damage formula. Battles, forecasts and the computer player all ask here.

use super::{BaseDamage, DamageSettings, Effectiveness, FlatArmor};
use crate::rules::{Percent, Stat};

/// One attack on one defender, before any luck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blow {
    pub base: BaseDamage,
    pub effectiveness: Effectiveness,
    /// The attacker's chance.
    pub crit: Percent,
    /// The defender's chance.
    pub dodge: Percent,
    pub mitigation: Percent,
    pub armor: FlatArmor,
    pub settings: DamageSettings,
}

/// How a blow turns out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landing {
    Hit,
    Critical,
    Dodged,
}

impl Landing {
    pub const ALL: [Self; 3] = [Self::Hit, Self::Critical, Self::Dodged];

    pub fn of(critical: bool, dodged: bool) -> Self {
        match (critical, dodged) {
            (_, true) => Self::Dodged,
            (true, false) => Self::Critical,
            (false, false) => Self::Hit,
        }
    }
}

impl Blow {
    /// [`Self::exact`] counts in parts this small: two percentages and the crit multiplier's hundredths.
    pub const DAMAGE_PARTS: u64 = 100 * (Percent::WHOLE as u64).pow(2);
    /// [`Self::chance`] and [`Self::expected`] count in parts this small: two percentages multiplied.
    pub const CHANCE_PARTS: u64 = (Percent::WHOLE as u64).pow(2);

    /// base × type × (crit multiplier if critical) × (0 if dodged) × (1 − mitigation), unrounded.
    pub fn exact(self, landing: Landing) -> u64 {
        let luck = match landing {
            Landing::Hit => 100,
            Landing::Critical => self.settings.crit_multiplier.hundredths(),
            Landing::Dodged => 0,
        };
        let type_factor = self.settings.type_factor(self.effectiveness);
        [self.base.get(), type_factor, luck, self.mitigation.rest().hundredths()].into_iter().map(u64::from).product()
    }

    /// [`Self::exact`], rounded once, halves up. Floats would make 25 × 1.2 × 0.45 fall just short of 13.5.
    pub fn rounded(self, landing: Landing) -> u32 {
        ((self.exact(landing) + Self::DAMAGE_PARTS / 2) / Self::DAMAGE_PARTS) as u32
    }

    /// What armor leaves of the rounded blow.
    pub fn after_armor(self, landing: Landing) -> u32 {
        self.rounded(landing).saturating_sub(self.armor.get())
    }

    /// The damage that is done.
    pub fn damage(self, landing: Landing) -> u32 {
        if landing == Landing::Dodged { 0 } else { self.after_armor(landing).max(self.settings.least_damage.get()) }
    }

    pub fn chance(self, landing: Landing) -> u64 {
        let both = |one: Percent, other: Percent| u64::from(one.hundredths() * other.hundredths());
        match landing {
            Landing::Hit => both(self.dodge.rest(), self.crit.rest()),
            Landing::Critical => both(self.dodge.rest(), self.crit),
            Landing::Dodged => u64::from(self.dodge.hundredths() * Percent::WHOLE),
        }
    }

    /// The rounded damages, weighted by their chances.
    pub fn expected(self) -> u64 {
        Landing::ALL.into_iter().map(|landing| u64::from(self.damage(landing)) * self.chance(landing)).sum()
    }

    /// [`Self::expected`], in points of damage.
    pub fn mean(self) -> f64 {
        self.expected() as f64 / Self::CHANCE_PARTS as f64
    }
}
