//! A chance, and whether it is a certainty.

use serde::{Deserialize, Serialize};

/// A simulation that never saw something happen does not make it impossible, and nor does rounding.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Chance {
    Impossible,
    /// Calculated, from 0 to 1, and not known to be exactly either.
    Uncertain(f64),
    Certain,
    /// The share of `tries` simulations in which it happened.
    Sampled {
        share: f64,
        tries: u64,
    },
}

impl Chance {
    /// `count` out of `total`, where those are all the cases that there are.
    pub fn exactly(count: u64, total: u64) -> Self {
        match count {
            0 => Self::Impossible,
            _ if count == total => Self::Certain,
            _ => Self::Uncertain(count as f64 / total as f64),
        }
    }

    /// Something that happened in `count` of `tries` simulations.
    pub fn counted(count: u64, tries: u64) -> Self {
        Self::Sampled { share: count as f64 / tries.max(1) as f64, tries }
    }

    /// A share that was found from so many simulations, or with `None` by calculation.
    pub fn from_tries(share: f64, tries: Option<u64>) -> Self {
        tries.map_or(Self::Uncertain(share), |tries| Self::Sampled { share, tries })
    }

    /// The mean of some chances, which rests on the tries of them all. With none, it is a half.
    pub fn mean(chances: impl IntoIterator<Item = Self>) -> Self {
        let all: Vec<_> = chances.into_iter().collect();
        let fewest_tries = all.iter().filter_map(|chance| chance.tries()).min();
        match all[..] {
            [] => Self::Uncertain(0.5),
            [first @ (Self::Impossible | Self::Certain), ..] if all.iter().all(|&it| it == first) => first,
            _ => Self::from_tries(
                all.iter().map(|chance| chance.share()).sum::<f64>() / all.len() as f64,
                fewest_tries.map(|tries| tries * all.len() as u64),
            ),
        }
    }

    /// The chance that it does not happen.
    pub fn opposite(self) -> Self {
        match self {
            Self::Impossible => Self::Certain,
            Self::Certain => Self::Impossible,
            _ => Self::from_tries(1.0 - self.share(), self.tries()),
        }
    }

    /// How many simulations it was counted over, if it was.
    pub fn tries(self) -> Option<u64> {
        if let Self::Sampled { tries, .. } = self { Some(tries) } else { None }
    }

    /// From 0 to 1.
    pub fn share(self) -> f64 {
        match self {
            Self::Impossible => 0.0,
            Self::Uncertain(share) | Self::Sampled { share, .. } => share,
            Self::Certain => 1.0,
        }
    }

    /// The [`Self::share`] of each.
    pub fn shares(chances: &[Self]) -> Vec<f64> {
        chances.iter().map(|chance| chance.share()).collect()
    }
}
