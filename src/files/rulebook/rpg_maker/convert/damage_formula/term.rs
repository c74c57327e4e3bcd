//! Putting a rulebook's formula together, with only the brackets that it needs.

use crate::files::rulebook::rpg_maker::javascript::tightness;

/// How tightly `?:` binds, and a sign, and a single value. The operators are between.
const CHOICE: u8 = 0;
pub const SIGNED: u8 = 8;
pub const SINGLE: u8 = 9;

/// Part of a rulebook's formula.
#[derive(Clone)]
pub struct Term {
    pub text: String,
    pub tightness: u8,
    /// Whether it is only ever 1 or 0.
    pub is_truth: bool,
}

/// `None` is JavaScript's undefined, which makes any sum not a number, and the damage 0.
pub type Value = Option<Term>;

impl Term {
    pub fn single(text: impl ToString) -> Self {
        Self { text: text.to_string(), tightness: SINGLE, is_truth: false }
    }

    pub fn truth(self) -> Self {
        Self { is_truth: true, ..self }
    }

    /// Its text, in brackets if it binds less tightly than this.
    pub fn at(&self, tightness: u8) -> String {
        if self.tightness < tightness { format!("({})", self.text) } else { self.text.clone() }
    }

    pub fn join(&self, operator: &'static str, right: &Self) -> Self {
        let tightness = tightness(operator).unwrap_or(SINGLE);
        let [left, right] = if operator == "**" {
            [self.at(SINGLE), right.at(SINGLE)]
        } else {
            [self.at(tightness), right.at(tightness + 1)]
        };
        Self { text: format!("{left} {operator:.2} {right}"), tightness, is_truth: tightness <= 4 }
    }

    pub fn choose(&self, then: Value, otherwise: Value) -> Value {
        match self.text.as_str() {
            "1" => return then,
            "0" => return otherwise,
            _ => then.as_ref().or(otherwise.as_ref())?,
        };
        let [then, otherwise] = [then, otherwise].map(or_zero);
        let text = format!("{} ? {} : {}", self.at(CHOICE + 1), then.at(CHOICE + 1), otherwise.text);
        Some(Self { text, tightness: CHOICE, is_truth: then.is_truth && otherwise.is_truth })
    }

    pub fn not(&self) -> Self {
        Self { text: format!("!{}", self.at(SINGLE)), tightness: SIGNED, is_truth: true }
    }
}

pub fn or_zero(value: Value) -> Term {
    value.unwrap_or_else(|| Term::single(0).truth())
}

pub fn call(function: &str, arguments: &[Term]) -> Term {
    Term::single(format!("{function}({})", arguments.iter().map(|it| it.text.as_str()).collect::<Vec<_>>().join(", ")))
}
