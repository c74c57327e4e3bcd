//! A damage formula's JavaScript as a rulebook's formula.

mod engine;
mod term;

use std::collections::{BTreeSet, HashMap};

use super::left_out::Bearer;
use super::{Conversion, Use};
use crate::files::rulebook::rpg_maker::events::Shared;
use crate::files::rulebook::rpg_maker::javascript::{self, Kind, Node, Statement, tightness};
use crate::report::some_of;
use term::{SIGNED, SINGLE, Term, Value, or_zero};

/// These leave room within a rulebook's limits for what is put around a formula.
const LONGEST: usize = 2_500;
const DEEPEST: usize = 56;

/// A skill's `power`.
pub struct Power {
    steps: Vec<String>,
    value: Term,
}

impl Power {
    pub fn multiply(&mut self, factor: &str) {
        self.value = self.value.join("*", &Term::single(factor));
    }

    pub fn text(&self) -> String {
        self.steps.iter().chain([&self.value.text]).cloned().collect::<Vec<_>>().join("; ")
    }

    fn is_within_limits(&self) -> bool {
        let text = self.text();
        let depths = text.chars().scan(0, |depth, it| {
            *depth = *depth + usize::from(it == '(') - usize::from(it == ')' && *depth > 0);
            Some(*depth)
        });
        text.len() <= LONGEST && 2 * depths.max().unwrap_or(0) + text.matches('?').count() <= DEEPEST
    }
}

impl Conversion<'_> {
    /// Whatever cannot be translated counts as 0, and is reported.
    pub(super) fn translate(&self, id: Use, user_is_actor: bool) -> Power {
        let usable = self.usables[&id];
        let are_actors = [user_is_actor, user_is_actor != matches!(usable.scope, 1..=6 | 14)];
        let (steps, locals, unknown, not_done) = Default::default();
        let mut translator =
            Translator { conversion: self, id, are_actors, steps, locals, unknown, not_done, is_too_long: false };
        let power = javascript::parse(&usable.damage.formula).and_then(|statements| {
            let value = or_zero(translator.run(&statements, None, None));
            let power = Power { steps: std::mem::take(&mut translator.steps), value };
            if translator.is_too_long || !power.is_within_limits() {
                Err("it is too long".to_owned())
            } else {
                Ok(power)
            }
        });
        let report =
            |what: String| self.leave_out(what, &format!("{} › Formula", self.place_of(id)), [Bearer::Use(id)]);
        let listed = |parts: &BTreeSet<&str>| some_of(parts.iter().map(|it| format!("{it:.60}")));
        if !translator.unknown.is_empty() {
            report(format!(
                "Part of the formula cannot be translated, and counts as 0: {}",
                listed(&translator.unknown)
            ));
        }
        if !translator.not_done.is_empty() {
            report(format!(
                "Part of the formula cannot be translated, and is not done: {}",
                listed(&translator.not_done)
            ));
        }
        power.unwrap_or_else(|why| {
            report(format!("The formula cannot be translated, so it gives 0: {why}"));
            Power { steps: Vec::new(), value: Term::single(0) }
        })
    }
}

struct Translator<'a, 'f> {
    conversion: &'a Conversion<'a>,
    id: Use,
    /// Whether `a` is one, and whether `b` is.
    are_actors: [bool; 2],
    steps: Vec<String>,
    /// The step that has each of the formula's own variables.
    locals: HashMap<&'f str, Value>,
    unknown: BTreeSet<&'f str>,
    /// Statements that would change something.
    not_done: BTreeSet<&'f str>,
    is_too_long: bool,
}

impl<'f> Translator<'_, 'f> {
    /// Returns the value of the last statement that has one, or else `value`. Assignments hold only where `guard` does.
    fn run(&mut self, statements: &[Statement<'f>], guard: Option<&Term>, mut value: Value) -> Value {
        for (place, statement) in statements.iter().enumerate() {
            match statement {
                Statement::Value(node @ Node { kind: Kind::Assign(..), .. }) => value = self.assign(node, guard),
                Statement::Declaration(Node { kind: Kind::Name(name), .. }) => _ = self.locals.insert(name, None),
                Statement::Declaration(node) => _ = self.assign(node, guard),
                Statement::Value(node) => {
                    let before = std::mem::take(&mut self.unknown);
                    value = self.value(node);
                    let parts = std::mem::replace(&mut self.unknown, before);
                    // A call whose value is dropped is there for what it does.
                    if !parts.is_empty() && (place + 1 < statements.len() || matches!(node.kind, Kind::Call(..))) {
                        self.not_done.insert(node.text);
                    } else {
                        self.unknown.extend(parts);
                    }
                }
                Statement::If(condition, then, otherwise) => {
                    let mut condition = or_zero(self.value(condition));
                    if assigns(then) || assigns(otherwise) {
                        condition = self.step("test", condition);
                    }
                    let within = |inner: Term| guard.map_or(inner.clone(), |outer| outer.join("&&", &inner));
                    let then = self.run(then, Some(&within(condition.clone())), None);
                    value = condition.choose(then, self.run(otherwise, Some(&within(condition.not())), None));
                }
            }
        }
        value
    }

    /// Keeps a value as a step, so that it is worked out once.
    fn step(&mut self, name: &str, value: Term) -> Term {
        let letters: String = name.chars().filter(char::is_ascii_alphabetic).take(20).collect();
        let name = format!("{}_{}", letters.to_lowercase(), self.steps.len() + 1);
        self.steps.push(format!("{name} = {}", value.text));
        Term { is_truth: value.is_truth, ..Term::single(name) }
    }

    fn assign(&mut self, node: &Node<'f>, guard: Option<&Term>) -> Value {
        let (name, operator, right) = match &node.kind {
            Kind::Assign(operator, parts)
                if let [Node { kind: Kind::Name(name), .. }, right] = &**parts
                    && !["a", "b", "v"].contains(name) =>
            {
                (*name, operator, right)
            }
            _ => {
                self.not_done.insert(node.text);
                return if let Kind::Assign("=", parts) = &node.kind { self.value(&parts[1]) } else { None };
            }
        };
        let (old, right) = (self.locals.get(name).cloned(), self.value(right));
        let new = match ["+", "-", "*", "/"].into_iter().find(|it| operator.starts_with(it)) {
            Some(operator) => {
                let left = old.clone().unwrap_or_else(|| self.unknown(node));
                self.binary(left, operator, right)
            }
            None => right,
        };
        let new = if let Some(guard) = guard { guard.choose(new, old.flatten()) } else { new };
        let step = new.map(|new| self.step(name, new));
        self.locals.insert(name, step.clone());
        step
    }

    fn unknown(&mut self, node: &Node<'f>) -> Value {
        self.unknown.insert(node.text);
        Some(Term::single(0))
    }

    fn value(&mut self, node: &Node<'f>) -> Value {
        let term = match &node.kind {
            Kind::Number(number) => Term::single(number),
            Kind::Name(truth @ ("true" | "false")) => Term::single(u8::from(*truth == "true")).truth(),
            Kind::Name(name) if let Some(step) = self.locals.get(name) => step.clone()?,
            Kind::Unary("!", operand) => or_zero(self.value(operand)).not(),
            Kind::Unary("-", operand) => {
                Term { text: format!("-{}", self.value(operand)?.at(SINGLE)), tightness: SIGNED, is_truth: false }
            }
            Kind::Unary(_, operand) => self.value(operand)?,
            Kind::Binary(operator, parts) => {
                let (left, right) = (self.value(&parts[0]), self.value(&parts[1]));
                self.binary(left, operator, right)?
            }
            Kind::Choice(parts) => {
                let [condition, then, otherwise] = parts.each_ref().map(|part| self.value(part));
                or_zero(condition).choose(then, otherwise)?
            }
            Kind::Index(parts)
                if let [Node { kind: Kind::Name("v"), .. }, index] = &**parts
                    && let Some(id) = id_in(index) =>
            {
                self.conversion.findings.borrow_mut().indexed.insert(Shared::Variable(id));
                self.shared(Shared::Variable(id))
            }
            Kind::Member(object, name) => self.member(object, name).unwrap_or_else(|| self.unknown(node))?,
            Kind::Call(function, arguments) if let Kind::Member(object, name) = &function.kind => {
                self.method(object, name, arguments).unwrap_or_else(|| self.unknown(node))?
            }
            _ => self.unknown(node)?,
        };
        self.is_too_long |= term.text.len() > LONGEST;
        Some(term).filter(|_| !self.is_too_long)
    }

    fn binary(&mut self, left: Value, operator: &'static str, right: Value) -> Value {
        match (operator, left, right) {
            // In JavaScript these give one of their operands, and not 1 or 0.
            ("&&", left, right) if right.as_ref().is_none_or(|it| !it.is_truth) => {
                left?.choose(right, Some(Term::single(0)))
            }
            ("||", None, right) => right,
            ("||", Some(left), right) if !left.is_truth || right.as_ref().is_none_or(|it| !it.is_truth) => {
                let left = if left.text.contains("rand(") { self.step("either", left) } else { left };
                left.choose(Some(left.clone()), right)
            }
            (_, Some(left), Some(right)) => Some(left.join(operator, &right)),
            ("!=" | "!==", ..) => Some(Term::single(1).truth()),
            _ => tightness(operator).filter(|&it| it <= 4).map(|_| or_zero(None)),
        }
    }

    fn shared(&self, shared: Shared) -> Term {
        Term {
            is_truth: matches!(shared, Shared::Switch(_)),
            ..Term::single(self.conversion.read(shared, Bearer::Use(self.id)))
        }
    }
}

fn assigns(statements: &[Statement]) -> bool {
    statements.iter().any(|statement| match statement {
        Statement::Value(node) | Statement::Declaration(node) => matches!(node.kind, Kind::Assign(..)),
        Statement::If(_, then, otherwise) => assigns(then) || assigns(otherwise),
    })
}

fn id_in(node: &Node) -> Option<usize> {
    if let Kind::Number(id) = node.kind { (id.fract() == 0.0 && id < 1e6).then_some(id as usize) } else { None }
}
