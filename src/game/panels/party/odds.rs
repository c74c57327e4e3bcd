//! The odds of the teams as typed: a first estimate at once, and the verdict after it.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{App, ResMut};
use bevy_egui::egui::Ui;

use crate::analysis::party::{Details, PartyOdds, Sampling, Trial};
use crate::analysis::tactics::Practice;
use crate::analysis::{Cancelled, Progress};
use crate::game::forms::party::PartyForm;
use crate::game::panels::{odds_bar, progress};
use crate::game::tasks::calculation::{self, Calculation, Question};
use crate::report::chance::{margin, percent};
use crate::report::{party, party_lab as words};
use crate::rules::party::{BattleSettings, Matchup, Team};
use crate::rules::{InputError, Side};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((calculation::plugin::<Contest>, calculation::plugin::<FirstLook>));
}

/// Two teams, and how they are to be played against each other.
#[derive(Clone, PartialEq)]
pub struct Contest {
    pub teams: [Team; 2],
    pub settings: BattleSettings,
    pub sampling: Sampling,
}

impl Contest {
    pub fn as_typed(form: &PartyForm, sampling: Sampling) -> Result<Self, InputError> {
        Ok(Self { teams: form.teams()?, settings: form.settings()?, sampling })
    }

    pub fn matchup(&self) -> Matchup {
        Matchup::new(&self.teams, self.settings)
    }
}

/// What came of playing a [`Contest`].
pub struct Findings {
    pub odds: PartyOdds,
    pub details: Details,
    pub is_final: bool,
}

impl Question for Contest {
    type Answer = Findings;
    const DOING: &'static str = "working out the odds of two teams";

    fn answer(&self, progress: &Progress) -> Result<Findings, Cancelled> {
        let (odds, details) = Trial { matchup: self.matchup(), sampling: self.sampling }.details(progress)?;
        Ok(Findings { odds, details, is_final: self.sampling.practice != Practice::Quick })
    }
}

#[derive(Clone, PartialEq)]
pub struct FirstLook(Contest);

impl Question for FirstLook {
    type Answer = Findings;
    const DOING: &'static str = Contest::DOING;

    fn answer(&self, progress: &Progress) -> Result<Findings, Cancelled> {
        Contest { sampling: self.0.sampling.quick(), ..self.0.clone() }.answer(progress)
    }
}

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
