//! The two sides of a battle, and how a battle can end.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// One side of a battle. It indexes any `[first, second]` pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "gui", derive(bevy::prelude::Component))]
pub enum Side {
    /// The side that rolls or picks first.
    First,
    /// Its opponent.
    Second,
}

impl Side {
    /// Both sides, in order.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// The opposing side.
    pub fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    /// The side that is behind when the first leads by `lead`, which may be negative.
    #[inline]
    pub(crate) fn behind(lead: i32) -> Option<Self> {
        (lead != 0).then_some(if lead < 0 { Self::First } else { Self::Second })
    }

    /// 1 or 2, as people count.
    pub(crate) fn number(self) -> usize {
        self as usize + 1
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}

/// How a battle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// The first side won.
    First,
    /// The second side won.
    Second,
    /// Both sides fell at once.
    Draw,
    /// Neither side can ever hurt the other.
    Stalemate,
    /// The typed-in dice ran out, or the safety stop was reached.
    Undecided,
}

impl Outcome {
    /// The side that won, if one did.
    pub fn winner(self) -> Option<Side> {
        match self {
            Self::First => Some(Side::First),
            Self::Second => Some(Side::Second),
            Self::Draw | Self::Stalemate | Self::Undecided => None,
        }
    }

    /// The outcome given who is still standing; `None` while both are.
    pub(crate) fn of_standing(standing: [bool; 2]) -> Option<Self> {
        match standing {
            [true, true] => None,
            [true, false] => Some(Self::First),
            [false, true] => Some(Self::Second),
            [false, false] => Some(Self::Draw),
        }
    }
}
