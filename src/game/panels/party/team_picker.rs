//! The button that picks a side's team, and shows how strong each built-in one is.

use crate::analysis::party::Strengths;
use crate::files::built_in;
use crate::game::forms::party::PartyForm;
use crate::game::panels::entries::{Edits, ListedEntry, picker};
use crate::game::panels::prelude::*;
use crate::report::chance::bare_percent;
use crate::rules::party::Team;

#[derive(SystemParam)]
pub struct TeamPicker<'w> {
    pub edits: Edits<'w>,
    strengths: ResMut<'w, Calculation<Strengths>>,
}

impl TeamPicker<'_> {
    pub fn show(&mut self, ui: &mut Ui, form: &PartyForm, side: Side, width: f32) {
        let opener = menu_button(ui, &format!("Player {} team", side.number()), &form.teams[side].name, width)
            .on_hover_text("Pick a team from the roster, or save this one.");
        let mut describe = |team: &Team| {
            let Some(place) = built_in::teams().iter().position(|built_in| built_in == team) else {
                return team.summary();
            };
            match self.strengths.ask(Strengths(built_in::teams().to_vec())).current() {
                Some(strengths) => format!("{} · wins {}%", team.characters.len(), bare_percent(strengths[place])),
                None => format!("{} · rating…", team.characters.len()),
            }
        };
        let legend = "A built-in team shows its size, and its mean chance against the others when played well.";
        let details = picker::Details { describe: &mut describe, legend: Some(legend) };
        picker::menu(&opener, side, &mut self.edits, details, || form.teams[side].team().ok());
    }
}
