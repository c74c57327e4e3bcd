//! Who is who in a battle, in forms that are quick to copy and to index with.

use std::ops::{Index, IndexMut};

use crate::rules::Side;

/// A place in a side's line-up, in one byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(u8);

impl Seat {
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

    /// Its place among all the seats.
    #[inline]
    pub fn number(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }
}

/// A seat indexes any `[first, second]` pair of lists.
impl<L: Index<usize>> Index<Seat> for [L; 2] {
    type Output = L::Output;

    #[inline]
    fn index(&self, seat: Seat) -> &L::Output {
        &self[seat.side()][seat.index()]
    }
}

/// A set of seats. It iterates in line-up order, the first side's first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seats(u16);

impl Seats {
    #[inline]
    pub fn has(self, seat: Seat) -> bool {
        self.0 >> seat.number() & 1 == 1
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
        Self(self.0 & 0xff << (side as usize * Seat::PER_SIDE))
    }

    /// One side's seats as bits, the first in the line-up lowest.
    #[inline]
    pub fn bits(self, side: Side) -> usize {
        usize::from(self.0) >> (side as usize * Seat::PER_SIDE) & 0xff
    }

    #[inline]
    pub fn add_if(&mut self, seat: Seat, condition: bool) {
        self.0 |= u16::from(condition) << seat.number();
    }

    #[inline]
    pub fn remove_if(&mut self, seat: Seat, condition: bool) {
        self.0 &= !(u16::from(condition) << seat.number());
    }

    /// Those that are not in `others`.
    #[inline]
    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    /// The first in line-up order.
    #[inline]
    pub fn first(mut self) -> Option<Seat> {
        self.next()
    }

    /// The one at this place in line-up order, in a set of one side's seats.
    #[inline]
    pub fn at(self, place: usize) -> Option<Seat> {
        // The place is random, so a loop that stopped at it would be mispredicted.
        let rest = (0..Seat::PER_SIDE - 1).fold(self.0, |rest, step| rest & rest.wrapping_sub(u16::from(step < place)));
        Self(rest).first()
    }

    /// `seat` if it is in the set; otherwise the next of its side that is, wrapping round.
    #[inline]
    pub fn at_or_after(self, seat: Seat) -> Seat {
        let ahead = (self.bits(seat.side()) as u8).rotate_right(seat.index() as u32).trailing_zeros() as usize;
        Seat::new(seat.side(), (seat.index() + ahead) % Seat::PER_SIDE)
    }
}

impl Iterator for Seats {
    type Item = Seat;

    #[inline]
    fn next(&mut self) -> Option<Seat> {
        let seat = (self.0 != 0).then(|| Seat(self.0.trailing_zeros() as u8))?;
        self.0 &= self.0 - 1;
        Some(seat)
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        Self(seats.into_iter().fold(0, |bits, seat| bits | 1 << seat.number()))
    }
}

/// A value for each seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PerSeat<T>([T; Seat::COUNT]);

impl<T> Index<Seat> for PerSeat<T> {
    type Output = T;

    #[inline]
    fn index(&self, seat: Seat) -> &T {
        &self.0[seat.number()]
    }
}

impl<T> IndexMut<Seat> for PerSeat<T> {
    #[inline]
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self.0[seat.number()]
    }
}
