//! The win-chance line of the duel on stage, and what it says about the result.

use bevy_egui::egui::Ui;

use crate::game::battle::duel::WinChances;
use crate::game::palette;
use crate::game::panels::chart;
use crate::game::panels::widgets::{from_right, section, small, strong};
use crate::report::{self, odds as words};
use crate::rules::duel::Duel;
use crate::rules::{Outcome, Side};

/// A win with less chance than this is called an upset.
const UPSET: f64 = 0.25;

/// Both fighters' chances over the first `rounds` of `duel`.
pub fn chart(ui: &mut Ui, duel: &Duel, chances: &WinChances, rounds: usize, height: f32) {
    let points = chances.story.until(rounds);
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        ui.horizontal(|ui| {
            section(ui, if chances.story.is_simulated { "Chance (simulated)" } else { "Win chance" });
            let is_live = duel.state_after(rounds).outcome().is_none();
            if let Some((_, now)) = points.last().filter(|&&(round, _)| round == rounds && is_live) {
                from_right(ui, |ui| {
                    [Side::Second, Side::First]
                        .map(|side| ui.label(strong(words::percent(now[side]), 12.0, palette::side(side))))
                });
            } else if !chances.is_complete() {
                from_right(ui, |ui| ui.label(small("working…", palette::MUTED)));
            }
        });
    });
    let names = report::duel::names(&duel.fighters);
    let describe =
        |name: &str, round, chance: f64| format!("{name}: {} after round {round}", words::percent(chance / 100.0));
    chart::show(ui, "win chance", height, [rounds.max(4) as f64, 100.0], describe, |plot| {
        for side in Side::BOTH.into_iter().filter(|_| !points.is_empty()) {
            let line =
                chart::sampled(points.len() - 1).map(|index| [points[index].0 as f64, 100.0 * points[index].1[side]]);
            chart::side_line(plot, side, &names[side], line.collect());
        }
    });
}

/// How likely the result was, and which round turned it.
pub fn likelihood_of_result(ui: &mut Ui, duel: &Duel, chances: &WinChances) {
    let Some(odds) = chances.opening.as_ref().filter(|odds| !odds.is_too_long_to_tell()) else { return };
    let winner = duel.outcome.winner();
    let chance = match winner {
        Some(side) => words::win(odds, side),
        None if duel.outcome == Outcome::Draw => words::percent(odds.draw),
        None => return,
    };
    let upset = if winner.is_some_and(|side| odds.of_win(side) < UPSET) { "An upset! " } else { "" };
    ui.label(small(format!("{upset}This result had a {chance} chance ({}).", words::method(odds)), palette::ACCENT));
    if let Some(turn) = winner.filter(|_| chances.is_complete()).and_then(|side| chances.story.turning_point(side)) {
        ui.label(small(words::turning_point(turn, duel.rounds.len()), palette::TEXT));
    }
}
