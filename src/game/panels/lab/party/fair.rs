//! Make it fair, for teams: the target, what may change, and every number that would.

use super::choices::Choices;
use super::export::export_menu;
use super::fight::Fight;
use super::headline::Headline;
use super::remedies::{self, Room, Wanted};
use crate::analysis::party::{Sampling, TeamStat};
use crate::game::forms::party::PartyForm;
use crate::game::panels::fields::percent_row;
use crate::game::panels::file_dialog::ChooseFile;
use crate::game::panels::prelude::*;

pub(super) fn show(
    mut ui: ResMut<WindowUi>,
    mut choices: ResMut<Choices>,
    mut headline: Headline,
    mut advice: ResMut<Calculation<Wanted>>,
    mut files: MessageWriter<ChooseFile>,
) {
    let typed = headline.fight(&choices, Sampling::VERDICT);
    let fight = typed.as_ref().ok();
    let wanted = fight.filter(|fight| headline.odds.is_decided(fight)).and_then(|fight| choices.wanted(fight));
    let is_ready = wanted.clone().is_some_and(|wanted| advice.ask(wanted).current().is_some());
    let side = choices.judged(fight);

    page(&mut ui, "party fair", |ui| {
        let mut format = None;
        headline.show(ui, &typed, |ui| format = export_menu(ui, is_ready));
        if let Some((fight, format)) = fight.zip(format)
            && let Some(known) = headline.odds.known(fight)
        {
            files.write(format.to_save("fair", &known.report(fight, remedies::parts(&advice))));
        }
        cards(ui, "goal and remedies", [0.28, 0.72], |ui, index| match (index, fight) {
            (0, Some(Fight::Rulebook(odds))) => choices.wish.fields(ui, &odds.selection),
            (0, _) if headline.rules.open().is_some() => {
                _ = note(ui, "The rulebook and its teams are in the Party tab.")
            }
            (0, _) => goal_fields(ui, &mut choices, &headline.form),
            _ => {
                section(ui, "Within 3 points of the target, smallest change first");
                if wanted.is_some() {
                    remedies::show(ui, &mut advice, side, Room::Ample, &mut headline.rules, &mut headline.picker.edits);
                }
            }
        });
    });
}

fn goal_fields(ui: &mut Ui, choices: &mut Choices, form: &PartyForm) {
    section(ui, "The team to change");
    ui.horizontal_wrapped(|ui| choices.side_buttons(ui, form.teams.each_ref().map(|team| team.name.as_str())));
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
