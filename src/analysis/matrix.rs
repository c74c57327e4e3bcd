//! Everyone against everyone.

use rayon::prelude::*;

use super::melee::Prospect;
use super::{Cancelled, Effort, MeleeOdds, Method, Odds, Progress};
use crate::rules::Side;
use crate::rules::duel;
use crate::rules::melee::{Adds, HouseRules, MeleeState, Stats, Troop};

/// The work and the table grow with the square of the number of fighters.
pub const MOST_FIGHTERS: usize = 1_000;

/// The odds of every pair, each worked out once.
#[derive(Clone, Debug, PartialEq)]
pub struct Matrix {
    /// Row `i` has fighter `i` against fighters 0 to `i`.
    rows: Vec<Vec<Odds>>,
}

/// Each fighter's chance of beating each fighter, row against column, worked out on all cores.
pub fn win_matrix(fighters: &[duel::Stats], rules: HouseRules) -> Vec<Vec<f64>> {
    let fighters: Vec<_> = fighters.iter().copied().map(Stats::from).collect();
    Progress::unwatched(|progress| Matrix::of(&fighters, rules, progress)).wins()
}

impl Matrix {
    pub fn of(fighters: &[Stats], rules: HouseRules, progress: &Progress) -> Result<Self, Cancelled> {
        progress.expect((fighters.len() * (fighters.len() + 1) / 2) as u64);
        let pair = |row: Stats, column: Stats| {
            let start = MeleeState::new([row, column].map(|stats| Troop::of([stats])), rules);
            // Other kinds go through the melee's solver, which is too slow to be given a second for every pair.
            let is_plain = row.adds == Adds::Plain && column.adds == Adds::Plain;
            let effort = Effort::divided_by(if is_plain { 1 } else { 10 });
            let odds = MeleeOdds::at(&Prospect::single(start), effort, progress);
            progress.advance(1);
            odds.map(|odds| odds.overall)
        };
        let row = |row: usize| fighters[..=row].par_iter().map(|&column| pair(fighters[row], column)).collect();
        Ok(Self { rows: (0..fighters.len()).into_par_iter().map(row).collect::<Result<_, _>>()? })
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// The odds of a pair, and which side of them `row` is.
    pub fn odds(&self, row: usize, column: usize) -> (&Odds, Side) {
        if column <= row { (&self.rows[row][column], Side::First) } else { (&self.rows[column][row], Side::Second) }
    }

    pub fn win(&self, row: usize, column: usize) -> f64 {
        let (odds, side) = self.odds(row, column);
        odds.of_win(side)
    }

    pub fn wins(&self) -> Vec<Vec<f64>> {
        (0..self.len()).map(|row| (0..self.len()).map(|column| self.win(row, column)).collect()).collect()
    }

    /// A fighter's mean chance against the others.
    pub fn total(&self, row: usize) -> f64 {
        let others = (0..self.len()).filter(|&column| column != row || self.len() == 1);
        others.clone().map(|column| self.win(row, column)).sum::<f64>() / others.count() as f64
    }

    /// The pairs that were simulated, each once.
    pub fn simulated(&self) -> impl Iterator<Item = (usize, usize, &Odds)> {
        let pairs = self
            .rows
            .iter()
            .enumerate()
            .flat_map(|(row, odds)| odds.iter().enumerate().map(move |(column, odds)| (row, column, odds)));
        pairs.filter(|(.., odds)| odds.method != Method::Exact)
    }
}
