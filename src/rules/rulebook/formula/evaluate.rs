//! Working out a compiled formula.

use super::Compiled;
use super::expression::{Binary, Block, Expr, Source, holds, round};
use crate::rules::grouped;
use crate::rules::rulebook::luck::Luck;

pub const MOST_DICE: u32 = 1_000;
/// The most sides that a die can have, and the most values that `rand` can choose between.
const MOST_SIDES: f64 = 1e9;
/// What a roll counts for, beside 1 for any other operation.
const WORK_OF_A_ROLL: u64 = 4;
/// No more dice are rolled once one formula has done this much. It is thousands of the largest rolls.
const MOST_WORK: u64 = 10_000_000;

/// One working out of a formula.
pub struct Evaluation<'a, L> {
    pub values: &'a [f64],
    /// The value of each step. There must be room for all.
    pub steps: &'a mut [f64],
    pub luck: &'a mut L,
    /// How many operations have been done.
    pub work: u64,
}

impl<L: Luck> Evaluation<'_, L> {
    /// The value of the last step. Each step is finite, or else counts as 0.
    #[inline(always)]
    pub fn block(&mut self, block: &Block<u32>) -> f64 {
        let mut value = 0.0;
        self.work += block.size;
        for (index, step) in block.steps.iter().enumerate() {
            value = self.value(step, &block.source);
            if !value.is_finite() {
                value = not_finite(&block.source, index);
            }
            self.steps[block.first + index] = value;
        }
        value
    }

    /// Most operands are leaves, and reading them here saves a call.
    #[inline(always)]
    pub fn value(&mut self, expression: &Compiled, source: &Source) -> f64 {
        if let Expr::Number(number) = *expression {
            number
        } else if let Expr::Read(address) = *expression {
            self.values[address as usize]
        } else if let Expr::Step(step) = *expression {
            self.steps[step]
        } else if let Expr::FixedChance(chance) = *expression {
            f64::from(self.luck.happens(chance))
        } else if let Expr::FixedRand(low, count) = *expression {
            low + f64::from(self.luck.below(count))
        } else {
            self.operation(expression, source)
        }
    }

    /// The common operations. It calls nothing large, so that a call of it is cheap.
    fn operation(&mut self, expression: &Compiled, source: &Source) -> f64 {
        if let Expr::Chain(first, rest) = expression {
            let mut value = self.value(first, source);
            for (operator, right) in rest {
                value = match operator {
                    Binary::Multiply => value * self.value(right, source),
                    _ => operator.apply(value, || self.value(right, source)),
                };
            }
            value
        } else if let Expr::Choice(parts) = expression {
            let side = if holds(self.value(&parts[0], source)) { 1 } else { 2 };
            self.value(&parts[side], source)
        } else if let Expr::Unary(operator, part) = expression {
            operator.apply(self.value(part, source))
        } else {
            self.rarer_operation(expression, source)
        }
    }

    #[inline(never)]
    fn rarer_operation(&mut self, expression: &Compiled, source: &Source) -> f64 {
        match expression {
            Expr::Chance(percent) => {
                let percent = self.value(percent, source);
                if percent.is_nan() { percent } else { f64::from(self.luck.percent(percent)) }
            }
            Expr::Dice(parts) => {
                let (count, sides) = (self.value(&parts[0], source), self.value(&parts[1], source));
                self.dice(count, sides, source)
            }
            Expr::Rand(parts) => {
                let (one, other) = (self.value(&parts[0], source), self.value(&parts[1], source));
                self.rand(one, other, source)
            }
            Expr::Block(block) => self.block(block),
            _ => self.value(expression, source),
        }
    }

    fn dice(&mut self, count: f64, sides: f64, source: &Source) -> f64 {
        if count.is_nan() || sides.is_nan() {
            return f64::NAN;
        }
        if count >= f64::from(MOST_DICE + 1) {
            source.warn(|| format!("a roll was held to the limit of {} dice", grouped(MOST_DICE)));
        }
        let (count, sides) = ((count as u32).min(MOST_DICE), within_most_sides(sides, source));
        if self.work > MOST_WORK {
            source.warn(|| "it rolls millions of dice, and those past the limit counted as 0".to_owned());
            return 0.0;
        }
        self.work += WORK_OF_A_ROLL * u64::from(count);
        match sides {
            0 | 1 => f64::from(count * sides),
            _ => self.luck.dice(count, sides) as f64,
        }
    }

    #[inline]
    fn rand(&mut self, one: f64, other: f64, source: &Source) -> f64 {
        if !(one.is_finite() && other.is_finite()) {
            return f64::NAN;
        }
        let (low, high) = if one <= other { (one, other) } else { (other, one) };
        let lowest = match low {
            0.0 => 0.0,
            _ if round(low) < low => round(low) + 1.0,
            _ => round(low),
        };
        match within_most_sides(high - lowest + 1.0, source) {
            0 => round(low),
            1 => lowest,
            count => lowest + f64::from(self.luck.below(count)),
        }
    }
}

#[inline]
fn within_most_sides(sides: f64, source: &Source) -> u32 {
    if sides > MOST_SIDES {
        source.warn(|| format!("a roll was held to the limit of {} sides", grouped(MOST_SIDES as u64)));
    }
    sides.min(MOST_SIDES) as u32
}

#[cold]
fn not_finite(source: &Source, step: usize) -> f64 {
    source.warn(|| {
        let name = source.steps.get(step).and_then(|step| step.name.as_ref());
        let what = name.map_or("its value".to_owned(), |name| format!("the step {name}"));
        format!("{what} was not a finite number, as after dividing by 0, so it counted as 0")
    });
    0.0
}
