//! Going through every name that a value refers to: in fields, in keys and in formulas.

use toml_edit::Item;

use super::fields::Shape;
use super::place::Step;
use super::section::Section;
use super::tree;
use crate::rules::rulebook::formula::{Mention, Scope, mentions};

/// What a name refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Referent {
    Entry(Section),
    /// One of a strike's steps, as an effect reads it.
    Step,
}

/// What is to become of a reference.
#[derive(Clone)]
pub enum Fate {
    Stays,
    Renamed(String),
    /// It stays in a formula, where it becomes a fault.
    Removed,
}

pub type Decide<'a> = &'a mut dyn FnMut(Referent, &str) -> Fate;

/// Has `decide` settle every reference in `item`. Returns whether the item itself should stay.
pub fn follow(item: &mut Item, shape: Shape, decide: Decide) -> bool {
    match shape {
        Shape::Formula(scope) | Shape::ByLevel(scope) => {
            if let Some(text) =
                item.as_str().map(|text| (text, in_formula(text, scope, decide))).filter(|it| it.0 != it.1)
            {
                let text = text.1;
                tree::replace(item, text.into());
            }
        }
        Shape::Name(section) => match item.as_str().map(|name| decide(Referent::Entry(section), name)) {
            Some(Fate::Renamed(name)) => tree::replace(item, name.into()),
            Some(Fate::Removed) => return false,
            Some(Fate::Stays) | None => {}
        },
        Shape::List(&each) if item.is_array() || item.is_array_of_tables() => {
            let indexes = 0..tree::items(Some(item)).count();
            let gone: Vec<_> =
                indexes.filter(|&it| item.get_mut(it).is_some_and(|it| !follow(it, each, decide))).collect();
            gone.into_iter().rev().for_each(|index| _ = tree::remove_from(item, &Step::Index(index)));
        }
        Shape::List(&each) => return follow(item, each, decide),
        Shape::Map(section, &each) => keys(item).iter().for_each(|key| in_entry(item, key, section, each, decide)),
        Shape::Record(record) if !item.is_table_like() => {
            return record.fields().next().is_none_or(|head| follow(item, head.shape, decide));
        }
        Shape::Record(record) => {
            for key in keys(item) {
                match (record.field(&key), record.open_keys()) {
                    (Some(field), _) => {
                        if tree::child_mut(item, &key).is_some_and(|value| !follow(value, field.shape, decide)) {
                            if field.is_head() {
                                return false;
                            }
                            tree::remove_from(item, &Step::Key(key));
                        }
                    }
                    (None, Some((section, each))) => in_entry(item, &key, section, each, decide),
                    (None, None) => {}
                }
            }
        }
        Shape::Number | Shape::Flag | Shape::Text | Shape::Words | Shape::Choice(_) => {}
    }
    true
}

fn keys(table: &Item) -> Vec<String> {
    tree::entries(Some(table)).map(|(key, _)| key.to_owned()).collect()
}

/// An entry whose key is a name.
fn in_entry(table: &mut Item, key: &str, section: Section, shape: Shape, decide: Decide) {
    tree::child_mut(table, key).map(|value| follow(value, shape, decide));
    match decide(Referent::Entry(section), key) {
        Fate::Stays => {}
        Fate::Renamed(name) => _ = tree::rename_key(table, key, &name),
        Fate::Removed => _ = tree::remove_from(table, &Step::Key(key.to_owned())),
    }
}

fn in_formula(text: &str, scope: Scope, decide: Decide) -> String {
    use Referent::Entry;
    let mut changed = text.to_owned();
    for (mention, span) in mentions(text).into_iter().rev() {
        let referents: &[_] = match mention {
            Mention::StatOrPool(_) => &[Entry(Section::Stats), Entry(Section::Pools)],
            Mention::SkillStat => &[Entry(Section::SkillStats)],
            Mention::Variable => &[Entry(Section::Variables)],
            Mention::Status => &[Entry(Section::Statuses)],
            Mention::Type => &[Entry(Section::Types)],
            Mention::Word if scope.strike_steps => &[Referent::Step],
            Mention::Word => &[],
        };
        let renamed =
            |&it: &Referent| if let Fate::Renamed(name) = decide(it, &text[span.clone()]) { Some(name) } else { None };
        match referents.iter().find_map(renamed) {
            Some(name) if matches!(mention, Mention::Status | Mention::Type) => {
                let mark = if name.contains('\'') { '"' } else { '\'' };
                changed.replace_range(span.start - 1..span.end + 1, &format!("{mark}{name}{mark}"));
            }
            Some(name) => changed.replace_range(span, &name),
            None => {}
        }
    }
    changed
}
