//! Where a fast battle gets its luck.

use super::Seat;
use crate::analysis::splitmix;
use crate::rules::party::Roll;
use crate::rules::{Seed, Side, Stat, Stream};

/// The luck of one battle, and the random numbers of its players.
pub trait FastLuck {
    /// The luck of one battle of a series.
    fn of_battle(series: Seed, index: u64) -> Self;

    /// The rolls of an attack, for a critical hit and for a dodge, counted from 0.
    fn rolls(&mut self, round: u32, attacker: Seat) -> [u32; 2];

    /// A pick from `0..count`, in shuffling a tie that `seat` is part of.
    fn pick(&mut self, round: u32, seat: Seat, count: u32) -> u32;

    /// What a side's random choices in a round are drawn from.
    fn player_key(&self, round: u32, side: Side) -> u64;

    /// The seed that the levels which draw their own random numbers are asked with.
    fn seed(&self) -> Seed;
}

/// Exactly the luck that the battle would have if it were watched.
pub struct RealLuck {
    seed: Seed,
    combat: Stream,
}

impl FastLuck for RealLuck {
    fn of_battle(series: Seed, index: u64) -> Self {
        let seed = series.nth(index);
        Self { seed, combat: Stream::new(seed, Stream::COMBAT) }
    }

    #[inline]
    fn rolls(&mut self, _: u32, _: Seat) -> [u32; 2] {
        [self.combat.below(Roll::MAX), self.combat.below(Roll::MAX)]
    }

    #[inline]
    fn pick(&mut self, _: u32, _: Seat, count: u32) -> u32 {
        // Most ties are between two, and dividing by a constant is several times quicker.
        if count == 2 { self.combat.below(2) } else { self.combat.below(count) }
    }

    fn player_key(&self, round: u32, side: Side) -> u64 {
        Stream::of_computer(self.seed, round, side).word()
    }

    fn seed(&self) -> Seed {
        self.seed
    }
}

/// Cheaper luck, in which a character's rolls depend only on the round.
///
/// Two slightly different teams therefore meet the same luck, and it cancels when they are compared.
pub struct ImaginedLuck(u64);

impl ImaginedLuck {
    const ROLLS: u64 = 0;
    const TIE: u64 = 1;
    const CHOICES: u64 = 2;

    #[inline]
    fn draw(&self, round: u32, purpose: u64, who: usize) -> u64 {
        splitmix::nth(self.0, u64::from(round) << 8 | purpose << 4 | who as u64)
    }
}

#[inline]
fn scaled(word: u32, count: u32) -> u32 {
    ((u64::from(word) * u64::from(count)) >> 32) as u32
}

impl FastLuck for ImaginedLuck {
    fn of_battle(series: Seed, index: u64) -> Self {
        Self(splitmix::nth(splitmix::nth(series.0, 0), index))
    }

    #[inline]
    fn rolls(&mut self, round: u32, attacker: Seat) -> [u32; 2] {
        let bits = self.draw(round, Self::ROLLS, attacker.number());
        [scaled(bits as u32, Roll::MAX), scaled((bits >> 32) as u32, Roll::MAX)]
    }

    #[inline]
    fn pick(&mut self, round: u32, seat: Seat, count: u32) -> u32 {
        scaled(splitmix::nth(self.draw(round, Self::TIE, seat.number()), count.into()) as u32, count)
    }

    #[inline]
    fn player_key(&self, round: u32, side: Side) -> u64 {
        self.draw(round, Self::CHOICES, side as usize)
    }

    fn seed(&self) -> Seed {
        Seed(self.0)
    }
}
