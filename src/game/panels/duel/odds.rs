//! The odds of the encounter in the form.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{App, ResMut};
use bevy_egui::egui::{Label, Ui};

use super::risks;
use crate::analysis::melee::Prospect;
use crate::analysis::{Cancelled, Effort, MeleeOdds, Odds, Progress};
use crate::game::forms::duel::DuelForm;
use crate::game::palette;
use crate::game::panels::odds_bar;
use crate::game::panels::widgets::{from_right, section, small};
use crate::game::tasks::calculation::{self, Calculation, Question};
use crate::report::melee::Names;
use crate::report::odds as words;
use crate::rules::Side;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((calculation::plugin::<OddsOf>, calculation::plugin::<EstimateOf>));
}

/// The odds of an encounter, exact if they can be.
#[derive(Clone, PartialEq)]
pub struct OddsOf(pub Prospect);

impl Question for OddsOf {
    type Answer = MeleeOdds;
    const DOING: &'static str = "working out the odds";

    fn answer(&self, progress: &Progress) -> Result<MeleeOdds, Cancelled> {
        MeleeOdds::at(&self.0, Effort::default(), progress)
    }
}

/// Simulated odds, which take a few milliseconds where solving a melee can take a second.
#[derive(Clone, PartialEq)]
pub struct EstimateOf(Prospect);

impl Question for EstimateOf {
    type Answer = MeleeOdds;
    const DOING: &'static str = "estimating the odds";

    fn answer(&self, progress: &Progress) -> Result<MeleeOdds, Cancelled> {
        MeleeOdds::estimate(&self.0, Effort::default(), progress)
    }
}

/// The odds that follow the form.
#[derive(SystemParam)]
pub struct LiveOdds<'w> {
    best: ResMut<'w, Calculation<OddsOf>>,
    estimate: ResMut<'w, Calculation<EstimateOf>>,
}

impl LiveOdds<'_> {
    /// The best odds of `prospect` that there are so far.
    pub fn of(&mut self, prospect: Prospect) -> Option<MeleeOdds> {
        let estimate = prospect.as_duel().is_none().then(|| self.estimate.ask(EstimateOf(prospect.clone())).answered());
        let best = self.best.ask(OddsOf(prospect.clone())).answered().map(|(asked, odds)| (&asked.0, odds));
        // For a frame an answer may be to the last question, which must at least have had the same shape.
        let fits = |(asked, _): &(&Prospect, _)| {
            (asked.party.len(), asked.fights()) == (prospect.party.len(), prospect.fights())
        };
        best.or(estimate.flatten().map(|(asked, odds)| (&asked.0, odds))).filter(fits).map(|(_, odds)| odds.clone())
    }

    /// The odds bar and the expected length, with a melee's risks. Returns that length.
    pub fn show(&mut self, ui: &mut Ui, form: &DuelForm) -> Option<f64> {
        let prospect = form.prospect().ok();
        let otherwise = if prospect.is_some() { "Working it out…" } else { "Waiting for valid stats" };
        let odds = prospect.and_then(|prospect| self.of(prospect));
        let overall = odds.as_ref().map(|odds| odds.overall);
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.spacing_mut().interact_size.y = 16.0;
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
            ui.add(Label::new(small(odds.as_ref().map_or(" ".to_owned(), summary), palette::MUTED)).truncate());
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
