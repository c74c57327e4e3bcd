//! The button that picks a side's team, and shows how strong each built-in one is.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{App, ResMut};
use bevy_egui::egui::Ui;

use crate::analysis::party::{Fixtures, Sampling};
use crate::analysis::{Cancelled, Progress};
use crate::files::built_in;
use crate::game::forms::party::PartyForm;
use crate::game::panels::entries::{Edits, ListedEntry, picker};
use crate::game::panels::widgets::menu_button;
use crate::game::tasks::calculation::{self, Calculation, Question};
use crate::report::chance::bare_percent;
use crate::rules::Side;
use crate::rules::party::{BattleSettings, Team};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(calculation::plugin::<BuiltInStrengths>);
}

/// Each built-in team's mean chance against the others.
#[derive(Clone, PartialEq)]
pub struct BuiltInStrengths;

impl Question for BuiltInStrengths {
    type Answer = Vec<f64>;
    const DOING: &'static str = "rating the built-in teams";

    fn answer(&self, progress: &Progress) -> Result<Vec<f64>, Cancelled> {
        let fixtures = Fixtures::new(built_in::teams().into(), BattleSettings::default(), Sampling::VERDICT.levels);
        Ok(fixtures.play(progress)?.totals())
    }
}

#[derive(SystemParam)]
pub struct TeamPicker<'w> {
    pub edits: Edits<'w>,
    strengths: ResMut<'w, Calculation<BuiltInStrengths>>,
}

impl TeamPicker<'_> {
    pub fn show(&mut self, ui: &mut Ui, form: &PartyForm, side: Side, width: f32) {
        let opener = menu_button(ui, &format!("Player {} team", side.number()), &form.teams[side].name, width)
            .on_hover_text("Pick a team from the roster, or save this one.");
        let mut describe = |team: &Team| {
            let Some(place) = built_in::teams().iter().position(|built_in| built_in == team) else {
                return team.summary();
            };
            match self.strengths.ask(BuiltInStrengths).current() {
                Some(strengths) => format!("{} · wins {}%", team.characters.len(), bare_percent(strengths[place])),
                None => format!("{} · rating…", team.characters.len()),
            }
        };
        let legend = "A built-in team shows its size, and its mean chance against the others when played well.";
        let details = picker::Details { describe: &mut describe, legend: Some(legend) };
        picker::menu(&opener, side, &mut self.edits, details, || form.teams[side].team().ok());
    }
}
