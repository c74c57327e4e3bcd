//! What a match-up's battles are like: hits to knock out, what gets used, and who falls.

use crate::analysis::party::hits_to_knock_out;
use crate::analysis::party::{Contest, Findings};
use crate::game::panels::prelude::*;
use crate::report::{self, party_lab as words};

fn begin(ui: &mut Ui, title: &str) {
    section(ui, title);
    Density::Table.apply(ui);
}

/// Each side's attackers in rows, against the other's characters in columns.
pub fn hits(ui: &mut Ui, contest: &Contest) {
    begin(ui, "Plain hits to knock out");
    Density::Flush.apply(ui);
    let (names, matchup) = (report::party::names(&contest.teams), contest.matchup());
    let start = matchup.start();
    for side in Side::BOTH {
        ui.add_space([0.0, gap::NORMAL][side]);
        let width = (ui.available_width() * 0.76 / names[side.other()].len().max(3) as f32).floor();
        row_from_right(ui, |ui| {
            for name in names[side.other()].iter().rev() {
                let (_, rect) = ui.allocate_space(vec2(width, LINE));
                let text = fitted(ui, name, bold(Size::Small), palette::side(side.other()), width - 3.0);
                ui.painter().galley(rect.right_center() - text.size() * vec2(1.0, 0.5), text, palette::TEXT);
            }
        });
        for actor in start.living(side) {
            let hits = |target| words::hits(hits_to_knock_out(&matchup, actor, target));
            let cells =
                start.living(side.other()).map(|target| (width, strong(hits(target), Size::Label, palette::TEXT)));
            table_row(ui, strong(&names[actor], Size::Small, palette::side(side)), cells.collect::<Vec<_>>());
        }
    }
}

pub fn usage(ui: &mut Ui, contest: &Contest, side: Side, findings: Option<&Findings>) {
    begin(ui, "What gets used, as a share of turns");
    let Some(findings) = findings else { return };
    let names = report::party::names(&contest.teams);
    for slot in contest.matchup().start().living(side) {
        for (action_kind, name) in words::action_kinds(&contest.teams[side].characters[slot.index]) {
            let share = findings.details.usage(slot, action_kind);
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
    row_from_right(ui, |ui| {
        cell(ui, 46.0, value);
        let (_, track) = ui.allocate_space(vec2((ui.available_width() - label_width).max(0.0), THICKNESS));
        ui.painter().rect_filled(track, corner::SMALL, palette::INK);
        if share > 0.0 {
            ui.painter().rect_filled(
                track.with_max_x(track.left() + (track.width() * share as f32).max(2.0)),
                corner::SMALL,
                color,
            );
        }
        lead(ui, small(label, palette::TEXT));
    });
}
