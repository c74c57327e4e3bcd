//! The rules that the Party tab and the Lab go by, and the two teams picked under them.

use std::sync::Arc;

use bevy::prelude::Resource;

use crate::files::rulebook::{self, Faults};
use crate::rules::Side;
use crate::rules::rulebook::{LineUp, Rulebook, Selection};

/// `None` is Classic.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Rules(pub Option<OpenRulebook>);

/// A rulebook as it has been typed.
#[derive(Clone, Debug, PartialEq)]
pub struct OpenRulebook {
    text: Arc<str>,
    /// The latest version that had no faults.
    book: Arc<Rulebook>,
    faults: Option<Faults>,
    pub picks: [TeamPick; 2],
}

/// Who fights on one side.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TeamPick {
    /// One of the rulebook's teams, or its characters joined by `+`.
    pub team: String,
    /// `None` for the team's own.
    pub level: Option<u32>,
}

impl OpenRulebook {
    /// It picks the first two teams, or failing those the first characters.
    pub fn new(book: Rulebook) -> Self {
        let picks = Side::BOTH.map(|side| {
            let mut names = book.team_names.iter().chain(book.character_names.iter()).cycle();
            TeamPick { team: names.nth(side as usize).unwrap_or_default().to_owned(), level: None }
        });
        Self { text: book.text.as_str().into(), book: Arc::new(book), faults: None, picks }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The latest version that had no faults.
    pub fn book(&self) -> &Arc<Rulebook> {
        &self.book
    }

    pub fn faults(&self) -> Option<&Faults> {
        self.faults.as_ref()
    }

    /// Keeps `text`, whether or not it has faults.
    pub fn set_text(&mut self, text: &str) {
        self.text = text.into();
        self.faults = rulebook::parse(text, &self.book.name).map(|book| self.book = Arc::new(book)).err();
    }

    pub fn line_up(&self, side: Side) -> Result<LineUp, String> {
        let TeamPick { team, level } = &self.picks[side];
        let line_up = self.book.line_up(team)?;
        Ok(LineUp { level: level.or(line_up.level), ..line_up })
    }

    /// The two teams picked, or why they cannot fight.
    pub fn selection(&self) -> Result<Selection, String> {
        if let Some(fault) = self.faults.iter().flat_map(Faults::iter).next() {
            return Err(format!("The rulebook has a fault: {}", fault.message()));
        }
        Ok(Selection { book: self.book.clone(), line_ups: [self.line_up(Side::First)?, self.line_up(Side::Second)?] })
    }
}
