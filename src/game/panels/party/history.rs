//! The party battle's log, charts and final tallies.

use super::view::BattleView;
use crate::game::panels::chance_line::ChanceLine;
use crate::game::panels::chart;
use crate::game::panels::log::{self, LogCopier, LogView};
use crate::game::panels::prelude::*;
use crate::report::party as words;
use crate::rules::party::Tally;

pub fn copy_button(ui: &mut Ui, copier: &mut LogCopier, view: &BattleView) {
    let (battle, playback) = (view.record, view.playback);
    copier.show(ui, |text| {
        if playback.is_over() {
            words::write_all(text, battle)
        } else {
            words::write_turns(text, battle, playback.shown())
        }
    });
}

/// A card for each round, as far as the stage has shown.
pub fn log(ui: &mut Ui, log: &mut LogView, view: &BattleView) {
    let latest = view.playback.shown().checked_sub(1).map(|clip| view.record.round_of(clip));
    let Some((latest_round, latest_turn)) = latest else {
        note(ui, "Each action and its arithmetic will be listed here.");
        return;
    };
    let rounds = &view.record.rounds[..latest_round.after.rounds as usize];
    log.show(ui, view.entity, rounds.len() + usize::from(view.playback.is_over()), |ui, index| {
        let Some(round) = rounds.get(index) else {
            return log::verdict(ui, &words::verdict(view.record), view.record.outcome.winner());
        };
        ui.label(strong(format!("Round {}", index + 1), Size::Label, palette::ACCENT));
        let turns = if index + 1 == rounds.len() { &round.turns[..=latest_turn] } else { &round.turns };
        for line in turns.iter().flat_map(|turn| words::turn(view.record, turn, &view.names)) {
            log::line(ui, &line);
        }
    });
}

/// Each side's chance, after each round that the stage has shown to its end.
pub fn chance_line(ui: &mut Ui, view: &BattleView) {
    let rounds = view.playback.shown().checked_sub(1).map_or(0, |clip| {
        let (round, turn) = view.record.round_of(clip);
        round.after.rounds as usize - usize::from(turn + 1 < round.turns.len())
    });
    let names = words::team_names(&view.record.teams);
    let line =
        ChanceLine { story: &view.chances.story, names: &names, rounds, is_complete: view.chances.is_complete() };
    line.heading(ui, "If played well");
    line.chart(ui, ui.available_height());
}

/// Each team's total health, round by round.
pub fn health_chart(ui: &mut Ui, view: &BattleView) {
    let battle = view.record;
    let names = words::team_names(&battle.teams);
    let health = |round: usize, side: Side| f64::from(battle.state_after(round).health[side].iter().sum::<u32>());
    let extent = [battle.rounds.len().max(1) as f64, health(0, Side::First).max(health(0, Side::Second))];
    let describe = |name: &str, round, health| format!("{name}: {health} health after round {round}");
    chart::show(ui, "health history", ui.available_height(), extent, describe, |plot| {
        for side in Side::BOTH {
            let points = chart::sampled(battle.rounds.len()).map(|round| [round as f64, health(round, side)]).collect();
            chart::side_line(plot, side, &names[side], points);
        }
    });
}

/// What each of a side's characters did.
pub fn tallies(ui: &mut Ui, view: &BattleView, side: Side, tallies: &[Tally]) {
    Density::Flush.apply(ui);
    let unit = ui.available_width() / 20.0;
    let mut row = |name, cells: [String; 5], color| {
        let widths = [2.5, 2.6, 2.9, 3.0, 3.2].map(|share| share * unit);
        table_row(ui, name, widths.into_iter().zip(cells.map(|text| small(text, color))));
    };
    let team = strong(&words::team_names(&view.record.teams)[side], Size::Label, palette::side(side));
    row(team, words::TALLY_HEADINGS.map(str::to_owned), palette::MUTED);
    for (name, tally) in view.names[side].iter().zip(tallies) {
        row(small(name, palette::TEXT), words::tally(tally), palette::TEXT);
    }
    ui.label(small("In brackets: the number expected.", palette::MUTED).font(regular(Size::Tiny)));
}
