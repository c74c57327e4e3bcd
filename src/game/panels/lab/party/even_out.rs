//! Changes that even out a league, with each team's mean before and after.

use super::choices::Choices;
use super::export::{classic_settings, export_menu};
use super::rulebook::LabRules;
use crate::analysis::party::{self, EvenedLeague, Fixtures, Sampling, Scalable};
use crate::analysis::{ByRules, rulebook};
use crate::files::roster::{Edit, Roster};
use crate::files::sheet::Export;
use crate::game::forms::party::PartyForm;
use crate::game::forms::undo::Replacement;
use crate::game::panels::entries::Edits;
use crate::game::panels::file_dialog::ChooseFile;
use crate::game::panels::lab::entrants::Pool;
use crate::game::panels::prelude::*;
use crate::game::panels::progress::answer_or_progress;
use crate::report::html::{Chart, Part, Report};
use crate::report::{self, count, party_lab as words};

type EvenOut = ByRules<party::EvenOut, rulebook::EvenOut>;

pub(super) fn show(
    mut ui: ResMut<WindowUi>,
    mut choices: ResMut<Choices>,
    (form, mut rules): (Res<PartyForm>, LabRules),
    mut calculation: ResMut<Calculation<EvenOut>>,
    mut pool: Pool,
    mut edits: Edits,
    mut files: MessageWriter<ChooseFile>,
) {
    let question = form_panel(&mut ui, "lab form", |ui| {
        let (question, means) = if let Some(open) = rules.open() {
            let league = choices.rulebook_league(ui, open, false, EvenedLeague::MOST_TEAMS);
            (league.map(|league| (league.line_ups.len(), EvenOut::Rulebook(rulebook::EvenOut(league)))), "")
        } else {
            let teams = choices.league(ui, &mut pool, &form, EvenedLeague::MOST_TEAMS);
            let fixtures = form.settings().map(|settings| Fixtures::new(teams, settings, Sampling::VERDICT.levels));
            let question = fixtures.map(|fixtures| (fixtures.teams.len(), EvenOut::Classic(party::EvenOut(fixtures))));
            (question.map_err(|error| error.to_string()), ", and if need be its damage and dodge,")
        };
        ui.add_space(gap::NORMAL);
        let aim = "that brings its mean chance against the others to between 45% and 55%";
        note(ui, format!("Finds a change to each team's health{means} {aim}."));
        question
    });
    central_panel(&mut ui, |ui| {
        let answer = match question {
            Err(error) => return problem(ui, error),
            Ok((..2, _)) => {
                ui.label("A league needs at least two teams.");
                return;
            }
            Ok((_, question)) => answer_or_progress(ui, &mut calculation, question),
        };
        match answer {
            None => {}
            Some((_, ByRules::Classic((party::EvenOut(original), evened)))) => {
                let teams = &evened.fixtures.teams;
                let change = |it: usize| words::adjustments(&evened.adjustments[it], &original.teams[it], &teams[it]);
                let (settings, sheet) = (classic_settings(original.settings), || Export::teams(teams));
                if results(ui, evened, &change, settings, "Apply to the roster", sheet, &mut files) {
                    let pairs = original.teams.iter().zip(teams.iter());
                    let teams: Vec<_> = pairs.filter(|(old, new)| old != new).map(|(_, new)| new.clone()).collect();
                    let news = format!("Evened out {} in the roster.", count(teams.len(), "team", "teams"));
                    let edit = Edit::new(Roster::default(), Roster { teams, ..Roster::default() });
                    edits.replace(Replacement::Roster(edit), news);
                }
            }
            Some((_, ByRules::Rulebook((_, Err(too_large))))) => {
                problem(ui, words::capitalised(&too_large.to_string()))
            }
            Some((_, ByRules::Rulebook((rulebook::EvenOut(asked), Ok((original, evened)))))) => {
                let (book, teams) = (&*asked.book, &evened.fixtures.teams);
                let change = |it: usize| {
                    report::rulebook::scaling(
                        book,
                        [&original.teams[it], &teams[it]],
                        &evened.adjustments[it],
                        report::rulebook::number_label,
                    )
                };
                let (settings, sheet) =
                    (report::rulebook::settings(book, &asked.line_ups), || Export::stat_teams(book, teams));
                let apply = if rules.only_tries() { "Try these changes" } else { "Apply to the rulebook" };
                if results(ui, evened, &change, settings, apply, sheet, &mut files) {
                    let changed = evened.adjustments.iter().filter(|it| !it.is_empty()).count();
                    let news = match (count(changed, "team", "teams"), rules.only_tries()) {
                        (teams, true) => format!("Trying changes to {teams}."),
                        (teams, false) => format!("Evened out {teams} in the rulebook."),
                    };
                    rules.apply(&original.teams, teams, news, &mut edits);
                }
            }
        }
    });
}

/// `change` puts the change to one team in words. Returns whether the button called `apply` was pressed.
fn results<T: Scalable>(
    ui: &mut Ui,
    evened: &EvenedLeague<T>,
    change: &dyn Fn(usize) -> String,
    settings: String,
    apply: &str,
    sheet: impl FnOnce() -> Export,
    files: &mut MessageWriter<ChooseFile>,
) -> bool {
    let method = words::league_method(&evened.fixtures, &evened.after);
    let actions = |ui: &mut Ui| {
        let apply = primary(ui, apply, vec2(190.0, 32.0), evened.adjustments.iter().any(|it| !it.is_empty()));
        if button(ui, icon::TABLE, "Save the teams as a sheet").clicked() {
            files.write(ChooseFile::Export { name: "even-teams".to_owned(), table: sheet() });
        }
        if let Some(format) = export_menu(ui, true) {
            let bars = evened.after.totals().iter().map(|total| (Side::First, total.share())).collect();
            let table =
                Part::new(words::evened_table_with(evened, change), Chart::Bars(bars)).headed("The means after");
            let parts = vec![table, words::caption(method.clone()).into()];
            let report = Report { title: "A league, evened out".to_owned(), settings: settings.clone(), parts };
            files.write(format.to_save("even-out", &report));
        }
        apply.on_hover_text("Puts the changed teams in place of the old. It can be undone.").clicked()
    };
    scrolling(ui, "evened", |ui| {
        card(ui, |ui| table(ui, evened, change));
        let is_applied = ui.horizontal(actions).inner;
        note(ui, format!("{method} {settings}"));
        is_applied
    })
}

fn table<T: Scalable>(ui: &mut Ui, evened: &EvenedLeague<T>, change: &dyn Fn(usize) -> String) {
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
    for (place, team) in evened.fixtures.teams.iter().enumerate() {
        row_from_right(ui, |ui| {
            cell(ui, NUMBER_WIDTH, strong(percent(after[place]), Size::Body, palette::TEXT));
            let (_, scale) = ui.allocate_space(vec2(scale_width, 16.0));
            paint_move(ui, scale, before[place].share(), after[place].share());
            cell(ui, NUMBER_WIDTH, small(percent(before[place]), palette::TEXT));
            from_left(ui, |ui| {
                ui.allocate_ui(vec2(130.0, 20.0), |ui| {
                    ui.set_min_width(130.0);
                    one_line(ui, strong(team.name().as_str(), Size::Label, palette::ACCENT));
                });
                one_line(ui, small(change(place), palette::TEXT));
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
