//! The party battle's log, charts and final tallies.

use super::view::BattleView;
use crate::game::battle::party::PartyBattle;
use crate::game::panels::chance_line::ChanceLine;
use crate::game::panels::chart;
use crate::game::panels::log::{self, LogCopier, LogView};
use crate::game::panels::prelude::*;
use crate::report::{party, rulebook};
use crate::rules::party::Slot;

pub fn copy_button(ui: &mut Ui, copier: &mut LogCopier, view: &BattleView) {
    let (record, shown) = (view.record, view.playback.shown());
    copier.show(ui, |text| match (record.battle(), view.playback.is_over()) {
        (PartyBattle::Classic(battle), true) => party::write_all(text, battle),
        (PartyBattle::Classic(battle), false) => party::write_turns(text, battle, shown),
        (PartyBattle::Rulebook(battle), true) => rulebook::write_all(text, battle),
        (PartyBattle::Rulebook(battle), false) => rulebook::write_rounds(text, battle, record.rounds_within(shown)),
    });
}

/// A card for each round, as far as the stage has shown.
pub fn log(ui: &mut Ui, log: &mut LogView, view: &BattleView) {
    let (record, shown) = (view.record, view.playback.shown());
    let Some(latest) = shown.checked_sub(1) else {
        note(ui, "Each action and its arithmetic will be listed here.");
        return;
    };
    let rounds = &record.rounds[..=record.turns[latest].round()];
    log.show(ui, view.entity, rounds.len() + usize::from(view.playback.is_over()), |ui, index| {
        let Some(round) = rounds.get(index) else {
            return log::verdict(ui, &record.verdict(), record.outcome().winner());
        };
        ui.label(strong(format!("Round {}", index + 1), Size::Label, palette::ACCENT));
        for line in round.turns.clone().take_while(|&clip| clip < shown).flat_map(|clip| record.lines(clip)) {
            log::line(ui, &line);
        }
    });
}

/// Each side's chance, after each round that the stage has shown to its end.
pub fn chance_line(ui: &mut Ui, view: &BattleView) {
    let (rounds, names) = (view.record.rounds_within(view.playback.shown()), &view.record.team_names);
    let line = ChanceLine { story: &view.chances.story, names, rounds, is_complete: view.chances.is_complete() };
    let fidelity = rulebook::fidelity::Fidelity::of(&view.record.matchup.book, &view.record.matchup.teams);
    line.heading(ui, &fidelity.map_or("If played well".to_owned(), |it| format!("If played well · {}", it.word())));
    line.chart(ui, ui.available_height());
}

/// Each team's total health, round by round.
pub fn health_chart(ui: &mut Ui, view: &BattleView) {
    let battle = view.record;
    let names = &battle.team_names;
    let health = |round: usize, side: Side| battle.matchup.health_left(battle.state_after(round), side);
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
pub fn tallies(ui: &mut Ui, view: &BattleView, side: Side) {
    Density::Flush.apply(ui);
    let (record, unit) = (view.record, ui.available_width() / 20.0);
    let slots = record.matchup.everyone.on(side);
    let (headings, rows): (&[&str], Vec<Vec<String>>) = match record.battle() {
        PartyBattle::Classic(battle) => {
            let tallies = battle.tallies();
            (&party::TALLY_HEADINGS, slots.map(|it| party::tally(&tallies[Slot::from(it)]).into()).collect())
        }
        PartyBattle::Rulebook(battle) => {
            let tallies = rulebook::tallies(battle);
            (&rulebook::TALLY_HEADINGS, slots.map(|it| tallies[it].map(|total| total.to_string()).into()).collect())
        }
    };
    let mut row = |name, cells: Vec<String>, color| {
        let widths = [2.5, 2.6, 2.9, 3.0, 3.2].map(|share| share * unit);
        table_row(ui, name, widths.into_iter().zip(cells.into_iter().map(|text| small(text, color))));
    };
    let team = strong(&record.team_names[side], Size::Label, palette::side(side));
    row(team, headings.iter().map(|&it| it.to_owned()).collect(), palette::MUTED);
    for (name, cells) in record.names[side].iter().zip(rows) {
        row(small(name, palette::TEXT), cells, palette::TEXT);
    }
    if record.classic().is_some() {
        ui.label(small("In brackets: the number expected.", palette::MUTED).font(regular(Size::Tiny)));
    }
}
