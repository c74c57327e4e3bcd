//! The duel's right panel: the CR chart and the log, as far as the stage has shown.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use bevy_egui::egui::{Button, Label, Margin, Panel, Ui};
use egui_phosphor::regular as icon;

use super::chances;
use super::odds::LiveOdds;
use crate::game::battle::Playback;
use crate::game::battle::duel::{DuelRecord, UnrolledDice, WinChances};
use crate::game::forms::duel::DuelForm;
use crate::game::forms::undo::{EditRequest, Replacement};
use crate::game::palette;
use crate::game::panels::chart;
use crate::game::panels::help::DUEL_ROUND;
use crate::game::panels::log::{self, LogCopier, LogView};
use crate::game::panels::widgets::{
    button, card, from_left, from_right, is_narrow, panel, scrolling, section, section_with, small, strong,
};
use crate::game::platform::WindowUi;
use crate::report::duel as words;
use crate::rules::duel::{Duel, Round};
use crate::rules::{Outcome, Side, Stat};

/// The duel on stage.
#[derive(QueryData)]
pub(super) struct ShownDuel {
    entity: Entity,
    record: &'static DuelRecord,
    playback: &'static Playback,
    unrolled: &'static UnrolledDice,
    chances: &'static WinChances,
}

pub(super) fn show(
    mut ui: ResMut<WindowUi>,
    duel: Option<Single<ShownDuel>>,
    mut form: ResMut<DuelForm>,
    mut odds: LiveOdds,
    mut view: Local<LogView>,
    mut copier: LogCopier,
    mut edits: MessageWriter<EditRequest>,
) {
    let width = if is_narrow(&ui) { 240.0 } else { 288.0 };
    panel(Panel::right("duel log"), width, palette::PANEL, Margin::same(10)).show(&mut ui, |ui| {
        let Some(duel) = duel else {
            return scrolling(ui, "before the duel", |ui| {
                invitation(ui);
                if form.state().is_ok() {
                    card(ui, |ui| (section(ui, "With a house rule switched"), odds.rule_table(ui, &mut form)));
                }
            });
        };
        let chart_height = (ui.available_height() * 0.16).clamp(84.0, 150.0);
        let wants_fighters = !is_in_form(duel.record, &form) && offer_to_fill_form(ui);
        cr_chart(ui, duel.record, duel.playback.shown(), chart_height);
        chances::chart(ui, duel.record, duel.chances, duel.playback.shown(), chart_height);
        if log(ui, &mut view, &mut copier, &duel) || wants_fighters {
            let filled = Replacement::WholeDuel(Box::new(form.with_duel(duel.record)));
            edits.write(EditRequest::replace(filled, "Put this duel in the form."));
        }
    });
}

fn is_in_form(duel: &Duel, form: &DuelForm) -> bool {
    Side::BOTH.into_iter().all(|side| form.fighters[side].name.trim() == duel.fighters[side].name.as_str())
}

/// Returns whether the offer was taken.
fn offer_to_fill_form(ui: &mut Ui) -> bool {
    let offer = button(ui, icon::ARROW_LEFT, "Put them in the form");
    offer.on_hover_text("Watching a duel leaves what you typed as it is.").clicked()
}

/// The chart of both fighters' CR over the first `rounds` of `duel`.
fn cr_chart(ui: &mut Ui, duel: &Duel, rounds: usize, height: f32) {
    section(ui, "CR history");
    let names = words::names(&duel.fighters);
    let cr = |round: usize, side: Side| f64::from(duel.state_after(round).fighters[side].cr.get());
    let extent = [rounds.max(4) as f64, cr(0, Side::First).max(cr(0, Side::Second))];
    let describe = |name: &str, round, cr| format!("{name}: CR {cr} after round {round}");
    chart::show(ui, "cr history", height, extent, describe, |plot| {
        for side in Side::BOTH {
            let points = chart::sampled(rounds).map(|round| [round as f64, cr(round, side)]).collect();
            chart::side_line(plot, side, &names[side], points);
        }
    });
}

/// What stands in for the log before the first fight.
fn invitation(ui: &mut Ui) {
    card(ui, |ui| {
        ui.label(strong("How a round works", 13.5, palette::ACCENT));
        for line in DUEL_ROUND {
            ui.label(small(line, palette::TEXT));
        }
        ui.label(small("Press Fight! and every roll will be listed here.", palette::MUTED));
    });
}

/// The log. Returns whether its seed was clicked.
fn log(ui: &mut Ui, view: &mut LogView, copier: &mut LogCopier, shown: &ShownDuelItem) -> bool {
    let (duel, playback): (&Duel, _) = (shown.record, shown.playback);
    let rounds = playback.shown();
    let mut reuse_seed = false;
    section_with(ui, "Log", |ui| {
        copier.show(ui, |text| {
            if playback.is_over() { words::write_all(text, duel) } else { words::write_rounds(text, duel, rounds) }
        });
        if let Some(seed) = duel.seed {
            let button = Button::new(small(format!("Seed {seed}"), palette::TEXT)).truncate();
            reuse_seed = ui
                .add(button)
                .on_hover_text(format!(
                    "Put these fighters and seed {seed} in the form, to fight this very duel again."
                ))
                .clicked();
        }
    });

    let names = words::names(&duel.fighters);
    view.show(ui, shown.entity, rounds + usize::from(playback.is_over()), |ui, index| {
        match duel.rounds[..rounds].get(index) {
            Some(round) => round_entry(ui, round, &names),
            None => {
                ending(ui, shown, &names);
                chances::likelihood_of_result(ui, duel, shown.chances);
            }
        }
    });
    reuse_seed
}

fn round_entry(ui: &mut Ui, round: &Round, names: &[String; 2]) {
    ui.label(strong(format!("Round {}", round.after.rounds), 13.0, palette::ACCENT));
    for side in Side::BOTH {
        let name = Label::new(strong(&names[side], 12.5, palette::side(side))).truncate();
        let attack = small(words::attack(round, side), palette::TEXT);
        // The arithmetic goes beside the name if, at typical letter widths, both fit.
        if (attack.text().len() as f32 * 5.6 + names[side].chars().count() as f32 * 7.5) < ui.available_width() {
            ui.horizontal(|ui| {
                from_right(ui, |ui| {
                    ui.label(attack);
                    from_left(ui, |ui| ui.add(name));
                });
            });
        } else {
            ui.add(name);
            ui.label(attack);
        }
    }
    for line in words::consequences(round, names) {
        log::line(ui, &line);
    }
}

fn ending(ui: &mut Ui, shown: &ShownDuelItem, names: &[String; 2]) {
    let duel = shown.record;
    let end = duel.state_after(duel.rounds.len());
    log::verdict(ui, &words::verdict(duel), duel.outcome.winner());
    if duel.outcome == Outcome::Stalemate {
        ui.label(small(words::stalemate_reason(&end, names), palette::TEXT));
    }
    if let Some(warning) = words::leftover_dice(duel, shown.unrolled.leftover()) {
        ui.label(small(format!("{} {warning}", icon::WARNING), palette::ACCENT));
    }
    if end.outcome().is_none() && duel.seed.is_none() {
        ui.label(small("Add more dice under My dice and press Fight! to carry on from here.", palette::MUTED));
    }
}
