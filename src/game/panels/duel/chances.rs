//! The win-chance line of the duel on stage, and what it says about the result.

use crate::game::battle::duel::WinChances;
use crate::game::panels::chance_line::ChanceLine;
use crate::game::panels::prelude::*;
use crate::report::odds as words;
use crate::rules::Outcome;
use crate::rules::melee::Melee;

/// A win with less chance than this is called an upset.
const UPSET: f64 = 0.25;

/// Both sides' chances over the first `rounds`.
pub fn chart(ui: &mut Ui, names: &[String; 2], chances: &WinChances, rounds: usize, height: f32) {
    let line = ChanceLine { story: &chances.story, names, rounds, is_complete: chances.is_complete() };
    line.heading(ui, if chances.story.is_simulated { "≈ Win chance" } else { "Win chance" });
    line.chart(ui, height);
}

/// How likely the result was, and which round turned it.
pub fn likelihood_of_result(ui: &mut Ui, duel: &Melee, chances: &WinChances) {
    let Some(odds) = chances.opening.as_ref().filter(|odds| !odds.is_too_long_to_tell() && duel.cr_changes.is_empty())
    else {
        return;
    };
    let winner = duel.outcome.winner();
    let chance = match winner {
        Some(side) => words::win(odds, side),
        None if duel.outcome == Outcome::Draw => percent(odds.chance(odds.draw)),
        None => return,
    };
    let upset = if winner.is_some_and(|side| odds.of_win(side) < UPSET) { "An upset! " } else { "" };
    ui.label(small(
        format!("{upset}The chance of this result was {chance} ({}).", words::method(odds)),
        palette::ACCENT,
    ));
    if let Some(turn) = winner.filter(|_| chances.is_complete()).and_then(|side| chances.story.turning_point(side)) {
        ui.label(small(words::turning_point(turn, duel.rounds.len()), palette::TEXT));
    }
}
