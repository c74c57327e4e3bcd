//! The form of a skill, a status or the like, made from its table of fields.

use toml_edit::{Item, Value};

use super::completion::{self, FormulaField};
use super::form::{Form, label, room, say_fault, tool};
use super::{lists, names};
use crate::files::rulebook::editing::{Edit, Field, Place, Record, Section, Shape, is_same, ready_made, typed};
use crate::game::panels::fields::TextField;
use crate::game::panels::name_menu::{self, Group};
use crate::game::panels::prelude::*;
use crate::report::party_lab::capitalised;
use crate::report::rulebook::describe::stat_name;
use crate::report::rulebook::number;
use crate::rules::rulebook::formula::Scope;

pub const LABEL_WIDTH: f32 = 104.0;
/// Of a menu or a number, which would look lost in a wide card.
const NARROW: f32 = 230.0;

/// Every field that is common or in use, and a link to the others.
pub fn show(ui: &mut Ui, form: &mut Form, place: &Place, record: Record) {
    let (draft, id) = (form.draft, ui.id().with("shows all"));
    let shows_all = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    let is_set = |key: &str| draft.get(&place.key(key)).is_some();
    let applies = |field: &Field| match field.only_with {
        _ if field.is_head() => false,
        Some((key, word)) => is_set(key) && word.is_none_or(|word| is_word(&draft.shown(&place.key(key)), word)),
        None => !(field.key == "absorbs" && *place == Section::Pools.place("health")),
    };
    let mut folded = Vec::new();
    let mut is_shown = |ui: &Ui, key: &str, title: &str, is_rare: bool| {
        // A field that is emptied stays while it has the keyboard.
        let is_in_use = is_set(key) || ui.data(|data| data.get_temp(id.with(key))).unwrap_or(false);
        ui.data_mut(|data| data.insert_temp(id.with(key), is_in_use));
        folded.extend((is_rare && !is_in_use).then(|| title.to_lowercase()));
        !is_rare || is_in_use || shows_all
    };
    for field in record.fields().filter(|it| applies(it) || is_set(it.key) && !it.is_head()) {
        if is_shown(ui, field.key, field.label, field.is_rare) {
            ui.push_id(field.key, |ui| row(ui, form, &place.key(field.key), field));
        }
    }
    if matches!(record, Record::Skill | Record::KnownSkill) {
        for name in draft.names(Section::SkillStats).iter() {
            let title = capitalised(&stat_name(name));
            if is_shown(ui, name, &title, record == Record::KnownSkill) {
                let (place, usual) = (place.key(name), draft.shown(&Section::SkillStats.place(name)));
                labelled(ui, &title, "One of the rulebook's skill stats.", |ui| {
                    number_field(ui, form, &place, TextField::new(&title).hint(&usual));
                    form.faults_within(ui, &place);
                });
            }
        }
    }
    let is_known = |key: &str| {
        record.field(key).is_some() || record.open_keys().is_some_and(|it| draft.names(it.0).find(key).is_some())
    };
    draft.keys(place).filter(|key| !is_known(key)).for_each(|key| stray(ui, form, &place.key(key)));
    if !folded.is_empty() {
        let (icon, text) = match shows_all {
            true => (icon::CARET_UP, "Fewer fields".to_owned()),
            false => (icon::CARET_DOWN, format!("More: {}…", folded[..folded.len().min(3)].join(", "))),
        };
        if ui.horizontal(|ui| link(ui, &format!("{icon} {text}"), "More fields")).inner.clicked() {
            ui.data_mut(|data| data.insert_temp(id, !shows_all));
        }
    }
}

/// Something in the file that has no field, with its fault and a way to be rid of it.
pub fn stray(ui: &mut Ui, form: &mut Form, place: &Place) {
    for fault in form.draft.faults_within(place).take(1) {
        ui.horizontal(|ui| {
            if form.draft.get(place).is_some() && tool(ui, icon::TRASH, &format!("Remove {place}")).clicked() {
                form.change(format!("Removed {place}."), [Edit::Remove(place.clone())]);
            }
            say_fault(ui, &fault.message);
        });
    }
}

fn is_word(written: &str, word: &str) -> bool {
    let plain = |text: &str| text.replace([' ', '-', '_'], "");
    is_same(&plain(written), &plain(word))
}

pub fn labelled(ui: &mut Ui, title: &str, help: &str, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| {
        label(ui, title, palette::MUTED, LABEL_WIDTH).on_hover_text(help);
        ui.vertical(contents);
    });
}

/// Where a character has this field from, if it is not its own.
pub fn inherited(form: &Form, place: &Place, key: &str) -> Option<Place> {
    let (section, character) = place.entry()?;
    let is_inheritable = section == Section::Characters && place.parent() == section.place(character);
    let is_lacking = is_inheritable && form.draft.get(place).is_none() && !["name", "like"].contains(&key);
    is_lacking.then(|| form.draft.inherited(character, key))?
}

fn row(ui: &mut Ui, form: &mut Form, place: &Place, field: Field) {
    let source = inherited(form, place, field.key);
    let usual = source.as_ref().map_or(field.usual.to_owned(), |source| form.draft.shown(source));
    if let (Shape::List(&Shape::Record(record)), None) = (field.shape, &source) {
        return lists::records(ui, form, place, field, record);
    }
    labelled(ui, field.label, field.help, |ui| {
        match (field.shape, source) {
            (Shape::List(_) | Shape::Map(..), Some(from)) => lists::inherited(ui, form, place, field, from),
            (Shape::List(&Shape::Name(section)), _) => lists::names(ui, form, place, field, section),
            (Shape::Map(section, &each), _) => lists::map(ui, form, place, field, section, each),
            _ => {
                control(ui, form, place, field, &usual);
                return form.faults_within(ui, place);
            }
        }
        form.faults_at(ui, place);
    });
}

/// A single value. `usual` is shown while there is none.
fn control(ui: &mut Ui, form: &mut Form, place: &Place, field: Field, usual: &str) {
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

/// A stat's value when nothing gives it another.
pub fn default_of(form: &Form, stat: &str) -> String {
    form.book
        .names
        .stats
        .find(stat)
        .map_or("0".to_owned(), |stat| number(form.book.stats[stat].default).replace('−', "-"))
}
