//! Dice, and the two places they come from: a seed, or a real table.

use std::{collections::VecDeque, fmt, str::FromStr};

use rand::{Rng, RngExt, SeedableRng, rngs::ChaCha8Rng};
use serde::{Deserialize, Serialize};

use super::{InputError, Side, Stat, stat::stat};

stat! {
    /// The face that a six-sided die shows.
    Die, "A die", 1..=6
}

/// The number that a battle's luck is drawn from. A seed gives the same battle in every release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Seed(pub u64);

impl Seed {
    /// A fresh seed, short enough to type.
    pub fn random() -> Self {
        Self(rand::rng().random_range(1..1_000_000))
    }

    /// Like [`Self::nth`], but short enough to read out and to type.
    pub(crate) fn short_nth(self, index: u64) -> Self {
        Self(self.nth(index).0 % 1_000_000_000)
    }

    /// The seed of one battle in a series.
    pub(crate) fn nth(self, index: u64) -> Self {
        Self(Stream::new(self, Stream::SERIES + index).word())
    }
}

impl FromStr for Seed {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let text = text.trim();
        let allowed = || format!("a whole number from 0 to {}", u64::MAX);
        text.parse().map(Self).map_err(|_| InputError::new("Seed", allowed(), text))
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// One of the independent runs of random numbers that a seed holds.
///
/// `rand` may change how it seeds and samples, so both are spelled out here on top of raw ChaCha8.
#[derive(Debug)]
pub(crate) struct Stream(ChaCha8Rng);

impl Stream {
    /// The stream that battles roll from.
    pub const COMBAT: u64 = 0;
    /// The first of the computer player's streams.
    const COMPUTER: u64 = 1;
    /// The first of the streams that seed a series.
    const SERIES: u64 = 1 << 32;
    /// The first of the streams that draw brackets, enemies and cards.
    const DRAWS: u64 = 1 << 48;

    pub fn new(seed: Seed, stream: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.0.to_le_bytes());
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(stream);
        Self(generator)
    }

    /// The computer player's stream. Each side and round has one, so it does not matter when it is asked.
    pub fn of_computer(seed: Seed, rounds_played: u32, side: Side) -> Self {
        Self::new(seed, Self::COMPUTER + 2 * u64::from(rounds_played) + side as u64)
    }

    pub fn of_draw(seed: Seed, draw: u64) -> Self {
        Self::new(seed, Self::DRAWS + draw)
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }

    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A fair pick from `0..count`, which must not be empty.
    #[inline]
    pub fn below(&mut self, count: u32) -> u32 {
        // Words past the last whole multiple of `count` would favour low picks, so they are redrawn.
        let fair_words = u32::MAX - u32::MAX % count;
        loop {
            let word = self.0.next_u32();
            if word < fair_words {
                return word % count;
            }
        }
    }
}

/// Somewhere that a duel gets its dice.
pub trait DiceSource {
    /// The next `count` dice, or `None`, using none up, when there are not that many.
    fn take(&mut self, count: usize) -> Option<Vec<Die>>;
}

/// Endless fair dice from a [`Seed`].
#[derive(Debug)]
pub struct SeededDice(Stream);

impl SeededDice {
    /// The dice that `seed` gives.
    pub fn new(seed: Seed) -> Self {
        Self(Stream::new(seed, Stream::COMBAT))
    }
}

impl DiceSource for SeededDice {
    fn take(&mut self, count: usize) -> Option<Vec<Die>> {
        Some((0..count).map(|_| Die(Die::MIN + self.0.below(Die::MAX))).collect())
    }
}

/// Dice that were rolled somewhere else, in order. Parses from text such as `3 3 6, 2 1` or `[3, 3, 6]`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TableDice(VecDeque<Die>);

impl TableDice {
    /// How many dice have not been used.
    pub fn remaining(&self) -> usize {
        self.0.len()
    }
}

impl DiceSource for TableDice {
    fn take(&mut self, count: usize) -> Option<Vec<Die>> {
        (count <= self.0.len()).then(|| self.0.drain(..count).collect())
    }
}

impl FromIterator<Die> for TableDice {
    fn from_iter<I: IntoIterator<Item = Die>>(dice: I) -> Self {
        Self(dice.into_iter().collect())
    }
}

impl FromStr for TableDice {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let words = text.split(|c: char| c.is_whitespace() || ",;()[]{}".contains(c));
        let read = |(word, place): (&str, usize)| {
            word.parse::<Die>().map_err(|_| {
                InputError::new(format!("Die {place}"), "a face from 1 to 6, with spaces between dice", word)
            })
        };
        words.filter(|word| !word.is_empty()).zip(1..).map(read).collect()
    }
}
