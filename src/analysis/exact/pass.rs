//! The emptying of one layer: where the chance in each of its cells goes in a round.

use super::Endings;
use super::layer::{Cell, Layer, RUNS};
use super::throws::Case;
use crate::rules::Side;

/// The ways for a round to end are numbered: the first side lost it, the second did, or this.
const TIE: usize = 2;

pub struct Pass {
    pub armor: [i32; 2],
    /// What the loser takes when armor stops the whole blow.
    pub least_damage: i32,
    pub size: [usize; 2],
    /// The layer being emptied, then those that it feeds.
    pub layers: Vec<Layer>,
    pub tires: Vec<bool>,
    /// Where each way of ending a round leads, as places in `layers`: as it is, and with armor halved.
    pub routes: [[usize; 2]; 3],
    pub work: u64,
}

impl Pass {
    /// The chance of each way for a round to be bloodless, and of its not being so. The last is summed, never
    /// taken from 1, because it may be minute. Only a case without sixes, which comes first, can be bloodless.
    pub fn bloodless(&self, case: &Case, edge: [i32; 2]) -> ([f64; 3], f64) {
        let (mut bloodless, mut bloody) = ([0.0; 3], 1.0 - case.chance);
        if case.sixes != [0, 0] {
            return (bloodless, 1.0);
        }
        bloodless[TIE] = case.chance * case.sum.exactly(case.level[0] - edge[0]);
        for winner in Side::BOTH {
            let level = case.level[winner] - edge[winner];
            let harmless = if self.least_damage == 0 { self.armor[winner.other()] } else { 0 };
            let harmful = case.sum.at_least(level + harmless + 1);
            bloodless[winner.other() as usize] = case.chance * (case.sum.at_least(level + 1) - harmful);
            bloody += case.chance * harmful;
        }
        (bloodless, bloody)
    }

    /// Passes on the bloodless rounds. Returns how many rounds are expected in the cell; `None` if too many to count.
    pub fn wait(&mut self, cell: Cell, arrivals: &mut [f64; RUNS], bloodless: [f64; 3], bloody: f64) -> Option<f64> {
        self.work += 40;
        if !self.tires[0] {
            // Some rounds change nothing at all, so the cell is left only after 1 / leaving rounds.
            let leaving =
                bloody + (0..3).filter(|&way| self.routes[way][0] != 0).map(|way| bloodless[way]).sum::<f64>();
            let visits = (leaving >= 1e-280).then(|| arrivals[0] / leaving)?;
            for way in (0..3).filter(|&way| self.routes[way][0] != 0 && bloodless[way] > 0.0) {
                self.layers[self.routes[way][0]].add(cell, 0, visits * bloodless[way]);
            }
            return Some(visits);
        }
        for run in 0..RUNS {
            let (halves, longer) = (run + 1 == RUNS, (run + 1).min(RUNS - 1));
            for (route, chance) in self.routes.iter().zip(bloodless) {
                match (route[usize::from(halves)], arrivals[run] * chance) {
                    (0, flow) => arrivals[longer] += flow,
                    (to, flow) if flow > 0.0 => {
                        self.layers[to].add(cell, if self.tires[to] { longer } else { 0 }, flow)
                    }
                    _ => {}
                }
            }
        }
        Some(arrivals.iter().sum())
    }

    /// Passes on the rounds of one case in which somebody loses CR.
    pub fn bleed(&mut self, case: &Case, cell: Cell, edge: [i32; 2], scale: f64, endings: &mut Endings) {
        self.work += 45;
        let after_sixes = Side::BOTH.map(|side| cell[side] + case.sixes[side.other()] as usize);
        let has_sixes = case.sixes != [0, 0];
        if has_sixes {
            self.land(after_sixes, TIE, scale * case.sum.exactly(case.level[0] - edge[0]), endings);
        }
        for winner in Side::BOTH {
            let (loser, level) = (winner.other(), case.level[winner] - edge[winner]);
            let hit = |damage: i32| {
                let mut cell = after_sixes;
                cell[loser] += damage as usize;
                cell
            };
            // At this index of the sum, the blow is exactly absorbed.
            let absorbed = level + self.armor[loser];
            if has_sixes || self.least_damage > 0 {
                let chance = case.sum.at_least(level + 1) - case.sum.at_least(absorbed + 1);
                self.land(hit(self.least_damage), loser as usize, scale * chance, endings);
            }

            let fatal = (self.size[loser] as i32 - after_sixes[loser] as i32).max(1);
            self.land(hit(fatal), loser as usize, scale * case.sum.at_least(absorbed + fatal), endings);

            let (from, to) = ((absorbed + 1).max(0), (absorbed + fatal).min(case.sum.chances.len() as i32));
            if from < to {
                let (first, chances) = (hit(from - absorbed), &case.sum.chances[from as usize..to as usize]);
                self.work += chances.len() as u64 * 2 / 3;
                if after_sixes[winner] < self.size[winner] {
                    self.layers[self.routes[loser as usize][0]].add_blows(first, loser, scale, chances);
                } else {
                    // The round's winner falls to the loser's sixes.
                    let left = endings.cr_left[loser][..=self.size[loser] - first[loser]].iter_mut().rev();
                    left.zip(chances).for_each(|(left, chance)| *left += scale * chance);
                }
            }
        }
    }

    /// Adds the chance of a bloody round's result, which may end the duel.
    fn land(&mut self, cell: Cell, way: usize, chance: f64, endings: &mut Endings) {
        match Side::BOTH.map(|side| self.size[side].saturating_sub(cell[side])) {
            _ if chance == 0.0 => {}
            [0, 0] => endings.draw += chance,
            [left, 0] => endings.cr_left[Side::First][left] += chance,
            [0, left] => endings.cr_left[Side::Second][left] += chance,
            _ => self.layers[self.routes[way][0]].add(cell, 0, chance),
        }
    }
}
