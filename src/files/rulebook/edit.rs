//! Changing a rulebook's text, keeping its comments and its order.

use std::sync::Arc;

use toml_edit::{DocumentMut, InlineTable, Item, TableLike, Value};

use crate::analysis::rulebook::{Number, NumberChange};
use crate::rules::rulebook::formula::{Expr, StepText};
use crate::rules::rulebook::{ByLevel, Member, Rulebook, Skill, Team};

/// A whole number without its ".0".
pub(super) fn number(number: f64) -> Value {
    if number as i64 as f64 == number { (number as i64).into() } else { number.into() }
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

fn inner<'a>(table: &'a mut dyn TableLike, key: &str) -> Option<&'a mut dyn TableLike> {
    entry(table, key, || InlineTable::new().into()).as_table_like_mut()
}

/// Keeps any comment after the old value.
fn set(table: &mut dyn TableLike, key: &str, mut value: Value) {
    let item = entry(table, key, || value.clone().into());
    *value.decor_mut() = item.as_value().map(|old| old.decor().clone()).unwrap_or_default();
    *item = value.into();
}

/// The text of `book` with some changes to its teams' characters, or why they cannot be written.
pub fn with_changes(book: &Rulebook, changes: &[(&Team, NumberChange)]) -> Result<String, String> {
    let mut document: DocumentMut =
        book.text.parse().map_err(|error: toml_edit::TomlError| error.message().to_owned())?;
    for (team, change) in changes {
        let member = &team.members[change.member];
        let is_at_odds = |(other_team, other): &&(&Team, NumberChange)| {
            other_team.members[other.member].character == member.character
                && other.number == change.number
                && other.to - other.from != change.to - change.from
        };
        if changes.iter().any(|it| is_at_odds(&it)) {
            return Err(format!("{} is in several teams, and would need different numbers in each", member.name));
        }
        write(&mut document, book, member, *change)
            .ok_or_else(|| format!("the change to {} has no place in it", member.name))?;
    }
    Ok(document.to_string())
}

fn write(document: &mut DocumentMut, book: &Rulebook, member: &Member, change: NumberChange) -> Option<()> {
    match change.number {
        Number::Stat(stat) => {
            let written = book.lineage(member.character).flat_map(|it| &it.stats).find(|(listed, _)| *listed == stat);
            let character = inner(section(document, "characters")?, &book.character_names[member.character])?;
            set(character, &book.names.stats[stat], moved(written.map(|(_, value)| value), change));
        }
        Number::Cost { skill, pool } => {
            let costs = |skill: &Skill| skill.cost.iter().map(|(_, cost)| Arc::as_ptr(cost)).collect::<Vec<_>>();
            // A cost that the character overrides is not the skill's own.
            member
                .skills
                .iter()
                .find(|known| known.skill.id == skill && costs(&known.skill) == costs(&book.skills[skill]))?;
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
            if let Some(StepText { expression, .. }) = steps.last_mut() {
                let is_a_sum = !expression.contains(['?', '<', '>', '=', '&', '|']);
                let (open, close) = if is_a_sum { ("", "") } else { ("(", ")") };
                *expression = format!("{open}{expression}{close} {} {}", if by < 0.0 { '-' } else { '+' }, by.abs());
            }
            steps.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ").into()
        }
        _ => number(to),
    }
}
