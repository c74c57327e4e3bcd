//! A damage formula's JavaScript as a rulebook's formula.

use std::collections::{BTreeSet, HashMap};

use super::left_out::Bearer;
use super::stats;
use super::{Conversion, Use};
use crate::files::rulebook::rpg_maker::database::{DEATH, Effect, PARAMETERS, code};
use crate::files::rulebook::rpg_maker::events::Shared;
use crate::files::rulebook::rpg_maker::javascript::{self, Kind, Node, Statement, tightness};
use crate::report::some_of;

/// How tightly `?:` binds, and a sign, and a single value. The operators are between.
const CHOICE: u8 = 0;
const SIGNED: u8 = 8;
const SINGLE: u8 = 9;
/// These leave room within a rulebook's limits for what is put around a formula.
const LONGEST: usize = 2_500;
const DEEPEST: usize = 56;

/// Part of a rulebook's formula.
#[derive(Clone)]
struct Term {
    text: String,
    tightness: u8,
    /// Whether it is only ever 1 or 0.
    is_truth: bool,
}

/// `None` is JavaScript's undefined, which makes any sum not a number, and the damage 0.
type Value = Option<Term>;

impl Term {
    fn single(text: impl ToString) -> Self {
        Self { text: text.to_string(), tightness: SINGLE, is_truth: false }
    }

    fn truth(self) -> Self {
        Self { is_truth: true, ..self }
    }

    /// Its text, in brackets if it binds less tightly than this.
    fn at(&self, tightness: u8) -> String {
        if self.tightness < tightness { format!("({})", self.text) } else { self.text.clone() }
    }

    fn join(&self, operator: &'static str, right: &Self) -> Self {
        let tightness = tightness(operator).unwrap_or(SINGLE);
        let [left, right] = if operator == "**" {
            [self.at(SINGLE), right.at(SINGLE)]
        } else {
            [self.at(tightness), right.at(tightness + 1)]
        };
        Self { text: format!("{left} {operator:.2} {right}"), tightness, is_truth: tightness <= 4 }
    }

    fn choose(&self, then: Value, otherwise: Value) -> Value {
        match self.text.as_str() {
            "1" => return then,
            "0" => return otherwise,
            _ => then.as_ref().or(otherwise.as_ref())?,
        };
        let [then, otherwise] = [then, otherwise].map(or_zero);
        let text = format!("{} ? {} : {}", self.at(CHOICE + 1), then.at(CHOICE + 1), otherwise.text);
        Some(Self { text, tightness: CHOICE, is_truth: then.is_truth && otherwise.is_truth })
    }

    fn not(&self) -> Self {
        Self { text: format!("!{}", self.at(SINGLE)), tightness: SIGNED, is_truth: true }
    }
}

fn or_zero(value: Value) -> Term {
    value.unwrap_or_else(|| Term::single(0).truth())
}

fn call(function: &str, arguments: &[Term]) -> Term {
    Term::single(format!("{function}({})", arguments.iter().map(|it| it.text.as_str()).collect::<Vec<_>>().join(", ")))
}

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

    fn is_actor(&self, who: char) -> bool {
        self.are_actors[usize::from(who == 'b')]
    }

    /// `None` if it is not known.
    fn member(&mut self, object: &Node<'f>, name: &str) -> Option<Value> {
        let conversion = self.conversion;
        let who = match (&object.kind, name) {
            (Kind::Name("Math"), "PI") => return Some(Some(Term::single(std::f64::consts::PI))),
            (Kind::Name("Math"), "E") => return Some(Some(Term::single(std::f64::consts::E))),
            (_, "length") => return self.count_of(object).map(Some),
            _ => battler(object)?,
        };
        let stat = |key: &str| Term::single(format!("{who}.{key}"));
        Some(Some(match name {
            "hp" | "_hp" => stat("health"),
            "mp" | "_mp" => stat("mp"),
            "tp" | "_tp" => stat("tp"),
            "level" | "_level" if self.is_actor(who) => stat("level"),
            "level" | "_level" => {
                let place = conversion.place_of(self.id);
                conversion.note(format!(
                    "{place} reads {who}.level, which an enemy lacks. As in the game, a sum with it then gives 0"
                ));
                return Some(None);
            }
            "mhp" => stat("max_health"),
            "mmp" => stat("max_mp"),
            _ if PARAMETERS.iter().any(|&(_, known, _)| known == name) => stat(name),
            _ => {
                let (code, _) =
                    stats::named(name).filter(|it| matches!(it.0, code::EX_PARAMETER | code::SP_PARAMETER))?;
                Term::single(conversion.share(who, name).unwrap_or(u8::from(stats::is_rate(code)).to_string()))
            }
        }))
    }

    /// How many there are of `a.friendsUnit().aliveMembers()` and the like.
    fn count_of(&self, members: &Node) -> Option<Term> {
        let (unit, kind) = called(members)?;
        let side_of = |is_actor: bool| ['a', 'b'].into_iter().find(|&who| self.is_actor(who) == is_actor);
        let who = match (&unit.kind, called(unit)) {
            (Kind::Name("$gameParty"), _) => side_of(true)?,
            (Kind::Name("$gameTroop"), _) => side_of(false)?,
            (_, Some((owner, "friendsUnit"))) => battler(owner)?,
            (_, Some((owner, "opponentsUnit"))) => side_of(!self.is_actor(battler(owner)?))?,
            _ => return None,
        };
        match kind {
            "aliveMembers" => Some(Term::single(format!("{who}.allies"))),
            "deadMembers" => {
                let conversion = self.conversion;
                let mut members = conversion.database.troops.iter().flat_map(|(_, troop)| &troop.members);
                let mut effects = conversion.usables.values().flat_map(|it| &it.effects);
                if !self.is_actor(who) && (members.any(|it| it.hidden) || effects.any(|it| it.code == Effect::ESCAPE)) {
                    let what = "Here deadMembers() also counts enemies who are hidden or have fled".to_owned();
                    conversion.leave_out(what, &conversion.place_of(self.id), [Bearer::Use(self.id)]);
                }
                Some(Term::single(format!("{who}.fallen")))
            }
            _ => None,
        }
    }

    /// `None` if it is not known.
    fn method(&mut self, object: &Node<'f>, name: &str, arguments: &[Node<'f>]) -> Option<Value> {
        let id = || if let [only] = arguments { id_in(only) } else { None };
        Some(Some(match (&object.kind, name) {
            (Kind::Name("Math"), _) => return self.math(name, arguments),
            (Kind::Name("$gameVariables"), "value") => self.shared(Shared::Variable(id()?)),
            (Kind::Name("$gameSwitches"), "value") => self.shared(Shared::Switch(id()?)),
            (Kind::Name("$gameTroop"), "turnCount") => Term::single("(rounds + 1)"),
            (_, "clamp") if arguments.len() == 2 => {
                let all: Option<Vec<_>> = [object].into_iter().chain(arguments).map(|it| self.value(it)).collect();
                return Some(all.map(|all| call("clamp", &all)));
            }
            _ if arguments.is_empty() => self.question(battler(object)?, name)?,
            _ => self.question_about(battler(object)?, name, id()?)?,
        }))
    }

    fn math(&mut self, name: &str, arguments: &[Node<'f>]) -> Option<Value> {
        let Some(all) = arguments.iter().map(|it| self.value(it)).collect::<Option<Vec<_>>>() else {
            return Some(None);
        };
        let random = || Term::single("(rand(0, 999999) / 1000000)");
        Some(Some(match (name, &all[..]) {
            ("floor" | "ceil" | "round" | "abs" | "sqrt", [_]) | ("min" | "max", [_, _, ..]) => call(name, &all),
            ("min" | "max", [only]) => only.clone(),
            ("pow", [base, exponent]) => base.join("**", exponent),
            ("random", _) => random(),
            ("randomInt", [count]) => match count.text.parse::<u32>() {
                Ok(count @ 1..) => Term::single(format!("rand(0, {})", count - 1)),
                _ => call("floor", &[count.join("*", &random())]),
            },
            ("trunc", [number]) => {
                let number = self.step("number", number.clone());
                number.join("-", &number.join("%", &Term::single(1)))
            }
            _ => return None,
        }))
    }

    /// Such as `a.hpRate()`.
    fn question(&self, who: char, name: &str) -> Option<Term> {
        let (number, truth) = (Term::single, |text: String| Term::single(text).truth());
        Some(match name {
            "hpRate" => number(format!("({who}.health / {who}.max_health)")),
            "mpRate" => number(format!("({who}.mp / max({who}.max_mp, 1))")),
            "tpRate" => number(format!("({who}.tp / 100)")),
            "maxTp" => number("100".to_owned()),
            "isActor" | "isEnemy" => truth(u8::from(self.is_actor(who) == (name == "isActor")).to_string()),
            "isAlive" => truth(format!("({who}.health > 0)")),
            "isDead" => truth(format!("({who}.health == 0)")),
            "isDying" => truth(format!("({who}.health > 0 && {who}.health < {who}.max_health / 4)")),
            "isGuard" => truth(self.conversion.stat(who, "guard").map_or("0".to_owned(), |it| format!("({it} > 0)"))),
            _ => return None,
        })
    }

    /// Such as `b.isStateAffected(5)`.
    fn question_about(&self, who: char, name: &str, id: usize) -> Option<Term> {
        let conversion = self.conversion;
        let stacks = |is_up: bool| {
            let key = conversion.keys.buffs.get(&(id, is_up));
            key.map_or("0".to_owned(), |key| format!("{who}.has({})", super::names::quoted(key)))
        };
        Some(match name {
            "isStateAffected" if id == DEATH => self.question(who, "isDead")?,
            "isStateAffected" => Term::single(conversion.has_state(who, id).unwrap_or("0".to_owned())).truth(),
            "elementRate" => Term::single(conversion.element_rate(who, id)),
            "stateRate" if id == DEATH || conversion.states.contains_key(&id) => {
                Term::single(conversion.share_by_id(who, (code::STATE_RATE, id)).unwrap_or("1".to_owned()))
            }
            "param" => Term::single(format!("{who}.{}", PARAMETERS.get(id)?.0)),
            "buff" => Term::single(format!("({} - {})", stacks(true), stacks(false))),
            "isBuffAffected" | "isDebuffAffected" => {
                Term::single(format!("({} > 0)", stacks(name == "isBuffAffected"))).truth()
            }
            _ => return None,
        })
    }
}

fn assigns(statements: &[Statement]) -> bool {
    statements.iter().any(|statement| match statement {
        Statement::Value(node) | Statement::Declaration(node) => matches!(node.kind, Kind::Assign(..)),
        Statement::If(_, then, otherwise) => assigns(then) || assigns(otherwise),
    })
}

fn battler(node: &Node) -> Option<char> {
    match node.kind {
        Kind::Name("a") => Some('a'),
        Kind::Name("b") => Some('b'),
        _ => None,
    }
}

fn id_in(node: &Node) -> Option<usize> {
    if let Kind::Number(id) = node.kind { (id.fract() == 0.0 && id < 1e6).then_some(id as usize) } else { None }
}

/// The object and the name of a method that is called without arguments.
fn called<'n, 'f>(node: &'n Node<'f>) -> Option<(&'n Node<'f>, &'f str)> {
    match &node.kind {
        Kind::Call(function, arguments)
            if arguments.is_empty()
                && let Kind::Member(object, name) = &function.kind =>
        {
            Some((object, name))
        }
        _ => None,
    }
}
