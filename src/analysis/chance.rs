//! A chance, and whether it is a certainty.

/// A simulation that never saw something happen does not make it impossible, and nor does rounding.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Chance {
    Impossible,
    /// From 0 to 1, and not known to be exactly either.
    Uncertain(f64),
    Certain,
    /// It never happened in this many tries.
    NeverSeen(u64),
    /// It happened in every one of this many tries.
    AlwaysSeen(u64),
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
        match Self::exactly(count, tries) {
            Self::Impossible => Self::NeverSeen(tries),
            Self::Certain => Self::AlwaysSeen(tries),
            between => between,
        }
    }

    /// From 0 to 1.
    pub fn share(self) -> f64 {
        match self {
            Self::Impossible | Self::NeverSeen(_) => 0.0,
            Self::Uncertain(share) => share,
            Self::Certain | Self::AlwaysSeen(_) => 1.0,
        }
    }
}

impl From<f64> for Chance {
    fn from(share: f64) -> Self {
        Self::Uncertain(share)
    }
}
