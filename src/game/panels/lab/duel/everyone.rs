//! Every fighter in the roster against every other.

use crate::analysis::{Chance, Matrix, MatrixOf, Method};
use crate::files::sheet::Kind;
use crate::game::battle::duel::{DuelRequest, DuelSetup};
use crate::game::forms::duel::DuelForm;
use crate::game::forms::undo::EditRequest;
use crate::game::panels::duel::house_rules;
use crate::game::panels::file_dialog::ChooseFile;
use crate::game::panels::lab::entrants::{Entrants, Pool, names};
use crate::game::panels::lab::heat_map::{Chances, HeatMap, Pick};
use crate::game::panels::lab::page::OpenInLab;
use crate::game::panels::prelude::*;
use crate::game::panels::progress::answer_or_progress;
use crate::report::chance::bare_percent;
use crate::report::odds as words;
use crate::rules::melee::{Adds, Encounter, Fighter};

/// Enough for any roster that a person can read through.
const MOST: usize = 300;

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
    mut results: ResMut<Calculation<MatrixOf>>,
    mut files: MessageWriter<ChooseFile>,
    (mut duels, mut edits, mut lab): (MessageWriter<DuelRequest>, MessageWriter<EditRequest>, MessageWriter<OpenInLab>),
) {
    let settings = |ui: &mut Ui| {
        let fighters = page.entrants.show(ui, &mut pool, MOST);
        let has_monsters = fighters.iter().any(|fighter| fighter.stats.adds == Adds::Monster);
        ui.add_space(gap::NORMAL);
        ui.scope(|ui| house_rules(ui, &mut form.rules, has_monsters));
        let question = MatrixOf { fighters, rules: form.rules };
        if let Some((asked, (matrix, totals))) = results.ask(question.clone()).answered()
            && asked.fighters.len() > 1
        {
            files.write_batch(
                page.map.findings(ui, &names(&asked.fighters), totals, |row, column| matrix.win(row, column)),
            );
            let is_exact = matrix.simulated().next().is_none();
            let method =
                if is_exact { "Every cell is exact." } else { "Cells marked ≈ are simulated; the rest are exact." };
            note(ui, method);
        }
        question
    };
    let question = form_panel(&mut ui, "lab form", |ui| scrolling(ui, "everyone", settings));

    central_panel(&mut ui, |ui| match answer_or_progress(ui, &mut results, question) {
        Some((asked, _)) if asked.fighters.len() < 2 => _ = ui.label("A matrix needs at least two fighters."),
        Some((asked, results)) => {
            if let Some((pick, pair)) = heat_map(ui, &mut page.map, &names(&asked.fighters), results) {
                let fighters = pair.map(|place| asked.fighters[place].clone());
                match pick {
                    Pick::Watch => {
                        _ = duels.write(DuelRequest::start(DuelSetup::fresh(Encounter::pair(fighters, asked.rules))))
                    }
                    Pick::MatchUp => {
                        _ = (
                            edits.write(EditRequest::set_up_pair(fighters, &form)),
                            lab.write(OpenInLab::MatchUp(Kind::Fighters)),
                        )
                    }
                }
            }
        }
        None => {}
    });
}

fn heat_map(
    ui: &mut Ui,
    map: &mut HeatMap,
    names: &[String],
    (matrix, totals): &(Matrix, Vec<Chance>),
) -> Option<(Pick, [usize; 2])> {
    let cell = |row, column| {
        let (odds, side) = matrix.odds(row, column);
        let mark = if odds.method == Method::Exact { "" } else { "≈" };
        let text = if words::win(odds, side) == "?" { "?".to_owned() } else { bare_percent(odds.chance_of_win(side)) };
        (odds.of_win(side), format!("{mark}{text}"))
    };
    let explain = |row: usize, column: usize| {
        let (odds, side) = matrix.odds(row, column);
        let (chance, method, rounds) = (words::win(odds, side), words::method(odds), words::mean_rounds(odds));
        format!("{} beats {}: {chance} ({method}), in {rounds} rounds.", names[row], names[column])
    };
    map.show(ui, &Chances { names, totals, cell: &cell, explain: &explain }, ui.available_height())
}
