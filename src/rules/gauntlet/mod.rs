//! The Gauntlet. Its Classic road is nine party battles, with a card to take before each: start at [`Run`].

pub mod adventure;
mod content;
mod offer;
mod reward;
mod road;
mod run;
#[cfg(test)]
mod tests;

pub use content::Content;
pub use offer::{Card, CardKind};
pub use road::{Difficulty, Foe};
pub use run::{Leg, Phase, Run, Score};

use super::party::{BattleSettings, Exhaustion, ExhaustionRound};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Road {
    #[default]
    Adventure,
    Classic,
}

impl std::str::FromStr for Road {
    type Err = super::InputError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let key = |road| if road == Self::Classic { "classic" } else { "adventure" };
        super::choose("The road", text, &[Self::Classic, Self::Adventure], key)
    }
}

/// How many battles a run has. They are counted from 0 in the code, and from 1 everywhere else.
pub const FIGHTS: usize = 9;

/// Whether a fight is against a champion, as every third is.
pub fn has_champion(fight: usize) -> bool {
    fight % 3 == 2
}

/// Exhaustion comes early, so that it does not pay to keep a last weak enemy alive while everyone heals.
pub fn settings() -> BattleSettings {
    BattleSettings { exhaustion: Exhaustion(Some(ExhaustionRound(13))), ..BattleSettings::default() }
}

/// The parts of a run that are drawn from its seed. Each has its own random stream, so no choice can shift another.
#[derive(Clone, Copy)]
enum Draw {
    Road,
    Companies,
    Kinds,
    Deck(CardKind),
    /// Who gets each card of the offer before this fight.
    Receivers(usize),
}

impl Draw {
    fn stream(self, seed: super::Seed) -> super::Stream {
        let number = match self {
            Self::Road => 0,
            Self::Companies => 1,
            Self::Kinds => 2,
            Self::Deck(kind) => 10 + kind as u64,
            Self::Receivers(fight) => 100 + fight as u64,
        };
        super::Stream::of_draw(seed, number)
    }
}
