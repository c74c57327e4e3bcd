//! The contents of `imports.json`: the answers given about spreadsheets, and the last file imported.

mod link;

use serde::{Deserialize, Serialize};

pub use link::{Fresh, Link, Update};

use super::format::Format;
use super::roster::key;
use super::sheet::{Choices, Reading, SheetColumn};
use super::store::Document;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Imports {
    /// Oldest first.
    answers: Vec<Answers>,
    pub last_file: Option<Link>,
}

/// What was chosen for a sheet with these headings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Answers {
    headings: Vec<String>,
    file_name: String,
    choices: Choices,
}

/// What answers are remembered by: the headings that are found with no answers at all.
pub fn headings(unanswered: &Reading) -> Vec<String> {
    let cells = unanswered.tables.iter().flat_map(|table| &table.layout.header.cells);
    cells.map(|(_, cell)| key(&cell.shown())).collect()
}

impl Imports {
    pub fn answers_for(&self, headings: &[String], file_name: &str) -> Option<Choices> {
        let Answers { file_name: answered, choices, .. } = self.answers.iter().find(|it| it.headings == headings)?;
        // What was said of particular rows and sheets holds only for that file.
        let general = || Choices { corrections: Vec::new(), rows_to_skip: [].into(), sheet: None, ..choices.clone() };
        Some(if answered == file_name { choices.clone() } else { general() }).filter(|it| *it != Choices::default())
    }

    pub fn remember(&mut self, headings: Vec<String>, file_name: String, choices: Choices) {
        const MOST: usize = 100;
        // The next bad row has not been seen yet, so nobody has agreed to lose it.
        let choices = Choices { skip_bad_rows: false, ..choices };
        self.answers.retain(|it| it.headings != headings);
        if choices != Choices::default() && !headings.is_empty() {
            self.answers.push(Answers { headings, file_name, choices });
        }
        self.answers.drain(..self.answers.len().saturating_sub(MOST));
    }
}

impl Document for Imports {
    const NAME: &'static str = "imports";
    /// Version 2 only added formulas, damage ranges and unused stats.
    const FORMAT: Format = Format { migrations: &[None] };
    type File = Self;

    fn version_needed(file: &Self) -> u32 {
        let is_newer = |choices: &Choices| {
            let range = SheetColumn::DamageTop;
            choices.damage.is_some()
                || choices.default_for(range).is_some()
                || choices.columns.iter().any(|it| it.field == Some(range))
        };
        let is_link_newer =
            |file: &Link| !file.unused_stats.is_empty() || file.rulebook.is_some() || is_newer(&file.choices);
        let has_newer =
            file.answers.iter().any(|it| is_newer(&it.choices)) || file.last_file.as_ref().is_some_and(is_link_newer);
        if has_newer { 2 } else { 1 }
    }

    fn to_file(&self) -> Self {
        self.clone()
    }

    fn from_file(file: Self) -> Result<Self, String> {
        Ok(file)
    }
}
