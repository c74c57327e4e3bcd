//! A sheet of characters under a rulebook, in which a column that is headed like a stat fills it.

use std::collections::{BTreeMap, HashMap};

use super::number::Marks;
use super::remarks::Remarks;
use super::rows::{EntryRow, entry_rows};
use super::source::Source;
use super::spelling::{before_brackets, mean_of_dice};
use crate::files::sheet::choices::Choices;
use crate::files::sheet::field::{Kind, SheetColumn, half_width, plain};
use crate::files::sheet::grid::{Cell, Row};
use crate::files::sheet::guard::unguarded;
use crate::files::sheet::layout::guess::{Contents, contents};
use crate::files::sheet::players::Players;
use crate::report::{count, some_of};
use crate::rules::rulebook::catalogue::Index;
use crate::rules::rulebook::{MAX_HEALTH, MOST_IN_A_POOL, MOST_SKILLS, PackedSlot, Rulebook, SPEED};
use crate::rules::{Figure, Name, grouped};

/// The fields that are found as in any other sheet.
const USUAL_FIELDS: [SheetColumn; 7] = [
    SheetColumn::Name,
    SheetColumn::Team,
    SheetColumn::Health,
    SheetColumn::Speed,
    SheetColumn::Type,
    SheetColumn::StartHealth,
    SheetColumn::Figure,
];
const BUILT_IN_COLUMNS: [(usize, SheetColumn); 2] = [(MAX_HEALTH, SheetColumn::Health), (SPEED, SheetColumn::Speed)];
const SKILL_HEADINGS: [&str; 5] = ["skills", "skill", "moves", "abilities", "spells"];

/// One character. Each `usize` is a place in one of the rulebook's lists.
#[derive(Debug)]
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
}

/// What `--formula` can read in some sheets.
#[derive(Default)]
pub struct SheetNames {
    pub stats: Index,
    /// Other headings of the stats that always exist, such as `hp`.
    pub aliases: BTreeMap<String, usize>,
    pub types: Index,
}

/// One sheet's header and rows, before it is known which columns are stats.
pub struct StatTable<'a> {
    source: Source<'a>,
    /// Each column that a Classic sheet would read, with what it would be.
    classic_fields: Vec<(SheetColumn, usize)>,
    ignored: Vec<usize>,
    rows: Vec<EntryRow<'a>>,
    title: &'a str,
    choices: &'a Choices,
    notes: Vec<String>,
}

/// What a heading is called in a formula: `Sp. Atk` is `sp_atk`.
fn stat_name(heading: &str) -> Option<String> {
    let heading = heading.to_lowercase();
    let words: Vec<_> = heading.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    Some(words.join("_")).filter(|name| name.starts_with(char::is_alphabetic) && name.chars().count() <= Name::LONGEST)
}

/// The names in a cell, between commas, semicolons or slashes.
fn listed(cell: Option<&Cell>) -> Vec<String> {
    let text = cell.filter(|cell| !cell.is_placeholder()).map(Cell::shown).unwrap_or_default();
    text.split([',', ';', '/', '\n']).map(str::trim).filter(|it| !it.is_empty()).map(str::to_owned).collect()
}

impl<'a> StatTable<'a> {
    pub fn new(
        mut source: Source<'a>,
        title: &'a str,
        choices: &'a Choices,
        mut notes: Vec<String>,
    ) -> Result<Self, String> {
        let layout = &mut source.layout;
        // One end of a range is no stat.
        if layout.has(SheetColumn::DamageTop) {
            layout.columns.remove(&SheetColumn::DAMAGE);
        }
        let classic_fields = layout.columns.iter().map(|(&field, &column)| (field, column)).collect();
        let ignored =
            layout.chosen_columns(choices).into_iter().filter(|(_, field)| field.is_none()).map(|it| it.0).collect();
        layout.columns.retain(|field, _| USUAL_FIELDS.contains(field));
        if let Some(missing) = [SheetColumn::Name, SheetColumn::Health]
            .into_iter()
            .find(|&it| !layout.has(it) && choices.default_for(it).is_none())
        {
            let headings = some_of(layout.header.cells.iter().map(|(_, cell)| format!("{:?}", cell.shown())));
            return Err(format!(
                "no column is known to hold {missing}: the headings in row {} are {headings}.\nSay which does, as in --column \"HEADING={missing}\". See also --header-row",
                layout.header.number
            ));
        }
        if choices.defaults.iter().any(|it| !USUAL_FIELDS.contains(&it.field)) {
            return Err(
                "--default gives only a name, team, health or speed here. Any other stat's default is in [stats]"
                    .into(),
            );
        }
        let is_renamed = |(&field, &column): (&SheetColumn, &usize)| {
            let heading = layout.heading(column);
            (plain(&heading) != plain(&field.to_string())).then(|| format!("{heading:?} as {field}"))
        };
        let renamed: Vec<_> = layout.columns.iter().filter_map(is_renamed).collect();
        notes.extend((!renamed.is_empty()).then(|| format!("Headings are read as ours: {}", renamed.join(", "))));
        let mut remarks = Remarks::default();
        let rows = entry_rows(&source, choices, &mut remarks);
        notes.extend(remarks.sentences());
        Ok(Self { source, classic_fields, ignored, rows, title, choices, notes })
    }

    pub fn has_column(&self, heading: &str) -> bool {
        self.source.has_column(heading)
    }

    fn column(&self, field: SheetColumn) -> Option<usize> {
        self.source.layout.columns.get(&field).copied()
    }

    /// Each column that is not ignored, with its heading.
    fn headings(&self) -> impl Iterator<Item = (usize, String)> {
        let cells = self.source.layout.header.cells.iter().filter(|(column, _)| !self.ignored.contains(column));
        cells.map(|(column, cell)| (*column, cell.shown().into_owned()))
    }

    fn type_columns(&self) -> Vec<usize> {
        let second =
            self.headings().filter(|(_, heading)| ["type2", "element2", "types"].contains(&plain(heading).as_str()));
        self.column(SheetColumn::Type).into_iter().chain(second.map(|(column, _)| column)).collect()
    }

    /// Adds the stats and the types that `--formula` can use. A column that is only partly numbers is a stat if the
    /// formula mentions it, so that its bad cells are named.
    pub fn declare(&self, formula: &str, SheetNames { stats, aliases, types }: &mut SheetNames) {
        let is_label = |column| {
            [SheetColumn::Name, SheetColumn::Team, SheetColumn::Type].map(|it| self.column(it)).contains(&Some(column))
        };
        for (column, name) in self.headings().filter_map(|(column, heading)| Some((column, stat_name(&heading)?))) {
            if let Some(&(stat, _)) = BUILT_IN_COLUMNS.iter().find(|&&(_, field)| self.column(field) == Some(column)) {
                aliases.insert(name, stat);
                continue;
            }
            let marks = self.marks(&[column]);
            let is_numeric = || self.rows.iter().all(|row| read_number(row.cells.cell(column), marks).is_ok());
            let is_wanted = || formula.to_lowercase().contains(&format!(".{name}"));
            if !is_label(column)
                && (contents(self.source.rows(), column) == Contents::Numbers && is_numeric() || is_wanted())
            {
                stats.add(&name);
            }
        }
        let cells =
            self.type_columns().into_iter().flat_map(|column| self.rows.iter().map(move |row| row.cells.cell(column)));
        cells.flat_map(listed).for_each(|name| _ = types.add(&name));
    }

    fn marks(&self, columns: &[usize]) -> Marks {
        let mut marks = Marks::default();
        for cell in self.rows.iter().flat_map(|row| columns.iter().filter_map(|&column| row.cells.cell(column))) {
            let text = cell.shown();
            marks.observe(
                text.trim_start_matches(['-', '−']),
                text.ends_with('%') || !matches!(cell, Cell::Text(_)) && text.contains('.'),
            );
        }
        marks
    }

    /// Each stat that has a column, with that column.
    fn stat_columns(
        &self,
        book: &Rulebook,
        is_formula: bool,
        notes: &mut Vec<String>,
    ) -> Result<Vec<(usize, usize)>, String> {
        let mut by_heading = HashMap::<_, Vec<_>>::new();
        self.headings().for_each(|(column, heading)| by_heading.entry(plain(&heading)).or_default().push(column));
        let mut columns = Vec::new();
        for (stat, name) in book.names.stats.iter().enumerate() {
            let field = BUILT_IN_COLUMNS.into_iter().find(|it| it.0 == stat);
            let headed =
                [Some(name), name.strip_prefix("max_")].into_iter().flatten().find_map(|it| by_heading.get(&plain(it)));
            match (field, headed.map(Vec::as_slice)) {
                (Some((_, field)), _) => columns.extend(self.column(field).map(|column| (stat, column))),
                (None, Some(&[column])) => columns.push((stat, column)),
                (None, Some(_)) => {
                    return Err(format!("more than one column is headed like {name}. Rename or remove the others"));
                }
                (None, None) => {}
            }
        }
        // A heading such as Defense will do for `def`, if nothing else is headed like it. With `--formula`, that is
        // how one sheet's Atk meets another's Attack.
        for (stat, name) in book.names.stats.iter().enumerate() {
            let meaning =
                SheetColumn::headed(name).map(|(field, _)| field).filter(|field| !USUAL_FIELDS.contains(field));
            let column =
                self.classic_fields.iter().find(|&&(field, _)| Some(field) == meaning).map(|&(_, column)| column);
            if let Some(column) = column.filter(|&column| {
                columns.iter().all(|&(filled, used)| filled != stat && (used != column || is_formula))
            }) {
                notes.push(format!("{:?} is read as {name}", self.source.layout.heading(column)));
                columns.push((stat, column));
            }
        }
        Ok(columns)
    }

    /// Adds its characters to `sheet`, or says all that is wrong with it. With `--formula` there are no skills to read.
    pub fn read(&self, book: &Rulebook, is_formula: bool, sheet: &mut StatSheet) -> Result<(), String> {
        sheet.notes.extend(self.notes.iter().cloned());
        let stats = self.stat_columns(book, is_formula, &mut sheet.notes)?;
        let skills = SKILL_HEADINGS
            .into_iter()
            .find_map(|wanted| self.headings().find(|(_, it)| plain(it) == wanted))
            .map(|it| it.0);
        let skills = skills.filter(|_| !is_formula);
        let marks = self.marks(&stats.iter().map(|&(_, column)| column).collect::<Vec<_>>());
        let player =
            self.source.layout.player_column(self.choices).filter(|&column| stats.iter().all(|it| it.1 != column));
        let mut reader = RowReader {
            table: self,
            book,
            stats: &stats,
            skills,
            player,
            types: self.type_columns(),
            marks,
            problems: Vec::new(),
            blanks: 0,
            dice: 0,
        };

        let is_one_team = self.rows.len() <= PackedSlot::PER_SIDE && self.column(SheetColumn::Team).is_none();
        let mut places = HashMap::new();
        for row in &self.rows {
            let before = reader.problems.len();
            let (team, character) = (reader.team(&row.cells), reader.character(row));
            let team = team
                .or(is_one_team.then(|| Name::fitted(self.title)))
                .filter(|_| self.choices.kind != Some(Kind::Characters));
            match (character.filter(|_| reader.problems.len() == before), team) {
                (None, _) => sheet.skipped.push(row.cells.number),
                (Some(character), None) => sheet.characters.push(character),
                (Some(character), Some(team)) => {
                    let place = *places.entry(team.as_str().to_lowercase()).or_insert(sheet.teams.len());
                    sheet.teams.resize_with(sheet.teams.len().max(place + 1), || (team.clone(), Vec::new()));
                    if sheet.teams[place].1.len() < PackedSlot::PER_SIDE {
                        sheet.teams[place].1.push(character);
                    } else {
                        reader.problems.push(format!(
                            "row {}: team \"{team}\" already has {} characters, the most allowed",
                            row.cells.number,
                            PackedSlot::PER_SIDE
                        ));
                        sheet.skipped.push(row.cells.number);
                    }
                }
            }
        }
        reader.finish(sheet)
    }
}

/// `None` for a blank. Dice count as their mean, and the flag says that they did.
fn read_number(cell: Option<&Cell>, marks: Marks) -> Result<Option<(f64, bool)>, String> {
    let Some(cell) = cell.filter(|cell| !cell.is_placeholder()) else { return Ok(None) };
    let written: String = cell.shown().chars().map(half_width).collect();
    let bare = before_brackets(&written).unwrap_or(&written).trim_end_matches('%').trim_end();
    let is_grouped =
        bare.matches(',').count() > 1 && bare.replace(',', "").parse::<u64>().is_ok_and(|it| grouped(it) == bare);
    let plain = match cell {
        Cell::Text(_) if is_grouped => bare.replace(',', ""),
        Cell::Text(_) if !written.ends_with('%') => marks.signed(bare)?,
        _ => bare.replace('−', "-"),
    };
    let number = plain.replace(',', ".").parse().ok().filter(|it: &f64| it.is_finite()).map(|it| (it, false));
    number
        .or_else(|| Some((mean_of_dice(bare)? as f64, true)))
        .map(Some)
        .ok_or_else(|| format!("it must be a number, not {written:?}"))
}

struct RowReader<'a> {
    table: &'a StatTable<'a>,
    book: &'a Rulebook,
    stats: &'a [(usize, usize)],
    skills: Option<usize>,
    player: Option<usize>,
    types: Vec<usize>,
    marks: Marks,
    problems: Vec<String>,
    blanks: usize,
    dice: usize,
}

impl RowReader<'_> {
    fn checked<T>(&mut self, row: &Row, column: Option<usize>, value: Result<T, impl ToString>) -> Option<T> {
        let heading =
            column.map(|column| format!(", {}", self.table.source.layout.heading(column))).unwrap_or_default();
        value.map_err(|error| self.problems.push(format!("row {}{heading}: {}", row.number, error.to_string()))).ok()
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
            return self.checked(row, None, Err(&problem.reason));
        }
        let mut stats = Vec::new();
        for (stat, field) in BUILT_IN_COLUMNS {
            let (column, cell, before) = (table.column(field), self.cell(row, field), self.problems.len());
            let value = self.number(row, column, cell.as_ref());
            if stat == MAX_HEALTH
                && self.problems.len() == before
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
        for &(stat, column) in self.stats.iter().filter(|(stat, _)| ![MAX_HEALTH, SPEED].contains(stat)) {
            self.blanks += usize::from(row.cell(column).is_none_or(Cell::is_placeholder));
            stats.extend(self.number(row, Some(column), row.cell(column)).map(|value| (stat, value)));
        }
        let mut types = Vec::new();
        for column in self.types.clone().into_iter().filter(|_| book.names.types.len() > 0) {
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

    /// Refuses the sheet if it has bad cells, and otherwise notes what was assumed or left.
    fn finish(self, sheet: &mut StatSheet) -> Result<(), String> {
        const MOST_LISTED: usize = 20;
        let Self { table, book, stats, skills, player, types, problems, blanks, dice, .. } = self;
        let is_empty = sheet.teams.is_empty() && sheet.characters.is_empty();
        if !problems.is_empty() && (is_empty || !table.choices.skip_bad_rows) {
            let listed: String = problems.iter().take(MOST_LISTED).map(|problem| format!("\n  {problem}")).collect();
            let advice =
                if is_empty { "" } else { "\nTo take the good rows and leave the others, add --skip-bad-rows." };
            return Err(format!(
                "nothing was read, because of {}:{listed}{advice}",
                count(problems.len(), "bad cell", "bad cells")
            ));
        }
        let types = types.into_iter().filter(|_| book.names.types.len() > 0);
        let labels = [SheetColumn::Name, SheetColumn::Team, SheetColumn::StartHealth, SheetColumn::Figure]
            .into_iter()
            .filter_map(|it| table.column(it));
        let read: Vec<_> = stats.iter().map(|&(_, column)| column).chain(skills).chain(types).chain(labels).collect();
        let unread: Vec<_> =
            table.headings().filter(|(column, _)| !read.contains(column)).map(|(_, heading)| heading).collect();
        let is_filled = |stat: usize| {
            stats.iter().any(|it| it.0 == stat) || book.names.stats[stat] == *"level" || stat == MAX_HEALTH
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
            (!problems.is_empty()).then(|| format!("Bad rows were left out: {}", some_of(problems.iter()))),
        ];
        sheet.notes.extend(notes.into_iter().flatten());
        sheet.unread.extend(unread);
        Ok(())
    }
}
