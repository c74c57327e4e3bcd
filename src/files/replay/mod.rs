//! A battle as JSON, with every roll and order, so that it does not depend on the random generator.

mod duel;
mod party;

use serde::{Serialize, Serializer};

use crate::rules::duel::Duel;
use crate::rules::party::Battle;

/// The version of the replay format that this release writes.
const FORMAT: u32 = 1;

/// The record of a battle of either kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Replay {
    Duel(Duel),
    Party(Battle),
}

impl Serialize for Replay {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Duel(duel) => duel::DuelFile::from(duel).serialize(serializer),
            Self::Party(battle) => party::PartyFile::from(battle).serialize(serializer),
        }
    }
}
