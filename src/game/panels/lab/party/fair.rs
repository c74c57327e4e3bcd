//! Make it fair, for teams: the target, the locks and every number that would change.

use super::choices::Choices;
use super::export::{export_button, to_save};
use super::headline::Headline;
use super::remedies;
use crate::analysis::party::{Sampling, TeamGoal, TeamStat};
use crate::game::forms::party::PartyForm;
use crate::game::panels::fields::percent_row;
use crate::game::panels::file_dialog::ChooseFile;
use crate::game::panels::prelude::*;

pub(super) fn show(
    mut ui: ResMut<WindowUi>,
    mut choices: ResMut<Choices>,
    mut headline: Headline,
    mut advice: ResMut<Calculation<TeamGoal>>,
    mut files: MessageWriter<ChooseFile>,
) {
    let contest = headline.form.contest(Sampling::VERDICT).ok();
    let decided = contest.filter(|contest| headline.odds.ask(contest).is_some_and(|findings| findings.is_final));
    let goal = decided.and_then(|contest| choices.goal(&contest));
    let is_ready = goal.clone().is_some_and(|goal| advice.ask(goal).current().is_some());
    let side = choices.side;

    page(&mut ui, "party fair", |ui| {
        headline.show(ui, Sampling::VERDICT, |ui| {
            if export_button(ui, is_ready)
                && let Some(goal) = &goal
            {
                files.write(to_save("fair", goal.settings, &remedies::tables(&advice)));
            }
        });
        cards(ui, "goal and remedies", [0.28, 0.72], |ui, index| match index {
            0 => goal_fields(ui, &mut choices, &headline.form),
            _ => {
                section(ui, "Within 3 points of the target, smallest change first");
                if let Some(goal) = &goal {
                    remedies::show(ui, &mut advice, goal, side, true, &mut headline.picker.edits);
                }
            }
        });
    });
}

fn goal_fields(ui: &mut Ui, choices: &mut Choices, form: &PartyForm) {
    section(ui, "The team to change");
    ui.horizontal_wrapped(|ui| choices.side_buttons(ui, form));
    percent_row(
        ui,
        "Target chance",
        &mut choices.target,
        "The chance that the changed team should have. A draw counts as half a win.",
    );
    ui.add_space(gap::NORMAL);
    section(ui, "Leave alone");
    let locks = &mut choices.locks[choices.side];
    ui.columns(2, |columns| {
        for (place, stat) in TeamStat::ALL.into_iter().enumerate() {
            switch(&mut columns[place % 2], &mut locks.stats[stat as usize], &format!("Lock {}", stat.label()));
        }
    });
    for (character, is_locked) in form.teams[choices.side].characters.iter().zip(&mut locks.characters) {
        switch(ui, is_locked, &format!("Lock {}", character.name.chars().take(24).collect::<String>()));
    }
}
