//! Splitting a formula's text into numbers, words and signs.

use std::ops::Range;

/// Something wrong in a formula, and the bytes of its text where that is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub span: Range<usize>,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    Number(f64),
    /// A count, and a number of sides.
    Dice(f64, f64),
    Word(&'a str),
    Quoted(&'a str),
    Sign(&'static str),
    /// Text that is none of these, and why.
    Bad(&'static str),
    /// A semicolon, or a line break that is not in the middle of an expression.
    EndOfStep,
}

/// Longer signs come before those that they begin with.
const SIGNS: [&str; 24] = [
    "===", "!==", "**", "<=", ">=", "==", "!=", "&&", "||", "+", "-", "*", "/", "%", "<", ">", "!", "?", ":", "(", ")",
    ",", ".", "=",
];

/// Every token with its place. The last is always [`Token::EndOfStep`].
pub fn tokens(text: &str) -> Vec<(Token<'_>, Range<usize>)> {
    let (mut tokens, mut at, mut open_brackets) = (Vec::new(), 0, 0_usize);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let (token, length) = match first {
            ';' => (Some(Token::EndOfStep), 1),
            '\n' => {
                let is_unfinished = matches!(tokens.last(), Some((Token::Sign(sign), _)) if *sign != ")");
                let goes_on = open_brackets > 0 || is_unfinished || starts_with_operator(rest);
                ((!goes_on || starts_a_step(rest)).then_some(Token::EndOfStep), 1)
            }
            '#' => (None, rest.find('\n').unwrap_or(rest.len())),
            _ if first.is_whitespace() => (None, first.len_utf8()),
            _ => {
                let (token, length) = next_token(rest, first);
                (Some(token), length)
            }
        };
        open_brackets = match token {
            Some(Token::Sign("(")) => open_brackets + 1,
            Some(Token::Sign(")")) => open_brackets.saturating_sub(1),
            Some(Token::EndOfStep) => 0,
            _ => open_brackets,
        };
        tokens.extend(token.map(|token| (token, at..at + length)));
        at += length;
    }
    tokens.push((Token::EndOfStep, text.trim_end().len()..text.trim_end().len()));
    tokens
}

fn starts_with_operator(text: &str) -> bool {
    text.trim_start().starts_with(['+', '-', '*', '/', '%', '?', ':', '&', '|'])
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Whether `text` begins with `name =`.
fn starts_a_step(text: &str) -> bool {
    let text = text.trim_start();
    let rest = text.trim_start_matches(is_in_word);
    rest.len() < text.len() && rest.trim_start().strip_prefix('=').is_some_and(|rest| !rest.starts_with('='))
}

fn next_token(text: &str, first: char) -> (Token<'_>, usize) {
    let word = &text[..text.len() - text.trim_start_matches(is_in_word).len()];
    let is_fraction = first == '.' && text[1..].starts_with(|next: char| next.is_ascii_digit());
    if let Some((count, sides)) = dice(word) {
        (Token::Dice(count, sides), word.len())
    } else if first.is_ascii_digit() || is_fraction {
        number(text)
    } else if !word.is_empty() {
        (Token::Word(word), word.len())
    } else if let '"' | '\'' = first {
        match text[1..].split_once(first).filter(|(quoted, _)| !quoted.contains('\n')) {
            Some((quoted, _)) => (Token::Quoted(quoted), quoted.len() + 2),
            None => (Token::Bad("this quotation mark is never closed"), 1),
        }
    } else if let Some(sign) = SIGNS.into_iter().find(|&sign| text.starts_with(sign)) {
        (Token::Sign(sign), sign.len())
    } else {
        (Token::Bad(advice(first)), first.len_utf8())
    }
}

/// `2d6` or `d20`.
fn dice(word: &str) -> Option<(f64, f64)> {
    let (count, sides) = word.split_once(['d', 'D'])?;
    let whole = |digits: &str| digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| digits.parse().ok())?;
    Some((if count.is_empty() { 1.0 } else { whole(count)? }, whole(sides)?))
}

fn number(text: &str) -> (Token<'_>, usize) {
    let is_exponent_sign = |at: usize, next: char| matches!(next, '+' | '-') && text[..at].ends_with(['e', 'E']);
    let end = text.char_indices().find(|&(at, next)| !(is_in_word(next) || next == '.' || is_exponent_sign(at, next)));
    let length = end.map_or(text.len(), |(at, _)| at);
    let number = text[..length].parse().ok().filter(|number: &f64| number.is_finite());
    (number.map_or(Token::Bad("this is not a number. To multiply, write *"), Token::Number), length)
}

fn advice(character: char) -> &'static str {
    match character {
        '^' => "a power is written **, as in 2 ** 3",
        '×' | '·' => "multiplying is written *",
        '÷' => "dividing is written /",
        '−' | '–' | '—' => "this dash is not a minus sign. Type -",
        '‘' | '’' | '“' | '”' => "this is a curly quotation mark. Type ' or \"",
        '&' => "\"and\" is written &&",
        '|' => "\"or\" is written ||",
        '[' | ']' | '{' | '}' => "only round brackets can be used in a formula",
        _ => "this character has no meaning in a formula",
    }
}
