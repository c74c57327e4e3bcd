//! Two teams in depth: the verdict, its reasons and the remedy on one page.

use super::choices::Choices;
use super::export::{export_button, to_save};
use super::headline::Headline;
use super::{battles, remedies, worth};
use crate::analysis::party::{Contest, TeamGoal, WorthOf};
use crate::game::panels::file_dialog::ChooseFile;
use crate::game::panels::prelude::*;
use crate::game::panels::progress;
use crate::report::{Table, party_lab as words};

pub(super) fn show(
    mut ui: ResMut<WindowUi>,
    mut choices: ResMut<Choices>,
    mut headline: Headline,
    mut worth: ResMut<Calculation<WorthOf>>,
    mut advice: ResMut<Calculation<TeamGoal>>,
    mut files: MessageWriter<ChooseFile>,
) {
    // The rest is asked for once the verdict is in, so that the verdict comes soonest.
    let contest = headline.form.contest(choices.sampling()).ok();
    let decided =
        contest.as_ref().filter(|contest| headline.odds.ask(contest).is_some_and(|findings| findings.is_final));
    let weighed = decided.filter(|&contest| worth.ask(WorthOf(contest.clone())).current().is_some());
    let goal = decided.and_then(|contest| choices.goal(contest));
    if let Some(goal) = &goal {
        advice.ask(goal.clone());
    }

    page(&mut ui, "party match-up", |ui| {
        let mut is_exported = false;
        headline.show(ui, choices.sampling(), |ui| is_exported = export_button(ui, decided.is_some()));
        if let Some(contest) = decided.filter(|_| is_exported) {
            files.write(to_save("match-up", contest.settings, &tables(contest, &mut headline, &worth, &advice)));
        }

        let shares = if is_narrow(ui) { [0.66, 0.34] } else { [0.62, 0.38] };
        cards(ui, "stats and remedies", shares, |ui, index| match index {
            0 => {
                ui.horizontal(|ui| stats_heading(ui, &mut choices, &headline, decided.map(|_| &mut *worth)));
                let known = weighed.zip(worth.status().current());
                worth::show(ui, &mut headline.form.teams[choices.side], choices.side, known);
            }
            _ => {
                section(
                    ui,
                    &format!("For {} to reach {}%", headline.form.teams[choices.side].name, choices.target.trim()),
                );
                if let Some(goal) = &goal {
                    remedies::show(ui, &mut advice, goal, choices.side, false, &mut headline.picker.edits);
                } else if decided.is_some() {
                    problem(ui, "The target on the Make it fair page is not a percentage");
                } else if contest.is_some() {
                    note(ui, "This waits for the verdict.");
                }
            }
        });

        let findings = contest.as_ref().and_then(|contest| headline.odds.ask(contest));
        if let Some(contest) = &contest {
            cards(ui, "battles", [0.36, 0.34, 0.30], |ui, index| match index {
                0 => battles::hits(ui, contest),
                1 => battles::usage(ui, contest, choices.side, findings),
                _ => battles::falls(ui, contest, findings),
            });
        }
    });
}

fn stats_heading(ui: &mut Ui, choices: &mut Choices, headline: &Headline, worth: Option<&mut Calculation<WorthOf>>) {
    choices.side_buttons(ui, &headline.form);
    from_right(ui, |ui| match worth.filter(|worth| worth.status().current().is_none()) {
        Some(worth) => from_left(ui, |ui| progress::show(ui, worth)),
        None => _ = note(ui, "Edit any number. Under it: the points that 10% more would gain."),
    });
}

fn tables(
    contest: &Contest,
    headline: &mut Headline,
    worth: &Calculation<WorthOf>,
    advice: &Calculation<TeamGoal>,
) -> Vec<Table> {
    let mut tables = Vec::new();
    if let Some(findings) = headline.odds.ask(contest) {
        tables.push(words::outcomes_table(&contest.teams, &findings.odds));
        tables.extend(words::Findings::new(&contest.teams, &contest.matchup(), &findings.details).tables());
    }
    tables.extend(worth.status().current().into_iter().flat_map(|worth| words::worth_tables(&contest.teams, worth)));
    tables.extend(remedies::tables(advice));
    tables
}
