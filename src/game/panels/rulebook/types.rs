//! The type chart, as a grid.

use toml_edit::InlineTable;

use super::entries;
use super::form::{Form, TOOL, say_fault, tool};
use crate::files::rulebook::editing::{Edit, Section, ready_made, typed};
use crate::game::panels::fields::TextField;
use crate::game::panels::name_menu::{self, Group};
use crate::game::panels::prelude::*;
use crate::report::listed;

const NAME_WIDTH: f32 = 110.0;

pub fn show(ui: &mut Ui, form: &mut Form) {
    let types: Vec<_> = form.draft.names(Section::Types).iter().take(101).collect();
    card(ui, |ui| {
        section_with(ui, "The type chart", |ui| add_menu(&button(ui, icon::PLUS, "Add types"), form));
        if types.is_empty() {
            ui.label("Types give weaknesses: a skill has one, and a character may have several.");
            return ui
                .horizontal_wrapped(|ui| {
                    for (title, _) in
                        ready_made::type_sets().filter(|(title, _)| ui.button(*title).clicked()).collect::<Vec<_>>()
                    {
                        add_set(form, title);
                    }
                })
                .inner;
        }
        note(
            ui,
            "A skill of the row's type, against a character of the column's: 2 doubles it, 0.5 halves it, and 0 does nothing. A formula reads this as type.",
        );
        let mut refusals = Vec::new();
        let height = ui.available_height() - 3.0 * LINE;
        ScrollArea::both().max_height(height).auto_shrink([false, true]).show(ui, |ui| {
            Density::Packed.apply(ui);
            let indent = NAME_WIDTH + TOOL + 2.0 * gap::TIGHT;
            let width = ((ui.available_width() - indent) / types.len() as f32 - gap::TIGHT).floor().clamp(50.0, 90.0);
            ui.horizontal(|ui| {
                ui.add_space(indent);
                for name in &types {
                    let (rect, response) = ui.allocate_exact_size(vec2(width, ROW), Sense::hover());
                    let words = abridged(ui, name, bold(Size::Small), palette::side(Side::Second), width);
                    ui.painter().galley(rect.center() - words.size() / 2.0, words, palette::TEXT);
                    response.on_hover_text(*name);
                }
            });
            for (index, &attacker) in types.iter().enumerate() {
                ui.push_id(index, |ui| {
                    ui.horizontal(|ui| {
                        if tool(ui, icon::TRASH, &format!("Delete {attacker}")).clicked() {
                            entries::delete(form, Section::Types, attacker);
                        }
                        refusals.extend(form.name(ui, Section::Types, attacker, NAME_WIDTH));
                        types.iter().for_each(|defender| cell(ui, form, attacker, defender, width));
                    });
                });
            }
        });
        let faults = form
            .draft
            .faults
            .iter()
            .filter(|it| it.place.entry().is_some_and(|(section, _)| section == Section::Types));
        refusals
            .into_iter()
            .chain(faults.map(|it| format!("{}: {}", it.place, it.message)))
            .take(2)
            .for_each(|it| say_fault(ui, &it));
    });
}

fn cell(ui: &mut Ui, form: &mut Form, attacker: &str, defender: &str, width: f32) {
    // There may be ten thousand.
    if !ui.is_rect_visible(Rect::from_min_size(ui.cursor().min, vec2(width, ROW)).expand(width)) {
        ui.allocate_space(vec2(width, ROW));
        return;
    }
    let place = Section::Types.place(attacker).key(defender);
    let (value, name) = (form.draft.shown(&place), format!("{attacker} against {defender}"));
    let fill = match value.parse::<f64>() {
        Ok(..=0.0) => palette::INK,
        Ok(..1.0) => palette::CONTROL.lerp_to_gamma(palette::DANGER, 0.35),
        Ok(factor) if factor > 1.0 => palette::CONTROL.lerp_to_gamma(palette::GOOD, 0.35),
        _ => palette::CONTROL,
    };
    if let Some(text) = form.text(ui, &place, TextField::new(&name).bold().centred().filled(fill), &value, width) {
        let change =
            if text.trim().is_empty() { Edit::Remove(place.clone()) } else { Edit::Set(place.clone(), typed(&text)) };
        // A type that only defends would go with its last factor.
        form.fill_in(&place, [Edit::Add(Section::Types, defender.to_owned(), InlineTable::new().into()), change]);
    }
}

fn add_set(form: &mut Form, title: &str) {
    let members = ready_made::type_sets().filter(|it| it.0 == title).flat_map(|it| it.1).collect::<Vec<_>>();
    let edits: Vec<_> = members.iter().map(|&name| Edit::Bring(Section::Types, name.to_owned())).collect();
    form.change(format!("Added {}.", listed(&members)), edits);
}

fn add_menu(opener: &Response, form: &mut Form) {
    let members =
        |title: &str| ready_made::type_sets().find(|it| it.0 == title).map(|it| listed(&it.1)).unwrap_or_default();
    let sets = || Group::new("Ready-made", ready_made::type_sets().map(|it| it.0)).detailed(members);
    match name_menu::pick_one(opener, || vec![Group::new("", ["A type of your own"]), sets()]) {
        Some((0, _)) => entries::add_new(form, Section::Types),
        Some((_, title)) => add_set(form, &title),
        None => {}
    }
}
