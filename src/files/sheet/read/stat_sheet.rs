//! A sheet of characters under a rulebook, in which a column that is headed like a stat fills it.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::number::Marks;
use super::remarks::Remarks;
use super::rows::{EntryRow, entry_rows};
use super::source::Source;
use super::stat_cells::{DicePart, dice_in, listed, read_number};
use crate::files::sheet::choices::Choices;
use crate::files::sheet::field::{SheetColumn, plain};
use crate::files::sheet::grid::Cell;
use crate::files::sheet::layout::combat_stats::{is_armor_class, is_bonus_to_hit};
use crate::files::sheet::layout::guess::{Contents, contents};
use crate::report::some_of;
use crate::rules::Name;
use crate::rules::rulebook::catalogue::Index;
use crate::rules::rulebook::{MAX_HEALTH, Rulebook, SPEED};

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
pub(super) const BUILT_IN_COLUMNS: [(usize, SheetColumn); 2] =
    [(MAX_HEALTH, SheetColumn::Health), (SPEED, SheetColumn::Speed)];

/// What `--formula` can read in some sheets.
#[derive(Default)]
pub struct SheetNames {
    pub stats: Index,
    /// Other headings of the stats that always exist, such as `hp`.
    pub aliases: BTreeMap<String, usize>,
    pub types: Index,
    /// The stats whose columns have dice that can be kept as [`DicePart`]s.
    pub dice: BTreeSet<String>,
}

/// What a column is to the usual damage formulas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Attack,
    /// The most that an attack deals, where `Attack` is the least.
    AttackTop,
    Defence,
    ArmorClass,
    BonusToHit,
}

/// A stat, and the column that fills it.
#[derive(Clone, Copy)]
pub(super) struct StatColumn {
    pub stat: usize,
    pub column: usize,
    /// `None` if it is the whole cell.
    pub part: Option<DicePart>,
    /// The other end, if the column is the bottom of a range. The stat is their mean.
    pub top: Option<usize>,
}

/// One sheet's header and rows, before it is known which columns are stats.
pub struct StatTable<'a> {
    pub(super) source: Source<'a>,
    /// Each column that a Classic sheet would read, with what it would be.
    classic_fields: Vec<(SheetColumn, usize)>,
    ignored: Vec<usize>,
    pub(super) rows: Vec<EntryRow<'a>>,
    pub(super) title: &'a str,
    pub(super) choices: &'a Choices,
    pub(super) notes: Vec<String>,
}

/// What a heading is called in a formula: `Sp. Atk` is `sp_atk`.
fn stat_name(heading: &str) -> Option<String> {
    let heading = heading.to_lowercase();
    let words: Vec<_> = heading.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    Some(words.join("_")).filter(|name| name.starts_with(char::is_alphabetic) && name.chars().count() <= Name::LONGEST)
}

impl<'a> StatTable<'a> {
    /// Whether a field is found as in any other sheet, rather than being one of the rulebook's stats.
    pub fn has_field(field: SheetColumn) -> bool {
        USUAL_FIELDS.contains(&field)
    }

    pub fn new(
        mut source: Source<'a>,
        title: &'a str,
        choices: &'a Choices,
        mut notes: Vec<String>,
    ) -> Result<Self, String> {
        let layout = &mut source.layout;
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

    /// Leaves out all but the first rows.
    pub fn truncate(&mut self, rows: usize) {
        self.rows.truncate(rows);
    }

    /// The heading of the column that has this role, and what a formula calls it.
    pub fn role(&self, role: Role) -> Option<(String, String)> {
        let headed = |is_it: fn(&str) -> bool| self.headings().find(|(_, it)| is_it(it)).map(|(column, _)| column);
        let column = match role {
            Role::Attack => self.classic_column(SheetColumn::DAMAGE),
            Role::AttackTop => self.classic_column(SheetColumn::DamageTop),
            Role::Defence => self.classic_column(SheetColumn::Armor),
            Role::ArmorClass => headed(is_armor_class),
            Role::BonusToHit => headed(is_bonus_to_hit),
        };
        let heading = self.source.layout.header.cell(column?)?.on_one_line().into_owned();
        stat_name(&heading).map(|name| (heading, name))
    }

    fn classic_column(&self, field: SheetColumn) -> Option<usize> {
        self.classic_fields.iter().find(|it| it.0 == field).map(|&(_, column)| column)
    }

    pub(super) fn column(&self, field: SheetColumn) -> Option<usize> {
        self.source.layout.columns.get(&field).copied()
    }

    /// Each column that is not ignored, with its heading.
    pub(super) fn headings(&self) -> impl Iterator<Item = (usize, String)> {
        let cells = self.source.layout.header.cells.iter().filter(|(column, _)| !self.ignored.contains(column));
        cells.map(|(column, cell)| (*column, cell.shown().into_owned()))
    }

    pub(super) fn type_columns(&self) -> Vec<usize> {
        let second =
            self.headings().filter(|(_, heading)| ["type2", "element2", "types"].contains(&plain(heading).as_str()));
        self.column(SheetColumn::Type).into_iter().chain(second.map(|(column, _)| column)).collect()
    }

    /// Adds the stats and the types that `--formula` can use. A column that is only partly numbers is a stat if the
    /// formula mentions it, so that its bad cells are named.
    pub fn declare(&self, formula: &str, SheetNames { stats, aliases, types, dice }: &mut SheetNames) {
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
                dice.extend(self.rows.iter().any(|row| dice_in(row.cells.cell(column)).is_some()).then_some(name));
            }
        }
        let cells =
            self.type_columns().into_iter().flat_map(|column| self.rows.iter().map(move |row| row.cells.cell(column)));
        cells.flat_map(listed).for_each(|name| _ = types.add(&name));
    }

    pub(super) fn marks(&self, columns: &[usize]) -> Marks {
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

    /// Each stat that has a column.
    pub(super) fn stat_columns(
        &self,
        book: &Rulebook,
        is_formula: bool,
        notes: &mut Vec<String>,
    ) -> Result<Vec<StatColumn>, String> {
        let mut by_heading = HashMap::<_, Vec<_>>::new();
        self.headings().for_each(|(column, heading)| by_heading.entry(plain(&heading)).or_default().push(column));
        // Each stat with the name of its column, which for a part of some dice is not its own.
        let stats = book.names.stats.iter().enumerate().map(|(stat, name)| {
            let split = DicePart::of(name, &book.names.stats).filter(|_| !by_heading.contains_key(&plain(name)));
            split.map_or((stat, name, None), |(stem, part)| (stat, stem, Some(part)))
        });
        let mut columns = Vec::new();
        for (stat, name, part) in stats.clone() {
            let field = BUILT_IN_COLUMNS.into_iter().find(|it| it.0 == stat);
            let headed =
                [Some(name), name.strip_prefix("max_")].into_iter().flatten().find_map(|it| by_heading.get(&plain(it)));
            let column = match (field, headed.map(Vec::as_slice)) {
                (Some((_, field)), _) => self.column(field),
                (None, Some(&[column])) => Some(column),
                (None, Some(_)) => {
                    return Err(format!("more than one column is headed like {name}. Rename or remove the others"));
                }
                (None, None) => None,
            };
            columns.extend(column.map(|column| StatColumn { stat, column, part, top: None }));
        }
        // A heading such as Defense will do for `def`, if nothing else is headed like it. With `--formula`, that is
        // how one sheet's Atk meets another's Attack.
        for (stat, name, part) in stats {
            let meaning = SheetColumn::headed(name).map(|(field, _)| field);
            let meaning = meaning.filter(|&field| !USUAL_FIELDS.contains(&field));
            let top = self.classic_column(SheetColumn::DamageTop).filter(|_| meaning == Some(SheetColumn::DAMAGE));
            let is_free = |&column: &usize| {
                let may_share = |other: &StatColumn| is_formula || part.and(other.part).is_some();
                columns.iter().all(|it| it.stat != stat && (it.column != column || may_share(it)))
            };
            if let Some(column) = meaning.and_then(|field| self.classic_column(field)).filter(is_free) {
                let heading = |column| self.source.layout.heading(column);
                let note = match top {
                    Some(top) => format!("The mean of {:?} and {:?} is read as {name}", heading(column), heading(top)),
                    None => format!("{:?} is read as {name}", heading(column)),
                };
                notes.extend((!notes.contains(&note)).then_some(note));
                columns.push(StatColumn { stat, column, part, top });
            }
        }
        Ok(columns)
    }
}
