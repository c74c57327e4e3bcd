//! The distributions of dice.

/// Smaller chances count as none. Arithmetic on numbers much below this is very slow.
pub const TINY: f64 = 1e-300;

/// The distribution of a sum of dice, counted up from its lowest value.
#[derive(Clone)]
pub struct Sum {
    pub chances: Vec<f64>,
    /// `tails[i]` is the chance of `i` or more. Summed from the top, so small tails keep their precision.
    tails: Vec<f64>,
}

impl Sum {
    pub fn new(chances: Vec<f64>) -> Self {
        let mut tails = vec![0.0; chances.len() + 1];
        for index in (0..chances.len()).rev() {
            tails[index] = tails[index + 1] + chances[index];
        }
        Self { chances, tails }
    }

    pub fn at_least(&self, index: i32) -> f64 {
        self.tails[index.clamp(0, self.chances.len() as i32) as usize]
    }

    pub fn exactly(&self, index: i32) -> f64 {
        usize::try_from(index).ok().and_then(|index| self.chances.get(index)).copied().unwrap_or(0.0)
    }
}

/// `chances` after `count` more dice, each of which adds `i` with chance `die[i]`.
pub fn add_dice(mut chances: Vec<f64>, die: &[f64], count: u32) -> Vec<f64> {
    for _ in 0..count {
        let mut sums = vec![0.0; chances.len() + die.len() - 1];
        for (face, &chance) in die.iter().enumerate() {
            sums[face..].iter_mut().zip(&chances).for_each(|(sum, before)| *sum += before * chance);
        }
        sums.iter_mut().for_each(|sum| *sum = if *sum < TINY { 0.0 } else { *sum });
        chances = sums;
    }
    chances
}

/// A die, less 1.
pub const D6: &[f64] = &[1.0 / 6.0; 6];
/// A die known not to be a six, less 1.
pub const D5: &[f64] = &[0.2; 5];
/// Whether a die is a six.
pub const SIX: &[f64] = &[5.0 / 6.0, 1.0 / 6.0];
