//! What a match-up's battles are like: hits to knock out, what gets used, and who falls.

use super::fight::Known;
use super::rulebook::{kinds, with_copies};
use crate::analysis::party::{KnockOut, KnockOuts};
use crate::game::panels::prelude::*;
use crate::report::chance::bare_percent;
use crate::report::{count, party_lab as words};
use crate::rules::party::Slot;

fn begin(ui: &mut Ui, title: &str) {
    section(ui, title);
    Density::Table.apply(ui);
}

/// Findings under a heading.
pub fn sentences(ui: &mut Ui, title: &str, sentences: &[String]) {
    section(ui, title);
    sentences.iter().for_each(|sentence| _ = ui.label(small(sentence, palette::TEXT)));
    ui.add_space(gap::NORMAL);
}

/// A side's characters and their names. Under a rulebook, the first stands for its copies.
fn distinct(known: &Known, side: Side) -> Vec<(Slot, String)> {
    match known.verdict {
        Some(verdict) => kinds(&verdict.contest.0.teams[side])
            .map(|(index, member, copies)| (Slot { side, index }, with_copies(member, copies)))
            .collect(),
        None => known.words.slots(side).zip(known.words.names()[side].clone()).collect(),
    }
}

/// The table of hits to knock out.
#[derive(Default)]
pub struct Hits {
    /// With a number, it shows the chance within so many.
    within: Option<usize>,
}

impl Hits {
    /// Each side's attackers in rows, against the other's characters in columns.
    pub fn show(&mut self, ui: &mut Ui, known: &Known, knock_outs: Option<&KnockOuts>) {
        self.heading(ui, known);
        Density::Flush.apply(ui);
        for side in Side::BOTH {
            ui.add_space([0.0, gap::NORMAL][side]);
            let targets = distinct(known, side.other());
            let width = (ui.available_width() * 0.76 / targets.len().max(3) as f32).floor();
            row_from_right(ui, |ui| {
                for (_, name) in targets.iter().rev() {
                    let (_, rect) = ui.allocate_space(vec2(width, LINE));
                    let text = fitted(ui, name, bold(Size::Small), palette::side(side.other()), width - 3.0);
                    ui.painter().galley(rect.right_center() - text.size() * vec2(1.0, 0.5), text, palette::TEXT);
                }
            });
            for (actor, name) in distinct(known, side) {
                row_from_right(ui, |ui| {
                    for (target, _) in targets.iter().rev() {
                        let hits = known.words.hits[actor][target.index];
                        let knock_out =
                            knock_outs.and_then(|all| all[side].get(actor.index)?.get(target.index)?.as_ref());
                        self.cell(ui, width, hits, knock_out);
                    }
                    lead(ui, strong(name, Size::Small, palette::side(side)));
                });
            }
        }
    }

    fn heading(&mut self, ui: &mut Ui, known: &Known) {
        let usual = if known.verdict.is_some() { "Average hits" } else { "Plain hits" };
        let name = |within: Option<usize>| {
            within.map_or(usual.to_owned(), |it| format!("Within {}", count(it, "hit", "hits")))
        };
        section_with(ui, "To knock out", |ui| {
            let menu = drop_down(ui, "Hits to knock out", &name(self.within), 140.0, |ui| {
                for within in [None].into_iter().chain([1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 50].map(Some)) {
                    if menu_item(ui, &name(within)) {
                        self.within = within;
                    }
                }
            });
            menu.on_hover_text(
                "With the best attack alone, from the start of a battle. A chance counts misses, crits and spread, \
                 but not costs, statuses or healing.",
            );
        });
    }

    fn cell(&self, ui: &mut Ui, width: f32, hits: Option<u32>, knock_out: Option<&KnockOut>) {
        let text = match (self.within, knock_out) {
            (Some(within), Some(knock_out)) => format!("{}%", bare_percent(knock_out.within(within))),
            (Some(_), None) if hits.is_some() => "…".to_owned(),
            _ => words::hits(hits),
        };
        let color = if hits.is_some() { palette::TEXT } else { palette::DANGER };
        let response = ui.scope(|ui| cell(ui, width, strong(text, Size::Label, color))).response;
        if let Some(knock_out) = knock_out.filter(|_| response.contains_pointer()) {
            response.show_tooltip_text(format!("A knock-out\n{}", words::knock_out_chances(knock_out).join("\n")));
        }
    }
}

pub fn usage(ui: &mut Ui, known: &Known, side: Side) {
    begin(ui, "What gets used, as a share of turns");
    for (slot, who) in distinct(known, side) {
        for (name, share) in &known.words.uses[slot] {
            let value = small(words::usage(*share), if share.is_some() { palette::TEXT } else { palette::DANGER });
            bar_row(ui, &format!("{who} · {name}"), 0.46, share.unwrap_or(0.0), palette::side(side), value);
        }
    }
}

pub fn falls(ui: &mut Ui, known: &Known) {
    begin(ui, "Who falls");
    let names = known.words.names();
    for slot in Side::BOTH.into_iter().flat_map(|side| known.words.slots(side)) {
        let chance = known.findings.details.falls(slot);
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
