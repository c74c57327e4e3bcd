//! The optional rules of a duel or a melee. What each one does is in `melee/state.rs`.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::rules::{InputError, choose};

/// One optional rule. All but the last are against endless fights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HouseRule {
    /// From the fifth bloodless round in a row, both armors are halved each round.
    Fatigue,
    /// Every 6 takes 1 CR from the opponent, ignoring armor.
    Critical,
    /// The loser of a round takes at least 1 real damage.
    MinDamage,
    /// The loser of a round loses 1 armor.
    ArmorWear,
    /// After every third round both fighters gain a die.
    Rage,
    /// A monster's dice follow its current CR. It changes nothing for other fighters.
    ShrinkingDice,
}

impl HouseRule {
    /// The rules worth a switch. `shrinking-dice` is out of sight until there is a monster for it.
    pub(crate) fn on_offer(chosen: HouseRules, has_monsters: bool) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(move |&rule| rule != Self::ShrinkingDice || has_monsters || chosen.has(rule))
    }

    /// Every house rule.
    pub const ALL: &[Self] =
        &[Self::Fatigue, Self::Critical, Self::MinDamage, Self::ArmorWear, Self::Rage, Self::ShrinkingDice];

    /// The name used on the command line and in files.
    pub fn key(self) -> &'static str {
        match self {
            Self::Fatigue => "fatigue",
            Self::Critical => "critical",
            Self::MinDamage => "min-damage",
            Self::ArmorWear => "armor-wear",
            Self::Rage => "rage",
            Self::ShrinkingDice => "shrinking-dice",
        }
    }
}

impl FromStr for HouseRule {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        choose("A house rule", text, Self::ALL, Self::key)
    }
}

/// A set of house rules; by default only `fatigue`. Parses from `fatigue,rage` or `none`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Vec<&'static str>", try_from = "Vec<String>")]
pub struct HouseRules(u8);

impl HouseRules {
    /// The base game.
    pub const NONE: Self = Self(0);

    /// Whether `rule` is on.
    pub fn has(self, rule: HouseRule) -> bool {
        self.0 & (1 << rule as u8) != 0
    }

    /// These rules with `rule` switched on.
    #[must_use]
    pub fn with(self, rule: HouseRule) -> Self {
        Self(self.0 | (1 << rule as u8))
    }

    /// These rules with `rule` switched off.
    #[must_use]
    pub fn without(self, rule: HouseRule) -> Self {
        Self(self.0 & !(1 << rule as u8))
    }

    /// These rules with one switched on if it was off, or off if it was on.
    pub(crate) fn toggled(self, rule: HouseRule) -> Self {
        if self.has(rule) { self.without(rule) } else { self.with(rule) }
    }

    /// Whether one of them makes sure that somebody is hurt in the end, whatever the armor.
    #[inline]
    pub(crate) fn always_draw_blood(self) -> bool {
        self.without(HouseRule::Rage).without(HouseRule::ShrinkingDice) != Self::NONE
    }

    /// The rules that are on.
    pub fn iter(self) -> impl Iterator<Item = HouseRule> {
        HouseRule::ALL.iter().copied().filter(move |&rule| self.has(rule))
    }
}

impl Default for HouseRules {
    fn default() -> Self {
        Self::NONE.with(HouseRule::Fatigue)
    }
}

impl FromIterator<HouseRule> for HouseRules {
    fn from_iter<I: IntoIterator<Item = HouseRule>>(rules: I) -> Self {
        rules.into_iter().fold(Self::NONE, Self::with)
    }
}

impl FromStr for HouseRules {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        if text.trim().eq_ignore_ascii_case("none") {
            return Ok(Self::NONE);
        }
        let read = |word: &str| {
            word.parse::<HouseRule>().map_err(|_| {
                let all: Self = HouseRule::ALL.iter().copied().collect();
                InputError::new("House rules", format!("a list drawn from {all}, or none by itself"), word.trim())
            })
        };
        text.split(',').map(read).collect()
    }
}

impl fmt::Display for HouseRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let keys = Vec::from(*self);
        f.write_str(&if keys.is_empty() { "none".to_owned() } else { keys.join(", ") })
    }
}

impl From<HouseRules> for Vec<&'static str> {
    fn from(rules: HouseRules) -> Self {
        rules.iter().map(HouseRule::key).collect()
    }
}

impl TryFrom<Vec<String>> for HouseRules {
    type Error = InputError;

    fn try_from(keys: Vec<String>) -> Result<Self, InputError> {
        if keys.is_empty() { Ok(Self::NONE) } else { keys.join(",").parse() }
    }
}
