//! Rock, Paper and Scissors.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::rules::{InputError, choose};

/// The type of a character or an attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", try_from = "String")]
#[cfg_attr(feature = "gui", derive(bevy::prelude::Component))]
pub enum Element {
    Rock,
    Paper,
    Scissors,
}

/// How an attack's type meets the defender's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effectiveness {
    Effective,
    Neutral,
    Ineffective,
}

impl Element {
    pub const ALL: [Self; 3] = [Self::Rock, Self::Paper, Self::Scissors];

    pub fn label(self) -> &'static str {
        match self {
            Self::Rock => "Rock",
            Self::Paper => "Paper",
            Self::Scissors => "Scissors",
        }
    }

    /// The type that this one beats.
    pub fn prey(self) -> Self {
        match self {
            Self::Rock => Self::Scissors,
            Self::Scissors => Self::Paper,
            Self::Paper => Self::Rock,
        }
    }

    pub fn against(self, defender: Self) -> Effectiveness {
        if self.prey() == defender {
            Effectiveness::Effective
        } else if self == defender {
            Effectiveness::Neutral
        } else {
            Effectiveness::Ineffective
        }
    }
}

impl Effectiveness {
    /// The damage multiplier, in tenths.
    pub fn tenths(self) -> u64 {
        match self {
            Self::Effective => 12,
            Self::Neutral => 10,
            Self::Ineffective => 8,
        }
    }
}

impl FromStr for Element {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        choose("Type", text, &Self::ALL, Self::label)
    }
}

impl TryFrom<String> for Element {
    type Error = InputError;

    fn try_from(text: String) -> Result<Self, InputError> {
        text.parse()
    }
}
