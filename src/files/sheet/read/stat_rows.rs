//! The rows of a sheet, as characters under a rulebook.

use std::collections::{BTreeSet, HashMap};

use super::number::Marks;
use super::rows::EntryRow;
use super::source::Source;
use super::stat_cells::{DicePart, dice_in, listed, read_number};
use super::stat_sheet::{BUILT_IN_COLUMNS, StatColumn, StatTable};
use crate::files::sheet::field::{Kind, SheetColumn, plain};
use crate::files::sheet::grid::{Cell, Row};
use crate::files::sheet::guard::unguarded;
use crate::files::sheet::players::Players;
use crate::files::sheet::reading::{Cause, Problem, TableReading};
use crate::report::{count, some_of};
use crate::rules::rulebook::catalogue::Index;
use crate::rules::rulebook::{MAX_HEALTH, MOST_IN_A_POOL, MOST_SKILLS, PackedSlot, Rulebook, SPEED};
use crate::rules::{Figure, Name, grouped};

const SKILL_HEADINGS: [&str; 5] = ["skills", "skill", "moves", "abilities", "spells"];

/// One character. Each `usize` is a place in one of the rulebook's lists.
#[derive(Debug, PartialEq)]
pub struct StatRow {
    pub name: Name,
    pub stats: Vec<(usize, f64)>,
    pub types: Vec<usize>,
    pub skills: Vec<usize>,
    pub start_health: Option<f64>,
    pub figure: Option<Figure>,
    pub player: Option<String>,
}

#[derive(Debug, Default)]
pub struct StatSheet {
    pub teams: Vec<(Name, Vec<StatRow>)>,
    /// Those that are in no team.
    pub characters: Vec<StatRow>,
    pub notes: Vec<String>,
    pub unread: Vec<String>,
    pub skipped: Vec<usize>,
    pub tables: Vec<TableReading>,
    /// The stats that have a column.
    pub stats: BTreeSet<usize>,
    /// The other fields of a rulebook's character that have one.
    pub other_fields: BTreeSet<&'static str>,
}

impl StatTable<'_> {
    /// Adds its characters to `sheet`, or says all that is wrong with it. With `--formula` there are no skills to read.
    pub fn read(&self, book: &Rulebook, is_formula: bool, sheet: &mut StatSheet) -> Result<(), String> {
        const MOST_LISTED: usize = 20;
        self.read_good_rows(book, is_formula, sheet)?;
        let is_empty = sheet.teams.is_empty() && sheet.characters.is_empty();
        let is_refused =
            |table: &&TableReading| !table.problems.is_empty() && is_empty || table.open_problems().next().is_some();
        let Some(table) = sheet.tables.last().filter(is_refused) else { return Ok(()) };
        let listed: String = table
            .problems
            .iter()
            .take(MOST_LISTED)
            .map(|problem| format!("\n  {}", in_words(table, problem)))
            .collect();
        let advice = if is_empty { "" } else { "\nTo take the good rows and leave the others, add --skip-bad-rows." };
        let bad_cells = count(table.problems.len(), "bad cell", "bad cells");
        Err(format!("nothing was read, because of {bad_cells}:{listed}{advice}"))
    }

    /// Adds its good rows to `sheet`, and a table that holds the problems of the others.
    pub fn read_good_rows(&self, book: &Rulebook, is_formula: bool, sheet: &mut StatSheet) -> Result<(), String> {
        let Source { sheet: index, grid, layout } = &self.source;
        sheet.notes.extend(self.notes.iter().cloned());
        let stats = self.stat_columns(book, is_formula, &mut sheet.notes)?;
        let skills = SKILL_HEADINGS.into_iter().find_map(|wanted| self.headings().find(|(_, it)| plain(it) == wanted));
        let mut reader = RowReader {
            table: self,
            book,
            stats: &stats,
            skills: skills.map(|(column, _)| column).filter(|_| !is_formula),
            player: layout.player_column(self.choices).filter(|&column| stats.iter().all(|it| it.column != column)),
            types: self.type_columns().into_iter().filter(|_| book.names.types.len() > 0).collect(),
            marks: self.marks(&stats.iter().map(|it| it.column).collect::<Vec<_>>()),
            reading: TableReading::new(*index, grid.name.clone(), layout.clone()),
            blanks: 0,
            dice: 0,
        };

        let is_one_team = self.rows.len() <= PackedSlot::PER_SIDE && self.column(SheetColumn::Team).is_none();
        let mut places = HashMap::new();
        for row in &self.rows {
            let (number, before) = (row.cells.number, reader.reading.problems.len());
            let (team, character) = (reader.team(&row.cells), reader.character(row));
            let team = team
                .or(is_one_team.then(|| Name::fitted(self.title)))
                .filter(|_| self.choices.kind != Some(Kind::Characters));
            match (character.filter(|_| reader.reading.problems.len() == before), team) {
                (None, _) => {}
                (Some(character), None) => sheet.characters.push(character),
                (Some(character), Some(team)) => {
                    let place = *places.entry(team.as_str().to_lowercase()).or_insert(sheet.teams.len());
                    sheet.teams.resize_with(sheet.teams.len().max(place + 1), || (team.clone(), Vec::new()));
                    if sheet.teams[place].1.len() < PackedSlot::PER_SIDE {
                        sheet.teams[place].1.push(character);
                    } else {
                        let most = PackedSlot::PER_SIDE;
                        let reason = format!("team \"{team}\" already has {most} characters, the most allowed");
                        reader.refuse(number, self.column(SheetColumn::Team), Cause::TeamIsFull, reason);
                    }
                }
            }
            reader.reading.entry_rows.push(number);
            let may_skip =
                || self.choices.skip_bad_rows || self.choices.rows_to_skip.contains(&layout.row_label(row.written));
            if reader.reading.problems.len() > before && may_skip() {
                reader.reading.skipped.insert(number);
                sheet.skipped.push(number);
            }
        }
        reader.reading.kind = if places.is_empty() { Kind::Characters } else { Kind::Teams };
        reader.finish(sheet);
        Ok(())
    }
}

fn in_words(table: &TableReading, Problem { row, column, cause, reason }: &Problem) -> String {
    let heading = (*cause == Cause::NotAllowed).then(|| format!(", {}", table.layout.heading(*column)));
    format!("row {row}{}: {reason}", heading.unwrap_or_default())
}

struct RowReader<'a> {
    table: &'a StatTable<'a>,
    book: &'a Rulebook,
    stats: &'a [StatColumn],
    skills: Option<usize>,
    player: Option<usize>,
    types: Vec<usize>,
    marks: Marks,
    reading: TableReading,
    blanks: usize,
    dice: usize,
}

impl RowReader<'_> {
    fn checked<T>(&mut self, row: &Row, column: Option<usize>, value: Result<T, impl ToString>) -> Option<T> {
        let cause = if column.is_some() { Cause::NotAllowed } else { Cause::Empty };
        value.map_err(|error| self.refuse(row.number, column, cause, error.to_string())).ok()
    }

    /// A problem without a column is shown on the row's name.
    fn refuse(&mut self, row: usize, column: Option<usize>, cause: Cause, reason: String) {
        let column = column.or(self.table.column(SheetColumn::Name)).unwrap_or_default();
        self.reading.problems.push(Problem { row, column, cause, reason });
    }

    /// The cell of a usual field, or else what `--default` gives.
    fn cell(&self, row: &Row, field: SheetColumn) -> Option<Cell> {
        let own = self.table.column(field).and_then(|column| row.cell(column)).cloned();
        own.or_else(|| Cell::text(self.table.choices.default_for(field)?))
    }

    fn parsed<T: std::str::FromStr<Err: ToString>>(&mut self, row: &Row, field: SheetColumn) -> Option<T> {
        let text = unguarded(&self.cell(row, field).map(|cell| cell.on_one_line().into_owned()).unwrap_or_default());
        self.checked(row, self.table.column(field), text.parse())
    }

    fn team(&mut self, row: &Row) -> Option<Name> {
        self.cell(row, SheetColumn::Team).and_then(|_| self.parsed(row, SheetColumn::Team))
    }

    fn number(&mut self, row: &Row, column: Option<usize>, cell: Option<&Cell>) -> Option<f64> {
        let (number, is_dice) = self.checked(row, column, read_number(cell, self.marks))??;
        self.dice += usize::from(is_dice);
        Some(number)
    }

    fn named(
        &mut self,
        row: &Row,
        column: Option<usize>,
        cell: Option<&Cell>,
        kind: &str,
        known: &Index,
    ) -> Vec<usize> {
        // A name may have a comma or a slash of its own.
        if let Some(whole) = cell.and_then(|cell| known.find(&cell.shown())) {
            return vec![whole];
        }
        // A line break parts two names, or else wraps a long one.
        let are_known = |names: &Vec<String>| names.iter().all(|name| known.find(name).is_some());
        let unwrapped = cell.and_then(|cell| Cell::text(&cell.on_one_line()));
        let names = [cell, unwrapped.as_ref()].into_iter().map(listed).find(are_known).unwrap_or_else(|| listed(cell));
        let names = names.into_iter().filter(|name| known.find(name).is_some() || !name.eq_ignore_ascii_case("none"));
        names.filter_map(|name| self.checked(row, column, known.require(kind, &name))).collect()
    }

    fn character(&mut self, entry: &EntryRow) -> Option<StatRow> {
        let (row, book, table) = (&*entry.cells, self.book, self.table);
        if let Some(problem) = &entry.problem {
            self.reading.problems.push(problem.clone());
            return None;
        }
        let mut stats = Vec::new();
        for (stat, field) in BUILT_IN_COLUMNS {
            let (column, cell, before) = (table.column(field), self.cell(row, field), self.reading.problems.len());
            let value = self.number(row, column, cell.as_ref());
            if stat == MAX_HEALTH
                && self.reading.problems.len() == before
                && !value.is_some_and(|it| (1.0..=MOST_IN_A_POOL).contains(&it))
            {
                let found = value.map_or("empty".to_owned(), |value| value.to_string());
                self.checked::<()>(
                    row,
                    column,
                    Err(format!("it must be from 1 to {}, not {found}", grouped(MOST_IN_A_POOL as u64))),
                );
            }
            stats.extend(value.map(|value| (stat, value)));
        }
        for &StatColumn { stat, column, part, top } in
            self.stats.iter().filter(|it| ![MAX_HEALTH, SPEED].contains(&it.stat))
        {
            let value = match part.map(|part| (part, dice_in(row.cell(column)))) {
                Some((part, Some(dice))) => Some(dice[part as usize] as f64),
                Some((DicePart::Count | DicePart::Sides, None)) => None,
                None | Some((DicePart::Bonus, None)) => {
                    self.blanks += usize::from(row.cell(column).is_none_or(Cell::is_placeholder));
                    let value = self.number(row, Some(column), row.cell(column));
                    let high = top.and_then(|top| self.number(row, Some(top), row.cell(top)));
                    value.map(|low| high.map_or(low, |high| low.midpoint(high)))
                }
            };
            stats.extend(value.map(|value| (stat, value)));
        }
        let mut types = Vec::new();
        for column in self.types.clone() {
            types.extend(self.named(row, Some(column), row.cell(column), "type", &book.names.types));
        }
        let mut skills =
            self.named(row, self.skills, self.skills.and_then(|it| row.cell(it)), "skill", &book.skill_names);
        skills.extend((skills.is_empty() && !book.skills.is_empty()).then_some(0));
        skills.truncate(MOST_SKILLS);
        let start_health =
            self.number(row, table.column(SheetColumn::StartHealth), self.cell(row, SheetColumn::StartHealth).as_ref());
        let figure = self.cell(row, SheetColumn::Figure).and_then(|_| self.parsed(row, SheetColumn::Figure));
        let player = Players::of_row(row, self.player);
        Some(StatRow { name: self.parsed(row, SheetColumn::Name)?, stats, types, skills, start_health, figure, player })
    }

    /// Notes what was assumed or left.
    fn finish(self, sheet: &mut StatSheet) {
        let Self { table, book, stats, skills, player, types, mut reading, blanks, dice, .. } = self;
        let name = |it: &StatColumn| {
            let name = &book.names.stats[it.stat];
            (it.column, it.part.and_then(|part| name.strip_suffix(&part.stat(""))).unwrap_or(name))
        };
        let lists = types.iter().map(|&column| (column, "Type")).chain(skills.map(|column| (column, "Skills")));
        // Of several stats that a column fills, the first is the one headed like it.
        let tops = stats.iter().filter_map(|it| Some((it.top?, name(it).1)));
        let named = tops.chain(stats.iter().rev().map(name)).chain(lists);
        reading.other_columns = named.map(|(column, name)| (column, name.to_owned())).collect();
        reading.layout.columns.retain(|&field, _| field != SheetColumn::Type || !types.is_empty());
        let unread: Vec<_> =
            table.headings().filter(|&(column, _)| !reading.is_read(column)).map(|(_, heading)| heading).collect();
        let skipped = reading.problems.iter().filter(|it| reading.skipped.contains(&it.row));
        let skipped = some_of(skipped.map(|problem| in_words(&reading, problem)));
        let is_filled = |stat: usize| {
            stats.iter().any(|it| it.stat == stat) || book.names.stats[stat] == *"level" || stat == MAX_HEALTH
        };
        let defaulted = some_of((0..book.stats.len()).filter(|&it| !is_filled(it)).map(|stat| &book.names.stats[stat]));
        let player = player.map(|column| table.source.layout.heading(column));
        let unused = some_of(unread.iter().filter(|&heading| Some(heading) != player.as_ref()));
        let notes = [
            player.as_deref().map(Players::note),
            (!defaulted.is_empty())
                .then(|| format!("These stats have no column, so they have their defaults: {defaulted}")),
            (blanks > 0).then(|| format!("{} the stat's default", count(blanks, "blank cell has", "blank cells have"))),
            (dice > 0).then(|| format!("Dice are read as their mean, in {}", count(dice, "cell", "cells"))),
            (skills.is_none() && book.skills.len() > 1)
                .then(|| format!("There is no Skills column, so everyone has only {}", &book.skill_names[0])),
            (!unused.is_empty()).then(|| format!("These columns were not read: {unused}")),
            (!skipped.is_empty()).then(|| format!("Bad rows were left out: {skipped}")),
        ];
        sheet.notes.extend(notes.into_iter().flatten());
        sheet.unread.extend(unread);
        sheet.tables.push(reading);
        sheet.stats.extend(stats.iter().map(|it| it.stat).chain([MAX_HEALTH]));
        let fields = [
            ("types", types.first().copied()),
            ("skills", skills),
            ("start_health", table.column(SheetColumn::StartHealth)),
            ("figure", table.column(SheetColumn::Figure)),
        ];
        sheet.other_fields.extend(fields.into_iter().filter_map(|(field, column)| column.and(Some(field))));
    }
}
