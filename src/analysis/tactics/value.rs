//! A learnt guess at the first side's score from any position, which tells a good round from a bad one.

use serde::{Deserialize, Serialize};

use super::growth::exp;

/// What some battles say about one weight.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Evidence {
    /// How much better than expected things went where it counted.
    pub gain: f32,
    /// How much it was put to the test.
    pub exposure: f32,
}

#[derive(Clone)]
pub struct ValueFunction {
    /// Those of a position's features add up to the logarithm of the odds.
    pub weights: Vec<f32>,
    /// About how many features a position has.
    pub features_at_once: usize,
}

impl ValueFunction {
    /// Shares of max health are told apart this finely. One more band is for the fallen.
    pub const BANDS: usize = 20;

    /// One that begins by counting health. Its first weights are the bands of each character, the first side's first.
    pub fn counting_health(team_sizes: [usize; 2], weights: usize, features_at_once: usize) -> Self {
        let mut values = Self { weights: vec![0.0; weights], features_at_once };
        let worths = [(6.0, team_sizes[0]), (-6.0, team_sizes[1])];
        let worths = worths.into_iter().flat_map(|(worth, size)| std::iter::repeat_n(worth / size as f32, size));
        for (bands, worth) in values.weights.chunks_mut(Self::BANDS + 1).zip(worths) {
            for (band, weight) in bands.iter_mut().enumerate().skip(1) {
                *weight = worth * (0.2 + 0.8 * band as f32 / Self::BANDS as f32);
            }
        }
        values
    }

    /// From 0 to 1.
    #[inline]
    pub(super) fn score(&self, position: &[u32]) -> f32 {
        let lead: f32 = position.iter().map(|&feature| self.weights[feature as usize]).sum();
        1.0 / (1.0 + exp(-lead))
    }

    /// A position's weights share each correction between them.
    pub(super) fn learn(&mut self, evidence: &[Evidence]) {
        const CAUTION: f32 = 2.0;
        for (weight, evidence) in self.weights.iter_mut().zip(evidence) {
            *weight += evidence.gain / (evidence.exposure + CAUTION) / self.features_at_once as f32;
        }
    }
}
