//! One fighter's dice for a round, stored small. The longest melee rolls 240 million.

use std::sync::Arc;

use crate::rules::{Die, Stat};

/// Six cubed is 216, so three dice fit in a byte.
const PLACE_VALUES: [u32; 3] = [1, Die::MAX, Die::MAX * Die::MAX];

/// Dice in the order rolled, or only what they came to. Copies share their bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hand {
    bytes: Arc<[u8]>,
    len: usize,
    pub sum: u32,
    pub sixes: u32,
}

impl Hand {
    pub fn new(dice: &[Die]) -> Self {
        let pack = |dice: &[Die]| dice.iter().zip(PLACE_VALUES).map(|(die, value)| (die.0 - 1) * value).sum::<u32>();
        Self {
            bytes: dice.chunks(PLACE_VALUES.len()).map(|dice| pack(dice) as u8).collect(),
            len: dice.len(),
            sum: dice.iter().map(|die| die.0).sum(),
            sixes: dice.iter().filter(|die| die.0 == Die::MAX).count() as u32,
        }
    }

    /// Dice whose faces nobody wrote down.
    pub(super) fn of_sum(sum: u32) -> Self {
        Self { sum, ..Self::default() }
    }

    pub fn is_only_a_sum(&self) -> bool {
        self.len == 0 && self.sum > 0
    }

    pub fn faces(&self) -> impl ExactSizeIterator<Item = Die> + Clone {
        (0..self.len).map(|index| {
            let (byte, place) = (self.bytes[index / PLACE_VALUES.len()], index % PLACE_VALUES.len());
            Die(u32::from(byte) / PLACE_VALUES[place] % Die::MAX + 1)
        })
    }
}
