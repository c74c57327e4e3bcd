//! Skills, statuses, characters and formulas that need no typing. They are data, in `assets/ready-made/`.

use std::sync::LazyLock;

use toml_edit::{DocumentMut, InlineTable, Item, Key};

use super::fields::Shape;
use super::place::{Place, is_same};
use super::references::{Fate, Referent, follow};
use super::section::{Section, put};
use super::tree;
use crate::files::rulebook::parse;
use crate::rules::rulebook::Rulebook;

const ENTRIES: &str = include_str!("../../../../assets/ready-made/entries.toml");

static DOCUMENT: LazyLock<DocumentMut> = LazyLock::new(|| ENTRIES.parse().expect("the ready-made entries are TOML"));
static CHOICES: LazyLock<DocumentMut> = LazyLock::new(|| {
    include_str!("../../../../assets/ready-made/choices.toml").parse().expect("the ready-made choices are TOML")
});

/// The entries, as a rulebook of their own.
pub fn book() -> &'static Rulebook {
    static BOOK: LazyLock<Rulebook> = LazyLock::new(|| parse(ENTRIES, "").expect("the ready-made entries are valid"));
    &BOOK
}

pub fn names(section: Section) -> impl Iterator<Item = &'static str> {
    tree::entries(DOCUMENT.get(section.key())).map(|(name, _)| name)
}

/// The comment above an entry.
pub fn remark(section: Section, name: &str) -> Option<&'static str> {
    let table = DOCUMENT.get(section.key())?.as_table()?;
    let decor = table.get(name)?.as_table().map(|it| it.decor()).or(table.key(name).map(Key::leaf_decor))?;
    decor.prefix()?.as_str()?.trim().strip_prefix("# ")
}

/// Formulas for the field with this key, each with what it is called.
pub fn choices(key: &str) -> impl Iterator<Item = (&'static str, &'static str)> + Clone + use<> {
    let formulas = tree::entries(CHOICES.get(key)).filter_map(|(label, formula)| Some((label, formula.as_str()?)));
    formulas.collect::<Vec<_>>().into_iter()
}

/// Types that go together, with what they are called.
pub fn type_sets() -> impl Iterator<Item = (&'static str, Vec<&'static str>)> {
    let members = |list| tree::items(Some(list)).filter_map(Item::as_str).collect();
    tree::entries(CHOICES.get("type_sets")).map(move |(label, list)| (label, members(list)))
}

/// `begun` is what is already on its way, since two entries may need each other.
pub(super) fn bring(top: &mut Item, section: Section, name: &str, begun: &mut Vec<Place>) {
    let Some((name, entry)) = tree::entries(DOCUMENT.get(section.key())).find(|(it, _)| is_same(it, name)) else {
        return;
    };
    let has = |section: Section| section.names(top).find(name).is_some();
    let place = section.place(name);
    // A formula cannot tell a stat from a pool, so either will do.
    let is_there = has(section)
        || section == Section::Pools && has(Section::Stats)
        || section == Section::Stats && has(Section::Pools);
    if is_there || begun.contains(&place) {
        return;
    }
    let mut entry = entry.clone();
    // An opposite that the rulebook has already does not name this one in return.
    let is_own =
        |opposite: &str| section.names(top).find(opposite).is_some() && !begun.contains(&section.place(opposite));
    if entry.get("opposite").and_then(Item::as_str).is_some_and(is_own) {
        entry.as_table_like_mut().and_then(|fields| fields.remove("opposite"));
    }
    begun.push(place.clone());
    match section {
        Section::Types => return bring_type(top, name),
        Section::Pools => bring(top, Section::Stats, &format!("max_{name}"), begun),
        _ => {}
    }
    bring_for(top, entry.clone(), section.shape(), begun);
    tree::bare(&entry).and_then(|value| put(top, &place, value));
}

pub(super) fn bring_for(top: &mut Item, mut item: Item, shape: Shape, begun: &mut Vec<Place>) {
    follow(&mut item, shape, &mut |referent, name| {
        if let Referent::Entry(section) = referent {
            bring(top, section, name, begun);
        }
        Fate::Stays
    });
}

/// It brings no other type, but its row and its column are filled in for those that are there.
fn bring_type(top: &mut Item, name: &str) {
    put(top, &Section::Types.place(name), InlineTable::new().into());
    let present = Section::Types.names(top);
    for (attacker, row) in tree::entries(DOCUMENT.get(Section::Types.key())) {
        for (defender, factor) in tree::entries(Some(row)) {
            let pair = [attacker, defender];
            if pair.contains(&name) && pair.iter().all(|it| present.find(it).is_some()) {
                tree::bare(factor)
                    .and_then(|factor| tree::set(top, &Section::Types.place(attacker).key(defender), factor));
            }
        }
    }
}
