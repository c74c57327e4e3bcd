//! Finding and changing values in a TOML document, as the rulebook's reader sees it: letter case does not count in
//! keys, a single value is a list of one, and a bare value may be short for a table.

use toml_edit::{Array, InlineTable, Item, Key, Table, Value};

use super::place::{Place, Step, is_same};

/// `atk = 0` is short for `{ default = 0 }`, and `"Strike"` for `{ skill = "Strike" }`.
const SHORTHANDS: [&str; 2] = ["default", "skill"];

pub fn entries(table: Option<&Item>) -> impl Iterator<Item = (&str, &Item)> {
    table.and_then(Item::as_table_like).into_iter().flat_map(|table| table.iter())
}

fn is_list(item: &Item) -> bool {
    item.is_array() || item.is_array_of_tables()
}

pub fn items(list: Option<&Item>) -> impl Iterator<Item = &Item> {
    (0..).map_while(move |index| step(list?, &Step::Index(index)))
}

/// The key as it is written.
fn written_key<'a>(table: &'a Item, key: &str) -> Option<&'a str> {
    let exact = table.as_table_like()?.key(key).map(Key::get);
    exact.or_else(|| entries(Some(table)).map(|(it, _)| it).find(|it| is_same(it, key)))
}

pub fn child<'a>(table: &'a Item, key: &str) -> Option<&'a Item> {
    table.get(written_key(table, key)?)
}

pub fn child_mut<'a>(table: &'a mut Item, key: &str) -> Option<&'a mut Item> {
    let key = written_key(table, key)?.to_owned();
    table.as_table_like_mut()?.get_mut(&key)
}

fn step<'a>(item: &'a Item, step: &Step) -> Option<&'a Item> {
    match step {
        Step::Key(key) if item.is_table_like() => child(item, key),
        Step::Key(key) => SHORTHANDS.contains(&key.as_str()).then_some(item),
        Step::Index(index) if is_list(item) => item.get(index),
        Step::Index(index) => (*index == 0).then_some(item),
    }
}

pub fn get<'a>(top: &'a Item, place: &Place) -> Option<&'a Item> {
    place.0.iter().try_fold(top, step)
}

/// Keeps any comment beside the old value.
pub fn replace(item: &mut Item, mut value: Value) {
    *value.decor_mut() = item.as_value().map(|old| old.decor().clone()).unwrap_or_default();
    *item = value.into();
}

/// A value without the comments or the spacing of the place that it came from.
pub fn bare(item: &Item) -> Option<Value> {
    let mut value = item.clone().into_value().ok()?;
    value.decor_mut().clear();
    Some(value)
}

/// Evens out the spaces in a table or a list, if it is on one line and so holds no comment.
fn tidy(item: &mut Item) {
    let is_one_line = |item: &Item| bare(item).is_some_and(|value| !value.to_string().contains('\n'));
    if (item.is_array() || item.is_inline_table()) && is_one_line(item) {
        item.as_array_mut().into_iter().for_each(Array::fmt);
        item.as_inline_table_mut().into_iter().for_each(InlineTable::fmt);
    }
}

fn make_list(item: &mut Item) {
    if !is_list(item) {
        replace(item, Array::from_iter(bare(item)).into());
    }
}

/// The item at a place, with whatever tables lead to it. It is an empty table if it is new.
pub fn make<'a>(top: &'a mut Item, place: &Place) -> Option<&'a mut Item> {
    place.0.iter().enumerate().try_fold(top, |item, (depth, step)| match step {
        Step::Index(index) => {
            make_list(item);
            item.get_mut(index)
        }
        Step::Key(key) => {
            if !item.is_table_like() {
                let short_for = SHORTHANDS[usize::from(item.is_str() && depth > 2)];
                replace(item, InlineTable::from_iter(bare(item).map(|value| (short_for, value))).into());
            }
            if child(item, key).is_none() {
                let mut section = Table::new();
                section.set_implicit(true);
                let new = if depth == 0 && place.0.len() > 1 { section.into() } else { InlineTable::new().into() };
                item.as_table_like_mut()?.insert(key, new);
                tidy(item);
            }
            child_mut(item, key)
        }
    })
}

pub fn set(top: &mut Item, place: &Place, value: Value) -> Option<()> {
    let is_shorthand = matches!(place.0.last(), Some(Step::Key(key)) if SHORTHANDS.contains(&key.as_str()))
        && get(top, &place.parent()).is_some_and(|parent| !parent.is_table_like());
    replace(make(top, &if is_shorthand { place.parent() } else { place.clone() })?, value);
    Some(())
}

pub fn remove(top: &mut Item, place: &Place) -> Option<()> {
    get(top, place)?;
    make(top, place)?;
    remove_from(make(top, &place.parent())?, place.0.last()?)
}

pub fn remove_from(parent: &mut Item, step: &Step) -> Option<()> {
    match (step, &mut *parent) {
        (Step::Key(key), table) => {
            let key = written_key(table, key)?.to_owned();
            table.as_table_like_mut()?.remove(&key);
        }
        (&Step::Index(index), Item::ArrayOfTables(list)) if index < list.len() => _ = list.remove(index),
        (&Step::Index(index), Item::Value(Value::Array(list))) if index < list.len() => _ = list.remove(index),
        _ => {}
    }
    tidy(parent);
    Some(())
}

/// The list at a place, in the form that can hold any value.
fn list<'a>(top: &'a mut Item, place: &Place) -> Option<&'a mut Item> {
    if get(top, place).is_none() {
        set(top, place, Array::new().into())?;
    }
    let list = make(top, place)?;
    list.make_value();
    make_list(list);
    Some(list)
}

pub fn push(top: &mut Item, place: &Place, mut value: Value) -> Option<()> {
    let item = list(top, place)?;
    let list = item.as_array_mut()?;
    let before_last = list.iter().last().and_then(|last| last.decor().prefix()?.as_str());
    if let Some((_, indent)) = before_last.and_then(|it| it.rsplit_once('\n')) {
        value.decor_mut().set_prefix(format!("\n{indent}"));
    }
    list.push_formatted(value);
    tidy(item);
    Some(())
}

/// Swaps an item of a list with the one before it.
pub fn move_up(top: &mut Item, place: &Place) -> Option<()> {
    let &Step::Index(index) = place.0.last()? else { return None };
    let item = list(top, &place.parent())?;
    let list = item.as_array_mut().filter(|list| (1..list.len()).contains(&index))?;
    let moved = list.remove(index);
    list.insert_formatted(index - 1, moved);
    tidy(item);
    Some(())
}

/// The entry keeps its place and its comments.
pub fn rename_key(item: &mut Item, old: &str, new: &str) -> Option<()> {
    let old = written_key(item, old)?.to_owned();
    let table = item.as_table_like_mut()?;
    let keys: Vec<Key> = table.iter().filter_map(|(key, _)| table.key(key).cloned()).collect();
    let values: Vec<Item> = table.iter_mut().map(|(_, value)| std::mem::take(value)).collect();
    table.clear();
    for (mut key, value) in keys.into_iter().zip(values) {
        if key.get() == old {
            key = Key::new(new).with_leaf_decor(key.leaf_decor().clone()).with_dotted_decor(key.dotted_decor().clone());
        }
        match (&mut *item, value) {
            (Item::Table(table), value) => _ = table.insert_formatted(&key, value),
            (Item::Value(Value::InlineTable(table)), Item::Value(value)) => _ = table.insert_formatted(&key, value),
            _ => {}
        }
    }
    Some(())
}
