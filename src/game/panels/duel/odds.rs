//! The odds of the encounter in the form.

use super::risks;
use crate::analysis::melee::{EncounterState, EstimateOf, OddsOf};
use crate::analysis::{MeleeOdds, Odds};
use crate::game::forms::duel::DuelForm;
use crate::game::panels::odds_bar;
use crate::game::panels::prelude::*;
use crate::report::melee::Names;
use crate::report::odds as words;

/// The odds that follow the form.
#[derive(SystemParam)]
pub struct LiveOdds<'w> {
    best: ResMut<'w, Calculation<OddsOf>>,
    estimate: ResMut<'w, Calculation<EstimateOf>>,
}

impl LiveOdds<'_> {
    /// The best odds of `encounter_state` that there are so far.
    pub fn of(&mut self, encounter_state: EncounterState) -> Option<MeleeOdds> {
        let estimate = encounter_state
            .as_duel()
            .is_none()
            .then(|| self.estimate.ask(EstimateOf(encounter_state.clone())).answered());
        let best = self.best.ask(OddsOf(encounter_state.clone())).answered().map(|(asked, odds)| (&asked.0, odds));
        // For a frame an answer may be to the last question, which must at least have had the same shape.
        let fits = |(asked, _): &(&EncounterState, _)| {
            (asked.party.len(), asked.fights()) == (encounter_state.party.len(), encounter_state.fights())
        };
        best.or(estimate.flatten().map(|(asked, odds)| (&asked.0, odds))).filter(fits).map(|(_, odds)| odds.clone())
    }

    /// The odds bar and the expected length, with a melee's risks. Returns that length.
    pub fn show(&mut self, ui: &mut Ui, form: &DuelForm) -> Option<f64> {
        let encounter_state = form.encounter_state().ok();
        let otherwise = if encounter_state.is_some() { "Working it out…" } else { "Waiting for valid stats" };
        let odds = encounter_state.and_then(|encounter_state| self.of(encounter_state));
        let overall = odds.as_ref().map(|odds| odds.overall);
        ui.scope(|ui| {
            Density::Table.apply(ui);
            ui.horizontal(|ui| {
                let heading =
                    section(ui, &overall.map_or("Odds".to_owned(), |odds| format!("Odds ({})", words::method(&odds))));
                overall.map(|odds| heading.on_hover_text(words::method_in_full(&odds)));
                if let Some(odds) = odds.as_ref().filter(|_| form.shows_rows()) {
                    from_right(ui, |ui| risks::danger(ui, odds));
                }
            });
            bar(ui, overall.as_ref(), otherwise, 22.0);
            if form.shows_rows() {
                risks::in_brief(
                    ui,
                    odds.as_ref(),
                    form.encounter().ok().map(|encounter| Names::of(&encounter)).as_ref(),
                );
            }
            one_line(ui, small(odds.as_ref().map_or(" ".to_owned(), summary), palette::MUTED));
        });
        overall.map(|odds| odds.mean_rounds)
    }
}

fn summary(odds: &MeleeOdds) -> String {
    let hardest = risks::hardest_fight(odds).map(|fight| format!(" · Fight {} is the hardest", fight + 1));
    format!(
        "Lasts {} rounds{}{}",
        words::mean_rounds(&odds.overall),
        other_outcomes(&odds.overall),
        hardest.unwrap_or_default()
    )
}

/// " · Draw 1.2%", for each outcome that is not a win.
pub fn other_outcomes(odds: &Odds) -> String {
    words::other_outcomes(odds).into_iter().map(|(name, chance)| format!(" · {name} {chance}")).collect()
}

/// The odds bar. `otherwise` is shown when there are no odds.
pub fn bar(ui: &mut Ui, odds: Option<&Odds>, otherwise: &str, height: f32) {
    let chances = match odds {
        None => Err(otherwise),
        Some(odds) if odds.is_too_long_to_tell() => Err("Too long to tell"),
        Some(odds) if odds.first + odds.second == 0.0 => Err("Nobody can win"),
        Some(odds) => Ok(Side::BOTH.map(|side| odds.chance_of_win(side))),
    };
    odds_bar::show(ui, chances, height);
}
