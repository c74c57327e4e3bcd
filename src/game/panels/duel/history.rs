//! The duel's right panel: the CR chart and the log, as far as the stage has shown.

use crate::game::panels::help::DUEL_ROUND;
use bevy::prelude::Entity;
use bevy_egui::egui::{Button, Label, Ui};
use egui_phosphor::regular as icon;

use super::story::Storyteller;
use crate::game::battle::Playback;
use crate::game::palette;
use crate::game::panels::chart;
use crate::game::panels::log::{self, LogView};
use crate::game::panels::widgets::{card, leftwards, rightwards, section, section_with, small, strong};
use crate::report::duel as words;
use crate::rules::duel::{Duel, Round};
use crate::rules::{Outcome, Side, Stat};

/// The duel on stage.
#[derive(Clone, Copy)]
pub struct Shown<'a> {
    pub entity: Entity,
    pub duel: &'a Duel,
    pub playback: &'a Playback,
    pub leftover_dice: usize,
}

/// The chart of both fighters' CR over the first `rounds` of `duel`.
pub fn cr_chart(ui: &mut Ui, duel: &Duel, rounds: usize, height: f32) {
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
pub fn invitation(ui: &mut Ui) {
    card(ui, |ui| {
        ui.label(strong("How a round works", 13.5, palette::ACCENT));
        for line in DUEL_ROUND {
            ui.label(small(line, palette::TEXT));
        }
        ui.label(small("Press Fight! and every roll will be listed here.", palette::MUTED));
    });
}

/// The log. Returns whether its seed was clicked.
pub fn log(ui: &mut Ui, view: &mut LogView, story: &mut Storyteller, shown: Shown) -> bool {
    let Shown { duel, playback, .. } = shown;
    let rounds = playback.shown();
    let mut reuse_seed = false;
    section_with(ui, "Log", |ui| {
        view.copy_button(ui, |text| {
            if playback.is_over() { words::write_all(text, duel) } else { words::write_rounds(text, duel, rounds) }
        });
        if let Some(seed) = duel.seed {
            let button = Button::new(small(format!("Seed {seed}"), palette::TEXT)).truncate();
            reuse_seed = ui
                .add(button)
                .on_hover_text(format!("Put seed {seed} in the form, to fight this very duel again."))
                .clicked();
        }
    });

    let names = words::names(&duel.fighters);
    view.show(ui, shown.entity, rounds + usize::from(playback.is_over()), |ui, index| {
        match duel.rounds[..rounds].get(index) {
            Some(round) => round_entry(ui, round, &names),
            None => {
                ending(ui, shown, &names);
                story.moral(ui, shown);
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
                rightwards(ui, |ui| {
                    ui.label(attack);
                    leftwards(ui, |ui| ui.add(name));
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

fn ending(ui: &mut Ui, shown: Shown, names: &[String; 2]) {
    let duel = shown.duel;
    let end = duel.state_after(duel.rounds.len());
    log::verdict(ui, &words::verdict(duel), duel.outcome.winner());
    if duel.outcome == Outcome::Stalemate {
        ui.label(small(words::stalemate_reason(&end, names), palette::TEXT));
    }
    if let Some(warning) = words::leftover_dice(duel, shown.leftover_dice) {
        ui.label(small(format!("{} {warning}", icon::WARNING), palette::ACCENT));
    }
    if end.outcome().is_none() && duel.seed.is_none() {
        ui.label(small("Add more dice under My dice and press Fight! to carry on from here.", palette::MUTED));
    }
}
