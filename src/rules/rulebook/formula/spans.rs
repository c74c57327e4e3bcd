//! Where the steps and the names are in a formula's text, whether or not it has mistakes.

use std::ops::Range;

use super::tokens::{Token, tokens};
use super::variable::Who;

/// One step, as bytes of the formula's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StepSpan {
    pub name: Option<Range<usize>>,
    /// With any comment after it.
    pub expression: Range<usize>,
}

impl StepSpan {
    pub fn whole(&self) -> Range<usize> {
        self.name.as_ref().unwrap_or(&self.expression).start..self.expression.end
    }
}

pub fn step_spans(text: &str) -> Vec<StepSpan> {
    let step = |tokens: &[(Token, Range<usize>)]| {
        let (name, start) = match tokens {
            [(Token::Word(_), name), (Token::Sign("="), sign), ..] => (Some(name.clone()), sign.end),
            [(_, first), _, ..] => (None, first.start),
            _ => return None,
        };
        let written = &text[start..tokens.last()?.1.start.max(start)];
        let start = start + written.len() - written.trim_start().len();
        Some(StepSpan { name, expression: start..start + written.trim().len() })
    };
    tokens(text).split_inclusive(|(token, _)| *token == Token::EndOfStep).filter_map(step).collect()
}

/// What a name in a formula stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mention {
    StatOrPool(Who),
    SkillStat,
    Variable,
    Status,
    Type,
    /// A step, or a word such as `power`.
    Word,
}

/// Each name, without its `a.` or its quotation marks.
pub fn mentions(text: &str) -> Vec<(Mention, Range<usize>)> {
    let tokens = tokens(text);
    let mention = |(index, (token, span)): (usize, &(Token, Range<usize>))| {
        let back = |places: usize| index.checked_sub(places).map(|it| tokens[it].0);
        let is_after = |word: &str| matches!(back(2), Some(Token::Word(it)) if it.eq_ignore_ascii_case(word));
        let mention = match (back(1), token) {
            _ if matches!(tokens.get(index + 1), Some((Token::Sign("(" | "."), _))) => return None,
            (Some(Token::Sign("(")), Token::Quoted(_)) => {
                let mention = if is_after("has") { Mention::Status } else { Mention::Type };
                return Some((mention, span.start + 1..span.end - 1));
            }
            (Some(Token::Sign(".")), Token::Word(_) | Token::Dice(..)) if is_after("skill") => Mention::SkillStat,
            (Some(Token::Sign(".")), Token::Word(_) | Token::Dice(..)) if is_after("v") => Mention::Variable,
            (Some(Token::Sign(".")), Token::Word(_) | Token::Dice(..)) => {
                Mention::StatOrPool(if is_after("b") { Who::B } else { Who::A })
            }
            (_, Token::Word(_)) => Mention::Word,
            _ => return None,
        };
        Some((mention, span.clone()))
    };
    tokens.iter().enumerate().filter_map(mention).collect()
}
