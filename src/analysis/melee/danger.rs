//! How dangerous an encounter is, in a word.

use super::odds::MeleeOdds;

/// From the safest. A lost fight is the death of the whole party, so even a small chance of that is not easy.
/// `docs/odds.md` lists the bands.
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
        // A small sample cannot show that a loss is rare. This is the 95% bound on one that never came up.
        let most = overall.battles().map_or(1.0, |battles| libm::pow(0.05, 1.0 / battles as f64));
        match (odds.flawless.min(most), overall.first.min(most)) {
            _ if overall.is_too_long_to_tell() || overall.stalemate > 0.5 => Self::Endless,
            (0.99.., 0.999..) => Self::Trivial,
            (0.90.., 0.99..) => Self::Easy,
            (_, 0.95..) => Self::Risky,
            (_, 0.70..) => Self::Dangerous,
            (_, 0.20..) => Self::Deadly,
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
            Self::Trivial => "99.9% or more to win, and 99% that nobody falls",
            Self::Easy => "99% or more to win, and 90% that nobody falls",
            Self::Risky => "95% or more to win, but someone may fall",
            Self::Dangerous => "70% to 95% to win, so the whole party may die",
            Self::Deadly => "20% to 70% to win",
            Self::Hopeless => "under 20% to win",
            Self::Endless => "it often ends in a stalemate, or not at all",
        }
    }
}
