//! Who is who in a battle, in forms that are quick to copy and to index with.

use std::ops::{Index, IndexMut};

use crate::rules::Side;

/// A place in a side's line-up, in one byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "gui", derive(bevy::prelude::Component))]
pub struct PackedSlot(u8);

impl PackedSlot {
    /// A power of two, so that indexing needs no bounds check.
    pub const PER_SIDE: usize = 8;
    pub const COUNT: usize = 2 * Self::PER_SIDE;

    #[inline]
    pub fn new(side: Side, index: usize) -> Self {
        Self((side as usize * Self::PER_SIDE + index) as u8)
    }

    #[inline]
    pub fn side(self) -> Side {
        if self.number() < Self::PER_SIDE { Side::First } else { Side::Second }
    }

    /// Its place in its side's line-up.
    #[inline]
    pub fn index(self) -> usize {
        self.number() % Self::PER_SIDE
    }

    /// Its place among all the slots.
    #[inline]
    pub fn number(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }
}

/// A slot indexes any `[first, second]` pair of lists.
impl<L: Index<usize>> Index<PackedSlot> for [L; 2] {
    type Output = L::Output;

    #[inline]
    fn index(&self, slot: PackedSlot) -> &L::Output {
        &self[slot.side()][slot.index()]
    }
}

/// A set of slots. It iterates in line-up order, the first side's first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct SlotSet(u16);

impl SlotSet {
    #[inline]
    pub fn has(self, slot: PackedSlot) -> bool {
        self.0 >> slot.number() & 1 == 1
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn size(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    pub fn on(self, side: Side) -> Self {
        Self(self.0 & 0xff << (side as usize * PackedSlot::PER_SIDE))
    }

    /// One side's slots as bits, the first in the line-up lowest.
    #[inline]
    pub fn bits(self, side: Side) -> usize {
        usize::from(self.0) >> (side as usize * PackedSlot::PER_SIDE) & 0xff
    }

    #[inline]
    pub fn add_if(&mut self, slot: PackedSlot, condition: bool) {
        self.0 |= u16::from(condition) << slot.number();
    }

    #[inline]
    pub fn remove_if(&mut self, slot: PackedSlot, condition: bool) {
        self.0 &= !(u16::from(condition) << slot.number());
    }

    /// Those that are not in `others`.
    #[inline]
    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    /// The first in line-up order.
    #[inline]
    pub fn first(mut self) -> Option<PackedSlot> {
        self.next()
    }

    /// The one at this place in line-up order, in a set of one side's slots.
    #[inline]
    pub fn at(self, place: usize) -> Option<PackedSlot> {
        // The place is random, so a loop that stopped at it would be mispredicted.
        let rest =
            (0..PackedSlot::PER_SIDE - 1).fold(self.0, |rest, step| rest & rest.wrapping_sub(u16::from(step < place)));
        Self(rest).first()
    }

    /// `slot` if it is in the set; otherwise the next of its side that is, wrapping round.
    #[inline]
    pub fn at_or_after(self, slot: PackedSlot) -> PackedSlot {
        let ahead = (self.bits(slot.side()) as u8).rotate_right(slot.index() as u32).trailing_zeros() as usize;
        PackedSlot::new(slot.side(), (slot.index() + ahead) % PackedSlot::PER_SIDE)
    }
}

impl Iterator for SlotSet {
    type Item = PackedSlot;

    #[inline]
    fn next(&mut self) -> Option<PackedSlot> {
        let slot = (self.0 != 0).then(|| PackedSlot(self.0.trailing_zeros() as u8))?;
        self.0 &= self.0 - 1;
        Some(slot)
    }
}

impl FromIterator<PackedSlot> for SlotSet {
    fn from_iter<I: IntoIterator<Item = PackedSlot>>(slots: I) -> Self {
        Self(slots.into_iter().fold(0, |bits, slot| bits | 1 << slot.number()))
    }
}

/// A value for each slot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct PerSlot<T>([T; PackedSlot::COUNT]);

impl<T> Index<PackedSlot> for PerSlot<T> {
    type Output = T;

    #[inline]
    fn index(&self, slot: PackedSlot) -> &T {
        &self.0[slot.number()]
    }
}

impl<T> IndexMut<PackedSlot> for PerSlot<T> {
    #[inline]
    fn index_mut(&mut self, slot: PackedSlot) -> &mut T {
        &mut self.0[slot.number()]
    }
}
