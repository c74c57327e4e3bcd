//! Working out beforehand all of a formula that does not depend on the battle. No operation changes its place.

use std::sync::Arc;

use super::expression::{Binary, Block, Expr, Unary, holds};

impl<V> Block<V> {
    /// The same steps, numbered from `first`, with whatever they read replaced by what `bind` gives.
    pub fn fold<W>(&self, first: usize, bind: &mut impl FnMut(&V) -> Expr<W>) -> Block<W> {
        let mut folder = Folder { first, steps: Vec::with_capacity(self.steps.len()), bind };
        for step in &self.steps {
            let folded = folder.fold(step);
            folder.steps.push(folded);
        }
        Block::new(first, folder.steps, self.source.clone())
    }
}

impl<V: Clone> From<Block<V>> for Expr<V> {
    fn from(block: Block<V>) -> Self {
        let is_finite = |step: &Self| step.as_number().is_some_and(f64::is_finite);
        match &block.steps[..] {
            [.., last] if block.steps.iter().all(is_finite) => last.clone(),
            // The state holds only finite numbers, so there is nothing to check.
            [only @ Self::Read(_)] => only.clone(),
            [only] => {
                let if_zero = only.if_zero().map(|(read, value)| (read.clone(), value));
                Self::Block(Arc::new(Block { if_zero, ..block }))
            }
            _ => Self::Block(Arc::new(block)),
        }
    }
}

impl<V> Expr<V> {
    /// `self`, an operator and `right`, as far as that cannot be worked out now.
    pub fn then(self, operator: Binary, right: Self) -> Self {
        if let Some(settled) = self.as_number().and_then(|left| operator.settled_by(left)) {
            return Self::Number(settled);
        }
        match (self, operator, right) {
            (Self::Number(left), _, Self::Number(right)) => Self::Number(operator.apply(left, || right)),
            (same, Binary::Multiply | Binary::Divide, Self::Number(1.0))
            | (same, Binary::Add | Binary::Subtract, Self::Number(0.0))
            | (Self::Number(1.0), Binary::Multiply, same) => same,
            (Self::Chain(first, mut rest), _, right) => {
                rest.push((operator, right));
                Self::Chain(first, rest)
            }
            (left, _, right) => Self::Chain(Box::new(left), vec![(operator, right)]),
        }
    }

    /// See [`Block::if_zero`]. Nothing is rolled on the way to that value.
    fn if_zero(&self) -> Option<(&V, f64)> {
        match self {
            Self::Unary(Unary::Not, part) if let Self::Read(read) = &**part => Some((read, 1.0)),
            Self::Chance(part) if let Self::Read(read) = &**part => Some((read, 0.0)),
            Self::Choice(parts) if let [Self::Read(read), _, Self::Number(0.0)] = &**parts => Some((read, 0.0)),
            Self::Chain(first, rest) if let (Self::Number(1.0), [(Binary::And, only)]) = (&**first, &rest[..]) => {
                only.if_zero()
            }
            _ => None,
        }
    }

    /// `then` if `self` holds, and else `otherwise`.
    pub fn choose(self, then: Self, otherwise: Self) -> Self {
        match self {
            Self::Number(condition) if holds(condition) => then,
            Self::Number(_) => otherwise,
            condition => Self::Choice(Box::new([condition, then, otherwise])),
        }
    }
}

/// `None` unless the ends are whole, in order and not far apart.
fn fixed_rand<V>(low: f64, high: f64) -> Option<Expr<V>> {
    let is_plain = low.fract() == 0.0 && high.fract() == 0.0 && (1.0..1e6).contains(&(high - low));
    is_plain.then(|| Expr::FixedRand(low, (high - low) as u32 + 1))
}

struct Folder<'a, W, Bind> {
    first: usize,
    steps: Vec<Expr<W>>,
    bind: &'a mut Bind,
}

impl<W, Bind> Folder<'_, W, Bind> {
    fn fold<V>(&mut self, expression: &Expr<V>) -> Expr<W>
    where
        Bind: FnMut(&V) -> Expr<W>,
    {
        match expression {
            Expr::Number(number) => Expr::Number(*number),
            Expr::Read(value) => (self.bind)(value),
            Expr::Step(step) => match self.steps[*step] {
                Expr::Number(number) if number.is_finite() => Expr::Number(number),
                _ => Expr::Step(self.first + step),
            },
            Expr::Unary(operator, part) => match self.fold(part) {
                Expr::Number(number) => Expr::Number(operator.apply(number)),
                part => Expr::Unary(*operator, Box::new(part)),
            },
            Expr::Chain(first, rest) => {
                let first = self.fold(first);
                rest.iter().fold(first, |left, (operator, right)| left.then(*operator, self.fold(right)))
            }
            Expr::Choice(parts) => {
                let [condition, then, otherwise] = parts.each_ref().map(|part| self.fold(part));
                condition.choose(then, otherwise)
            }
            Expr::Chance(percent) => match self.fold(percent) {
                Expr::Number(..=0.0) => Expr::Number(0.0),
                Expr::Number(100.0..) => Expr::Number(1.0),
                Expr::Number(percent @ 0.0..100.0) => Expr::FixedChance(percent / 100.0),
                percent => Expr::Chance(Box::new(percent)),
            },
            Expr::Dice(parts) => match parts.each_ref().map(|part| self.fold(part)) {
                [Expr::Number(1.0), Expr::Number(sides)] if let Some(fixed) = fixed_rand(1.0, sides) => fixed,
                parts => Expr::Dice(Box::new(parts)),
            },
            Expr::Rand(parts) => match parts.each_ref().map(|part| self.fold(part)) {
                [Expr::Number(low), Expr::Number(high)] if let Some(fixed) = fixed_rand(low, high) => fixed,
                parts => Expr::Rand(Box::new(parts)),
            },
            Expr::FixedChance(chance) => Expr::FixedChance(*chance),
            Expr::FixedRand(low, count) => Expr::FixedRand(*low, *count),
            Expr::Block(block) => Expr::Block(Arc::new(block.fold(block.first, self.bind))),
        }
    }
}
