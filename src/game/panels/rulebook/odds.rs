//! The odds of two of a rulebook's teams: a first estimate at once, and the verdict after it.

use crate::analysis::rulebook::{OddsOf, QuickOddsOf, Verdict};
use crate::game::panels::prelude::*;
use crate::game::panels::progress;
use crate::rules::rulebook::TooLarge;

#[derive(SystemParam)]
pub struct RulebookOdds<'w> {
    first_look: ResMut<'w, Calculation<QuickOddsOf>>,
    verdict: ResMut<'w, Calculation<OddsOf>>,
}

impl RulebookOdds<'_> {
    pub fn ask(&mut self, question: OddsOf) -> Option<&Result<Verdict, TooLarge>> {
        let first_look = self.first_look.ask(QuickOddsOf(question.clone())).current()?;
        Some(self.verdict.ask(question).current().unwrap_or(first_look))
    }

    pub fn show_progress(&mut self, ui: &mut Ui) {
        if self.first_look.status().current().is_some() {
            progress::show(ui, &mut self.verdict)
        } else {
            progress::show(ui, &mut self.first_look)
        }
    }
}
