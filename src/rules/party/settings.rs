//! What a designer can change about a party battle, apart from its teams.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::Effectiveness;
use crate::rules::percent::parse_hundredths;
use crate::rules::{InputError, Percent, ROUND_LIMIT, Stat, stat::stat};

stat! {
    /// The first round of exhaustion.
    ExhaustionRound, "The exhaustion round", 1..=10_000
}

/// When exhaustion starts, if it does. Parses from a round or `off`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exhaustion(pub Option<ExhaustionRound>);

impl Exhaustion {
    /// Its first six rounds take 105% of everyone's health.
    const MOST_ROUNDS: u32 = 6;

    /// The percentage of max health lost at the end of `round`: 5, 10, 15 and so on. 0 before it starts.
    pub fn percent(self, round: u32) -> u32 {
        self.0.map_or(0, |start| 5 * (round + 1).saturating_sub(start.get()))
    }

    /// The longest that a battle can be.
    pub fn most_rounds(self) -> u32 {
        self.0.map_or(ROUND_LIMIT, |start| (start.get() + Self::MOST_ROUNDS - 1).min(ROUND_LIMIT))
    }

    /// Whether it ends every battle before the safety stop.
    pub fn ends_every_battle(self) -> bool {
        self.0.is_some_and(|start| start.get() + Self::MOST_ROUNDS - 1 <= ROUND_LIMIT)
    }
}

impl Default for Exhaustion {
    fn default() -> Self {
        Self(Some(ExhaustionRound(31)))
    }
}

impl FromStr for Exhaustion {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        if text.trim().eq_ignore_ascii_case("off") {
            return Ok(Self(None));
        }
        let refuse = |_| InputError::new("Exhaustion", "a round from 1 to 10,000, or off", text);
        text.parse().map(|round| Self(Some(round))).map_err(refuse)
    }
}

impl fmt::Display for Exhaustion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(round) => round.fmt(f),
            None => f.write_str("off"),
        }
    }
}

/// Declares a setting with two decimals, held exactly in hundredths. It prints as a bare number.
macro_rules! decimal_setting {
    ($(#[$doc:meta])* $name:ident, $label:literal, $allowed:literal, $hundredths:expr, $signs:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(into = "f64", try_from = "f64")]
        pub struct $name(u32);

        impl $name {
            pub const LABEL: &str = $label;
        }

        impl FromStr for $name {
            type Err = InputError;

            fn from_str(text: &str) -> Result<Self, InputError> {
                let allowed = concat!($allowed, ", with at most two decimals");
                let hundredths = parse_hundredths(text.trim().trim_matches($signs)).filter(|it| $hundredths.contains(it));
                hundredths.map(Self).ok_or_else(|| InputError::new(Self::LABEL, allowed, text.trim()))
            }
        }

        impl TryFrom<f64> for $name {
            type Error = InputError;

            fn try_from(number: f64) -> Result<Self, InputError> {
                number.to_string().parse()
            }
        }

        impl From<$name> for f64 {
            fn from(setting: $name) -> Self {
                f64::from(setting.0) / 100.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f64::from(*self).fmt(f)
            }
        }
    };
}

decimal_setting! {
    /// The percentage added to an attack that beats the defender's type.
    Advantage, "Advantage", "a percentage from 0 to 1,000", 0..=100_000, ['%']
}

decimal_setting! {
    /// The percentage taken off an attack that the defender's type beats.
    Disadvantage, "Disadvantage", "a percentage from 0 to 100", 0..=10_000, ['%']
}

decimal_setting! {
    /// What a critical hit multiplies the damage by.
    CritMultiplier, "Crit multiplier", "a number from 1 to 10", 100..=1_000, ['x', '×']
}

impl CritMultiplier {
    pub fn hundredths(self) -> u32 {
        self.0
    }
}

stat! {
    /// The least that an attack does, unless it is dodged.
    LeastDamage, "Least damage", 0..=99_999
}

/// The numbers in the damage formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DamageSettings {
    pub advantage: Advantage,
    pub disadvantage: Disadvantage,
    pub crit_multiplier: CritMultiplier,
    pub least_damage: LeastDamage,
}

impl Default for DamageSettings {
    fn default() -> Self {
        Self {
            advantage: Advantage(2_000),
            disadvantage: Disadvantage(2_000),
            crit_multiplier: CritMultiplier(200),
            least_damage: LeastDamage(0),
        }
    }
}

impl DamageSettings {
    /// What the types multiply the damage by, in parts of [`Percent::WHOLE`].
    pub fn type_factor(self, effectiveness: Effectiveness) -> u32 {
        match effectiveness {
            Effectiveness::Effective => Percent::WHOLE + self.advantage.0,
            Effectiveness::Neutral => Percent::WHOLE,
            Effectiveness::Ineffective => Percent::WHOLE - self.disadvantage.0,
        }
    }
}

/// Everything about a battle but its teams, players and luck.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BattleSettings {
    pub exhaustion: Exhaustion,
    pub damage: DamageSettings,
}
