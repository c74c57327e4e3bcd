//! From a formula's text to its tree, by precedence climbing.

use std::ops::Range;
use std::sync::Arc;

use super::Formula;
use super::evaluate::MOST_DICE;
use super::expression::{Binary, Block, Expr, Source, StepText, Unary};
use super::tokens::{Mistake, Token, tokens};
use super::variable::{Attribute, Names, Scope, Variable, Who};
use crate::rules::grouped;
use crate::rules::rulebook::catalogue::{Index, unknown};

/// In characters.
pub const LONGEST: usize = 4_000;
const DEEPEST: usize = 64;
/// An unknown name takes a search for the nearest, so a formula of nothing else must stop somewhere.
const MOST_MISTAKES: usize = 10;

/// Each with how it is written.
const FUNCTIONS: [(&str, &str); 11] = [
    ("min", "min(x, y)"),
    ("max", "max(x, y)"),
    ("floor", "floor(x)"),
    ("ceil", "ceil(x)"),
    ("round", "round(x)"),
    ("abs", "abs(x)"),
    ("sqrt", "sqrt(x)"),
    ("clamp", "clamp(x, low, high)"),
    ("dice", "dice(count, sides)"),
    ("rand", "rand(low, high)"),
    ("chance", "chance(percent)"),
];

type Parsed = Result<Expr<Variable>, Mistake>;

/// The formula, or all that is wrong with it. `place` says where it is, for warnings.
pub fn parse(text: &str, place: String, scope: Scope, names: &Names) -> Result<Formula, Vec<Mistake>> {
    if let Some((at, _)) = text.char_indices().nth(LONGEST) {
        let message = format!("this formula is longer than the limit of {} characters", grouped(LONGEST as u64));
        return Err(vec![Mistake { span: at..at, message }]);
    }
    let mut parser =
        Parser { text, tokens: tokens(text), next: 0, depth: 0, scope, names, steps: Vec::new(), mistakes: Vec::new() };
    let steps = parser.steps();
    if parser.mistakes.is_empty() && steps.is_empty() {
        parser.mistakes.push(Mistake { span: 0..0, message: "this formula is empty".to_owned() });
    }
    if !parser.mistakes.is_empty() {
        return Err(parser.mistakes);
    }
    Ok(Arc::new(Block::new(0, steps, Arc::new(Source::new(place, parser.steps)))))
}

/// An operator between two values, and how tightly it binds.
fn binary(sign: &str) -> Option<(Binary, u8)> {
    Some(match sign {
        "||" => (Binary::Or, 1),
        "&&" => (Binary::And, 2),
        "==" | "===" => (Binary::Equal, 3),
        "!=" | "!==" => (Binary::Unequal, 3),
        "<" => (Binary::Less, 4),
        "<=" => (Binary::AtMost, 4),
        ">" => (Binary::Greater, 4),
        ">=" => (Binary::AtLeast, 4),
        "+" => (Binary::Add, 5),
        "-" => (Binary::Subtract, 5),
        "*" => (Binary::Multiply, 6),
        "/" => (Binary::Divide, 6),
        "%" => (Binary::Remainder, 6),
        _ => return None,
    })
}

fn chain(first: Expr<Variable>, rest: Vec<(Binary, Expr<Variable>)>) -> Expr<Variable> {
    if rest.is_empty() { first } else { Expr::Chain(Box::new(first), rest) }
}

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<(Token<'a>, Range<usize>)>,
    next: usize,
    depth: usize,
    scope: Scope,
    names: &'a Names,
    steps: Vec<StepText>,
    mistakes: Vec<Mistake>,
}

impl<'a> Parser<'a> {
    fn peek(&self) -> Token<'a> {
        self.tokens.get(self.next).map_or(Token::EndOfStep, |(token, _)| *token)
    }

    fn span(&self) -> Range<usize> {
        self.tokens[self.next.min(self.tokens.len() - 1)].1.clone()
    }

    fn take(&mut self, sign: &'static str) -> bool {
        let is_next = self.peek() == Token::Sign(sign);
        self.next += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, sign: &'static str) -> Result<(), Mistake> {
        if self.take(sign) { Ok(()) } else { Err(self.expected(&format!("\"{sign}\""))) }
    }

    fn expected(&self, what: &str) -> Mistake {
        let message = match self.peek() {
            Token::Bad(why) => why.to_owned(),
            Token::EndOfStep if self.next > 0 && self.tokens[self.next - 1].0 == Token::Sign("%") => {
                "% gives a remainder. Write a chance as a bare number, and a share as * 0.5".to_owned()
            }
            Token::Sign("=") if self.next == 0 => "a formula does not begin with =".to_owned(),
            Token::Word("and" | "or" | "AND" | "OR") => "\"and\" is written &&, and \"or\" is written ||".to_owned(),
            Token::Dice(..) if what == "an operator" => {
                "a number of dice that varies is written dice(count, sides)".to_owned()
            }
            Token::EndOfStep => format!("{what} is missing at the end"),
            Token::Sign("=") => "to compare, write ==. Only a step begins with a name and =".to_owned(),
            _ => format!("{what} should come here, not {:?}", &self.text[self.span()]),
        };
        Mistake { span: self.span(), message }
    }

    /// Notes a mistake that does not stop the rest from being read.
    fn refuse(&mut self, span: Range<usize>, message: impl FnOnce(&Self) -> String) -> Expr<Variable> {
        if self.mistakes.len() < MOST_MISTAKES {
            self.mistakes.push(Mistake { span, message: message(self) });
        }
        Expr::Number(0.0)
    }

    fn steps(&mut self) -> Vec<Expr<Variable>> {
        let mut steps = Vec::new();
        while self.next < self.tokens.len() {
            if self.peek() != Token::EndOfStep {
                steps.push(self.step());
            }
            self.next += 1;
        }
        steps
    }

    /// Reads up to the end of a step, even if there is a mistake in it.
    fn step(&mut self) -> Expr<Variable> {
        let name = match self.tokens[self.next..] {
            [(Token::Word(name), _), (Token::Sign("="), _), ..] => Some(name.to_owned()),
            _ => None,
        };
        self.next += if name.is_some() { 2 } else { 0 };
        let first = self.next;
        self.depth = 0;
        let parsed = self.expression().and_then(|expression| {
            if self.peek() == Token::EndOfStep { Ok(expression) } else { Err(self.expected("an operator")) }
        });
        while self.peek() != Token::EndOfStep {
            self.next += 1;
        }
        // Comments and line breaks become single spaces.
        let mut expression = String::new();
        for (index, (_, span)) in self.tokens[first..self.next].iter().enumerate() {
            expression.extend((index > 0 && self.tokens[first + index - 1].1.end < span.start).then_some(' '));
            expression.extend(self.text[span.clone()].chars().filter(|it| !it.is_control()));
        }
        self.steps.push(StepText { name, expression });
        parsed.unwrap_or_else(|Mistake { span, message }| self.refuse(span, |_| message))
    }

    fn nested(&mut self, parse: fn(&mut Self) -> Parsed) -> Parsed {
        if self.depth == DEEPEST {
            let message = format!("this formula is nested deeper than the limit of {DEEPEST}");
            return Err(Mistake { span: self.span(), message });
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    fn expression(&mut self) -> Parsed {
        let condition = self.operations(1)?;
        if !self.take("?") {
            return Ok(condition);
        }
        let then = self.nested(Self::expression)?;
        self.expect(":")?;
        Ok(Expr::Choice(Box::new([condition, then, self.nested(Self::expression)?])))
    }

    /// Operands joined by operators that bind at least this tightly.
    fn operations(&mut self, loosest: u8) -> Parsed {
        let (first, mut rest) = (self.operand()?, Vec::new());
        while let Token::Sign(sign) = self.peek()
            && let Some((operator, tightness)) = binary(sign).filter(|&(_, tightness)| tightness >= loosest)
        {
            self.next += 1;
            rest.push((operator, self.operations(tightness + 1)?));
        }
        Ok(chain(first, rest))
    }

    fn operand(&mut self) -> Parsed {
        let is_signed = matches!(self.peek(), Token::Sign("-" | "+" | "!"));
        let (base, span) = (self.signed()?, self.span());
        if !self.take("**") {
            return Ok(base);
        }
        if is_signed {
            self.refuse(span, |_| "a sign before a power can be read two ways. Write -(x ** y) or (-x) ** y".into());
        }
        Ok(chain(base, vec![(Binary::Power, self.nested(Self::operand)?)]))
    }

    fn signed(&mut self) -> Parsed {
        let operator = match self.peek() {
            Token::Sign("-") => Some(Unary::Negate),
            Token::Sign("!") => Some(Unary::Not),
            Token::Sign("+") => None,
            _ => return self.value(),
        };
        self.next += 1;
        let operand = self.nested(Self::signed)?;
        Ok(match operator {
            Some(operator) => Expr::Unary(operator, Box::new(operand)),
            None => operand,
        })
    }

    fn value(&mut self) -> Parsed {
        let (token, span) = (self.peek(), self.span());
        if !matches!(token, Token::Number(_) | Token::Dice(..) | Token::Word(_) | Token::Sign("(")) {
            return Err(self.expected("a value"));
        }
        self.next += 1;
        match token {
            Token::Number(number) => Ok(Expr::Number(number)),
            Token::Dice(count, sides) => {
                Ok(self.function("dice", vec![Expr::Number(count), Expr::Number(sides)], span))
            }
            Token::Word(word) if self.take("(") => self.call(word, span),
            Token::Word(word) if self.take(".") => self.member(word, span),
            Token::Word(word) => Ok(self.word(word, span)),
            _ => {
                let inner = self.nested(Self::expression)?;
                self.expect(")").map(|()| inner)
            }
        }
    }

    fn call(&mut self, name: &str, span: Range<usize>) -> Parsed {
        let mut arguments = Vec::new();
        while self.peek() != Token::Sign(")") && (arguments.is_empty() || self.take(",")) {
            arguments.push(self.nested(Self::expression)?);
        }
        self.expect(")")?;
        Ok(self.function(&name.to_lowercase(), arguments, span))
    }

    fn function(&mut self, name: &str, arguments: Vec<Expr<Variable>>, span: Range<usize>) -> Expr<Variable> {
        if matches!(name, "dice" | "rand" | "chance") && !self.scope.battle {
            return self.refuse(span, |it| format!("there is no luck here: it can read only {}", it.scope.in_words()));
        }
        let unary = |operator, operand: &Expr<Variable>| Expr::Unary(operator, Box::new(operand.clone()));
        match (name, &arguments[..]) {
            ("floor", [x]) => unary(Unary::Floor, x),
            ("ceil", [x]) => unary(Unary::Ceil, x),
            ("round", [x]) => unary(Unary::Round, x),
            ("abs", [x]) => unary(Unary::Abs, x),
            ("sqrt", [x]) => unary(Unary::Sqrt, x),
            ("min" | "max", [first, rest @ ..]) if !rest.is_empty() => {
                let operator = if name == "min" { Binary::Min } else { Binary::Max };
                chain(first.clone(), rest.iter().map(|next| (operator, next.clone())).collect())
            }
            ("clamp", [x, low, high]) => {
                chain(x.clone(), vec![(Binary::Max, low.clone()), (Binary::Min, high.clone())])
            }
            ("dice", [Expr::Number(count), _]) if *count > f64::from(MOST_DICE) => {
                self.refuse(span, |_| format!("{count} dice are more than the limit of {}", grouped(MOST_DICE)))
            }
            ("dice", [count, sides]) => Expr::Dice(Box::new([count.clone(), sides.clone()])),
            ("rand", [low, high]) => Expr::Rand(Box::new([low.clone(), high.clone()])),
            ("chance", [percent]) => Expr::Chance(Box::new(percent.clone())),
            _ => self.refuse(span, |_| match FUNCTIONS.into_iter().find(|&(known, _)| known == name) {
                Some((_, usage)) => format!("{name} is written {usage}"),
                None if name == "if" => "a choice is written condition ? x : y".to_owned(),
                None if name == "pow" => "a power is written x ** y".to_owned(),
                None => unknown("function", name, FUNCTIONS.into_iter().map(|(known, _)| known)),
            }),
        }
    }

    fn word(&mut self, word: &str, span: Range<usize>) -> Expr<Variable> {
        let key = word.to_lowercase();
        let is_named = |step: &StepText| step.name.as_ref().is_some_and(|name| name.to_lowercase() == key);
        if let Some(step) = self.steps.iter().rposition(is_named) {
            return Expr::Step(step);
        }
        let is_strike_step = self.scope.strike_steps && self.names.strike_steps.find(word).is_some();
        match self.scope.words().into_iter().find(|(known, ..)| *known == key) {
            // A rulebook that is older than this word may have a step of that name.
            Some((_, Variable::EnemyLevel, _)) if is_strike_step => Expr::Read(Variable::StrikeStep(key.into())),
            Some((_, variable, true)) => Expr::Read(variable),
            _ if is_strike_step => Expr::Read(Variable::StrikeStep(key.into())),
            Some(_) => self.out_of_scope(word, span),
            None if key == "true" || key == "false" => Expr::Number(f64::from(key == "true")),
            None => self.refuse(span, |parser| parser.unknown_word(word)),
        }
    }

    fn out_of_scope(&mut self, word: &str, span: Range<usize>) -> Expr<Variable> {
        self.refuse(span, |it| format!("there is no {word} here: this formula can read {}", it.scope.in_words()))
    }

    fn unknown_word(&self, word: &str) -> String {
        let (names, scope) = (self.names, self.scope);
        if scope.battle && (names.stats.find(word).is_some() || names.pools.find(word).is_some()) {
            return format!("say whose {word} this is, as in \"a.{word}\"");
        } else if scope.skill && names.skill_stats.find(word).is_some() {
            return format!("a skill's {word} is written \"skill.{word}\"");
        }
        let words = scope.words().into_iter().filter(|&(.., is_here)| is_here).map(|(word, ..)| word);
        let steps = self.steps.iter().filter_map(|step| step.name.as_deref());
        let known = steps.chain(names.strike_steps.iter().filter(|_| scope.strike_steps));
        unknown("name", word, known.chain(words.map(|word| -> &str { word })))
    }

    /// What follows `a.`, `b.`, `skill.` or `v.`.
    fn member(&mut self, object: &str, object_span: Range<usize>) -> Parsed {
        let (Token::Word(_) | Token::Dice(..), span) = (self.peek(), self.span()) else {
            return Err(self.expected("a name"));
        };
        self.next += 1;
        let (name, scope, names) = (&self.text[span.clone()], self.scope, self.names);
        let (who, is_here) = match &object.to_lowercase()[..] {
            "a" => (Some(Who::A), scope.battle),
            "b" => (Some(Who::B), scope.target),
            "skill" => (None, scope.skill),
            "v" if scope.battle => {
                let unknown = |_: &Self| unknown("variable", name, names.variables.iter());
                let read = names.variables.find(name).map(|it| Expr::Read(Variable::Shared(it)));
                return Ok(read.unwrap_or_else(|| self.refuse(span, unknown)));
            }
            "v" => return Ok(self.out_of_scope(object, object_span)),
            "math" => return Err(Mistake { span: object_span, message: format!("write {name} without \"Math.\"") }),
            _ => {
                let message = format!("there is no {object:?}. The user is a, the target is b, and the skill is skill");
                return Err(Mistake { span: object_span, message });
            }
        };
        let variable = match who {
            Some(who) => self.attribute(name, span)?.map(|attribute| Variable::Of(who, attribute)),
            None => names.skill_stats.find(name).map(Variable::SkillStat).or_else(|| {
                self.refuse(span, |_| unknown("[skill_stats] field", name, names.skill_stats.iter()));
                None
            }),
        };
        Ok(if is_here {
            variable.map_or(Expr::Number(0.0), Expr::Read)
        } else {
            self.out_of_scope(object, object_span)
        })
    }

    /// `None` if it has been refused.
    fn attribute(&mut self, name: &str, span: Range<usize>) -> Result<Option<Attribute>, Mistake> {
        let names = self.names;
        let found = match &name.to_lowercase()[..] {
            "allies" => Some(Attribute::Allies),
            "fallen" => Some(Attribute::Fallen),
            "has" => return self.named_in_brackets("status", &names.statuses).map(|it| it.map(Attribute::Has)),
            "is" => return self.named_in_brackets("type", &names.types).map(|it| it.map(Attribute::Is)),
            "takes" if self.peek() == Token::Sign("(") => {
                return self.named_in_brackets("type", &names.types).map(|it| it.map(Attribute::Takes));
            }
            _ => names.stats.find(name).map(Attribute::Stat).or(names.pools.find(name).map(Attribute::Pool)),
        };
        if found.is_none() {
            let known = names.stats.iter().chain(names.pools.iter()).chain(["allies", "fallen", "has", "is", "takes"]);
            self.refuse(span, |_| unknown("stat", name, known));
        }
        Ok(found)
    }

    fn named_in_brackets(&mut self, kind: &str, known: &Index) -> Result<Option<usize>, Mistake> {
        self.expect("(")?;
        let (Token::Quoted(name), span) = (self.peek(), self.span()) else {
            return Err(self.expected(&format!("a {kind}'s name in quotation marks")));
        };
        self.next += 1;
        self.expect(")")?;
        if known.find(name).is_none() {
            self.refuse(span.start + 1..span.end - 1, |_| unknown(kind, name, known.iter()));
        }
        Ok(known.find(name))
    }
}
