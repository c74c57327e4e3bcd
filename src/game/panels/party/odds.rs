//! The odds of the teams as typed: a first estimate at once, and the verdict after it.

use crate::analysis::party::{Contest, Findings, FirstLook};
use crate::game::panels::prelude::*;
use crate::game::panels::{odds_bar, progress};
use crate::report::chance::margin;
use crate::report::{party, party_lab as words};

#[derive(SystemParam)]
pub struct TeamOdds<'w> {
    first_look: ResMut<'w, Calculation<FirstLook>>,
    verdict: ResMut<'w, Calculation<Contest>>,
}

impl TeamOdds<'_> {
    /// The best that is known of `contest` so far.
    pub fn ask(&mut self, contest: &Contest) -> Option<&Findings> {
        let first_look = self.first_look.ask(FirstLook(contest.clone())).current()?;
        Some(self.verdict.ask(contest.clone()).current().unwrap_or(first_look))
    }

    /// The progress of whichever is being worked out, with its Cancel button.
    pub fn show_progress(&mut self, ui: &mut Ui) {
        if self.first_look.status().current().is_some() {
            progress::show(ui, &mut self.verdict)
        } else {
            progress::show(ui, &mut self.first_look)
        }
    }
}

/// The bar for `findings`, which are `None` while they are awaited.
pub fn bar(ui: &mut Ui, is_valid: bool, findings: Option<&Findings>, height: f32) {
    let chances = match findings {
        None if is_valid => Err("Working it out…"),
        None => Err("Waiting for valid stats"),
        Some(Findings { odds, .. }) if odds.series.wins == [0, 0] => {
            Err(odds.series.stall().map_or("Nobody won any battle", |it| party::stall(it).trim_end_matches('.')))
        }
        Some(findings) => Ok(Side::BOTH.map(|side| findings.odds.win(side))),
    };
    odds_bar::show(ui, chances, height);
}

/// "±1.0 · usually 6 to 10 rounds · Draw 2.1%".
pub fn summary(findings: &Findings) -> String {
    let accuracy = match findings.odds.range {
        _ if !findings.is_final => "First estimate".to_owned(),
        None => margin(findings.odds.series.margin()),
        Some(range) => format!("Best play: {}", words::between(range)),
    };
    let others = words::other_outcomes(&findings.odds)
        .into_iter()
        .map(|(name, chance)| format!(" · {name} {}", percent(chance)));
    format!("{accuracy} · {}{}", words::usual_length(&findings.details), others.collect::<String>())
}
