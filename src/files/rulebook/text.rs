//! A rulebook's text, whatever its line ends.

use std::sync::Arc;

use super::faults::Faults;
use super::tables;
use crate::files::disk;
use crate::rules::rulebook::Rulebook;

pub const MOST_MEGABYTES: u64 = 20;

/// `file` is what messages call the text.
pub fn parse(text: &str, file: &str) -> Result<Rulebook, Faults> {
    if text.len() as u64 > MOST_MEGABYTES * disk::MEGABYTE {
        return Err(Faults::of_file(file, format_args!("it is larger than the limit of {MOST_MEGABYTES} MB")));
    }
    let text = with_plain_line_ends(text);
    let book = tables::read(&text, file)?;
    Ok(Rulebook { text, ..book })
}

fn with_plain_line_ends(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

/// A text, and what reading it gave.
#[derive(Clone, Debug)]
pub struct Checked {
    pub text: Arc<str>,
    pub book: Result<Arc<Rulebook>, Faults>,
}

impl Checked {
    pub fn new(text: &str, file: &str) -> Self {
        Self { text: with_plain_line_ends(text).into(), book: parse(text, file).map(Arc::new) }
    }

    /// Refuses a text whose faults the editor could not show at their fields: one that is not TOML, or not of our format.
    pub fn editable(self) -> Result<Self, Faults> {
        let Err(faults) = &self.book else { return Ok(self) };
        let is_our_format = |(key, value): (&str, &toml_edit::Item)| {
            key.eq_ignore_ascii_case("format") && value.as_integer() == Some(tables::FORMAT.into())
        };
        match toml_edit::Document::parse(&*self.text) {
            Ok(document) if document.iter().any(is_our_format) => Ok(self.clone()),
            _ => Err(faults.clone()),
        }
    }
}

impl From<Arc<Rulebook>> for Checked {
    fn from(book: Arc<Rulebook>) -> Self {
        Self { text: book.text.as_str().into(), book: Ok(book) }
    }
}
