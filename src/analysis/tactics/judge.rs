//! A learnt guess at the first side's score from any position, which tells a good round from a bad one.

use super::growth::exp;
use crate::analysis::fast_party::{Field, PerSeat, Table};
use crate::rules::party::MOST_CHARACTERS;

/// Shares of max health are told apart this finely. One more band is for the fallen.
const BANDS: usize = 20;
const HEALTH_WEIGHTS: usize = 2 * MOST_CHARACTERS * (BANDS + 1);

/// The indexes of the weights that describe a position: one for each character, and one for who is standing.
#[derive(Clone, Copy, Default)]
pub struct Position {
    cues: [u16; 2 * MOST_CHARACTERS + 1],
    count: usize,
}

impl Position {
    pub fn cues(&self) -> &[u16] {
        &self.cues[..self.count]
    }
}

pub struct Judge<'a> {
    table: &'a Table,
    bands_per_point: PerSeat<f32>,
    /// They add up to the logarithm of the odds.
    pub weights: Vec<f32>,
}

impl<'a> Judge<'a> {
    /// A judge who begins by counting health.
    pub fn new(table: &'a Table) -> Self {
        let mut judge = Self {
            table,
            bands_per_point: PerSeat::default(),
            weights: vec![0.0; HEALTH_WEIGHTS + (1 << table.everyone.size())],
        };
        for (place, seat) in table.everyone.enumerate() {
            judge.bands_per_point[seat] = BANDS as f32 / table.numbers[seat].max_health as f32;
            let worth = [6.0, -6.0][seat.side()] / table.everyone.on(seat.side()).size() as f32;
            for band in 1..=BANDS {
                judge.weights[place * (BANDS + 1) + band] = worth * (0.2 + 0.8 * band as f32 / BANDS as f32);
            }
        }
        judge
    }

    #[inline]
    pub fn describe(&self, field: &Field) -> Position {
        let mut position = Position::default();
        for seat in self.table.everyone {
            let band =
                ((field.health[seat] as i32 as f32 * self.bands_per_point[seat] + 0.999_9) as i32).min(BANDS as i32);
            position.cues[position.count] = (position.count * (BANDS + 1) + band as usize) as u16;
            position.count += 1;
        }
        position.cues[position.count] = (HEALTH_WEIGHTS + self.table.situation(field.living)) as u16;
        position.count += 1;
        position
    }

    /// From 0 to 1.
    #[inline]
    pub fn score(&self, position: &Position) -> f32 {
        let lead: f32 = position.cues().iter().map(|&cue| self.weights[usize::from(cue)]).sum();
        1.0 / (1.0 + exp(-lead))
    }
}
