//! The one wording of a battle, shared by the log panel and the terminal.

pub mod chance;
pub mod gauntlet;
pub mod house_rules;
pub mod html;
pub mod melee;
pub mod odds;
pub mod party;
pub mod party_lab;
pub mod rulebook;
pub mod tournament;

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::rules::{Name, Side, grouped};

/// What kind of news a line is, so that the window can colour it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    /// Working and running totals.
    Detail,
    /// A special rule at work.
    Rule,
    /// Something that a side did.
    Side(Side),
}

/// One sentence of a log.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub text: String,
    pub tone: Tone,
}

impl Tone {
    fn line(self, text: impl Into<String>) -> Line {
        Line { text: text.into(), tone: self }
    }
}

/// "1 round", "2,500 rounds".
pub fn count(number: usize, one: &str, many: &str) -> String {
    format!("{} {}", grouped(number as u64), if number == 1 { one } else { many })
}

/// "6, 5 and 5".
pub fn listed(items: &[impl ToString]) -> String {
    match &items.iter().map(ToString::to_string).collect::<Vec<_>>()[..] {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        few => few.concat(),
    }
}

/// A number of rounds.
pub fn rounds(number: usize) -> String {
    count(number, "round", "rounds")
}

/// The two sides' names, numbered if they would otherwise read the same.
pub fn side_names(names: [&str; 2]) -> [String; 2] {
    let [first, second] = names;
    if first.to_lowercase() == second.to_lowercase() {
        [format!("{first} (1)"), format!("{second} (2)")]
    } else {
        names.map(str::to_owned)
    }
}

/// How a battle ended, in a headline and a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub headline: String,
    pub detail: String,
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.headline, self.detail)
    }
}

/// Findings under a title. The first row is the headings, if there are any.
#[derive(Clone, Debug)]
pub struct Table {
    pub title: String,
    pub rows: Vec<Vec<String>>,
    pub has_headings: bool,
}

impl Table {
    pub fn new(title: impl Into<String>, headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        let headings = (!headings.is_empty()).then(|| headings.iter().map(|&heading| heading.to_owned()).collect());
        Self { title: title.into(), has_headings: headings.is_some(), rows: headings.into_iter().chain(rows).collect() }
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", self.title)?;
        write_table(out, &self.rows)
    }
}

/// Writes rows in columns: the first aligned left, and the rest, which are numbers, right.
pub fn write_table(out: &mut dyn Write, rows: &[Vec<String>]) -> io::Result<()> {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let widest = |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max();
    let widths: Vec<_> = (0..columns).filter_map(widest).collect();
    for row in rows {
        for (column, (cell, &width)) in row.iter().zip(&widths).enumerate() {
            // A Chinese or Japanese character is two columns wide, and `{:<}` counts it as one.
            let padding = " ".repeat(width - cell.width());
            match column {
                0 if row.len() == 1 => write!(out, "{cell}")?,
                0 => write!(out, "{cell}{padding}")?,
                _ => write!(out, "  {padding}{cell}")?,
            }
        }
        writeln!(out)?;
    }
    Ok(())
}

/// "Conan, Orc, … and 12 more".
pub fn some_names<'a>(names: impl Iterator<Item = &'a Name>) -> String {
    some_of(names.map(Name::as_str))
}

/// The first few of a list, and how many more there are.
pub fn some_of(mut items: impl Iterator<Item = impl ToString>) -> String {
    const SHOWN: usize = 12;
    let shown: Vec<_> = items.by_ref().take(SHOWN).map(|item| item.to_string()).collect();
    match items.count() {
        0 => shown.join(", "),
        more => format!("{} and {} more", shown.join(", "), grouped(more as u64)),
    }
}
