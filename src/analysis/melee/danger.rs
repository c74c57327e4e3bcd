//! How dangerous an encounter is, in a word.

use super::odds::MeleeOdds;

/// From the safest. `docs/odds.md` lists the bands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Danger {
    Trivial,
    Easy,
    Risky,
    Dangerous,
    Deadly,
    Hopeless,
    /// It more often than not has no end.
    Endless,
}

impl Danger {
    pub fn of(odds: &MeleeOdds) -> Self {
        let overall = &odds.overall;
        match (odds.flawless, overall.first) {
            _ if overall.is_too_long_to_tell() || overall.stalemate > 0.5 => Self::Endless,
            (0.99.., _) => Self::Trivial,
            (0.90.., _) => Self::Easy,
            (_, 0.75..) => Self::Risky,
            (_, 0.40..) => Self::Dangerous,
            (_, 0.05..) => Self::Deadly,
            _ => Self::Hopeless,
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Trivial => "Trivial",
            Self::Easy => "Easy",
            Self::Risky => "Risky",
            Self::Dangerous => "Dangerous",
            Self::Deadly => "Deadly",
            Self::Hopeless => "Hopeless",
            Self::Endless => "Endless",
        }
    }

    /// The band that the word stands for.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Trivial => "99% or more to win with nobody fallen",
            Self::Easy => "90% to 99% to win with nobody fallen",
            Self::Risky => "75% or more to win, but someone may fall",
            Self::Dangerous => "40% to 75% to win",
            Self::Deadly => "5% to 40% to win",
            Self::Hopeless => "under 5% to win",
            Self::Endless => "it often ends in a stalemate, or not at all",
        }
    }
}
