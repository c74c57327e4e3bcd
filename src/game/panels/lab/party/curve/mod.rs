//! A party against every enemy, at every level or along any one number.

mod chart;
mod detail;
mod form;
mod grid;

use super::battles::sentences;
use super::choices::Choices;
use super::export::export_menu;
use super::rulebook::LabRules;
use crate::analysis::rulebook::{Axis, CurveOf, Survey};
use crate::files::rulebook;
use crate::game::forms::rules::{OpenRulebook, Rules};
use crate::game::forms::undo::Replacement;
use crate::game::panels::entries::Edits;
use crate::game::panels::file_dialog::ChooseFile;
use crate::game::panels::picture::{self, PictureOffer};
use crate::game::panels::prelude::*;
use crate::game::panels::progress;
use crate::report::party_lab::capitalised;
use crate::report::rulebook::{CurveWords, axis_name};
use crate::rules::rulebook::{LEVEL, LineUp, Selection};
use detail::Detail;
use form::CurveForm;

#[derive(Default)]
pub struct Page {
    form: CurveForm,
    /// The enemy and the value of the cell that was clicked.
    picked: Option<(LineUp, f64)>,
}

pub(super) fn show(
    mut ui: ResMut<WindowUi>,
    (mut choices, mut page): (ResMut<Choices>, Local<Page>),
    (mut rules, mut edits): (LabRules, Edits),
    mut calculation: ResMut<Calculation<CurveOf>>,
    mut detail: Detail,
    (mut offer, mut files): (ResMut<PictureOffer>, MessageWriter<ChooseFile>),
) {
    central_panel(&mut ui, |ui| {
        Density::Page.apply(ui);
        let selection = match rules.open().map(OpenRulebook::selection) {
            None => return under_classic(ui, &mut edits),
            Some(Err(error)) => return card(ui, |ui| problem(ui, error)).inner,
            Some(Ok(selection)) => selection,
        };
        let question = page.form.question(&selection, choices.plays);
        let is_finished = question.as_ref().is_ok_and(|it| calculation.ask(it.clone()).current().is_some());
        let target = choices.wish.target(&selection).ok_or("The target must be a percentage from 0 to 100".to_owned());
        let mut format = None;
        card(ui, |ui| {
            ui.horizontal(|ui| {
                page.form.fields(ui, &selection, &mut rules, &mut choices.wish);
                from_right(ui, |ui| format = export_menu(ui, is_finished && target.is_ok()));
            });
        });
        let survey = calculation.answer_or_draft().cloned().unwrap_or(Ok(Survey::default()));
        let survey = survey.map_err(|too_large| capitalised(&too_large.to_string()));
        let (curve, survey, target) = match (&question, &survey, &target) {
            (Ok(curve), Ok(survey), &Ok(target)) => (curve, survey, target),
            (Err(error), ..) | (_, Err(error), _) | (.., Err(error)) => return card(ui, |ui| problem(ui, error)).inner,
        };
        let words = CurveWords { curve, survey, target };
        files.write_batch(format.map(|format| format.to_save("curve", &words.report())));
        if offer.offer("curve") {
            files.write_batch(picture(ui, words, is_finished));
        }

        let picked = page.picked.as_ref().and_then(|(enemy, value)| {
            let row = curve.enemies.iter().position(|it| it.name == enemy.name && it.members == enemy.members)?;
            Some([row, words.values().iter().position(|it| it == value)?])
        });
        let cell = picked.unwrap_or_else(|| usual_cell(words, &selection));
        let [mut left, mut right] = columns(ui, [0.62, 0.38], gap::WIDE);
        // Until the curve is finished, the cores are spared for it unless a cell has been clicked.
        let known = whole_card(&mut right, |ui| {
            detail.show(ui, words, cell, is_finished || picked.is_some(), &mut rules, &mut edits)
        });
        whole_card(&mut left, |ui| {
            let cells = |ui: &mut Ui, page: &mut Page| {
                if let Some([row, step]) = grid::show(ui, words, Some(cell), known) {
                    page.picked = Some((curve.enemies[row].clone(), curve.values[step]));
                }
            };
            let footer = |ui: &mut Ui, page: &mut Page| {
                page.form.narrowing(ui, curve, cell[1]);
                footer(ui, words, is_finished, &mut calculation);
            };
            above_footer(ui, &mut *page, cells, footer);
        });
    });
}

/// Every row, under a title that says what the numbers are.
fn picture(ui: &Ui, words: CurveWords, is_finished: bool) -> Option<ChooseFile> {
    const ROW_HEIGHT: f32 = 34.0;
    let CurveOf { book, party, enemies, axis, .. } = words.curve;
    picture::of_panel(ui, "curve", vec2(1000.0, 120.0 + ROW_HEIGHT * enemies.len() as f32), |ui| {
        one_line(ui, strong(format!("{}: {}", book.name, party.name), Size::Heading, palette::TEXT));
        let margin =
            if is_finished { format!(", to {}.", words.margin()) } else { ". Cells marked ≈ are rough.".into() };
        note(ui, format!("The party's chance in %{margin} Columns: {}.", axis_name(book, *axis)));
        grid::show(ui, words, None, None);
    })
}

/// A card as tall as the room for it.
fn whole_card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let inner = |ui: &mut Ui| {
        ui.set_height(ui.available_height());
        Density::List.apply(ui);
        contents(ui)
    };
    card(ui, inner).inner
}

fn footer(ui: &mut Ui, words: CurveWords, is_finished: bool, calculation: &mut Calculation<CurveOf>) {
    if let Some(flatness) = words.flatness() {
        ui.label(RichText::new(flatness).color(palette::ACCENT));
    }
    if !is_finished {
        ui.horizontal(|ui| {
            note(ui, "Cells marked ≈ are still rough.");
            progress::show(ui, calculation);
        });
        return;
    }
    let findings = words.findings();
    if !findings.is_empty() {
        let area = ScrollArea::vertical().id_salt("findings").auto_shrink([false, true]);
        area.max_height(ui.viewport_rect().height() * 0.22).show(ui, |ui| sentences(ui, "Across the curve", &findings));
    }
    let legend = format!(
        "The party's chance in %, to {}. Best play may win a close fight more often: click a cell for its verdict.",
        words.margin()
    );
    note(ui, legend).on_hover_text(words.method());
}

/// The cell nearest to the two teams that are picked.
fn usual_cell(words: CurveWords, selection: &Selection) -> [usize; 2] {
    let row = words.curve.enemies.iter().position(|it| it.name == selection.line_ups[Side::Second].name).unwrap_or(0);
    let Some(enemy) = words.curve.enemies.get(row) else { return [0, 0] };
    let teams = [&words.curve.party, enemy].map(|line_up| selection.book.team(line_up, None));
    let now = match words.curve.axis {
        Axis::Level(side) => teams[side].members.first().map(|member| member.stats[LEVEL]),
        axis => teams.iter().flat_map(|team| &team.members).find_map(|member| axis.number_of(member)),
    };
    let distance = |&step: &usize| (words.values()[step] - now.unwrap_or(0.0)).abs();
    [row, (0..words.values().len()).min_by(|one, other| distance(one).total_cmp(&distance(other))).unwrap_or(0)]
}

fn under_classic(ui: &mut Ui, edits: &mut Edits) {
    card(ui, |ui| {
        ui.label(strong("See how hard each enemy is at each level", Size::Heading, palette::TEXT));
        ui.label(
            "A curve needs a rulebook, whose characters grow with their level. Pick one, or write your own, under \
             Rules in the Party tab.",
        );
        if primary(ui, "Try it with Console RPG", vec2(220.0, TALL_ROW), true).clicked() {
            let rules = Rules(rulebook::built_in("console-rpg").ok().map(OpenRulebook::new));
            edits.replace(Replacement::Rules(rules), "The rules are now Console RPG.");
        }
    });
}
