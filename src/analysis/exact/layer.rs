//! The chance of reaching each pair of CRs, for one setting of everything else.

use std::cmp::Reverse;

use crate::rules::Side;
use crate::rules::duel::DuelState;

/// How many runs of bloodless rounds `fatigue` tells apart: 0 to 3, and 4 or more.
pub const RUNS: usize = DuelState::FATIGUE_AFTER as usize;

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
    struck: [Vec<f64>; 2],
    /// Arrivals with a run of 1 to 4 bloodless rounds. Empty until there is one.
    runs: Vec<[f64; RUNS - 1]>,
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
            struck: [(); 2].map(|()| vec![0.0; size[0] * size[1]]),
            runs: Vec::new(),
            least: size,
            most: [0, 0],
        }
    }

    fn index(&self, cell: Cell, along: Side) -> usize {
        cell[along.other()] * self.size[along] + cell[along]
    }

    fn touch(&mut self, cell: Cell) {
        self.least = [self.least[0].min(cell[0]), self.least[1].min(cell[1])];
        self.most = [self.most[0].max(cell[0]), self.most[1].max(cell[1])];
    }

    /// What has arrived at a cell, by its run of bloodless rounds.
    pub fn arrivals(&self, cell: Cell) -> [f64; RUNS] {
        let mut arrivals = [0.0; RUNS];
        arrivals[0] = Side::BOTH.into_iter().map(|side| self.struck[side][self.index(cell, side)]).sum();
        if let Some(runs) = self.runs.get(self.index(cell, Side::Second)) {
            arrivals[1..].copy_from_slice(runs);
        }
        arrivals
    }

    pub fn add(&mut self, cell: Cell, run: usize, chance: f64) {
        self.touch(cell);
        let index = self.index(cell, Side::Second);
        if run == 0 {
            self.struck[Side::Second][index] += chance;
        } else {
            self.runs.resize(self.size[0] * self.size[1], [0.0; RUNS - 1]);
            self.runs[index][run - 1] += chance;
        }
    }

    /// Adds `scale × chances` at `from` and the cells after it, in each of which `victim` has lost 1 more.
    pub fn add_blows(&mut self, from: Cell, victim: Side, scale: f64, chances: &[f64]) {
        let mut to = from;
        to[victim] += chances.len() - 1;
        self.touch(from);
        self.touch(to);
        let start = self.index(from, victim);
        self.struck[victim][start..].iter_mut().zip(chances).for_each(|(arrived, chance)| *arrived += scale * chance);
    }
}
