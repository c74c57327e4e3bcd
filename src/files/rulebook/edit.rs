//! Changing a rulebook's text, keeping its comments and its order.

use toml_edit::{DocumentMut, InlineTable, Item, TableLike, Value};

use crate::analysis::rulebook::{Number, NumberChange};
use crate::report::rulebook::{in_editor, number_name};
use crate::rules::rulebook::formula::{Expr, StepText};
use crate::rules::rulebook::{ByLevel, Character, Member, Rulebook, Team};

/// A whole number without its ".0".
pub(super) fn number(number: f64) -> Value {
    if number as i64 as f64 == number { (number as i64).into() } else { number.into() }
}

/// What is typed, as a number if it is one. Anything else is kept as text, for the reader to judge.
pub fn typed(text: &str) -> Value {
    text.trim().parse().ok().filter(|it: &f64| it.is_finite()).map_or_else(|| text.trim().into(), number)
}

/// The entry with this key in any letter case. If there is none, it is made from `new`.
fn entry<'a>(table: &'a mut dyn TableLike, key: &str, new: impl FnOnce() -> Item) -> &'a mut Item {
    let written = table
        .iter()
        .map(|(it, _)| it)
        .find(|it| it.trim().to_lowercase() == key.to_lowercase())
        .unwrap_or(key)
        .to_owned();
    table.entry(&written).or_insert_with(new)
}

/// One of the tables at the top.
pub(super) fn section<'a>(document: &'a mut DocumentMut, key: &str) -> Option<&'a mut dyn TableLike> {
    entry(document.as_table_mut(), key, toml_edit::table).as_table_like_mut()
}

pub(super) fn inner<'a>(table: &'a mut dyn TableLike, key: &str) -> Option<&'a mut dyn TableLike> {
    entry(table, key, || InlineTable::new().into()).as_table_like_mut()
}

/// Keeps any comment after the old value.
pub(super) fn set(table: &mut dyn TableLike, key: &str, mut value: Value) {
    let item = entry(table, key, || value.clone().into());
    *value.decor_mut() = item.as_value().map(|old| old.decor().clone()).unwrap_or_default();
    *item = value.into();
}

/// The text of `book` in which the teams `before` are those `after`, or why that cannot be written.
pub fn with_changes(book: &Rulebook, before: &[Team], after: &[Team]) -> Result<String, String> {
    let mut document: DocumentMut =
        book.text.parse().map_err(|error: toml_edit::TomlError| error.message().to_owned())?;
    let changes_to = |place: usize| {
        NumberChange::between(&before[place], &after[place])
            .into_iter()
            .map(move |it| (&before[place].members[it.member], it))
    };
    let changes: Vec<(&Member, _)> = (0..before.len()).flat_map(changes_to).collect();
    changes.iter().for_each(|&(member, change)| _ = keep_heirs(&mut document, book, member, change));
    changes.iter().for_each(|&(member, change)| _ = write(&mut document, book, member, change));
    for (team, changed) in before.iter().zip(after) {
        in_editor(book, team, &NumberChange::between(team, changed)).and_then(|it| note_change(&mut document, it));
    }

    // A character or a skill may be shared with someone who was to stay as it is.
    let written =
        super::text::parse(&document.to_string(), "the changed rulebook").map_err(|faults| faults.to_string())?;
    for team in after {
        let stray = NumberChange::between(team, &written.team(&team.line_up, None))
            .into_iter()
            .find(|it| (it.from - it.to).abs() > 1e-6);
        if let Some(NumberChange { member, number, .. }) = stray {
            let (who, what) = (&team.members[member].name, number_name(book, number));
            return Err(format!(
                "{what} is shared, and {who} of {} would not have what the odds were checked with",
                team.name()
            ));
        }
    }
    Ok(written.text)
}

/// Keeps a converted rulebook from passing a changed number off as the game's.
fn note_change(document: &mut DocumentMut, words: String) -> Option<()> {
    let changed = section(document, "source")?.entry("changed").or_insert(toml_edit::Array::new().into());
    changed.as_array_mut().map(|list| list.push(words))
}

/// Gives the old value to each character that has it through `like`.
fn keep_heirs(document: &mut DocumentMut, book: &Rulebook, member: &Member, change: NumberChange) -> Option<()> {
    let Number::Stat(stat) = change.number else { return None };
    let inherits = |it: &Character| it.like == Some(member.character) && it.stats.iter().all(|(own, _)| *own != stat);
    for (_, name) in book.characters.iter().zip(book.character_names.iter()).filter(|(it, _)| inherits(it)) {
        let unchanged = moved(as_written(book, member, stat), NumberChange { to: change.from, ..change });
        set(inner(section(document, "characters")?, name)?, &book.names.stats[stat], unchanged);
    }
    Some(())
}

fn as_written<'a>(book: &'a Rulebook, member: &Member, stat: usize) -> Option<&'a ByLevel> {
    book.lineage(member.character).flat_map(|it| &it.stats).find(|(listed, _)| *listed == stat).map(|(_, value)| value)
}

fn write(document: &mut DocumentMut, book: &Rulebook, member: &Member, change: NumberChange) -> Option<()> {
    match change.number {
        Number::Stat(stat) => {
            let character = inner(section(document, "characters")?, &book.character_names[member.character])?;
            set(character, &book.names.stats[stat], moved(as_written(book, member, stat), change));
        }
        Number::Cost { skill, pool } => {
            let cost = inner(inner(section(document, "skills")?, &book.skill_names[skill])?, "cost")?;
            set(cost, &book.names.pools[pool], number(change.to));
        }
    }
    Some(())
}

/// A stat that depends on the level moves by the same amount at every level.
fn moved(written: Option<&ByLevel>, NumberChange { from, to, .. }: NumberChange) -> Value {
    let by = ((to - from) * 1e9).round() / 1e9;
    match written {
        Some(ByLevel::List(values)) => values.iter().map(|value| number(value + by)).collect(),
        Some(ByLevel::Formula(formula)) if !matches!(formula.steps[..], [Expr::Number(_)]) => {
            let mut steps = formula.source.steps.clone();
            if let Some(StepText { expression, .. }) = steps.last_mut().filter(|_| by != 0.0) {
                let is_a_sum = !expression.contains(['?', '<', '>', '=', '&', '|']);
                let (open, close) = if is_a_sum { ("", "") } else { ("(", ")") };
                *expression = format!("{open}{expression}{close} {} {}", if by < 0.0 { '-' } else { '+' }, by.abs());
            }
            steps.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ").into()
        }
        _ => number(to),
    }
}
