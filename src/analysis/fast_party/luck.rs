//! Where a fast battle gets its luck.

use crate::rules::party::Roll;
use crate::rules::rulebook::PackedSlot;
use crate::rules::{ROUND_LIMIT, Seed, Side, Stat, Stream, splitmix};

/// The luck that a round needs.
pub trait RoundLuck {
    /// The rolls of an attack, for a critical hit and for a dodge, counted from 0.
    fn rolls(&mut self, round: u32, attacker: PackedSlot) -> [u32; 2];

    /// Puts characters of equal speed in the order in which they act.
    fn break_tie(&mut self, round: u32, tied: &mut [PackedSlot]);
}

/// `pick` gives a number below the one that it is given.
#[inline]
fn shuffle(tied: &mut [PackedSlot], mut pick: impl FnMut(u32) -> u32) {
    for last in (1..tied.len()).rev() {
        tied.swap(last, pick(last as u32 + 1) as usize);
    }
}

/// The luck of one battle, and the random numbers of its players.
pub trait FastLuck: RoundLuck {
    /// The luck of one battle of a series.
    fn of_battle(series: Seed, index: u64) -> Self;

    /// What a side's random choices in a round are drawn from.
    fn player_key(&self, round: u32, side: Side) -> u64;

    /// What a side's choice between whole plans is drawn from.
    #[inline]
    fn plan_key(&self, side: Side) -> u64 {
        self.player_key(ROUND_LIMIT, side)
    }

    /// The seed that the levels which draw their own random numbers are asked with.
    fn seed(&self) -> Seed;
}

/// Exactly the luck that the battle would have if it were watched.
pub struct RealLuck {
    seed: Seed,
    combat: Stream,
}

impl RoundLuck for RealLuck {
    #[inline]
    fn rolls(&mut self, _: u32, _: PackedSlot) -> [u32; 2] {
        [self.combat.below(Roll::MAX), self.combat.below(Roll::MAX)]
    }

    #[inline]
    fn break_tie(&mut self, _: u32, tied: &mut [PackedSlot]) {
        // Most ties are between two, and dividing by a constant is several times quicker.
        shuffle(tied, |count| if count == 2 { self.combat.below(2) } else { self.combat.below(count) });
    }
}

impl FastLuck for RealLuck {
    fn of_battle(series: Seed, index: u64) -> Self {
        let seed = series.nth(index);
        Self { seed, combat: Stream::new(seed, Stream::COMBAT) }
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

impl RoundLuck for ImaginedLuck {
    #[inline]
    fn rolls(&mut self, round: u32, attacker: PackedSlot) -> [u32; 2] {
        let bits = self.draw(round, Self::ROLLS, attacker.number());
        [scaled(bits as u32, Roll::MAX), scaled((bits >> 32) as u32, Roll::MAX)]
    }

    #[inline]
    fn break_tie(&mut self, round: u32, tied: &mut [PackedSlot]) {
        let key = self.draw(round, Self::TIE, tied[0].number());
        shuffle(tied, |count| scaled(splitmix::nth(key, count.into()) as u32, count));
    }
}

impl FastLuck for ImaginedLuck {
    fn of_battle(series: Seed, index: u64) -> Self {
        Self(splitmix::nth(splitmix::nth(series.0, 0), index))
    }

    #[inline]
    fn player_key(&self, round: u32, side: Side) -> u64 {
        self.draw(round, Self::CHOICES, side as usize)
    }

    fn seed(&self) -> Seed {
        Seed(self.0)
    }
}
