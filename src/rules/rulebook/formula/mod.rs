//! Formulas: how they are [parsed](parse), how constants are [folded](fold) into them, and how they are worked out.
//!
//! A parsed formula reads [`Variable`]s. Folding replaces each by a number or by a place in the battle's state.

mod evaluate;
mod expression;
mod fold;
mod parse;
mod spans;
mod tokens;
mod variable;

pub use evaluate::Evaluation;
pub use expression::{Binary, Block, Expr, Source, StepText, round};
pub use parse::parse;
pub use spans::{Mention, StepSpan, mentions, step_spans};
pub use variable::{Attribute, Names, Scope, Variable, Who};

/// A formula as the rulebook has it.
pub type Formula = std::sync::Arc<Block<Variable>>;

/// A formula for one place in one match-up. It reads the state's values by their indexes.
pub type Compiled = Expr<u32>;
