//! Changes that even out a league, with each team's mean before and after.

use super::choices::Choices;
use super::export::{export_button, to_save};
use crate::analysis::party::{EvenOut, EvenedLeague, Fixtures, Sampling};
use crate::files::roster::{Edit, Roster};
use crate::files::sheet::Export;
use crate::game::forms::party::PartyForm;
use crate::game::forms::undo::Replacement;
use crate::game::panels::entries::Edits;
use crate::game::panels::file_dialog::ChooseFile;
use crate::game::panels::lab::entrants::Pool;
use crate::game::panels::prelude::*;
use crate::game::panels::progress::answer_or_progress;
use crate::report::{self, count, party_lab as words};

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
        ui.add_space(gap::NORMAL);
        let purpose = "Finds a change to each team's health, and if need be its damage and dodge, that brings its mean chance against the others to between 45% and 55%.";
        note(ui, purpose);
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
            note(ui, format!("{method} {}.", report::party::settings(settings)));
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
    ui.label(strong(
        words::evenness(evened),
        Size::Body,
        if evened.is_even() { palette::GOOD } else { palette::ACCENT },
    ));
    let scale_width = (ui.available_width() * 0.26).floor();
    row_from_right(ui, |ui| {
        cell(ui, NUMBER_WIDTH, small("After", palette::MUTED));
        ui.add_space(scale_width + ui.spacing().item_spacing.x);
        cell(ui, NUMBER_WIDTH, small("Before", palette::MUTED));
    });
    let (before, after) = (evened.before.totals(), evened.after.totals());
    for (place, team) in original.teams.iter().enumerate() {
        let change = words::adjustments(&evened.adjustments[place], team, &evened.fixtures.teams[place]);
        row_from_right(ui, |ui| {
            cell(ui, NUMBER_WIDTH, strong(percent(after[place]), Size::Body, palette::TEXT));
            let (_, scale) = ui.allocate_space(vec2(scale_width, 16.0));
            paint_move(ui, scale, before[place].share(), after[place].share());
            cell(ui, NUMBER_WIDTH, small(percent(before[place]), palette::TEXT));
            from_left(ui, |ui| {
                ui.allocate_ui(vec2(130.0, 20.0), |ui| {
                    ui.set_min_width(130.0);
                    one_line(ui, strong(team.name.as_str(), Size::Label, palette::ACCENT));
                });
                one_line(ui, small(change, palette::TEXT));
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
    painter.rect_filled(scale, corner::SMALL, palette::INK);
    painter.rect_filled(even, 0, palette::HOVER);
    painter.line_segment([at(before), at(after)], (2.0, palette::MUTED));
    painter.circle(at(before), RADIUS, palette::INK, (1.5, palette::MUTED));
    painter.circle_filled(at(after), RADIUS, palette::GOOD);
}
