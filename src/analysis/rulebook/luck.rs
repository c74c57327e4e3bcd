//! Going through every way that a rulebook's rolls could fall.

use crate::rules::rulebook::{Calculator, Luck};

/// Luck that goes through every way of rolling, one way for each time that it is used. See [`every_way`].
#[derive(Default)]
pub struct EveryWay {
    /// For each roll of this way: which result it has, and how many there are.
    path: Vec<(u32, u32)>,
    rolls_made: usize,
    /// The chance of this way.
    pub chance: f64,
    most_ways: usize,
    has_too_many: bool,
}

/// Calls `visit` for each way, whose chance it can read once it has made its rolls. Returns how many there were, or
/// gives up with `None` at more than `most_ways`, or at `most_work`.
pub fn every_way(
    calculator: &mut Calculator<EveryWay>,
    most_ways: usize,
    most_work: u64,
    mut visit: impl FnMut(&mut Calculator<EveryWay>),
) -> Option<usize> {
    calculator.luck.path.clear();
    (calculator.luck.most_ways, calculator.luck.has_too_many) = (most_ways, false);
    let mut work = 0;
    for ways in 1..=most_ways {
        (calculator.luck.rolls_made, calculator.luck.chance, calculator.work) = (0, 1.0, 0);
        visit(calculator);
        work += calculator.work;
        let path = &mut calculator.luck.path;
        while path.pop_if(|(result, count)| *result + 1 == *count).is_some() {}
        match path.last_mut() {
            _ if calculator.luck.has_too_many => break,
            None => return Some(ways),
            Some(_) if work > most_work => break,
            Some((result, _)) => *result += 1,
        }
    }
    None
}

impl EveryWay {
    #[inline]
    fn branch(&mut self, count: u32) -> u32 {
        self.has_too_many |= count as usize > self.most_ways;
        if self.rolls_made == self.path.len() {
            self.path.push((0, count));
        }
        self.rolls_made += 1;
        self.path[self.rolls_made - 1].0
    }
}

impl Luck for EveryWay {
    fn below(&mut self, count: u32) -> u32 {
        self.chance /= f64::from(count);
        self.branch(count)
    }

    fn happens(&mut self, chance: f64) -> bool {
        let happens = self.branch(2) == 0;
        self.chance *= if happens { chance } else { 1.0 - chance };
        happens
    }

    fn among(&mut self, weights: &[f64], total: f64) -> usize {
        let mut possible = (0..weights.len()).filter(|&index| weights[index] > 0.0);
        let result = self.branch(possible.clone().count() as u32);
        let index = possible.nth(result as usize).unwrap_or(0);
        self.chance *= weights[index] / total;
        index
    }

    fn dice(&mut self, count: u32, sides: u32) -> u64 {
        self.has_too_many |= (sides as usize).saturating_pow(count) > self.most_ways;
        if self.has_too_many {
            // Any sum that the dice could have will do, since the result is dropped.
            return count.into();
        }
        (0..count).map(|_| 1 + u64::from(self.below(sides))).sum()
    }
}
