//! What a file was found to hold, and what stands in the way of taking it.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt;

use super::field::{Kind, SheetColumn};
use super::layout::Layout;
use super::players::Players;
use crate::files::roster::{Roster, key};
use crate::report::{listed, some_of};
use crate::rules::party::Element;

/// Why a cell is refused. Problems are counted by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    Empty,
    NotAllowed,
    Ambiguous,
    NotTextOrNumber,
    Uncalculated,
    TeamIsFull,
    TooManyAttacks,
    NoSuchCharacter,
    Shifted,
    AnotherTable,
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Empty => "no value",
            Self::NotAllowed => "a value that is not allowed",
            Self::Ambiguous => "a number that could be read two ways",
            Self::NotTextOrNumber => "a date, a truth value or an error",
            Self::Uncalculated => "a formula that was never calculated",
            Self::TeamIsFull => "one character too many for the team",
            Self::TooManyAttacks => "too many attacks",
            Self::NoSuchCharacter => "the attack of nobody in the file",
            Self::Shifted => "cells that may have shifted",
            Self::AnotherTable => "part of another table",
        })
    }
}

/// A cell that is refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// As the spreadsheet numbers it.
    pub row: usize,
    pub column: usize,
    pub cause: Cause,
    pub reason: String,
}

/// What came of one sheet.
#[derive(Clone, Debug)]
pub struct TableReading {
    /// Its index in the file.
    pub sheet: usize,
    /// Only in a file of several sheets.
    pub name: Option<String>,
    pub layout: Layout,
    /// What its rows became.
    pub kind: Kind,
    /// Needed fields that have no column. While there are any, no row is read.
    pub missing: Vec<SheetColumn>,
    /// In the order of their rows. Those of skipped rows are here too.
    pub problems: Vec<Problem>,
    /// The numbers of the rows that hold an entry, good or bad, in order.
    pub entry_rows: Vec<usize>,
    /// The numbers of the bad rows that were left out.
    pub skipped: BTreeSet<usize>,
    /// The fields that some row took a default for.
    pub defaulted: BTreeSet<SheetColumn>,
    /// Under a rulebook, what each column that is read, but is none of the layout's fields, is called.
    pub other_columns: BTreeMap<usize, String>,
}

impl TableReading {
    /// A sheet of which no row has been read.
    pub fn new(sheet: usize, name: Option<String>, layout: Layout) -> Self {
        Self {
            sheet,
            name,
            kind: layout.kind,
            layout,
            missing: Vec::new(),
            problems: Vec::new(),
            entry_rows: Vec::new(),
            skipped: BTreeSet::new(),
            defaulted: BTreeSet::new(),
            other_columns: BTreeMap::new(),
        }
    }

    pub fn is_read(&self, column: usize) -> bool {
        self.layout.field_at(column).is_some() || self.other_columns.contains_key(&column)
    }

    /// The problems that stand in the way.
    pub fn open_problems(&self) -> impl Iterator<Item = &Problem> {
        self.problems.iter().filter(|problem| !self.skipped.contains(&problem.row))
    }

    /// The columns that are not needed, and of which more than half the cells are bad.
    pub fn hopeless_columns(&self) -> Vec<usize> {
        let is_hopeless = |column: usize| {
            let bad = self.open_problems().filter(|it| it.column == column && it.cause == Cause::NotAllowed).count();
            2 * bad > self.entry_rows.len()
        };
        let optional = self.layout.columns.iter().filter(|(field, _)| field.usual_value().is_some());
        optional.map(|(_, &column)| column).filter(|&column| is_hopeless(column)).collect()
    }

    /// Whether its characters do not fit into teams.
    pub fn has_full_team(&self) -> bool {
        self.open_problems().any(|problem| problem.cause == Cause::TeamIsFull)
    }

    /// `sheet "Heroes", `, or nothing outside a workbook.
    pub fn sheet_prefix(&self) -> String {
        self.name.as_ref().map(|name| format!("sheet {name:?}, ")).unwrap_or_default()
    }

    /// "column B (CR)".
    pub fn column_title(&self, column: usize) -> String {
        let field = self
            .layout
            .field_at(column)
            .map(|field| if field == SheetColumn::DAMAGE { self.layout.heading(column) } else { field.to_string() })
            .or_else(|| self.is_read(column).then(|| self.layout.heading(column)));
        format!(
            "column {}{}",
            super::grid::column_letter(column),
            field.map(|it| format!(" ({it})")).unwrap_or_default()
        )
    }

    /// A problem with its place.
    pub fn describe(&self, problem: &Problem) -> String {
        format!("{}row {}, {}: {}", self.sheet_prefix(), problem.row, self.column_title(problem.column), problem.reason)
    }

    /// "Max Health and Damage".
    pub fn missing_in_words(&self) -> String {
        listed(&self.missing.iter().map(|field| field.label()).collect::<Vec<_>>())
    }
}

/// A word in a type column that is not one of ours, or that was given another meaning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SheetType {
    pub word: String,
    pub first_row: usize,
    /// `None` until it is answered.
    pub element: Option<Element>,
}

#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub(super) roster: Roster,
    /// Who plays each of [`Self::good_entries`].
    pub players: Players,
    /// The headings that players came from. They are in `unread` too, since no entry holds them.
    pub(super) player_headings: BTreeSet<String>,
    /// The sheets that were read; failing any, the one that came nearest.
    pub tables: Vec<TableReading>,
    /// Guesses, and things that were passed over.
    pub remarks: Vec<String>,
    /// The values given to fields that have no column.
    pub defaults: Vec<(SheetColumn, String)>,
    /// The headings of the columns that were not used.
    pub unread: Vec<String>,
    /// Those of them that look like combat stats, which a verdict under Classic must name.
    pub unused_stats: Vec<String>,
    pub types: Vec<SheetType>,
    type_places: HashMap<String, usize>,
    /// A number that could be a fraction or a percentage, if all the bare ones could.
    pub doubtful_percentage: Option<String>,
    pub is_percentage_unsettled: bool,
    /// The headings of column answers that no sheet has.
    pub unknown_headings: Vec<String>,
    /// Whether anything was read that the first release refused.
    pub(super) needed_new_readings: bool,
}

impl Reading {
    pub(super) fn with_notes(remarks: Vec<String>) -> Self {
        Self { remarks, ..Self::default() }
    }

    /// Of sheets that were read under a rulebook, and so gave no entries.
    pub fn of_tables(tables: Vec<TableReading>, remarks: Vec<String>) -> Self {
        Self { tables, ..Self::with_notes(remarks) }
    }

    /// The entries, but only if nothing is wrong or in doubt.
    pub fn roster(&self) -> Option<&Roster> {
        self.obstacle().is_none().then_some(self.good_entries())
    }

    /// The entries of the rows that are good, whatever is wrong with the rest.
    pub fn good_entries(&self) -> &Roster {
        &self.roster
    }

    /// The first thing that stands in the way, in a few words.
    pub fn obstacle(&self) -> Option<String> {
        let missing = |table: &TableReading| {
            format!("{}no column is known to hold {}", table.sheet_prefix(), table.missing_in_words())
        };
        let unknown =
            |it: &SheetType| format!("row {} has the type {:?}, which has no meaning yet", it.first_row, it.word);
        let doubt = self.doubtful_percentage.as_ref().filter(|_| self.is_percentage_unsettled);
        (self.incomplete_table().map(missing))
            .or_else(|| self.problems().next().map(|(table, problem)| table.describe(problem)))
            .or_else(|| self.is_all_skipped().then(|| "every row is bad, so skipping leaves none".to_owned()))
            .or_else(|| self.unknown_types().next().map(unknown))
            .or_else(|| doubt.map(|example| format!("{example} may be a fraction or a percentage")))
    }

    /// Whether leaving out the bad rows left nothing.
    pub fn is_all_skipped(&self) -> bool {
        self.roster.len() == 0
            && self.problems().next().is_none()
            && self.tables.iter().any(|it| !it.skipped.is_empty())
    }

    pub fn incomplete_table(&self) -> Option<&TableReading> {
        self.tables.iter().find(|table| !table.missing.is_empty())
    }

    /// The problems that stand in the way, each with its sheet.
    pub fn problems(&self) -> impl Iterator<Item = (&TableReading, &Problem)> {
        self.tables.iter().flat_map(|table| table.open_problems().map(move |problem| (table, problem)))
    }

    pub fn unknown_types(&self) -> impl Iterator<Item = &SheetType> {
        self.types.iter().filter(|it| it.element.is_none())
    }

    pub(super) fn note_type(&mut self, word: &str, row: usize, element: Option<Element>) {
        if *self.type_places.entry(key(word)).or_insert(self.types.len()) == self.types.len() {
            self.types.push(SheetType { word: word.to_owned(), first_row: row, element });
        }
    }

    /// The numbers of the bad rows that were left out.
    pub fn skipped(&self) -> Vec<usize> {
        self.tables.iter().flat_map(|table| &table.skipped).copied().collect()
    }

    /// The headings of the columns that nothing is made of.
    pub fn unused(&self) -> impl ExactSizeIterator<Item = &String> {
        self.unread.iter().filter(|heading| !self.player_headings.contains(*heading)).collect::<Vec<_>>().into_iter()
    }

    /// Every guess, default and reading, in sentences without their full stops.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = self.remarks.clone();
        notes.extend(self.player_headings.iter().map(|heading| Players::note(heading)));
        let meanings = self.types.iter().filter_map(|it| Some(format!("{} as {}", it.word, it.element?.label())));
        let defaults: Vec<_> =
            self.defaults.iter().map(|(field, value)| format!("{} {value}", field.label())).collect();
        let lists = [
            ("These types are read as ours", some_of(meanings)),
            ("These have no column, so they take their defaults", defaults.join(", ")),
            ("These columns were not read", some_of(self.unused())),
        ];
        notes.extend(
            lists.into_iter().filter(|(_, list)| !list.is_empty()).map(|(what, list)| format!("{what}: {list}")),
        );
        notes
    }
}
