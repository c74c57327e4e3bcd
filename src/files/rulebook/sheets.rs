//! A spreadsheet's characters under a rulebook. They are written into its text, so that a replay holds them too.

use toml_edit::{Array, DocumentMut, InlineTable, Value};

use super::edit::{number, section};
use super::faults::{Fault, Faults};
use super::tables::is_taken_in_a_character;
use super::text::parse;
use crate::files::sheet::{SheetNames, StatRow, StatSheet};
use crate::rules::Name;
use crate::rules::rulebook::catalogue::Index;
use crate::rules::rulebook::formula::{self, Names, Scope, Source};
use crate::rules::rulebook::{BUILT_IN_STATS, LineUp, Rulebook};

/// What one sheet holds, as places in the rulebook that [`with_sheets`] gives.
pub struct SheetTeams {
    pub teams: Vec<LineUp>,
    /// Each alone.
    pub characters: Vec<LineUp>,
}

/// The rulebook in which everyone has one attack, whose strike is `formula`, and the sheets' columns are the stats.
pub fn of_formula(formula: &str, SheetNames { stats, aliases, types, .. }: &SheetNames) -> Result<Rulebook, Faults> {
    const OPTION: &str = "--formula";
    let mut names = Names { types: types.clone(), ..Names::default() };
    let own = || {
        stats
            .iter()
            .filter(|stat| !is_taken_in_a_character(stat) && BUILT_IN_STATS.iter().all(|(name, _)| name != stat))
    };
    BUILT_IN_STATS.into_iter().map(|(name, _)| name).chain(own()).for_each(|stat| _ = names.stats.add(stat));
    names.pools.add("health");
    for (alias, stat) in aliases.iter().filter(|(alias, _)| !is_taken_in_a_character(alias)) {
        names.stats.add_alias(alias, *stat);
    }
    // It is parsed alone first, so that a fault is shown in what was typed.
    let parsed = formula::parse(formula, String::new(), Scope::AIMED, &names).map_err(|mistakes| {
        Faults::new(OPTION, mistakes.into_iter().map(|it| Fault::at(formula, it.span, it.message)).collect())
    })?;
    let last = damage_step(&parsed.source).map_err(|reason| Faults::of_file(OPTION, reason))?;
    let strike = last.map_or(formula.to_owned(), |last| format!("{formula}\namount = {last}"));

    let mut document = DocumentMut::new();
    document["format"] = 1.into();
    document["name"] = "Formula".into();
    document["stats"] = toml_edit::Table::from_iter(own().map(|stat| (stat, 0))).into();
    for (stat, (name, _)) in BUILT_IN_STATS.into_iter().enumerate() {
        let also = aliases.keys().filter(|it| names.stats.is_alias(it) && names.stats.find(it) == Some(stat));
        document["stats"][name] = InlineTable::from_iter([("also", also.collect::<Array>())]).into();
    }
    document["types"] = toml_edit::Table::from_iter(types.iter().map(|name| (name, InlineTable::new()))).into();
    document["formulas"] = toml_edit::Table::from_iter([("attack", strike)]).into();
    document["skills"] = toml_edit::Table::from_iter([("Attack", InlineTable::from_iter([("does", "damage")]))]).into();
    let mut book = parse(&document.to_string(), OPTION)?;
    let mut reads_type = false;
    parsed
        .reads(&mut |variable| reads_type |= matches!(variable, formula::Variable::Type | formula::Variable::SameType));
    book.notes.extend(
        reads_type.then(|| "With --formula there is no type chart, so type is 1 and same_type is 0".to_owned()),
    );
    Ok(book)
}

/// The name of a formula's last step, if that is its damage but is not called `amount`.
pub(super) fn damage_step(formula: &Source) -> Result<Option<&String>, String> {
    match formula.steps.last().and_then(|step| step.name.as_ref()).filter(|_| formula.step("amount").is_none()) {
        Some(last) if ["hit", "crit"].contains(&last.to_lowercase().as_str()) => Err(format!(
            "its last step is the damage, so it cannot be {last}. Put that first, or call the damage amount"
        )),
        last => Ok(last),
    }
}

/// `book` with the sheets' characters added, and what each sheet holds.
pub fn with_sheets(book: &Rulebook, sheets: &[StatSheet]) -> Result<(Rulebook, Vec<SheetTeams>), Faults> {
    let file = format!("{} with the sheets", book.name);
    let mut document: DocumentMut = book.text.parse().map_err(|error| Faults::of_file(&file, error))?;
    let characters =
        section(&mut document, "characters").ok_or_else(|| Faults::of_file(&file, "it has no characters"))?;
    let mut keys = book.character_names.clone();
    let mut line_up = |name: &Name, rows: &[StatRow]| {
        let mut members = Vec::new();
        for row in rows {
            // A name that is taken stays the character's own, under another key.
            let is_taken = keys.find(row.name.as_str()).is_some();
            let mut numbered = (keys.len()..).map(|number| format!("{:.28} #{number}", row.name.as_str()));
            let key =
                numbered.find(|key| keys.find(key).is_none()).filter(|_| is_taken).unwrap_or(row.name.to_string());
            characters.insert(&key, character(book, row, is_taken).into());
            keys.add(&key);
            members.push(key);
        }
        (name.clone(), members)
    };
    let mut held = Vec::new();
    for sheet in sheets {
        let teams: Vec<_> = sheet.teams.iter().map(|(name, rows)| line_up(name, rows)).collect();
        held.push([teams, sheet.characters.iter().map(|row| line_up(&row.name, std::slice::from_ref(row))).collect()]);
    }

    let merged = Rulebook { notes: book.notes.clone(), ..parse(&document.to_string(), &file)? };
    let found = |(name, members): (Name, Vec<String>)| {
        LineUp::of(name, members.iter().filter_map(|key| merged.character_names.find(key)).collect())
    };
    let of_sheet = |all: [Vec<_>; 2]| {
        let [teams, characters] = all.map(|line_ups| line_ups.into_iter().map(found).collect());
        SheetTeams { teams, characters }
    };
    let held = held.into_iter().map(of_sheet).collect();
    Ok((merged, held))
}

pub(super) fn character(book: &Rulebook, row: &StatRow, needs_name: bool) -> InlineTable {
    let stats = row.stats.iter().map(|&(stat, value)| (&book.names.stats[stat], number(value)));
    let mut table: InlineTable = stats.collect();
    let names = |ids: &[usize], names: &Index| Value::from(ids.iter().map(|&id| &names[id]).collect::<Array>());
    let others = [
        ("name", needs_name.then(|| row.name.as_str().into())),
        ("types", Some(names(&row.types, &book.names.types))),
        ("skills", Some(names(&row.skills, &book.skill_names))),
        ("start_health", row.start_health.map(number)),
        ("figure", row.figure.map(|figure| figure.label().into())),
    ];
    table.extend(others.into_iter().filter_map(|(key, value)| Some((key, value?))));
    table
}
