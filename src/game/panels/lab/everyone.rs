//! Every fighter in the roster against every other.

use bevy::prelude::MessageWriter;
use bevy_egui::egui::Ui;
use egui_phosphor::regular as icon;

use super::entrants::{Entrants, names};
use super::heat_map::{Chances, HeatMap, cell_text};
use super::side_panel;
use crate::analysis::{Cancelled, Matrix, Method, Progress};
use crate::files::sheet::matrix_csv;
use crate::game::palette;
use crate::game::panels::answer::Answer;
use crate::game::panels::duel::house_rules;
use crate::game::panels::keeping::{FileRequest, Library};
use crate::game::panels::widgets::{button, card, scrolling, section, sheet, small};
use crate::report::odds as words;
use crate::rules::duel::{Fighter, HouseRules, Stats};

/// Enough for any roster that a person can read through.
const MOST: usize = 300;

type Question = (Vec<Stats>, HouseRules);

#[derive(Default)]
pub struct Page {
    entrants: Entrants<Fighter>,
    /// With each fighter's total.
    matrix: Answer<Question, (Matrix, Vec<f64>)>,
    map: HeatMap,
}

fn solve((fighters, rules): &Question, progress: &Progress) -> Result<(Matrix, Vec<f64>), Cancelled> {
    let matrix = Matrix::of(fighters, *rules, progress)?;
    let totals = (0..matrix.len()).map(|row| matrix.total(row)).collect();
    Ok((matrix, totals))
}

/// The outliers, and the button that exports the chances in the order shown.
pub(super) fn findings(
    ui: &mut Ui,
    map: &HeatMap,
    names: &[String],
    totals: &[f64],
    win: impl Fn(usize, usize) -> f64,
) -> Option<FileRequest> {
    ui.add_space(6.0);
    card(ui, |ui| {
        section(ui, "Outliers");
        for line in words::outliers(names, totals) {
            ui.label(small(line, palette::TEXT));
        }
    });
    button(ui, icon::UPLOAD_SIMPLE, "Export CSV").clicked().then(|| {
        let order = map.order(names, totals);
        let wins: Vec<Vec<_>> =
            order.iter().map(|&row| order.iter().map(|&column| win(row, column)).collect()).collect();
        let names: Vec<_> = order.iter().map(|&place| names[place].clone()).collect();
        FileRequest::Save { name: "matrix.csv".to_owned(), bytes: matrix_csv(&names, &wins) }
    })
}

impl Page {
    /// Shows the page. Returns a pair to watch.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        library: &Library,
        rules: &mut HouseRules,
        files: &mut MessageWriter<FileRequest>,
    ) -> Option<[Fighter; 2]> {
        let settings = |ui: &mut Ui| {
            let fighters = self.entrants.show(ui, library, MOST);
            ui.add_space(6.0);
            ui.scope(|ui| house_rules(ui, rules));
            let question = (fighters.iter().map(|fighter| fighter.stats).collect(), *rules);
            if let Some((matrix, totals)) = self.matrix.ask(ui, &question, solve).filter(|_| fighters.len() > 1) {
                files.write_batch(findings(ui, &self.map, &names(&fighters), totals, |row, column| {
                    matrix.win(row, column)
                }));
                let method = if matrix.simulated().next().is_some() {
                    "Cells marked ≈ are simulated; the rest are exact."
                } else {
                    "Every cell is exact."
                };
                ui.label(small(method, palette::MUTED));
            }
            (fighters, question)
        };
        let (fighters, question) = side_panel(ui).show(ui, |ui| scrolling(ui, "everyone", settings)).inner;

        sheet(ui, |ui| {
            if fighters.len() < 2 {
                ui.label("A matrix needs at least two fighters.");
                return None;
            }
            let (matrix, totals) = self.matrix.show(ui, &question, solve)?;
            let names = names(&fighters);
            let cell = |row, column| {
                let (odds, side) = matrix.odds(row, column);
                let mark = if odds.method == Method::Exact { "" } else { "≈" };
                (odds.of_win(side), format!("{mark}{}", cell_text(odds.of_win(side), &words::win(odds, side))))
            };
            let explain = |row: usize, column: usize| {
                let (odds, side) = matrix.odds(row, column);
                format!(
                    "{} beats {}: {} ({}), in {} rounds.",
                    names[row],
                    names[column],
                    words::win(odds, side),
                    words::method(odds),
                    words::mean_rounds(odds)
                )
            };
            let pair = self.map.show(
                ui,
                &Chances { names: &names, totals, cell: &cell, explain: &explain },
                ui.available_height(),
            )?;
            Some(pair.map(|place| fighters[place].clone()))
        })
    }
}
