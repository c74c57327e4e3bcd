//! The tree of a formula, and what its operators do.

use std::fmt;
use std::sync::{Arc, OnceLock};

/// An expression that reads values named by `V`.
#[derive(Clone, Debug)]
// A plain tag is quicker to match on than one packed into a field.
#[repr(u8)]
pub enum Expr<V> {
    Number(f64),
    Read(V),
    /// The value of an earlier step.
    Step(usize),
    Unary(Unary, Box<Self>),
    /// Operations done from left to right. A long sum is therefore no deeper than a short one.
    Chain(Box<Self>, Vec<(Binary, Self)>),
    /// A condition, then the values for when it holds and when it does not.
    Choice(Box<[Self; 3]>),
    Chance(Box<Self>),
    /// A [`Self::Chance`] that is known, above 0 and below 1.
    FixedChance(f64),
    /// A [`Self::Rand`] or a single die whose ends are known: the lowest, and how many values there are.
    FixedRand(f64, u32),
    /// A count, and a number of sides.
    Dice(Box<[Self; 2]>),
    /// The lowest and the highest.
    Rand(Box<[Self; 2]>),
    /// A whole formula, whose value is that of its last step.
    Block(Arc<Block<V>>),
}

/// The steps of a formula.
#[derive(Debug)]
pub struct Block<V> {
    /// The number of the first step. A formula that is worked out within another numbers its steps after that one's.
    pub first: usize,
    pub steps: Vec<Expr<V>>,
    /// How many operations it holds, as a measure of the time and memory that it takes.
    pub size: u64,
    pub source: Arc<Source>,
    /// Something that it reads, and its own value whenever that is 0. Most conditions on a status end there.
    pub if_zero: Option<(V, f64)>,
}

/// Where a formula came from, for logs and warnings.
#[derive(Debug, Default)]
pub struct Source {
    /// Such as "skills.Fire.power (line 12)".
    pub place: String,
    pub steps: Vec<StepText>,
    warning: OnceLock<String>,
}

/// One step as it was written.
#[derive(Clone, Debug)]
pub struct StepText {
    pub name: Option<String>,
    pub expression: String,
}

impl fmt::Display for StepText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.iter().try_for_each(|name| write!(f, "{name} = "))?;
        f.write_str(&self.expression)
    }
}

impl Source {
    pub fn new(place: String, steps: Vec<StepText>) -> Self {
        Self { place, steps, warning: OnceLock::new() }
    }

    /// Notes that a value had to be replaced. Only the first such warning is kept.
    #[cold]
    pub fn warn(&self, what: impl FnOnce() -> String) {
        self.warning.get_or_init(|| format!("{}: {}", self.place, what()));
    }

    /// Takes on the [`Self::warning`] of a copy of this formula, unless it has one of its own.
    pub fn take_warning(&self, warning: String) {
        self.warning.get_or_init(|| warning);
    }

    /// What has gone wrong with this formula in any battle so far.
    pub fn warning(&self) -> Option<&str> {
        self.warning.get().map(String::as_str)
    }

    /// The index of the last step with this name.
    pub fn step(&self, name: &str) -> Option<usize> {
        let name = name.to_lowercase();
        self.steps.iter().rposition(|step| step.name.as_ref().is_some_and(|it| it.to_lowercase() == name))
    }
}

impl<V> Block<V> {
    pub fn new(first: usize, steps: Vec<Expr<V>>, source: Arc<Source>) -> Self {
        let mut size = 0;
        steps.iter().for_each(|step| step.visit(&mut |_| size += 1));
        Self { first, steps, size, source, if_zero: None }
    }

    /// A formula that is only a number.
    pub fn constant(number: f64) -> Arc<Self> {
        Arc::new(Self::new(0, vec![Expr::Number(number)], Arc::default()))
    }

    /// Shows `see` everything that the steps read.
    pub fn reads(&self, see: &mut impl FnMut(&V)) {
        self.steps.iter().for_each(|step| step.reads(see));
    }
}

impl<V> Expr<V> {
    /// Its value, if that is known without a battle.
    pub fn as_number(&self) -> Option<f64> {
        if let Self::Number(number) = *self { Some(number) } else { None }
    }

    /// Whether it is known never to hold.
    #[inline]
    pub fn is_zero(&self) -> bool {
        matches!(self, Self::Number(0.0))
    }

    /// Shows `see` everything that it reads, even within other formulas.
    pub fn reads(&self, see: &mut impl FnMut(&V)) {
        self.visit(&mut |part| match part {
            Self::Read(value) => see(value),
            Self::Block(block) => block.reads(see),
            _ => {}
        });
    }

    pub fn has_luck(&self) -> bool {
        let mut has_luck = false;
        self.visit(&mut |part| match part {
            Self::Block(block) => has_luck |= block.steps.iter().any(Self::has_luck),
            Self::Chance(_) | Self::FixedChance(_) | Self::Dice(_) | Self::Rand(_) | Self::FixedRand(..) => {
                has_luck = true
            }
            _ => {}
        });
        has_luck
    }

    /// Shows `see` itself and all of its parts, without entering a [`Self::Block`].
    pub fn visit(&self, see: &mut dyn FnMut(&Self)) {
        see(self);
        match self {
            Self::Number(_) | Self::Read(_) | Self::Step(_) | Self::Block(_) => {}
            Self::FixedChance(_) | Self::FixedRand(..) => {}
            Self::Unary(_, part) | Self::Chance(part) => part.visit(see),
            Self::Chain(first, rest) => {
                first.visit(see);
                rest.iter().for_each(|(_, part)| part.visit(see));
            }
            Self::Choice(parts) => parts.iter().for_each(|part| part.visit(see)),
            Self::Dice(parts) | Self::Rand(parts) => parts.iter().for_each(|part| part.visit(see)),
        }
    }
}

/// As in JavaScript, what is not a number is false.
#[inline]
pub(super) fn holds(value: f64) -> bool {
    value.abs() > 0.0
}

/// The nearest whole number, halves up.
#[inline]
pub fn round(value: f64) -> f64 {
    floor(value + 0.5)
}

/// [`f64::floor`] but for the sign of 0. On most processors that is a call to a library, and far slower.
#[inline]
fn floor(value: f64) -> f64 {
    /// Adding this leaves no bits for a fraction.
    const NO_FRACTION: f64 = (3_u64 << 51) as f64;
    if value.abs() >= 1e15 {
        return value.floor();
    }
    let nearest = value + NO_FRACTION - NO_FRACTION;
    nearest - if nearest > value { 1.0 } else { 0.0 }
}

/// `%`, which is slow too unless it can be done in whole numbers.
#[inline]
fn remainder(left: f64, right: f64) -> f64 {
    let (whole, divisor) = (left as u32, right as u32);
    let are_whole = f64::from(whole).to_bits() == left.to_bits() && f64::from(divisor) == right && divisor > 0;
    if are_whole { (whole % divisor).into() } else { left % right }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Negate,
    Not,
    Floor,
    Ceil,
    Round,
    Abs,
    Sqrt,
}

impl Unary {
    #[inline]
    pub(super) fn apply(self, value: f64) -> f64 {
        match self {
            Self::Negate => -value,
            Self::Not => f64::from(!holds(value)),
            Self::Floor => floor(value).copysign(value),
            Self::Ceil => (-floor(-value)).copysign(value),
            Self::Round => round(value),
            Self::Abs => value.abs(),
            Self::Sqrt => value.sqrt(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    And,
    Or,
    Min,
    Max,
}

impl Binary {
    /// `right` is called only if it is needed.
    #[inline(always)]
    pub(super) fn apply(self, left: f64, right: impl FnOnce() -> f64) -> f64 {
        if let Some(settled) = self.settled_by(left) {
            return settled;
        }
        let right = right();
        match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => left / right,
            Self::Remainder => remainder(left, right),
            // The standard library's power may differ between systems.
            Self::Power => libm::pow(left, right),
            Self::Less => f64::from(left < right),
            Self::AtMost => f64::from(left <= right),
            Self::Greater => f64::from(left > right),
            Self::AtLeast => f64::from(left >= right),
            Self::Equal => f64::from(left == right),
            Self::Unequal => f64::from(left != right),
            Self::And | Self::Or => f64::from(holds(right)),
            // `f64::min` would hide a value that is not a number, of which the user must be told.
            Self::Min | Self::Max if left.is_nan() || right.is_nan() => f64::NAN,
            Self::Min => left.min(right),
            Self::Max => left.max(right),
        }
    }

    /// The value, if the left side alone settles it.
    #[inline(always)]
    pub(super) fn settled_by(self, left: f64) -> Option<f64> {
        match self {
            Self::And if !holds(left) => Some(0.0),
            Self::Or if holds(left) => Some(1.0),
            _ => None,
        }
    }
}
