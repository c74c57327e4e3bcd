//! Rock, Paper and Scissors.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::rules::{InputError, choose};

/// The type of a character or an attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", try_from = "String")]
pub enum Element {
    Rock,
    Paper,
    Scissors,
    /// It neither beats nor is beaten.
    None,
}

/// How an attack's type meets the defender's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effectiveness {
    Effective,
    Neutral,
    Ineffective,
}

impl Element {
    pub const ALL: [Self; 4] = [Self::Rock, Self::Paper, Self::Scissors, Self::None];
    /// The three that beat one another.
    pub const RIVALS: [Self; 3] = [Self::Rock, Self::Paper, Self::Scissors];

    pub fn label(self) -> &'static str {
        match self {
            Self::Rock => "Rock",
            Self::Paper => "Paper",
            Self::Scissors => "Scissors",
            Self::None => "None",
        }
    }

    /// The type that this one beats.
    pub fn prey(self) -> Option<Self> {
        match self {
            Self::Rock => Some(Self::Scissors),
            Self::Scissors => Some(Self::Paper),
            Self::Paper => Some(Self::Rock),
            Self::None => None,
        }
    }

    pub fn against(self, defender: Self) -> Effectiveness {
        if self.prey() == Some(defender) {
            Effectiveness::Effective
        } else if defender.prey() == Some(self) {
            Effectiveness::Ineffective
        } else {
            Effectiveness::Neutral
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
