//! How many hits each of the first team needs to fell each of the others, and the other way round.

use super::form::{Form, label};
use crate::analysis::party::{KnockOut, KnockOuts};
use crate::analysis::rulebook::KnockOutsOf;
use crate::game::panels::prelude::*;
use crate::rules::rulebook::{LineUp, PackedSlot, Selection};

#[derive(SystemParam)]
pub struct HitsTable<'w, 's> {
    calculation: ResMut<'w, Calculation<KnockOutsOf>>,
    /// It stays until the next is ready, so that typing does not flicker.
    last: Local<'s, Option<(Selection, KnockOuts)>>,
    is_reversed: Local<'s, bool>,
}

/// The two teams picked, without repeats. Other characters join the second while there is room.
fn selection(form: &Form) -> Option<Selection> {
    let [first, second] = [form.open.line_up(Side::First).ok()?, form.open.line_up(Side::Second).ok()?];
    let distinct = |all: &mut dyn Iterator<Item = usize>| {
        let mut seen = std::collections::HashSet::new();
        all.filter(|&it| seen.insert(it)).take(PackedSlot::PER_SIDE).collect()
    };
    let others = (0..form.book.characters.len()).filter(|it| !first.members.contains(it));
    let enemies = distinct(&mut second.members.iter().copied().chain(others));
    let members = [distinct(&mut first.members.iter().copied()), enemies];
    let line_up = |(members, team): (_, LineUp)| LineUp { members, items: Vec::new(), team: None, ..team };
    let [heroes, enemies] = members;
    Some(Selection { book: form.open.book().clone(), line_ups: [(heroes, first), (enemies, second)].map(line_up) })
}

impl HitsTable<'_, '_> {
    pub fn show(&mut self, ui: &mut Ui, form: &Form) {
        let Some(selection) = selection(form) else { return };
        if let Some(answer) = self.calculation.ask(KnockOutsOf(selection.clone())).current()
            && self.last.as_ref().is_none_or(|(last, _)| *last != selection)
        {
            *self.last = Some((selection.clone(), answer.clone()));
        }
        let Some((shown, knock_outs)) = &*self.last else { return };
        card(ui, |ui| {
            Density::List.apply(ui);
            section_with(ui, "Hits to knock out, with each one's best skill", |ui| {
                *self.is_reversed ^=
                    link(ui, &format!("{} The other way", icon::ARROWS_LEFT_RIGHT), "The other way").clicked();
            });
            if *shown != selection || form.open.faults().is_some() {
                ui.multiply_opacity(0.6);
            }
            let side = if *self.is_reversed { Side::Second } else { Side::First };
            table(ui, shown, side, &knock_outs[side]);
        });
    }
}

fn table(ui: &mut Ui, selection: &Selection, side: Side, rows: &[Vec<Option<KnockOut>>]) {
    const NAME_WIDTH: f32 = 110.0;
    let names = |side: Side| selection.line_ups[side].members.iter().map(|&it| &selection.book.character_names[it]);
    let [level, enemy_level] = [side, side.other()]
        .map(|side| selection.line_ups[side].level.map(|it| format!(" at level {it}")).unwrap_or_default());
    let columns = names(side.other()).count() as f32;
    let width = ((ui.available_width() - NAME_WIDTH) / columns - ui.spacing().item_spacing.x).min(170.0).floor();
    let cell = |ui: &mut Ui, text: &str, color: Color32, fill: Color32| {
        let (rect, response) = ui.allocate_exact_size(vec2(width, ROW), Sense::hover());
        ui.painter().rect_filled(rect, corner::CONTROL, fill);
        let words = abridged(ui, text, bold(Size::Label), color, width);
        ui.painter().galley(rect.center() - words.size() / 2.0, words, color);
        response
    };
    ui.horizontal(|ui| {
        label(ui, level.trim(), palette::MUTED, NAME_WIDTH);
        names(side.other()).for_each(|name| _ = cell(ui, name, palette::side(side.other()), Color32::TRANSPARENT));
    });
    for (name, row) in names(side).zip(rows) {
        ui.horizontal(|ui| {
            label(ui, name, palette::side(side), NAME_WIDTH);
            for (enemy, knock_out) in names(side.other()).zip(row) {
                let (text, color, words) = match knock_out.as_ref().map(|it| (it, it.hits_for(0.5))) {
                    None => ("never".to_owned(), palette::DANGER, "has no skill that hurts".to_owned()),
                    Some((_, None)) => (
                        format!("{}+", KnockOut::MOST_HITS),
                        palette::MUTED,
                        format!("usually needs over {} hits to fell", KnockOut::MOST_HITS),
                    ),
                    Some((it, Some(hits))) => (
                        hits.to_string(),
                        palette::TEXT,
                        format!("has a {} chance within {hits} of felling", percent(it.within(hits))),
                    ),
                };
                let words = format!("{name}{level} {words} {enemy}{enemy_level}");
                let response = cell(ui, &text, color, palette::CONTROL);
                response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, &words));
                response.on_hover_text(format!("{words}. Misses and spread count. Costs and statuses do not."));
            }
        });
    }
}
