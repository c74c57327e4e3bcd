//! A spreadsheet as a rulebook of its own, or as characters for the one that is open.

mod attack;
mod characters;
mod offer;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use toml_edit::{Array, DocumentMut, InlineTable};

pub use offer::Offer;

use super::edit::{inner, section, set};
use super::faults::Faults;
use super::tables::{FORMAT, MOST_TYPES, is_taken_in_a_character};
use super::text::parse;
use crate::files::sheet::{
    Choices, DamageRule, DicePart, Reading, SheetColumn, SheetNames, Spreadsheet, StatSheet, StatTable, is_combat_stat,
};
use crate::report::some_of;
use crate::rules::Name;
use crate::rules::rulebook::{BUILT_IN_STATS, Rulebook};

/// The comments by which a rulebook knows its sheets. They outlast any renaming.
const MADE_FROM: &str = "# Made from ";
const WITH_CHARACTERS_FROM: &str = "# With characters from ";

/// Where a sheet's characters go.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Destination {
    pub file_name: String,
    pub open: Option<Arc<Rulebook>>,
    /// Whether they join the open rulebook under its own formulas, whatever was answered about damage.
    pub joins: bool,
    /// What the file brought when it was last read.
    pub earlier: Brought,
}

/// The keys of a rulebook's characters and teams that came from one file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Brought {
    pub characters: Vec<String>,
    pub teams: Vec<String>,
}

/// What came of a sheet.
pub struct SheetBook {
    /// It has no entries: those are in the book.
    pub reading: Reading,
    /// With the good rows. The error is nearly always a fault of the formula.
    pub book: Result<Arc<Rulebook>, String>,
    /// Whether that is the open rulebook, changed.
    pub is_update: bool,
    pub brought: Brought,
    /// What a verdict would not allow for, though the sheet suggests that the game does. The reading's remarks begin with these.
    pub cautions: Vec<String>,
}

impl Destination {
    fn comment(&self, kind: &str) -> String {
        format!("{kind}{}", self.file_name.replace(char::is_control, " "))
    }

    /// The open rulebook, if it has characters from a file of this name.
    pub fn linked(&self) -> Option<&Arc<Rulebook>> {
        let comments = [MADE_FROM, WITH_CHARACTERS_FROM].map(|kind| self.comment(kind));
        self.open.as_ref().filter(|book| first_comments(book).any(|line| comments.iter().any(|it| it == line)))
    }

    /// `None` if the sheet is to be read under Classic.
    pub fn read(&self, sheet: &Spreadsheet, choices: &Choices) -> Option<Result<SheetBook, String>> {
        let joined = self.open.as_ref().filter(|_| self.joins);
        let rule = choices.damage.as_ref().filter(|&rule| joined.is_none() && *rule != DamageRule::Classic);
        let read = || {
            let choices = without_classic_defaults(choices);
            let tables = sheet.stat_tables(&choices).map_err(|error| error.to_string())?;
            self.convert(&tables, joined.or(self.linked().filter(|book| is_made_from_a_sheet(book))), rule)
        };
        (joined.is_some() || rule.is_some()).then(read)
    }

    /// Without `open` it makes a new rulebook, and without `rule` it leaves the formulas alone.
    fn convert(
        &self,
        tables: &[StatTable],
        open: Option<&Arc<Rulebook>>,
        rule: Option<&DamageRule>,
    ) -> Result<SheetBook, String> {
        let base = open.cloned().map_or_else(|| self.new_book().map(Arc::new), Ok)?;
        let is_linked = open.is_none() || self.linked().is_some();
        let comment = if is_linked { String::new() } else { self.comment(WITH_CHARACTERS_FROM) + "\n" };
        let mut document: DocumentMut =
            (comment + &base.text).parse().map_err(|error: toml_edit::TomlError| error.message().to_owned())?;

        let (mut names, wanted) = (SheetNames::default(), attack::wanted_stats(tables, rule));
        tables.iter().for_each(|table| table.declare(&wanted, &mut names));
        let is_made = is_made_from_a_sheet(&base);
        let new_stats = if is_made { declare_stats(&mut document, &base, &names) } else { Vec::new() };
        let new_types = declare_types(&mut document, &base, &names);
        let declared = checked(&document)?;

        let mut sheet = StatSheet::default();
        tables.iter().try_for_each(|table| table.read_good_rows(&declared, is_made, &mut sheet))?;
        let earlier = if open.is_some() && is_linked { &self.earlier } else { &Brought::default() };
        let brought = characters::write(&mut document, &declared, &sheet, earlier, is_made);
        let book = rule.map_or(Ok(()), |rule| attack::write(&mut document, &declared, tables, rule));
        let book = book.and_then(|()| checked(&document)).map(Arc::new);

        let [cautions, dice] = book.as_ref().map(|book| cautions_and_dice(book, &sheet)).unwrap_or_default();
        let mut remarks = [cautions.clone(), dice].concat();
        if open.is_some() {
            let is_known = |key: &&String| !is_linked && base.character_names.find(key).is_some();
            remarks.extend(sentences([
                ("These stats are new to the rulebook", some_of(new_stats.iter())),
                ("These types are new to the chart", some_of(new_types.iter())),
                (
                    "These were in it already, and take the sheet's numbers",
                    some_of(brought.characters.iter().filter(is_known)),
                ),
            ]));
        }
        remarks.append(&mut sheet.notes);
        let reading = Reading::of_tables(sheet.tables, remarks);
        Ok(SheetBook { reading, book, is_update: open.is_some(), brought, cautions })
    }

    fn new_book(&self) -> Result<Rulebook, String> {
        let stem = self.file_name.rsplit_once('.').map_or(&self.file_name[..], |(stem, _)| stem);
        let name = toml_edit::Value::from(Name::fitted(stem).as_str());
        let tables =
            "[stats]\n\n[formulas]\n\n[types]\n\n[skills]\nAttack = { does = \"damage\" }\n\n[characters]\n\n[teams]";
        let text = format!("{}\nformat = {FORMAT}\nname = {name}\n\n{tables}\n", self.comment(MADE_FROM));
        parse(&text, "").map_err(|faults| first_message(&faults))
    }
}

impl SheetBook {
    /// The rulebook, or the first thing that stands in the way of taking it.
    pub fn settled(&self) -> Result<&Arc<Rulebook>, String> {
        match self.reading.problems().next() {
            Some((table, problem)) => Err(table.describe(problem)),
            None if self.brought.characters.is_empty() => Err("it has no good row under its header".to_owned()),
            None => self.book.as_ref().map_err(Clone::clone),
        }
    }
}

impl Brought {
    /// "2 teams", or else "8 characters".
    pub fn size_in_words(&self) -> String {
        match self.teams.len() {
            ..=1 => crate::report::count(self.characters.len(), "character", "characters"),
            teams => format!("{teams} teams"),
        }
    }
}

fn first_comments(book: &Rulebook) -> impl Iterator<Item = &str> {
    book.text.lines().take_while(|line| line.starts_with('#'))
}

fn is_made_from_a_sheet(book: &Rulebook) -> bool {
    first_comments(book).any(|line| line.starts_with(MADE_FROM))
}

/// Any other stat's default is in the rulebook.
fn without_classic_defaults(choices: &Choices) -> Choices {
    let mut choices = choices.clone();
    choices.defaults.retain(|it| StatTable::has_field(it.field));
    choices
}

fn first_message(faults: &Faults) -> String {
    faults.iter().next().map(|fault| fault.message().to_owned()).unwrap_or_default()
}

fn checked(document: &DocumentMut) -> Result<Rulebook, String> {
    parse(&document.to_string(), "").map_err(|faults| first_message(&faults))
}

/// A sentence for each list that is not empty.
fn sentences<const N: usize>(lists: [(&str, String); N]) -> impl Iterator<Item = String> {
    lists.into_iter().filter(|(_, list)| !list.is_empty()).map(|(what, list)| format!("{what}: {list}"))
}

/// Adds the columns of numbers that `book` has no stat for, and returns their names.
fn declare_stats<'a>(document: &mut DocumentMut, book: &Rulebook, names: &'a SheetNames) -> Vec<&'a str> {
    let known = &book.names.stats;
    let meaning = |name: &str| SheetColumn::headed(name).map(|(field, _)| field);
    // One sheet's Attack fills the stat that another's Atk made.
    let stems = known.iter().map(|stat| DicePart::of(stat, known).map_or(stat, |(stem, _)| stem));
    let unfilled: Vec<_> = stems.filter(|stem| names.stats.find(stem).is_none()).filter_map(meaning).collect();
    let is_free = |name: &str| {
        !is_taken_in_a_character(name) && known.find(name).is_none() && book.names.pools.find(name).is_none()
    };
    let is_new = |name: &&str| {
        let has_stat = meaning(name).is_some_and(|field| !StatTable::has_field(field) && unfilled.contains(&field));
        is_free(name) && !DicePart::are_all_in(name, known) && !has_stat
    };
    let new: Vec<_> = names.stats.iter().filter(is_new).collect();
    let Some(stats) = section(document, "stats") else { return Vec::new() };
    for &name in &new {
        let parts = DicePart::ALL.map(|part| part.stat(name));
        if names.dice.contains(name) && parts.iter().all(|part| names.stats.find(part).is_none()) {
            parts.iter().for_each(|part| _ = stats.insert(part, toml_edit::value(0)));
        } else {
            stats.insert(name, toml_edit::value(0));
        }
    }
    for (alias, &stat) in names.aliases.iter().filter(|(alias, _)| is_free(alias) && book.characters.is_empty()) {
        inner(stats, BUILT_IN_STATS[stat].0)
            .into_iter()
            .for_each(|it| set(it, "also", Array::from_iter([alias]).into()));
    }
    new
}

/// Adds the types that `book` lacks, and returns them. A word that cannot be one is left, to be a bad cell.
fn declare_types<'a>(document: &mut DocumentMut, book: &Rulebook, names: &'a SheetNames) -> Vec<&'a str> {
    let is_new = |name: &&str| {
        book.names.types.find(name).is_none() && name.parse::<Name>().is_ok() && !name.eq_ignore_ascii_case("none")
    };
    let new: Vec<_> =
        names.types.iter().filter(is_new).take(MOST_TYPES.saturating_sub(book.names.types.len())).collect();
    if let Some(types) = (!new.is_empty()).then(|| section(document, "types")).flatten() {
        new.iter().for_each(|name| _ = types.insert(name, InlineTable::new().into()));
    }
    new
}

/// The [`SheetBook::cautions`], and a note of the columns that are rolled.
fn cautions_and_dice(book: &Rulebook, sheet: &StatSheet) -> [Vec<String>; 2] {
    let (stats, read) = (&book.names.stats, attack::stats_read(book));
    let stem = |stat: usize| DicePart::of(&stats[stat], stats).map(|(stem, _)| stem);
    let own = sheet.stats.iter().copied().filter(|&stat| stat >= BUILT_IN_STATS.len());
    let columns = own.filter(|&stat| DicePart::of(&stats[stat], stats).is_none_or(|it| it.1 == DicePart::Count));
    let is_ceiling = |stat: usize| book.pools.iter().any(|pool| pool.ceiling == stat);
    let unread = columns.clone().filter(|stat| !read.contains(stat) && !is_ceiling(*stat));
    let unread = unread.map(|stat| stem(stat).unwrap_or(&stats[stat])).filter(|name| is_combat_stat(name));
    let is_chart_empty = book.chart.iter().all(Vec::is_empty);
    let cautions = sentences([
        ("These look like combat stats, but no formula reads them", some_of(unread)),
        (
            "These types make no difference until their chart is filled in",
            some_of(book.names.types.iter().filter(|_| is_chart_empty)),
        ),
    ]);
    let rolled = some_of(columns.filter(|it| read.contains(it)).filter_map(stem));
    [cautions.collect(), sentences([("The dice in these columns are rolled in battle", rolled)]).collect()]
}
