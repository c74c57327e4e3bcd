//! Names of fighters, characters, teams and attacks.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::InputError;

/// A trimmed name of 1 to 40 characters in any script, with no control characters.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(String);

impl Name {
    pub(crate) const LONGEST: usize = 40;

    /// As much of `text` as can be a name, or "Team" if that is nothing.
    pub(crate) fn fitted(text: &str) -> Self {
        let text: String = text.trim().chars().filter(|c| !c.is_control()).take(Self::LONGEST).collect();
        text.parse().unwrap_or_else(|_| Self("Team".to_owned()))
    }

    /// "Conan (Ann)". It is only for showing, since it may be too long to save.
    pub(crate) fn with_player(&self, player: Option<&str>) -> Self {
        player.map_or_else(|| self.clone(), |player| Self(format!("{self} ({player})")))
    }

    /// The name as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Name {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let text = text.trim();
        if text.chars().any(char::is_control) {
            Err(InputError::new("Name", "free of control characters such as line breaks", text))
        } else if (1..=Self::LONGEST).contains(&text.chars().count()) {
            Ok(Self(text.to_owned()))
        } else {
            Err(InputError::new("Name", format!("1 to {} characters", Self::LONGEST), text))
        }
    }
}

impl TryFrom<String> for Name {
    type Error = InputError;

    fn try_from(text: String) -> Result<Self, InputError> {
        text.parse()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
