//! The chance of reaching each pair of CRs, for one setting of everything else.

use std::cmp::Reverse;

use super::lines::Lines;
use crate::rules::Side;
use crate::rules::melee::MeleeState;

/// How many runs of bloodless rounds `fatigue` tells apart: 0 to 3, and 4 or more.
pub const RUNS: usize = MeleeState::FATIGUE_AFTER as usize;

/// What the states of a layer share. A round can only lead to the same key or a greater one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    /// Rounds since the start, for as long as they are being counted.
    pub round: u32,
    pub armor: Reverse<[u32; 2]>,
}

/// A state within a layer: the CR that each side has lost.
pub type Cell = [usize; 2];

pub struct Layer {
    size: [usize; 2],
    /// Arrivals by a blow to each side, laid out so that the damages of a blow are neighbours.
    struck: [Lines<f64>; 2],
    /// Arrivals with a run of 1 to 4 bloodless rounds. `None` until there is one.
    runs: Option<Lines<[f64; RUNS - 1]>>,
    /// Nothing has arrived outside these corners.
    pub least: Cell,
    pub most: Cell,
}

impl Layer {
    /// How many numbers a layer can come to hold.
    pub fn footprint(size: [usize; 2], has_runs: bool) -> usize {
        size[0] * size[1] * if has_runs { 1 + RUNS } else { 2 }
    }

    pub fn new(size: [usize; 2]) -> Self {
        Self {
            size,
            struck: [Lines::new(size[1], size[0]), Lines::new(size[0], size[1])],
            runs: None,
            least: size,
            most: [0, 0],
        }
    }

    /// The last column of a row that a blow to the first side can have reached.
    pub fn last_column_from_above(&self, row: usize) -> usize {
        (0..=self.most[1]).rfind(|&column| self.struck[Side::First].len_of(column) > row).unwrap_or(0)
    }

    /// The last column of a row that anything else has reached so far.
    #[inline]
    pub fn last_column_along(&self, row: usize) -> usize {
        let written = self.struck[Side::Second].len_of(row).max(self.runs.as_ref().map_or(0, |runs| runs.len_of(row)));
        written.saturating_sub(1).min(self.most[1])
    }

    fn touch(&mut self, cell: Cell) {
        self.least = [self.least[0].min(cell[0]), self.least[1].min(cell[1])];
        self.most = [self.most[0].max(cell[0]), self.most[1].max(cell[1])];
    }

    /// What has arrived at a cell, by its run of bloodless rounds.
    pub fn arrivals(&self, cell: Cell) -> [f64; RUNS] {
        let mut arrivals = [0.0; RUNS];
        let [row, column] = cell;
        arrivals[0] = self.struck[Side::First].get(column, row) + self.struck[Side::Second].get(row, column);
        if let Some(runs) = &self.runs {
            arrivals[1..].copy_from_slice(&runs.get(row, column));
        }
        arrivals
    }

    pub fn add(&mut self, cell: Cell, run: usize, chance: f64) {
        self.touch(cell);
        let [row, column] = cell;
        if run == 0 {
            self.struck[Side::Second].line_mut(row, column + 1)[column] += chance;
        } else {
            let runs = self.runs.get_or_insert_with(|| Lines::new(self.size[0], self.size[1]));
            runs.line_mut(row, column + 1)[column][run - 1] += chance;
        }
    }

    /// Adds `scale × chances` at `from` and the cells after it, in each of which `victim` has lost 1 more.
    pub fn add_blows(&mut self, from: Cell, victim: Side, scale: f64, chances: &[f64]) {
        let mut to = from;
        to[victim] += chances.len() - 1;
        self.touch(from);
        self.touch(to);
        let line = &mut self.struck[victim].line_mut(from[victim.other()], to[victim] + 1)[from[victim]..];
        line.iter_mut().zip(chances).for_each(|(arrived, chance)| *arrived += scale * chance);
    }
}
