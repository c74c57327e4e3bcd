//! The end of a run: the road travelled, the closest call, and luck against expectation.

use crate::analysis::gauntlet::{Review, ReviewOf};
use crate::game::modes::gauntlet::{Gauntlet, GauntletRequest};
use crate::game::notices::Notices;
use crate::game::panels::gauntlet::{ending, overlay};
use crate::game::panels::portrait::paint_face;
use crate::game::panels::prelude::*;
use crate::game::panels::tile::Tile;
use crate::report::gauntlet as words;
use crate::rules::gauntlet::{FIGHTS, Run};

pub fn show(
    mut ui: ResMut<WindowUi>,
    gauntlet: Res<Gauntlet>,
    mut review: ResMut<Calculation<ReviewOf>>,
    mut notices: ResMut<Notices>,
    mut requests: MessageWriter<GauntletRequest>,
) {
    let Some((run, score)) = gauntlet.run.as_ref().and_then(|run| Some((run, run.score()?))) else { return };
    let review = review.ask(run.into()).current();
    let room = overlay::dimmed(&ui);
    overlay::sheet(&mut ui, room, vec2(900.0, 448.0), |ui| {
        ending::title(ui, &words::ending(run), run.is_cleared(), &gauntlet, &score);
        section(ui, "The road travelled");
        requests.write_batch(road(ui, run, review).map(|fight| GauntletRequest::Watch {
            fight,
            round: 0,
            is_coached: false,
        }));
        ui.add_space(gap::WIDE);
        let (_, accounts) = ui.allocate_space(vec2(ui.available_width(), ui.available_height() - 46.0));
        let [mut left, mut right] =
            columns(&mut part(ui, "accounts", accounts, Align::Min), [0.4, 0.6], 2.0 * gap::WIDE);
        account(&mut left, "The closest call", review.map(|review| words::closest_call(run, review)));
        account(&mut right, "Luck against expectation", review.map(|review| words::luck(run, review)));
        let again = GauntletRequest::BeginClassic(run.seed, run.difficulty);
        requests
            .write_batch(row_from_right(ui, |ui| ending::buttons(ui, again, || words::summary(&score), &mut notices)));
    });
}

/// A row for each three fights. Returns the one that was clicked.
fn road(ui: &mut Ui, run: &Run, review: Option<&Review>) -> Option<usize> {
    const ACROSS: usize = 3;
    let size = vec2(((ui.available_width() + 6.0) / ACROSS as f32 - 6.0).floor(), 50.0);
    let mut clicked = None;
    for first in (0..FIGHTS).step_by(ACROSS) {
        ui.horizontal(|ui| {
            clicked = (first..first + ACROSS).filter(|&fight| stop(ui, size, run, fight, review)).last().or(clicked)
        });
    }
    clicked
}

fn stop(ui: &mut Ui, size: Vec2, run: &Run, fight: usize, review: Option<&Review>) -> bool {
    let enemies = &run.road[fight].team;
    let picture = |ui: &Ui, rect| paint_face(ui, rect, enemies.leader(), Side::Second);
    let title = format!("{}. {}", fight + 1, enemies.name);
    let Some(leg) = run.legs.get(fight) else {
        ui.add_enabled_ui(false, |ui| {
            Tile { title: &title, detail: "Not reached", chosen: false }.show_inert(ui, size, picture)
        });
        return false;
    };
    let detail = words::leg(leg, review.and_then(|review| review.chances.get(fight).copied()));
    let response = Tile { title: &title, detail: &detail, chosen: !leg.is_won() }.show(ui, size, picture);
    response.on_hover_text(format!("{detail}. Click to watch it again.")).clicked()
}

fn account(ui: &mut Ui, title: &str, text: Option<String>) {
    section(ui, title);
    match text {
        Some(text) => ui.label(text),
        None => note(ui, "Working it out…"),
    };
}
