//! The little JavaScript that damage formulas are written in, as a tree. It is never run.

use std::ops::Range;

const MOST_TOKENS: usize = 600;
const DEEPEST: usize = 40;

#[derive(Debug)]
pub struct Node<'a> {
    pub kind: Kind<'a>,
    /// As it is written.
    pub text: &'a str,
}

#[derive(Debug)]
pub enum Kind<'a> {
    Number(f64),
    Name(&'a str),
    /// A string or a list, which can only be an argument of something else.
    Other,
    Member(Box<Node<'a>>, &'a str),
    Index(Box<[Node<'a>; 2]>),
    Call(Box<Node<'a>>, Vec<Node<'a>>),
    Unary(&'static str, Box<Node<'a>>),
    Binary(&'static str, Box<[Node<'a>; 2]>),
    Choice(Box<[Node<'a>; 3]>),
    /// The operator is `=`, or one such as `+=`.
    Assign(&'static str, Box<[Node<'a>; 2]>),
}

#[derive(Debug)]
pub enum Statement<'a> {
    Value(Node<'a>),
    /// `var x = 1`, which unlike `x = 1` has no value.
    Declaration(Node<'a>),
    If(Node<'a>, Vec<Statement<'a>>, Vec<Statement<'a>>),
}

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Number(f64),
    Word(&'a str),
    Quoted,
    Sign(&'static str),
    End,
}

/// Longer signs come before those that they begin with.
const SIGNS: [&str; 38] = [
    "===", "!==", "**", "<=", ">=", "==", "!=", "&&", "||", "+=", "-=", "*=", "/=", "++", "--", "<<", ">>", "+", "-",
    "*", "/", "%", "<", ">", "!", "?", ":", "(", ")", "[", "]", "{", "}", ",", ".", "=", ";", "^",
];

/// How tightly an operator binds, from 1. A rulebook's operators bind in the same order.
pub fn tightness(operator: &str) -> Option<u8> {
    const LEVELS: [&[&str]; 7] = [
        &["||"],
        &["&&"],
        &["==", "!=", "===", "!=="],
        &["<", "<=", ">", ">="],
        &["+", "-"],
        &["*", "/", "%"],
        &["**"],
    ];
    LEVELS.iter().position(|level| level.contains(&operator)).map(|level| level as u8 + 1)
}

/// The statements of a formula, or what stands in the way.
pub fn parse(text: &str) -> Result<Vec<Statement<'_>>, String> {
    let mut parser = Parser { text, tokens: tokens(text)?, next: 0, depth: 0 };
    parser.statements(Token::End)
}

fn tokens(text: &str) -> Result<Vec<(Token<'_>, Range<usize>)>, String> {
    let (mut tokens, mut at) = (Vec::new(), 0);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let run = |is_part: fn(char) -> bool| rest.find(|it| !is_part(it)).unwrap_or(rest.len());
        let (token, length) = if first.is_whitespace() {
            (None, first.len_utf8())
        } else if rest.starts_with("//") {
            (None, run(|it| it != '\n'))
        } else if let Some(comment) = rest.strip_prefix("/*") {
            (None, comment.find("*/").ok_or("a comment is never closed")? + 4)
        } else if rest.trim_start_matches('.').starts_with(|it: char| it.is_ascii_digit()) {
            let digits = &rest[..run(|it| it.is_ascii_alphanumeric() || it == '.')];
            // A leading 0 makes it octal.
            let is_octal = first == '0' && digits[1..].starts_with(|it: char| it.is_ascii_digit());
            let number = digits.parse().ok().filter(|it: &f64| it.abs() < 1e15 && !is_octal);
            (Some(Token::Number(number.ok_or_else(|| format!("{digits:.20} is not a plain number"))?)), digits.len())
        } else if let length @ 1.. = run(|it| it.is_alphanumeric() || it == '_' || it == '$') {
            (Some(Token::Word(&rest[..length])), length)
        } else if let '"' | '\'' = first {
            (Some(Token::Quoted), rest[1..].find(first).ok_or("a quotation mark is never closed")? + 2)
        } else {
            let sign = SIGNS.into_iter().find(|sign| rest.starts_with(sign));
            (Some(Token::Sign(sign.ok_or_else(|| format!("it has the sign {first:?}"))?)), sign.map_or(0, str::len))
        };
        tokens.extend(token.map(|token| (token, at..at + length)));
        at += length;
        if tokens.len() > MOST_TOKENS {
            return Err("it is too long".to_owned());
        }
    }
    tokens.push((Token::End, text.len()..text.len()));
    Ok(tokens)
}

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<(Token<'a>, Range<usize>)>,
    next: usize,
    depth: usize,
}

type Parsed<T> = Result<T, String>;

impl<'a> Parser<'a> {
    fn peek(&self) -> Token<'a> {
        self.tokens[self.next].0
    }

    fn take(&mut self, token: Token) -> bool {
        let is_next = self.peek() == token;
        self.next += usize::from(is_next && token != Token::End);
        is_next
    }

    fn expect(&mut self, sign: &'static str) -> Parsed<()> {
        if self.take(Token::Sign(sign)) { Ok(()) } else { Err(self.stuck()) }
    }

    fn stuck(&self) -> String {
        match self.peek() {
            Token::End => "it stops too soon".to_owned(),
            Token::Sign("^") => "in JavaScript ^ works on bits, and is not a power".to_owned(),
            _ => format!("it cannot be followed at \"{:.20}\"", &self.text[self.tokens[self.next].1.start..]),
        }
    }

    /// The node that began at the token `first`, and has just ended.
    fn node(&self, first: usize, kind: Kind<'a>) -> Node<'a> {
        Node { kind, text: &self.text[self.tokens[first].1.start..self.tokens[self.next - 1].1.end] }
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.depth += 1;
        let parsed = if self.depth > DEEPEST { Err("it is nested too deeply".to_owned()) } else { parse(self) };
        self.depth -= 1;
        parsed
    }

    fn statements(&mut self, end: Token) -> Parsed<Vec<Statement<'a>>> {
        let mut all = Vec::new();
        while !self.take(end) {
            all.extend(self.nested(Self::statement)?);
        }
        Ok(all)
    }

    /// A block and a list between commas are several.
    fn statement(&mut self) -> Parsed<Vec<Statement<'a>>> {
        if self.take(Token::Sign(";")) {
            return Ok(Vec::new());
        } else if self.take(Token::Sign("{")) {
            return self.statements(Token::Sign("}"));
        } else if self.take(Token::Word("if")) {
            self.expect("(")?;
            let condition = self.expression()?;
            self.expect(")")?;
            let then = self.nested(Self::statement)?;
            let otherwise = if self.take(Token::Word("else")) { self.nested(Self::statement)? } else { Vec::new() };
            return Ok(vec![Statement::If(condition, then, otherwise)]);
        }
        let is_declaration = ["var", "let", "const"].into_iter().any(|word| self.take(Token::Word(word)));
        let mut all = Vec::new();
        while all.is_empty() || self.take(Token::Sign(",")) {
            all.push(if is_declaration { Statement::Declaration } else { Statement::Value }(self.expression()?));
        }
        let has_line_break = self.text[self.tokens[self.next - 1].1.end..self.tokens[self.next].1.start].contains('\n');
        let is_over =
            self.take(Token::Sign(";")) || has_line_break || matches!(self.peek(), Token::End | Token::Sign("}"));
        if is_over { Ok(all) } else { Err(self.stuck()) }
    }

    fn expression(&mut self) -> Parsed<Node<'a>> {
        let (first, left) = (self.next, self.operations(1)?);
        if self.take(Token::Sign("?")) {
            let then = self.nested(Self::expression)?;
            self.expect(":")?;
            let parts = [left, then, self.nested(Self::expression)?];
            return Ok(self.node(first, Kind::Choice(parts.into())));
        }
        let Token::Sign(operator @ ("=" | "+=" | "-=" | "*=" | "/=")) = self.peek() else { return Ok(left) };
        self.next += 1;
        let parts = [left, self.nested(Self::expression)?];
        Ok(self.node(first, Kind::Assign(operator, parts.into())))
    }

    /// Operands joined by operators that bind at least this tightly.
    fn operations(&mut self, loosest: u8) -> Parsed<Node<'a>> {
        let (first, mut left) = (self.next, self.operand()?);
        while let Token::Sign(operator) = self.peek()
            && let Some(level) = tightness(operator).filter(|&level| level >= loosest)
        {
            self.next += 1;
            let parts = [left, self.nested(|parser| parser.operations(level + u8::from(operator != "**")))?];
            left = self.node(first, Kind::Binary(operator, parts.into()));
        }
        Ok(left)
    }

    fn operand(&mut self) -> Parsed<Node<'a>> {
        let (first, token) = (self.next, self.peek());
        if !matches!(
            token,
            Token::Number(_) | Token::Word(_) | Token::Quoted | Token::Sign("-" | "+" | "!" | "(" | "[")
        ) {
            return Err(self.stuck());
        }
        self.next += 1;
        let kind = match token {
            Token::Number(number) => Kind::Number(number),
            Token::Word(name) => Kind::Name(name),
            Token::Sign("(") => {
                let inner = self.nested(Self::expression)?;
                self.expect(")").map(|()| inner.kind)?
            }
            Token::Sign("[") => self.list("]").map(|_| Kind::Other)?,
            Token::Sign(operator) => Kind::Unary(operator, self.nested(Self::operand)?.into()),
            Token::Quoted | Token::End => Kind::Other,
        };
        let mut node = self.node(first, kind);
        loop {
            let kind = if self.take(Token::Sign(".")) {
                let Token::Word(name) = self.peek() else { return Err(self.stuck()) };
                self.next += 1;
                Kind::Member(node.into(), name)
            } else if self.take(Token::Sign("[")) {
                let index = self.nested(Self::expression)?;
                self.expect("]").map(|()| Kind::Index([node, index].into()))?
            } else if self.take(Token::Sign("(")) {
                Kind::Call(node.into(), self.list(")")?)
            } else {
                return Ok(node);
            };
            node = self.node(first, kind);
        }
    }

    fn list(&mut self, end: &'static str) -> Parsed<Vec<Node<'a>>> {
        let mut all = Vec::new();
        while self.peek() != Token::Sign(end) && (all.is_empty() || self.take(Token::Sign(","))) {
            all.push(self.nested(Self::expression)?);
        }
        self.expect(end).map(|()| all)
    }
}
