//! Every fighter in the roster against every other.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::analysis::{Cancelled, Matrix, Method, Progress};
use crate::game::battle::duel::{DuelRequest, DuelSetup};
use crate::game::forms::duel::DuelForm;
use crate::game::palette;
use crate::game::panels::duel::house_rules;
use crate::game::panels::file_dialog::ChooseFile;
use crate::game::panels::lab::entrants::{Entrants, Pool, names};
use crate::game::panels::lab::heat_map::{Chances, HeatMap};
use crate::game::panels::progress::answer_or_progress;
use crate::game::panels::widgets::{central_panel, form_panel, scrolling, small};
use crate::game::platform::WindowUi;
use crate::game::tasks::calculation::{self, Calculation, Question};
use crate::report::chance::bare_percent;
use crate::report::odds as words;
use crate::rules::melee::{Adds, Encounter, Fighter, HouseRules};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(calculation::plugin::<Everyone>);
}

/// Enough for any roster that a person can read through.
const MOST: usize = 300;

#[derive(Clone, PartialEq)]
pub struct Everyone {
    fighters: Arc<[Fighter]>,
    rules: HouseRules,
}

pub struct Results {
    matrix: Matrix,
    /// Each fighter's mean chance.
    totals: Vec<f64>,
}

impl Question for Everyone {
    type Answer = Results;
    const DOING: &'static str = "working out everyone against everyone";

    fn answer(&self, progress: &Progress) -> Result<Results, Cancelled> {
        let stats: Vec<_> = self.fighters.iter().map(|fighter| fighter.stats).collect();
        let matrix = Matrix::of(&stats, self.rules, progress)?;
        Ok(Results { totals: (0..matrix.len()).map(|row| matrix.total(row)).collect(), matrix })
    }
}

#[derive(Default)]
pub struct Page {
    entrants: Entrants<Fighter>,
    map: HeatMap,
}

pub(super) fn show(
    mut ui: ResMut<WindowUi>,
    mut page: Local<Page>,
    mut pool: Pool,
    mut form: ResMut<DuelForm>,
    mut results: ResMut<Calculation<Everyone>>,
    mut files: MessageWriter<ChooseFile>,
    mut duels: MessageWriter<DuelRequest>,
) {
    let settings = |ui: &mut Ui| {
        let fighters = page.entrants.show(ui, &mut pool, MOST);
        let has_monsters = fighters.iter().any(|fighter| fighter.stats.adds == Adds::Monster);
        ui.add_space(6.0);
        ui.scope(|ui| house_rules(ui, &mut form.rules, has_monsters));
        let question = Everyone { fighters, rules: form.rules };
        if let Some((asked, Results { matrix, totals })) = results.ask(question.clone()).answered()
            && asked.fighters.len() > 1
        {
            files.write_batch(
                page.map.findings(ui, &names(&asked.fighters), totals, |row, column| matrix.win(row, column)),
            );
            let is_exact = matrix.simulated().next().is_none();
            let method =
                if is_exact { "Every cell is exact." } else { "Cells marked ≈ are simulated; the rest are exact." };
            ui.label(small(method, palette::MUTED));
        }
        question
    };
    let question = form_panel(&mut ui, "lab form", |ui| scrolling(ui, "everyone", settings));

    central_panel(&mut ui, |ui| match answer_or_progress(ui, &mut results, question) {
        Some((asked, _)) if asked.fighters.len() < 2 => _ = ui.label("A matrix needs at least two fighters."),
        Some((asked, results)) => {
            if let Some(pair) = heat_map(ui, &mut page.map, &names(&asked.fighters), results) {
                let fighters = pair.map(|place| asked.fighters[place].clone());
                duels.write(DuelRequest::start(DuelSetup::fresh(Encounter::pair(fighters, asked.rules))));
            }
        }
        None => {}
    });
}

/// Returns the pair that was clicked.
fn heat_map(ui: &mut Ui, map: &mut HeatMap, names: &[String], results: &Results) -> Option<[usize; 2]> {
    let cell = |row, column| {
        let (odds, side) = results.matrix.odds(row, column);
        let mark = if odds.method == Method::Exact { "" } else { "≈" };
        let text = if words::win(odds, side) == "?" { "?".to_owned() } else { bare_percent(odds.chance_of_win(side)) };
        (odds.of_win(side), format!("{mark}{text}"))
    };
    let explain = |row: usize, column: usize| {
        let (odds, side) = results.matrix.odds(row, column);
        let (chance, method, rounds) = (words::win(odds, side), words::method(odds), words::mean_rounds(odds));
        format!("{} beats {}: {chance} ({method}), in {rounds} rounds.", names[row], names[column])
    };
    map.show(ui, &Chances { names, totals: &results.totals, cell: &cell, explain: &explain }, ui.available_height())
}
