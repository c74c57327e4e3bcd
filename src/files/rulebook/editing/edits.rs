//! The changes that the editor can make.

use toml_edit::{DocumentMut, Item, Value};

use super::fields::{Record, Shape};
use super::place::{Place, is_same};
use super::references::{Fate, Referent, follow};
use super::section::{Section, put};
use super::{ready_made, tree};
use crate::rules::rulebook::formula::{Mention, mentions};

#[derive(Clone, Debug)]
pub enum Edit {
    Set(Place, Value),
    Remove(Place),
    /// Adds to the end of a list.
    Push(Place, Value),
    /// Swaps an item of a list with the one before it.
    MoveUp(Place),
    Copy {
        from: Place,
        to: Place,
    },
    /// Adds an entry, unless there is one of that name.
    Add(Section, String, Value),
    /// Adds a ready-made entry and all that it needs, unless there is one of that name.
    Bring(Section, String),
    /// Adds whatever is ready-made, is read by this formula and is lacking.
    BringFor(String),
    Rename {
        section: Section,
        from: String,
        to: String,
    },
    RenameStep {
        formula: String,
        from: String,
        to: String,
    },
    /// Unless it is confirmed, it is refused for an entry that something uses.
    Delete {
        section: Section,
        name: String,
        is_confirmed: bool,
    },
}

/// Why an entry was not deleted.
#[derive(Clone, Debug, PartialEq)]
pub struct InUse {
    pub section: Section,
    pub name: String,
    /// Such as "the skill Fire".
    pub users: Vec<String>,
}

/// `text` after some edits. One whose place is no longer there does nothing.
pub fn edited(text: &str, edits: &[Edit]) -> Result<String, InUse> {
    let Ok(mut document) = text.parse::<DocumentMut>() else { return Ok(text.to_owned()) };
    let top = document.as_item_mut();
    for edit in edits {
        match edit {
            Edit::Set(place, value) => _ = tree::set(top, place, value.clone()),
            Edit::Remove(place) => _ = tree::remove(top, place),
            Edit::Push(place, value) => _ = tree::push(top, place, value.clone()),
            Edit::MoveUp(place) => _ = tree::move_up(top, place),
            Edit::Copy { from, to } => _ = tree::get(top, from).and_then(tree::bare).and_then(|it| put(top, to, it)),
            Edit::Add(section, name, _) if tree::get(top, &section.place(name)).is_some() => {}
            Edit::Add(section, name, value) => _ = put(top, &section.place(name), value.clone()),
            Edit::Bring(section, name) => ready_made::bring(top, *section, name, &mut Vec::new()),
            Edit::BringFor(formula) => {
                let shape = Section::Formulas.shape();
                ready_made::bring_for(top, formula.as_str().into(), shape, &mut Vec::new());
            }
            Edit::Rename { section, from, to } => rename(top, *section, from, to.trim()),
            Edit::RenameStep { formula, from, to } => _ = rename_step(top, formula, from, to.trim()),
            Edit::Delete { section, name, is_confirmed } => {
                let users = delete(top, *section, name);
                if !users.is_empty() && !is_confirmed {
                    return Err(InUse { section: *section, name: name.clone(), users });
                }
            }
        }
    }
    Ok(document.to_string())
}

/// Settles every reference to a name. Returns where they were.
fn settle(top: &mut Item, referent: Referent, name: &str, fate: &Fate) -> Vec<String> {
    let mut users = Vec::new();
    let mut visit = |item: &mut Item, shape: Shape, user: Option<String>| {
        let mut is_user = false;
        follow(item, shape, &mut |kind, found| {
            let is_it = kind == referent && is_same(found, name);
            is_user |= is_it;
            if is_it { fate.clone() } else { Fate::Stays }
        });
        users.extend(user.filter(|_| is_user));
    };
    for section in Section::ALL {
        let table = tree::child_mut(top, section.key()).and_then(Item::as_table_like_mut);
        for (key, item) in table.into_iter().flat_map(|table| table.iter_mut()) {
            // A type's column in the chart is part of it.
            visit(
                item,
                section.shape(),
                (section != Section::Types).then(|| format!("the {} {}", section.noun(), key.get())),
            );
        }
    }
    if let Some(battle) = tree::child_mut(top, "battle") {
        visit(battle, Shape::Record(Record::Battle), Some("the turn order".to_owned()));
    }
    if let Some(source) = tree::child_mut(top, "source") {
        visit(source, Shape::Record(Record::Source), None);
    }
    users
}

fn rename(top: &mut Item, section: Section, from: &str, to: &str) {
    tree::child_mut(top, section.key()).and_then(|table| tree::rename_key(table, from, to));
    settle(top, Referent::Entry(section), from, &Fate::Renamed(to.to_owned()));
    if section == Section::Pools {
        rename(top, Section::Stats, &format!("max_{from}"), &format!("max_{to}"));
    }
}

fn delete(top: &mut Item, section: Section, name: &str) -> Vec<String> {
    tree::remove(top, &section.place(name));
    let mut users = settle(top, Referent::Entry(section), name, &Fate::Removed);
    if section == Section::Pools {
        let known: std::collections::HashSet<_> = users.iter().cloned().collect();
        users.extend(delete(top, Section::Stats, &format!("max_{name}")).into_iter().filter(|it| !known.contains(it)));
    }
    users
}

fn rename_step(top: &mut Item, formula: &str, from: &str, to: &str) -> Option<()> {
    let spans_in = |text: &str| {
        let words =
            mentions(text).into_iter().filter(|(it, span)| *it == Mention::Word && is_same(&text[span.clone()], from));
        words.map(|(_, span)| span).collect::<Vec<_>>()
    };
    let place = Section::Formulas.place(formula);
    let mut text = tree::get(top, &place)?.as_str()?.to_owned();
    spans_in(&text).into_iter().rev().for_each(|span| text.replace_range(span, to));
    tree::set(top, &place, text.into());
    // While another formula has such a step, an effect may mean that one.
    let mut formulas = tree::entries(tree::get(top, &place.parent())).filter_map(|(_, it)| it.as_str());
    let is_elsewhere = ["amount", "hit", "crit"].contains(&from) || formulas.any(|text| !spans_in(text).is_empty());
    drop(formulas);
    if !is_elsewhere {
        settle(top, Referent::Step, from, &Fate::Renamed(to.to_owned()));
    }
    Some(())
}
