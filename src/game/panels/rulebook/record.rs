//! The form of a skill, a status or the like, made from its table of fields.

use super::controls::{control, is_word, number_field};
use super::form::{Form, LABEL_WIDTH, label, say_fault, tool};
use super::lists;
use crate::files::rulebook::editing::{Edit, Field, Place, Record, Section, Shape};
use crate::game::panels::fields::TextField;
use crate::game::panels::prelude::*;
use crate::report::party_lab::capitalised;
use crate::report::rulebook::describe::stat_name;
use crate::report::rulebook::number;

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
        return lists::records(ui, form, place, field, record, show);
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

/// A stat's value when nothing gives it another.
pub fn default_of(form: &Form, stat: &str) -> String {
    form.book
        .names
        .stats
        .find(stat)
        .map_or("0".to_owned(), |stat| number(form.book.stats[stat].default).replace('−', "-"))
}
