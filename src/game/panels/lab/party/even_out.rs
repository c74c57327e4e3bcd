//! Changes that even out a league, with each team's mean before and after.

use bevy::prelude::*;
use bevy_egui::egui::{Label, Rect, Ui, vec2};

use super::choices::Choices;
use super::layout::{export_button, to_save};
use crate::analysis::party::{EvenedLeague, Fixtures, Sampling};
use crate::analysis::{Cancelled, Progress};
use crate::files::roster::{Edit, Roster};
use crate::files::sheet::Export;
use crate::game::forms::party::PartyForm;
use crate::game::forms::undo::Replacement;
use crate::game::palette;
use crate::game::panels::entries::Edits;
use crate::game::panels::file_dialog::ChooseFile;
use crate::game::panels::lab::entrants::Pool;
use crate::game::panels::progress::answer_or_progress;
use crate::game::panels::widgets::{
    button, card, cell, central_panel, form_panel, from_left, from_right, primary, problem, scrolling, small, strong,
};
use crate::game::platform::WindowUi;
use crate::game::tasks::calculation::{self, Calculation, Question};
use crate::report::chance::percent;
use crate::report::{self, count, party_lab as words};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(calculation::plugin::<EvenOut>);
}

#[derive(Clone, PartialEq)]
pub struct EvenOut(Fixtures);

impl Question for EvenOut {
    type Answer = EvenedLeague;
    const DOING: &'static str = "evening out a league";

    fn answer(&self, progress: &Progress) -> Result<EvenedLeague, Cancelled> {
        EvenedLeague::of(&self.0, progress)
    }
}

pub(super) fn show(
    mut ui: ResMut<WindowUi>,
    mut choices: ResMut<Choices>,
    form: Res<PartyForm>,
    mut calculation: ResMut<Calculation<EvenOut>>,
    mut pool: Pool,
    mut edits: Edits,
    mut files: MessageWriter<ChooseFile>,
) {
    let teams = form_panel(&mut ui, "lab form", |ui| {
        let teams = choices.league(ui, &mut pool, &form, EvenedLeague::MOST_TEAMS);
        ui.add_space(6.0);
        let purpose = "Finds a change to each team's health, and if need be its damage and dodge, that brings its mean chance against the others to between 45% and 55%.";
        ui.label(small(purpose, palette::MUTED));
        teams
    });
    central_panel(&mut ui, |ui| {
        let settings = match form.settings() {
            Err(error) => return problem(ui, error),
            Ok(_) if teams.len() < 2 => {
                ui.label("A league needs at least two teams.");
                return;
            }
            Ok(settings) => settings,
        };
        let question = EvenOut(Fixtures::new(teams, settings, Sampling::VERDICT.levels));
        let Some((EvenOut(original), evened)) = answer_or_progress(ui, &mut calculation, question) else { return };
        scrolling(ui, "evened", |ui| {
            card(ui, |ui| table(ui, original, evened));
            ui.horizontal(|ui| files.write_batch(actions(ui, original, evened, &mut edits)));
            let method = words::league_method(&evened.fixtures, &evened.after);
            ui.label(small(format!("{method} {}.", report::party::settings(settings)), palette::MUTED));
        });
    });
}

fn actions(ui: &mut Ui, original: &Fixtures, evened: &EvenedLeague, edits: &mut Edits) -> Option<ChooseFile> {
    let pairs = original.teams.iter().zip(evened.fixtures.teams.iter());
    let changed: Vec<_> = pairs.filter(|(before, after)| before != after).map(|(_, after)| after.clone()).collect();
    let apply = primary(ui, "Apply to the roster", vec2(180.0, 32.0), !changed.is_empty());
    if apply.on_hover_text("Saves the changed teams in place of their namesakes. It can be undone.").clicked() {
        let news = format!("Evened out {} in the roster.", count(changed.len(), "team", "teams"));
        edits.replace(
            Replacement::Roster(Edit::new(Roster::default(), Roster { teams: changed, ..Roster::default() })),
            news,
        );
    }
    let as_sheet = button(ui, egui_phosphor::regular::TABLE, "Save the teams as a sheet").clicked();
    let sheet = as_sheet
        .then(|| ChooseFile::Export { name: "even-teams".to_owned(), table: Export::teams(&evened.fixtures.teams) });
    let tables = || {
        [words::evened_table(original, evened), words::caption(words::league_method(&evened.fixtures, &evened.after))]
    };
    export_button(ui, true).then(|| to_save("even-out", original.settings, &tables())).or(sheet)
}

fn table(ui: &mut Ui, original: &Fixtures, evened: &EvenedLeague) {
    const NUMBER_WIDTH: f32 = 56.0;
    ui.label(strong(words::evenness(evened), 14.0, if evened.is_even() { palette::GOOD } else { palette::ACCENT }));
    let scale_width = (ui.available_width() * 0.26).floor();
    ui.horizontal(|ui| {
        from_right(ui, |ui| {
            cell(ui, NUMBER_WIDTH, small("After", palette::MUTED));
            ui.add_space(scale_width + ui.spacing().item_spacing.x);
            cell(ui, NUMBER_WIDTH, small("Before", palette::MUTED));
        });
    });
    let (before, after) = (evened.before.totals(), evened.after.totals());
    for (place, team) in original.teams.iter().enumerate() {
        let change = words::adjustments(&evened.adjustments[place], team, &evened.fixtures.teams[place]);
        ui.horizontal(|ui| {
            from_right(ui, |ui| {
                cell(ui, NUMBER_WIDTH, strong(percent(after[place]), 14.0, palette::TEXT));
                let (_, scale) = ui.allocate_space(vec2(scale_width, 16.0));
                paint_move(ui, scale, before[place], after[place]);
                cell(ui, NUMBER_WIDTH, small(percent(before[place]), palette::TEXT));
                from_left(ui, |ui| {
                    ui.allocate_ui(vec2(130.0, 20.0), |ui| {
                        ui.set_min_width(130.0);
                        ui.add(Label::new(strong(team.name.as_str(), 13.5, palette::ACCENT)).truncate());
                    });
                    ui.add(Label::new(small(change, palette::TEXT)).truncate());
                });
            });
        });
    }
}

/// A scale from 0 to 100% with its even part marked, and a line from the old mean to the new.
fn paint_move(ui: &Ui, scale: Rect, before: f64, after: f64) {
    const RADIUS: f32 = 4.5;
    let at = |share: f64| scale.shrink(RADIUS).lerp_inside([share as f32, 0.5]);
    let even = scale.with_min_x(at(*EvenedLeague::EVEN.start()).x).with_max_x(at(*EvenedLeague::EVEN.end()).x);
    let painter = ui.painter();
    painter.rect_filled(scale, 4, palette::INK);
    painter.rect_filled(even, 0, palette::HOVER);
    painter.line_segment([at(before), at(after)], (2.0, palette::MUTED));
    painter.circle(at(before), RADIUS, palette::INK, (1.5, palette::MUTED));
    painter.circle_filled(at(after), RADIUS, palette::GOOD);
}
