//! Two teams of a rulebook, as a plain value that a question can hold.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::book::{LineUp, Rulebook};
use super::compile::TooLarge;
use super::matchup::Matchup;
use super::team::Team;

/// A rulebook, and the two teams that are to fight under it, each at its own level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Selection {
    pub book: Arc<Rulebook>,
    pub line_ups: [LineUp; 2],
}

impl Selection {
    pub fn teams(&self) -> [Team; 2] {
        self.line_ups.each_ref().map(|line_up| self.book.team(line_up, None))
    }

    pub fn matchup(&self) -> Result<Matchup, TooLarge> {
        Matchup::new(&self.book, self.teams())
    }
}

impl Matchup {
    /// What it was compiled from.
    pub fn selection(&self) -> Selection {
        Selection { book: self.book.clone(), line_ups: self.teams.each_ref().map(|team| team.line_up.clone()) }
    }
}
