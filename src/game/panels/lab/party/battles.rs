//! What a match-up's battles are like: hits to knock out, what gets used, and who falls.

use bevy_egui::egui::{Color32, Label, RichText, Ui, vec2};

use crate::analysis::party::hits_to_knock_out;
use crate::game::palette;
use crate::game::panels::party::odds::{Contest, Findings};
use crate::game::panels::theme::bold;
use crate::game::panels::widgets::{cell, fitted, from_left, from_right, section, small, strong};
use crate::report::chance::percent;
use crate::report::{self, party_lab as words};
use crate::rules::Side;

const ROW_HEIGHT: f32 = 21.0;

fn begin(ui: &mut Ui, title: &str) {
    section(ui, title);
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.spacing_mut().interact_size.y = ROW_HEIGHT;
}

/// Each side's attackers in rows, against the other's characters in columns.
pub fn hits(ui: &mut Ui, contest: &Contest) {
    begin(ui, "Plain hits to knock out");
    ui.spacing_mut().item_spacing.x = 0.0;
    let (names, matchup) = (report::party::names(&contest.teams), contest.matchup());
    let start = matchup.start();
    for side in Side::BOTH {
        ui.add_space([0.0, 6.0][side]);
        let width = (ui.available_width() * 0.76 / names[side.other()].len().max(3) as f32).floor();
        ui.horizontal(|ui| {
            from_right(ui, |ui| {
                for name in names[side.other()].iter().rev() {
                    let (_, rect) = ui.allocate_space(vec2(width, ROW_HEIGHT));
                    let text = fitted(ui, name, bold(12.0), palette::side(side.other()), width - 3.0);
                    ui.painter().galley(rect.right_center() - text.size() * vec2(1.0, 0.5), text, palette::TEXT);
                }
            });
        });
        for actor in start.living(side) {
            let cells: Vec<_> = start
                .living(side.other())
                .map(|target| words::hits(hits_to_knock_out(&matchup, actor, target)))
                .collect();
            ui.horizontal(|ui| {
                from_right(ui, |ui| {
                    cells.into_iter().rev().for_each(|hits| cell(ui, width, strong(hits, 13.0, palette::TEXT)));
                    from_left(ui, |ui| ui.add(Label::new(strong(&names[actor], 12.0, palette::side(side))).truncate()));
                });
            });
        }
    }
}

pub fn usage(ui: &mut Ui, contest: &Contest, side: Side, findings: Option<&Findings>) {
    begin(ui, "What gets used, as a share of turns");
    let Some(findings) = findings else { return };
    let names = report::party::names(&contest.teams);
    for slot in contest.matchup().start().living(side) {
        for (deed, name) in words::deeds(&contest.teams[side].characters[slot.index]) {
            let share = findings.details.usage(slot, deed);
            let value = small(words::usage(share), if share.is_some() { palette::TEXT } else { palette::DANGER });
            bar_row(ui, &format!("{} · {name}", names[slot]), 0.46, share.unwrap_or(0.0), palette::side(side), value);
        }
    }
}

pub fn falls(ui: &mut Ui, contest: &Contest, findings: Option<&Findings>) {
    begin(ui, "Who falls");
    let Some(findings) = findings else { return };
    let names = report::party::names(&contest.teams);
    for slot in contest.matchup().slots() {
        let chance = findings.details.falls(slot);
        bar_row(ui, &names[slot], 0.3, chance.share(), palette::side(slot.side), small(percent(chance), palette::TEXT));
    }
}

/// A label that has `label_share` of the width, a bar filled to `share`, and the number.
fn bar_row(ui: &mut Ui, label: &str, label_share: f32, share: f64, color: Color32, value: RichText) {
    const THICKNESS: f32 = 10.0;
    let label_width = ui.available_width() * label_share;
    ui.horizontal(|ui| {
        from_right(ui, |ui| {
            cell(ui, 46.0, value);
            let (_, track) = ui.allocate_space(vec2((ui.available_width() - label_width).max(0.0), THICKNESS));
            ui.painter().rect_filled(track, 4, palette::INK);
            if share > 0.0 {
                ui.painter().rect_filled(
                    track.with_max_x(track.left() + (track.width() * share as f32).max(2.0)),
                    4,
                    color,
                );
            }
            from_left(ui, |ui| ui.add(Label::new(small(label, palette::TEXT)).truncate()));
        });
    });
}
