//! The `attack` formula and the Attack skill, in terms of a sheet's own columns.

use std::collections::HashSet;
use std::sync::Arc;

use toml_edit::DocumentMut;

use crate::files::rulebook::edit::{inner, section, set};
use crate::files::rulebook::sheets::damage_step;
use crate::files::rulebook::usual::UsualFormula;
use crate::files::sheet::{DamageRule, DicePart, Role, StatTable};
use crate::rules::rulebook::catalogue::Index;
use crate::rules::rulebook::formula::{self, Mention, Scope, StepText, Variable, Who, mentions};
use crate::rules::rulebook::{Rulebook, Skill};

/// What the usual formulas call the stats that they read.
const ROLES: [(&str, Role); 3] = [("def", Role::Defence), ("ac", Role::ArmorClass), ("to_hit", Role::BonusToHit)];

/// The heading and the stat of the first column that has this role.
fn column(tables: &[StatTable], role: Role) -> Option<(String, String)> {
    tables.iter().find_map(|table| table.role(role))
}

/// `text` with each `a.stat` and `b.stat` replaced, where `new` gives something for it.
fn with_stats_replaced(text: &str, mut new: impl FnMut(&str, &str) -> Option<String>) -> String {
    let (mut replaced, mut done) = (String::new(), 0);
    for (mention, span) in mentions(text) {
        let Mention::StatOrPool(who) = mention else { continue };
        let owner = if who == Who::A { "a" } else { "b" };
        let before = text[done..span.start].trim_end().strip_suffix('.').map(str::trim_end);
        let before =
            before.and_then(|it| it.strip_suffix(|letter: char| owner.starts_with(letter.to_ascii_lowercase())));
        if let Some((before, new)) = before.and_then(|before| Some((before, new(owner, &text[span.clone()])?))) {
            replaced.extend([before, &new]);
            done = span.end;
        }
    }
    replaced + &text[done..]
}

/// What the sheet says that an attack deals, before any defence.
pub fn power(tables: &[StatTable]) -> Option<String> {
    let (_, low) = column(tables, Role::Attack)?;
    Some(match column(tables, Role::AttackTop) {
        Some((_, high)) => format!("rand(a.{low}, max(a.{low}, a.{high}))"),
        None => format!("a.{low}"),
    })
}

/// A usual formula's text and its summary, if the sheet has the columns for it. Without a bonus to hit, there is none.
pub fn adapted(usual: &UsualFormula, tables: &[StatTable]) -> Option<(String, String)> {
    let (attack, _) = column(tables, Role::Attack)?;
    let attack = if column(tables, Role::AttackTop).is_some() { "Damage".to_owned() } else { attack };
    let (mut summary, mut has_columns) = (usual.summary.replace("{power}", &attack), true);
    let text = with_stats_replaced(&usual.text, |owner, word| {
        let &(_, role) = ROLES.iter().find(|(known, _)| *known == word)?;
        let found = column(tables, role);
        has_columns &= found.is_some() || role == Role::BonusToHit;
        summary = summary.replace(&format!("{{{word}}}"), found.as_ref().map_or("0", |(heading, _)| heading));
        Some(found.map_or("0".to_owned(), |(_, stat)| format!("{owner}.{stat}")))
    });
    has_columns.then_some((text, summary))
}

fn text_of(rule: &DamageRule, tables: &[StatTable]) -> Option<String> {
    match rule {
        DamageRule::Classic => None,
        DamageRule::Own(text) => Some(text.clone()),
        DamageRule::Usual(name) => Some(adapted(UsualFormula::all().iter().find(|it| it.name == *name)?, tables)?.0),
    }
}

/// Text that mentions each stat that is needed, so that one bad cell does not keep its column from being a stat.
pub fn wanted_stats(tables: &[StatTable], rule: Option<&DamageRule>) -> String {
    rule.into_iter().flat_map(|rule| [power(tables), text_of(rule, tables)]).flatten().collect::<Vec<_>>().join(" ")
}

/// The roll of a column whose dice are kept.
fn roll(owner: &str, name: &str, stats: &Index) -> Option<String> {
    let name = name.to_lowercase();
    let [count, sides, bonus] = DicePart::ALL.map(|part| format!("{owner}.{}", part.stat(&name)));
    (stats.find(&name).is_none() && DicePart::are_all_in(&name, stats))
        .then(|| format!("dice({count}, {sides}) + {bonus}"))
}

/// Each column of dice is rolled once, in a step of its own, however often the formula mentions it.
fn with_rolls(text: &str, stats: &Index) -> String {
    let mut steps = Vec::new();
    let text = with_stats_replaced(text, |owner, name| {
        let step_name = format!("{}{}_roll", if owner == "b" { "their_" } else { "" }, name.to_lowercase());
        let step = format!("{step_name} = {}\n", roll(owner, name, stats)?);
        steps.extend((!steps.contains(&step)).then_some(step));
        Some(step_name)
    });
    steps.concat() + &text
}

/// A strike that sets `amount`, and goes by the type chart if there is one.
fn strike(text: &str, book: &Rulebook, has_power: bool) -> Result<String, String> {
    let scope = if has_power { Scope::STRIKE } else { Scope::AIMED };
    let parsed = formula::parse(&with_rolls(text, &book.names.stats), String::new(), scope, &book.names)
        .map_err(|mistakes| mistakes.into_iter().next().map(|it| it.message).unwrap_or_default())?;
    let mut steps = parsed.source.steps.clone();
    steps.extend(damage_step(&parsed.source)?.map(|last| StepText { name: None, expression: last.clone() }));
    let mut reads_type = false;
    parsed.reads(&mut |variable| reads_type |= *variable == Variable::Type);
    let place = parsed.source.step("amount").unwrap_or(steps.len() - 1);
    let amount = &mut steps[place];
    amount.name.get_or_insert_with(|| "amount".to_owned());
    if book.names.types.len() > 0 && !reads_type {
        amount.expression = format!("({}) * type", amount.expression);
    }
    Ok(steps.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"))
}

/// Writes the formula, and the power of the first skill. `book` has the sheet's stats.
pub fn write(
    document: &mut DocumentMut,
    book: &Rulebook,
    tables: &[StatTable],
    rule: &DamageRule,
) -> Result<(), String> {
    let text = text_of(rule, tables).ok_or("the sheet lacks a column that this formula needs. Choose another")?;
    let power = power(tables).map(|it| with_stats_replaced(&it, |owner, name| roll(owner, name, &book.names.stats)));
    let strike = strike(&text, book, power.is_some())?;
    section(document, "formulas").into_iter().for_each(|formulas| set(formulas, "attack", strike.as_str().into()));
    let skill = book.skill_names.iter().next().and_then(|name| inner(section(document, "skills")?, name));
    if let Some((skill, power)) = skill.zip(power) {
        set(skill, "power", power.into());
        skill.fmt();
    }
    Ok(())
}

/// The stats that any formula reads. A skill's power counts only if a formula reads that.
pub fn stats_read(book: &Rulebook) -> HashSet<usize> {
    let is_power_read = |skill: &&Arc<Skill>| {
        let mut is_read = false;
        skill.strike.formula.reads(&mut |variable| is_read |= *variable == Variable::Power);
        is_read
    };
    let idle: Vec<_> = book.skills.iter().filter(|it| !is_power_read(it)).filter_map(|it| it.power.as_ref()).collect();
    let sources = book.sources.iter().filter(|&source| idle.iter().all(|it| !Arc::ptr_eq(&it.source, source)));
    let mut read = HashSet::new();
    for text in sources.flat_map(|source| &source.steps).map(|step| &step.expression) {
        let stats = mentions(text).into_iter().filter(|(mention, _)| matches!(mention, Mention::StatOrPool(_)));
        read.extend(stats.filter_map(|(_, span)| book.names.stats.find(&text[span])));
    }
    read
}
