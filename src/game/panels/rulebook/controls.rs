//! The fields and menus for single values.

use toml_edit::{Item, Value};

use super::completion::{self, FormulaField};
use super::form::{Form, room, tool};
use super::names;
use crate::files::rulebook::editing::{Edit, Field, Place, Section, Shape, is_same, ready_made, typed};
use crate::game::panels::fields::TextField;
use crate::game::panels::name_menu::{self, Group};
use crate::game::panels::prelude::*;
use crate::report::party_lab::capitalised;
use crate::rules::rulebook::formula::Scope;

/// Of a menu or a number, which would look lost in a wide card.
const NARROW: f32 = 230.0;

pub fn is_word(written: &str, word: &str) -> bool {
    let plain = |text: &str| text.replace([' ', '-', '_'], "");
    is_same(&plain(written), &plain(word))
}

/// A single value. `usual` is shown while there is none.
pub fn control(ui: &mut Ui, form: &mut Form, place: &Place, field: Field, usual: &str) {
    let (value, text_field) = (form.draft.shown(place), TextField::new(field.label).hint(usual));
    let width = ui.available_width().min(NARROW);
    match field.shape {
        Shape::Number => number_field(ui, form, place, text_field),
        Shape::Text | Shape::Words => {
            if let Some(text) = form.text(ui, place, text_field, &value, width) {
                let words = text.split([',', ' ']).filter(|word| !word.is_empty());
                let value = if let Shape::Words = field.shape { words.collect() } else { Value::from(text.trim()) };
                form.set(place, Some(value).filter(|_| !text.trim().is_empty()));
            }
        }
        Shape::Flag => {
            let mut is_on = form.draft.get(place).and_then(Item::as_bool).unwrap_or(false);
            if named(ui.horizontal(|ui| switch(ui, &mut is_on, "")).inner, field.label)
                .on_hover_text(field.help)
                .changed()
            {
                form.set(place, is_on.then(|| true.into()));
            }
        }
        Shape::Formula(scope) | Shape::ByLevel(scope) => {
            let is_list = matches!(field.shape, Shape::ByLevel(_));
            ui.horizontal(|ui| {
                if let Some(text) = formula(ui, form, place, field.key, text_field, scope, 0) {
                    form.set(
                        place,
                        Some(if is_list { by_level(&text) } else { typed(&text) }).filter(|_| !text.trim().is_empty()),
                    );
                }
            });
            if let Some(title) = title_of(form, field.key, &value) {
                note(ui, title);
            }
        }
        Shape::Choice(choices) => choice_menu(ui, form, place, field, &choices(), usual, width),
        Shape::Name(section) => name_field(ui, form, place, field, section, usual, width),
        Shape::List(_) | Shape::Map(..) | Shape::Record(_) => {}
    }
}

pub fn number_field(ui: &mut Ui, form: &mut Form, place: &Place, field: TextField) {
    if let Some(text) = form.text(ui, place, field.centred(), &form.draft.shown(place), ui.available_width().min(120.0))
    {
        form.set(place, Some(typed(&text)).filter(|_| !text.trim().is_empty()));
    }
}

/// A list if it is numbers between commas and spaces, and otherwise a number or a formula.
pub fn by_level(text: &str) -> Value {
    // "1,200" is not taken for a list, and is refused as a formula.
    let values: Vec<_> =
        text.trim().trim_start_matches('[').trim_end_matches([']', ',']).split(", ").map(typed).collect();
    if values.len() > 1 && !values.iter().any(Value::is_str) { values.into_iter().collect() } else { typed(text) }
}

/// The ready-made formulas for a field, each with what it is called.
fn choices(form: &Form, key: &str) -> Vec<(String, String)> {
    const PLACEHOLDER: &str = "STATUS";
    let (general, plain): (Vec<_>, Vec<_>) = ready_made::choices(key).partition(|it| it.1.contains(PLACEHOLDER));
    let statuses = form.draft.names(Section::Statuses).iter().take(100).filter(|name| !name.contains('\''));
    let for_each =
        statuses.flat_map(|name| general.iter().map(move |it| [it.0, it.1].map(|it| it.replace(PLACEHOLDER, name))));
    plain.into_iter().map(|it| [it.0, it.1].map(str::to_owned)).chain(for_each).map(Into::into).collect()
}

/// What a formula is called, if it is a ready-made one.
pub fn title_of(form: &Form, key: &str, formula: &str) -> Option<String> {
    choices(form, key).into_iter().find(|(_, it)| it == formula).map(|(title, _)| title).filter(|_| key != "power")
}

/// A formula's field and its menu, in a row that leaves room for `tools`. Returns what was just typed.
pub fn formula(
    ui: &mut Ui,
    form: &mut Form,
    place: &Place,
    key: &str,
    field: TextField,
    scope: Scope,
    tools: usize,
) -> Option<String> {
    let (value, name) = (form.draft.shown(place), field.name());
    let field =
        FormulaField { field: field.flagged(form.has_fault(place)), scope, steps: &[], width: room(ui, tools + 1) };
    let (_, text) = field.show(ui, form, place, &value);
    let opener = named(
        tool(ui, icon::CARET_DOWN, "Ready-made formulas, and what this one can read"),
        &format!("{name} choices"),
    );
    let picked = name_menu::popup(&opener, |ui| {
        let (ready, words) = (choices(form, key), completion::words(form.draft, scope, &[]));
        let [ready_made, readable] = [("Ready-made", &ready), ("Add to the formula", &words)].map(|(heading, list)| {
            Group::new(heading, list.iter().map(|(it, _)| it.as_str())).detailed(|name| second_of(list, name))
        });
        let (group, name) = name_menu::list(ui, &[ready_made, readable])?;
        ui.close();
        Some(if group == 0 { second_of(&ready, &name) } else { format!("{value} {name}") })
    });
    if let Some(formula) = picked {
        let edits = [Edit::BringFor(formula.clone()), Edit::Set(place.clone(), typed(&formula))];
        form.change(format!("Changed {place}."), edits);
    }
    text
}

fn second_of(pairs: &[(String, String)], first: &str) -> String {
    pairs.iter().find(|it| it.0 == first).map(|it| it.1.clone()).unwrap_or_default()
}

fn choice_menu(
    ui: &mut Ui,
    form: &mut Form,
    place: &Place,
    field: Field,
    all: &[(&str, &str)],
    usual: &str,
    width: f32,
) {
    let value = form.draft.shown(place);
    let title = |written: &str| capitalised(all.iter().find(|it| is_word(written, it.0)).map_or(written, |it| it.1));
    let (usual, chosen) = (title(usual), title(if value.is_empty() { usual } else { &value }));
    let opener = menu_button(ui, field.label, &chosen, width);
    let titles: Vec<_> = all.iter().map(|it| capitalised(it.1)).collect();
    let options = (!titles.contains(&usual)).then_some(&usual).into_iter().chain(&titles).map(String::as_str);
    let Some((_, picked)) = name_menu::pick_one(&opener, || vec![Group::new("", options).ticked(|it| it == chosen)])
    else {
        return;
    };
    let word = titles.iter().position(|it| *it == picked).map(|index| all[index].0);
    let mut edits = vec![word.map_or(Edit::Remove(place.clone()), |word| Edit::Set(place.clone(), word.into()))];
    edits.extend(
        (field.key == "target" && word != Some("random enemy")).then(|| Edit::Remove(place.parent().key("picks"))),
    );
    form.fill_in(place, edits);
}

pub fn name_field(
    ui: &mut Ui,
    form: &mut Form,
    place: &Place,
    field: Field,
    section: Section,
    usual: &str,
    width: f32,
) {
    let (value, usual) = (form.draft.shown(place), capitalised(usual));
    let opener = menu_button(ui, field.label, if value.is_empty() { &usual } else { &value }, width);
    let picked = name_menu::pick_one(&opener, || {
        let nothing = Group::new("", (!field.is_head()).then_some(usual.as_str()));
        [nothing]
            .into_iter()
            .chain(names::groups(form, section).map(|it| it.ticked(|it| is_same(it, &value))))
            .collect()
    });
    let Some((group, name)) = picked else { return };
    let mut edits = if group == 0 { Vec::new() } else { names::bringing(form.draft, section, &name) };
    if let Some((_, own)) = place.entry().filter(|_| field.key == "opposite") {
        // Each of a pair names the other.
        let opposite_of = |status: &str| section.place(status).key(field.key);
        let others = [value.clone(), form.draft.shown(&opposite_of(&name))];
        edits.extend(others.iter().map(|other| Edit::Remove(opposite_of(other))));
        edits.extend((group > 0).then(|| Edit::Set(opposite_of(&name), own.into())));
    }
    edits.push(if group == 0 { Edit::Remove(place.clone()) } else { Edit::Set(place.clone(), name.into()) });
    form.fill_in(place, edits);
}
