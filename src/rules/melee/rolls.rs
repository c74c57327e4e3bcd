//! A fighter's dice, stored small. The longest melee rolls 240 million.

use std::sync::Arc;

use crate::rules::{Die, Stat};

/// Six cubed is 216, so three dice fit in a byte.
const PLACE_VALUES: [u32; 3] = [1, Die::MAX, Die::MAX * Die::MAX];

/// Dice in the order rolled. Copies share their bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct PackedDice {
    bytes: Arc<[u8]>,
    len: usize,
}

impl PackedDice {
    pub fn new(dice: &[Die]) -> Self {
        let pack = |dice: &[Die]| dice.iter().zip(PLACE_VALUES).map(|(die, value)| (die.0 - 1) * value).sum::<u32>();
        Self { bytes: dice.chunks(PLACE_VALUES.len()).map(|dice| pack(dice) as u8).collect(), len: dice.len() }
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Die> + Clone {
        (0..self.len).map(|index| {
            let (byte, place) = (self.bytes[index / PLACE_VALUES.len()], index % PLACE_VALUES.len());
            Die(u32::from(byte) / PLACE_VALUES[place] % Die::MAX + 1)
        })
    }
}
