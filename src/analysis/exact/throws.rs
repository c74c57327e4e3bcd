//! Everything that both sides' dice can do in a round.
//!
//! Only the gap between the two sums matters. A die is symmetric, so one sum less another is
//! distributed like a single sum of all the dice, shifted.

use std::rc::Rc;

use super::{Budget, Stop};
use crate::analysis::sums::{D5, D6, SIX, Sum, add_dice};

/// The throws in which each side rolls a given number of sixes. Without `critical`, all throws.
pub struct Case {
    pub chance: f64,
    pub sixes: [i32; 2],
    /// For each side, the index in `sum` at which its dice equal the opponent's. Higher is ahead.
    pub level: [i32; 2],
    pub sum: Rc<Sum>,
}

/// The cases for the current number of dice, which only ever grows.
pub struct Throws {
    counts_sixes: bool,
    dice: [u32; 2],
    pub cases: Vec<Case>,
    /// Without `critical`, the sum of all the dice. With it, the sum of each number of non-sixes.
    sums: Vec<Rc<Sum>>,
}

impl Throws {
    /// Rarer cases are left out. There are at most a million, so together they stay far below 1e-9.
    const RAREST: f64 = 1e-22;

    pub fn new(counts_sixes: bool) -> Self {
        Self { counts_sixes, dice: [0, 0], cases: Vec::new(), sums: vec![Rc::new(Sum::new(vec![1.0]))] }
    }

    /// How many numbers the cases hold, apart from those that [`Self::grow_to`] counts.
    pub fn room(&self) -> usize {
        5 * self.cases.len() + 2 * self.sums[0].chances.len()
    }

    /// Whether no throw is so rare that it was left out.
    pub fn is_complete(&self) -> bool {
        let all_cases = if self.counts_sixes { (self.dice[0] + 1) * (self.dice[1] + 1) } else { 1 };
        self.cases.len() == all_cases as usize && self.cases.iter().all(|case| case.sum.chances[0] > 0.0)
    }

    pub fn grow_to(&mut self, dice: [u32; 2], budget: &mut Budget) -> Result<(), Stop> {
        if dice == self.dice {
            return Ok(());
        }
        let total = dice[0] + dice[1];
        let added = total - self.dice[0] - self.dice[1];
        budget.spend(u64::from(added) * u64::from(total) * 20)?;
        self.dice = dice;
        let [first, second] = dice.map(|count| count as i32);
        if !self.counts_sixes {
            self.sums[0] = Rc::new(Sum::new(add_dice(self.sums[0].chances.clone(), D6, added)));
            self.cases = vec![Case {
                chance: 1.0,
                sixes: [0, 0],
                level: [6 * second - first, 6 * first - second],
                sum: self.sums[0].clone(),
            }];
            return Ok(());
        }

        for count in self.sums.len()..=total as usize {
            let chances = add_dice(self.sums[count - 1].chances.clone(), D5, 1);
            budget.hold(2 * chances.len())?;
            self.sums.push(Rc::new(Sum::new(chances)));
        }
        let sixes = dice.map(|count| add_dice(vec![1.0], SIX, count));
        budget.spend(u64::from(dice[0]) * u64::from(dice[1]) * 4)?;
        self.cases.clear();
        for (own, own_chance) in (0..).zip(&sixes[0]) {
            for (other, other_chance) in (0..).zip(&sixes[1]) {
                let chance = own_chance * other_chance;
                if chance >= Self::RAREST {
                    let (rest, other_rest, bonus) = (first - own, second - other, 6 * (own - other));
                    let level = [5 * other_rest - rest - bonus, 5 * rest - other_rest + bonus];
                    self.cases.push(Case {
                        chance,
                        sixes: [own, other],
                        level,
                        sum: self.sums[(rest + other_rest) as usize].clone(),
                    });
                }
            }
        }
        Ok(())
    }
}
