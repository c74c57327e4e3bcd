//! The list of changes that would bring a team to its target.

use crate::analysis::party::{Remedy, TeamGoal};
use crate::game::forms::party::TeamForm;
use crate::game::forms::undo::Replacement;
use crate::game::panels::entries::Edits;
use crate::game::panels::prelude::*;
use crate::game::panels::progress;
use crate::game::tasks::calculation::Status;
use crate::report::chance::margin;
use crate::report::party;
use crate::report::{Table, party_lab as words};

/// The remedies as tables, if they are ready.
pub fn tables(advice: &Calculation<TeamGoal>) -> Vec<Table> {
    let Status::Answered(goal, remedies) = advice.status() else { return Vec::new() };
    let team = &goal.teams[Side::First];
    let numbers = |remedy: &Remedy| vec![words::remedy(remedy, team), words::every_number(team, &remedy.team)];
    vec![
        words::remedies_table(&goal.teams, goal.target, remedies),
        Table::new("Every number that changes", &[], remedies.iter().map(numbers)),
    ]
}

/// Shows the remedies for `goal`, which has been asked, or how far they have got. Apply changes `side`'s form.
pub fn show(
    ui: &mut Ui,
    advice: &mut Calculation<TeamGoal>,
    goal: &TeamGoal,
    side: Side,
    in_full: bool,
    edits: &mut Edits,
) {
    let Some(remedies) = advice.status().current() else {
        ui.horizontal(|ui| progress::show(ui, advice));
        return;
    };
    let team = &goal.teams[Side::First];
    let is_reached = remedies.iter().all(|remedy| goal.is_reached_by(remedy));
    let changes: Vec<_> = remedies.iter().filter(|remedy| !remedy.adjustments.is_empty()).collect();
    match (is_reached, changes.is_empty()) {
        (true, true) => _ = ui.label(strong("It is there already, to within 3 points.", Size::Body, palette::GOOD)),
        (false, true) if let Some(stall) = remedies.first().and_then(|it| it.odds.series.stall()) => {
            ui.label(party::stall(stall));
        }
        (false, true) => _ = ui.label("No change to what is unlocked gets any nearer."),
        (false, false) => _ = ui.label("No change to what is unlocked gets within 3 points. This comes nearest."),
        (true, false) => {}
    }
    if !changes.is_empty() {
        row_from_right(ui, |ui| one_line(ui, small(format!("{}'s chance with it", team.name), palette::side(side))));
    }
    for (place, remedy) in changes.iter().enumerate() {
        let change = words::remedy(remedy, team);
        let numbers = words::every_number(team, &remedy.team);
        if row(ui, remedy, &change, &numbers, place == 0) {
            edits.replace(
                Replacement::Team(side, TeamForm::of(&remedy.team)),
                format!("Changed {}. {change}.", team.name),
            );
        }
        if in_full {
            note(ui, numbers);
        }
    }
    if let Some(remedy) = changes.first() {
        let checked = match changes.iter().find_map(|remedy| remedy.odds.range) {
            None => format!(
                "Each was played well on fresh battles, to {}. Apply can be undone.",
                margin(remedy.odds.series.margin())
            ),
            Some(range) => {
                format!("Better play is possible, and would put one {}. Apply can be undone.", words::between(range))
            }
        };
        ui.add_space(gap::TIGHT);
        note(ui, checked);
    }
}

/// Returns whether Apply was pressed.
fn row(ui: &mut Ui, remedy: &Remedy, change: &str, numbers: &str, is_first: bool) -> bool {
    const BUTTON: f32 = 68.0;
    const CHANCE: f32 = 50.0;
    ui.add_space(gap::TIGHT);
    let contents = |ui: &mut Ui| {
        let width = ui.available_width() - BUTTON - CHANCE - 2.0 * ui.spacing().item_spacing.x;
        ui.vertical(|ui| {
            ui.set_width(width);
            ui.add_space(gap::TIGHT);
            ui.add(Label::new(change).wrap()).on_hover_text(numbers);
        });
        cell(ui, CHANCE, strong(percent(remedy.odds.series.chance(Side::First)), Size::Body, palette::TEXT));
        let size = vec2(BUTTON, ROW);
        let apply = if is_first { primary(ui, "Apply", size, true) } else { ui.add_sized(size, Button::new("Apply")) };
        named(apply, &format!("Apply {change}")).clicked()
    };
    ui.horizontal_top(contents).inner
}
