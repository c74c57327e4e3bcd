//! Trying out each enemy as the one to fell first.
//!
//! Practice changes one choice at a time, but a new target pays only if the whole side turns to it. Left alone, a
//! side would keep whichever target it happened on. So the early battles are played bent on a *favourite* enemy.

use serde::{Deserialize, Serialize};

use super::growth::exp;
use super::policy::draw;
use crate::rules::rulebook::PackedSlot;

/// The scores of a side's battles, by favourite.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Results {
    scores: [f32; PackedSlot::PER_SIDE],
    battles: [f32; PackedSlot::PER_SIDE],
}

impl Results {
    pub fn add(&mut self, favourite: usize, score: f32) {
        self.scores[favourite] += score;
        self.battles[favourite] += 1.0;
    }

    fn mean(&self, place: usize) -> f32 {
        self.scores[place] / self.battles[place].max(f32::MIN_POSITIVE)
    }
}

/// How often one side tries each favourite.
pub struct Openings {
    recent: Results,
    /// For each enemy.
    shares: Vec<f32>,
}

impl Openings {
    pub fn new(enemies: usize) -> Self {
        Self { recent: Results::default(), shares: vec![1.0 / enemies as f32; enemies] }
    }

    /// A battle's favourite, as a place in the enemy's line-up.
    pub fn draw(&self, random: u64) -> usize {
        draw(self.shares.iter().copied(), random)
    }

    /// Takes in new results. Those before them count for only `memory` as much as they did.
    pub fn record<'a>(&mut self, results: impl Iterator<Item = &'a Results>, memory: f32) {
        let Results { scores, battles } = &mut self.recent;
        scores.iter_mut().chain(battles.iter_mut()).for_each(|total| *total *= memory);
        for more in results {
            for place in 0..PackedSlot::PER_SIDE {
                scores[place] += more.scores[place];
                battles[place] += more.battles[place];
            }
        }
    }

    /// Shares out the coming battles. With more `keenness`, the better favourites get more of them.
    pub fn plan(&mut self, keenness: f32) {
        const LEAST_INTEREST: f32 = 0.1;
        let best = self.recent.mean(self.best());
        let interest = |enemy: usize| LEAST_INTEREST + exp(keenness * (self.recent.mean(enemy) - best));
        let total: f32 = (0..self.shares.len()).map(interest).sum();
        self.shares = (0..self.shares.len()).map(|enemy| interest(enemy) / total).collect();
    }

    /// The favourite that has lately done best.
    pub fn best(&self) -> usize {
        (0..self.shares.len())
            .max_by(|&one, &other| self.recent.mean(one).total_cmp(&self.recent.mean(other)))
            .unwrap_or(0)
    }
}
