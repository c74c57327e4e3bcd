//! A battle as JSON, with every roll and order, so that it does not depend on the random generator.
//!
//! Reading one fights it again from those, and checks everything else that it states.

mod common;
mod dice_rounds;
mod duel;
mod melee;
mod party;
mod rulebook;
mod tidy;

use std::collections::HashMap;
use std::path::Path;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub use common::{Kind, ReplayError};

use super::format::FormatError;
use super::{disk, encoding};
use crate::report::melee::group_title;
use crate::rules::melee::Melee;
use crate::rules::party::Battle;
use crate::rules::rulebook::Battle as RulebookBattle;
use crate::rules::{Name, Outcome, grouped};

/// Room for 10,000 rounds of 999 dice a side, laid out generously.
const LIMIT_MEGABYTES: u64 = 200;

/// The record of any battle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Replay {
    /// A duel too.
    Melee(Melee),
    Party(Battle),
    Rulebook(RulebookBattle),
}

impl Serialize for Replay {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Melee(melee) => match duel::DuelFile::of(melee) {
                Some(duel) => duel.serialize(serializer),
                None => melee::MeleeFile::from(melee).serialize(serializer),
            },
            Self::Party(battle) => party::PartyFile::from(battle).serialize(serializer),
            Self::Rulebook(battle) => rulebook::RulebookFile::from(battle).serialize(serializer),
        }
    }
}

/// For a replay inside another file. It has its own version, and is checked like any other.
impl<'de> Deserialize<'de> for Replay {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = serde_json::Value::deserialize(deserializer)?.to_string();
        Self::from_bytes(text.as_bytes()).map_err(serde::de::Error::custom)
    }
}

impl Replay {
    pub fn open(path: &Path) -> Result<Self, ReplayError> {
        Self::from_bytes(&disk::read(path, LIMIT_MEGABYTES)?)
    }

    /// The same, with a note if the file's encoding was guessed.
    pub fn open_with_note(path: &Path) -> Result<(Self, Option<String>), ReplayError> {
        let (text, note) = json_text(&disk::read(path, LIMIT_MEGABYTES)?)?;
        Ok((Self::from_text(&text)?, note))
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        match json_text(bytes).and_then(|(text, _)| Self::from_text(&text)) {
            Err(error @ (ReplayError::Malformed(_) | ReplayError::Newer { .. })) if !resembles_replay(bytes) => {
                Err(ReplayError::Unrelated(error.to_string()))
            }
            read => read,
        }
    }

    fn from_text(text: &str) -> Result<Self, ReplayError> {
        #[derive(Deserialize)]
        struct Head {
            kind: Kind,
        }
        Ok(match read_common::<Head>(text)?.kind {
            Kind::Duel => Self::Melee(duel::FORMAT.read::<duel::DuelFile>(text)?.check()?),
            Kind::Melee => Self::Melee(melee::FORMAT.read::<melee::MeleeFile>(text)?.check()?),
            Kind::Party => Self::Party(party::FORMAT.read::<party::PartyFile>(text)?.check()?),
            Kind::Rulebook => Self::Rulebook(rulebook::FORMAT.read::<rulebook::RulebookFile>(text)?.check()?),
        })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = serde_json::to_vec(self).expect("a battle is plain data");
        bytes.push(b'\n');
        bytes
    }

    /// Says so if the file would take too much memory to write in the window.
    pub fn check_size(&self) -> Result<(), String> {
        /// Each takes two bytes. It is more than the longest duel has.
        const MOST_DICE: usize = 20_000_000;
        match self {
            Self::Melee(melee) if melee.dice_rolled() > MOST_DICE => Err(format!(
                "this melee rolled {} dice, and the window saves at most {}. Its seed or its dice will fight it again",
                grouped(melee.dice_rolled() as u64),
                grouped(MOST_DICE as u64)
            )),
            _ => Ok(()),
        }
    }

    /// What the two sides are called; in a chain, those of the first fight.
    pub fn names(&self) -> [String; 2] {
        match self {
            Self::Melee(melee) => {
                [0, 1].map(|group| group_title(melee.encounter.groups()[group].iter().map(|it| &it.name)))
            }
            Self::Party(battle) => battle.teams.each_ref().map(|team| team.name.to_string()),
            Self::Rulebook(battle) => battle.matchup.teams.each_ref().map(|team| team.name().to_string()),
        }
    }
}

/// What a list of battles shows of one, read without checking its rounds.
#[derive(Clone, Debug, Deserialize)]
pub struct Summary {
    pub kind: Kind,
    #[serde(alias = "fighters", alias = "teams")]
    pub sides: [NamedSide; 2],
    /// A chain's later fights.
    #[serde(default)]
    pub then: Vec<IgnoredAny>,
    pub rounds: Vec<IgnoredAny>,
    pub outcome: Outcome,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged)]
pub enum NamedSide {
    Group(Vec<Named>),
    One(Named),
}

#[derive(Clone, Debug, Deserialize)]
pub struct Named {
    name: Name,
}

impl NamedSide {
    pub fn title(&self) -> String {
        match self {
            Self::Group(members) => group_title(members.iter().map(|member| &member.name)),
            Self::One(only) => only.name.to_string(),
        }
    }
}

impl Summary {
    pub fn open(path: &Path) -> Result<Self, ReplayError> {
        Ok(read_common(&json_text(&disk::read(path, LIMIT_MEGABYTES)?)?.0)?)
    }
}

/// Whether JSON has two of the keys that every replay has. If it is broken, whether it has them all, at any depth.
fn resembles_replay(bytes: &[u8]) -> bool {
    const KEYS: [&str; 3] = ["format", "kind", "rounds"];
    let Ok((text, _)) = encoding::decode(bytes) else { return true };
    match serde_json::from_str::<HashMap<String, IgnoredAny>>(&text) {
        Ok(fields) => KEYS.iter().filter(|&&key| fields.contains_key(key)).count() >= 2,
        Err(_) => KEYS.iter().all(|key| text.contains(&format!("{key:?}"))),
    }
}

/// Reads fields that are the same in every kind and version of replay.
fn read_common<Fields: DeserializeOwned>(text: &str) -> Result<Fields, FormatError> {
    // No other kind has a higher version.
    melee::FORMAT.migrations_due(text)?;
    Ok(serde_json::from_str(text)?)
}

/// The text of a file, whichever program wrote it, with a note if its encoding was guessed.
fn json_text(bytes: &[u8]) -> Result<(String, Option<String>), ReplayError> {
    let (text, note) = encoding::decode(bytes).map_err(std::io::Error::other)?;
    Ok((tidy::with_integers(&tidy::without_surplus_rounds(&text).map_err(FormatError::from)?), note))
}
