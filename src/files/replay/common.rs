//! What every kind of replay shares: its errors, and the checks of what a file states.

use serde::{Deserialize, Deserializer, Serialize};

use crate::files::format::FormatError;
use crate::rules::{Outcome, Seed};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Duel,
    Melee,
    Party,
    Rulebook,
}

#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error("cannot be read: {0}")]
    Disk(#[from] std::io::Error),
    #[error("not a valid replay: {0}")]
    Malformed(String),
    /// Text that does not even resemble one, and so may be a table.
    #[error("{0}")]
    Unrelated(String),
    #[error("the replay has format {found}, and this Ironroll reads up to format {known}. It needs a newer Ironroll")]
    Newer { found: u64, known: u32 },
    #[error("round {round} disagrees with the rules: {complaint}")]
    Round { round: usize, complaint: String },
    #[error("the file gives the outcome as {stated}, but its rounds give {actual}")]
    Outcome { stated: String, actual: String },
}

impl From<FormatError> for ReplayError {
    fn from(error: FormatError) -> Self {
        match error {
            FormatError::Newer { found, known } => Self::Newer { found, known },
            other => Self::Malformed(other.to_string()),
        }
    }
}

/// Another program's seed may be anything at all, and playback needs none.
pub fn any_seed<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Seed>, D::Error> {
    Ok(serde_json::Value::deserialize(deserializer)?.as_u64().map(Seed))
}

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

/// A complaint if the file states `what`, and states it wrongly.
pub fn difference<T: PartialEq + Serialize>(what: &str, stated: Option<&T>, actual: Option<&T>) -> Option<String> {
    let actual_text = || actual.map_or("nothing".to_owned(), json);
    stated
        .filter(|_| stated != actual)
        .map(|stated| format!("the file has {what} {}, but the rules give {}", json(stated), actual_text()))
}

pub fn check_outcome(stated: Option<Outcome>, actual: Outcome) -> Result<Outcome, ReplayError> {
    match stated {
        Some(stated) if stated != actual => Err(ReplayError::Outcome { stated: json(&stated), actual: json(&actual) }),
        _ => Ok(actual),
    }
}

pub fn already_over(outcome: Outcome) -> String {
    format!("it should not have been fought, because the outcome was already {}", json(&outcome))
}
