//! What is wrong with a rulebook, and where.

use std::fmt;
use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use crate::report::count;

/// One thing that is wrong with a rulebook.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    place: Option<Place>,
    message: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Place {
    /// In bytes from the start of the text.
    offset: usize,
    line: usize,
    column: usize,
    /// The line, or the part of a long one around the fault.
    shown: String,
    /// The terminal columns of that which are at fault.
    marked: Range<usize>,
}

impl Fault {
    /// The line of the file, counted from 1. `None` for a fault of the whole file.
    pub fn line(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.line)
    }

    /// The character of that line, counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.column)
    }

    /// What is wrong, and often what would mend it.
    pub fn message(&self) -> &str {
        &self.message
    }

    pub(super) fn offset(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.offset)
    }

    /// `span` is the bytes of `text` that are at fault.
    pub(super) fn at(text: &str, span: Range<usize>, message: String) -> Self {
        const BEFORE: usize = 70;
        const WIDTH: usize = 140;
        let start = text.floor_char_boundary(span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line = text[line_start..].lines().next().unwrap_or_default();
        let column = text[line_start..start].chars().count();
        let skipped = if line.chars().nth(WIDTH).is_some() { column.saturating_sub(BEFORE) } else { 0 };
        // A tab would move the mark, and another control character could do anything to a terminal.
        let shown: String =
            line.chars().skip(skipped).take(WIDTH).map(|it| if it.is_control() { ' ' } else { it }).collect();
        let length = text[start..text.floor_char_boundary(span.end).max(start)]
            .chars()
            .take(WIDTH)
            .take_while(|&it| it != '\n')
            .count();
        let width_of = |characters: usize| shown.chars().take(characters).collect::<String>().width();
        let marked = width_of(column - skipped)..width_of(column - skipped + length);
        let place =
            Place { offset: start, line: text[..start].matches('\n').count() + 1, column: column + 1, shown, marked };
        Self { place: Some(place), message: message.replace(char::is_control, " ") }
    }
}

/// All that was found wrong with a rulebook, in the order of the file. It prints each fault with its line.
#[derive(Clone, PartialEq, Eq)]
pub struct Faults {
    file: String,
    faults: Vec<Fault>,
}

impl Faults {
    /// Reading stops at this many.
    pub(super) const MOST: usize = 100;

    pub(super) fn new(file: &str, mut faults: Vec<Fault>) -> Self {
        faults.sort_by_key(|fault| (fault.line(), fault.column()));
        faults.dedup();
        Self { file: file.to_owned(), faults }
    }

    pub(super) fn of_file(file: &str, message: impl fmt::Display) -> Self {
        Self::new(file, vec![Fault { place: None, message: message.to_string() }])
    }

    /// The first fault in one line, for a notice.
    pub(crate) fn in_brief(&self) -> String {
        // A fault of syntax is the likely cause of any others.
        let is_syntax = |fault: &&Fault| fault.message.starts_with("this is not valid TOML");
        let Some(first) = self.iter().find(is_syntax).or(self.faults.first()) else { return String::new() };
        let line = first.line().map(|line| format!(", line {line}")).unwrap_or_default();
        format!("\"{}\"{line}: {}", self.file, first.message)
    }

    /// Each fault. There is at least one.
    pub fn iter(&self) -> impl Iterator<Item = &Fault> {
        self.faults.iter()
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.faults.len() {
            1 => {}
            Self::MOST.. => write!(f, "{} has more faults than the {} below.\n\n", self.file, Self::MOST)?,
            many => write!(f, "{} has {}.\n\n", self.file, count(many, "fault", "faults"))?,
        }
        for (index, Fault { place, message }) in self.faults.iter().enumerate() {
            f.write_str(if index > 0 { "\n\n" } else { "" })?;
            let Some(Place { line, column, shown, marked, .. }) = place else {
                write!(f, "{}: {message}", self.file)?;
                continue;
            };
            let (margin, marks) = (" ".repeat(line.to_string().len()), "^".repeat(marked.len().max(1)));
            writeln!(f, "{}, line {line}, column {column}: {message}", self.file)?;
            write!(f, "  {line} | {shown}\n  {margin} | {}{marks}", " ".repeat(marked.start))?;
        }
        Ok(())
    }
}

/// It reads as it prints, so that a test which fails on it shows the lines.
impl fmt::Debug for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Faults {}
