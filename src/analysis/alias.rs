//! Drawing the sum of many dice for the price of one random number.

use crate::rules::splitmix;

/// A stream of random numbers.
pub struct Random {
    key: u64,
    drawn: u64,
}

impl Random {
    /// The stream of the batch that begins with battle `first`.
    pub fn of_batch(key: u64, first: u64) -> Self {
        Self { key: splitmix::nth(key, first), drawn: 0 }
    }
}

/// Walker's alias table for a distribution over the whole numbers from 0.
pub struct Alias(Vec<(u32, u32)>);

impl Alias {
    pub fn new(mut heights: Vec<f64>) -> Self {
        let width = heights.len();
        heights.iter_mut().for_each(|height| *height *= width as f64);
        let mut columns: Vec<_> = (0..width as u32).map(|own| (u32::MAX, own)).collect();
        let (mut short, mut tall): (Vec<_>, Vec<_>) = (0..width).partition(|&column| heights[column] < 1.0);
        while let (Some(low), Some(&high)) = (short.pop(), tall.last()) {
            columns[low] = ((heights[low] * 2_f64.powi(32)) as u32, high as u32);
            heights[high] -= 1.0 - heights[low];
            if heights[high] < 1.0 {
                short.extend(tall.pop());
            }
        }
        Self(columns)
    }

    #[inline]
    pub fn draw(&self, random: &mut Random) -> i32 {
        random.drawn += 1;
        let bits = splitmix::nth(random.key, random.drawn);
        let column = ((bits >> 32) * self.0.len() as u64) >> 32;
        let (threshold, alias) = self.0[column as usize];
        std::hint::select_unpredictable((bits as u32) < threshold, column as u32, alias) as i32
    }
}
