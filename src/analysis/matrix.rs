//! Everyone against everyone.

use std::sync::Arc;

use rayon::prelude::*;

use serde::{Deserialize, Serialize};

use super::melee::EncounterState;
use super::{Cancelled, Chance, Effort, MeleeOdds, Method, Odds, Progress, Question};
use crate::rules::Side;
use crate::rules::duel;
use crate::rules::melee::{Adds, Fighter, HouseRules, MeleeState, Stats, Troop};

/// The work and the table grow with the square of the number of fighters.
pub const MOST_FIGHTERS: usize = 1_000;

/// The odds of every pair, each worked out once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
            let odds = MeleeOdds::at(&EncounterState::single(start), effort, progress);
            progress.advance(1);
            odds.map(|odds| odds.overall)
        };
        let row = |&row: &usize| fighters[..=row].par_iter().map(|&column| pair(fighters[row], column)).collect();
        Ok(Self { rows: progress.on_all_cores(&Vec::from_iter(0..fighters.len()), row)? })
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

    /// Each fighter's mean chance against the others.
    pub fn totals(&self) -> Vec<Chance> {
        let total = |row: usize| {
            let others = (0..self.len()).filter(|&column| column != row || self.len() == 1);
            Chance::mean(others.map(|column| self.odds(row, column)).map(|(odds, side)| odds.chance_of_win(side)))
        };
        (0..self.len()).map(total).collect()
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

/// Asks for the matrix of some fighters, and each one's mean chance.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatrixOf {
    pub fighters: Arc<[Fighter]>,
    pub rules: HouseRules,
}

impl Question for MatrixOf {
    type Answer = (Matrix, Vec<Chance>);
    const DOING: &'static str = "working out everyone against everyone";

    fn answer(&self, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        let stats: Vec<_> = self.fighters.iter().map(|fighter| fighter.stats).collect();
        let matrix = Matrix::of(&stats, self.rules, progress)?;
        let totals = matrix.totals();
        Ok((matrix, totals))
    }
}
