//! Finding the header row, and what its columns are.

use std::collections::BTreeMap;
use std::fmt;

use super::grid::{Grid, Meter, Row, column_letter};

/// A column that we read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Column {
    Team,
    Name,
    Cr,
    Armor,
    Dice,
    Adds,
    /// Monster rating.
    Mr,
    Figure,
    Type,
    Health,
    Dodge,
    Crit,
    Mitigation,
    Healing,
    Speed,
    StartHealth,
    /// Attacks are numbered from 1.
    Attack(u8, AttackPart),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum AttackPart {
    Name,
    Type,
    Damage,
}

impl Column {
    pub fn of_attack(number: u8) -> [Self; 3] {
        [AttackPart::Name, AttackPart::Type, AttackPart::Damage].map(|part| Self::Attack(number, part))
    }

    pub fn is_percentage(self) -> bool {
        matches!(self, Self::Dodge | Self::Crit | Self::Mitigation)
    }

    pub fn is_whole_number(self) -> bool {
        matches!(
            self,
            Self::Cr
                | Self::Armor
                | Self::Dice
                | Self::Health
                | Self::Healing
                | Self::Speed
                | Self::Attack(_, AttackPart::Damage)
        )
    }

    fn named(heading: &str) -> Option<Self> {
        Some(match plain(heading).as_str() {
            "team" | "teamname" => Self::Team,
            "name" => Self::Name,
            "cr" | "combatrating" | "combatratingcr" => Self::Cr,
            "armor" | "armour" | "armors" | "armours" => Self::Armor,
            "attackdice" | "dice" => Self::Dice,
            "mr" | "monsterrating" => Self::Mr,
            "figure" => Self::Figure,
            "type" => Self::Type,
            "maxhealth" | "health" | "hp" | "maxhp" => Self::Health,
            "dodgechance" | "dodge" => Self::Dodge,
            "critchance" | "crit" => Self::Crit,
            "damagemitigation" | "mitigation" => Self::Mitigation,
            "healing" => Self::Healing,
            "speed" => Self::Speed,
            other => {
                let numbered = other.strip_prefix("attack")?;
                let part = numbered.trim_start_matches(|c: char| c.is_ascii_digit());
                let number = numbered[..numbered.len() - part.len()].parse().ok()?;
                match part {
                    "" | "name" => Self::Attack(number, AttackPart::Name),
                    "type" => Self::Attack(number, AttackPart::Type),
                    "damage" => Self::Attack(number, AttackPart::Damage),
                    _ => return None,
                }
            }
        })
    }
}

/// A heading without its case, spaces and punctuation.
pub fn plain(heading: &str) -> String {
    heading.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cr => f.write_str("CR"),
            Self::Mr => f.write_str("MR"),
            Self::Dice => f.write_str("Attack Dice"),
            Self::Health => f.write_str("Max Health"),
            Self::StartHealth => f.write_str("Start Health"),
            Self::Dodge | Self::Crit => write!(f, "{self:?} Chance"),
            Self::Mitigation => f.write_str("Damage Mitigation"),
            Self::Attack(number, AttackPart::Name) => write!(f, "Attack {number}"),
            Self::Attack(number, part) => write!(f, "Attack {number} {part:?}"),
            plain => write!(f, "{plain:?}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Fighters,
    Characters,
}

impl Kind {
    pub fn required(self) -> Vec<Column> {
        use Column::*;
        match self {
            Self::Fighters => vec![Name, Cr, Armor, Dice],
            Self::Characters => [Name, Type, Health, Dodge, Crit, Mitigation, Healing, Speed]
                .into_iter()
                .chain(Column::of_attack(1))
                .collect(),
        }
    }

    fn reads(self, column: Column) -> bool {
        let is_fighters = matches!(column, Column::Cr | Column::Armor | Column::Dice | Column::Mr | Column::Figure);
        column == Column::Name || is_fighters == (self == Self::Fighters)
    }
}

#[derive(Clone)]
pub struct Header {
    pub kind: Kind,
    /// Its index among the grid's rows.
    pub place: usize,
    /// Where each column that we read is.
    pub columns: BTreeMap<Column, usize>,
}

/// Why a grid has no usable header.
#[derive(Debug, thiserror::Error)]
pub enum NoHeader {
    #[error("no header row was found. Fighters need the columns {}, or MR in place of CR and dice. Characters need {}", list(&Kind::Fighters.required()), list(&Kind::Characters.required()))]
    NotFound,
    #[error("the header in row {row} is missing {} {}", if columns.len() == 1 { "the column" } else { "the columns" }, list(columns))]
    Missing { row: usize, columns: Vec<Column> },
    #[error("columns {} and {} of row {row} both mean {column}. Rename or remove one", column_letter(places[0]), column_letter(places[1]))]
    Twice { row: usize, column: Column, places: [usize; 2] },
    #[error("the header in row {row} has all the columns of both fighters and characters. Put them on separate sheets")]
    BothKinds { row: usize },
}

impl NoHeader {
    pub fn is_not_a_header(&self) -> bool {
        matches!(self, Self::NotFound)
    }
}

fn list(columns: &[Column]) -> String {
    columns.iter().map(Column::to_string).collect::<Vec<_>>().join(", ")
}

fn recognised(row: &Row, kind: Kind) -> impl Iterator<Item = (Column, usize)> {
    row.cells
        .iter()
        .filter_map(move |(place, cell)| Some((Column::named(&cell.shown()).filter(|&it| kind.reads(it))?, *place)))
}

/// The share of a kind's required columns that a row has, in percent. One column alone is a coincidence.
fn fit(row: &Row, kind: Kind) -> usize {
    let (found, required): (BTreeMap<_, _>, _) = (recognised(row, kind).collect(), kind.required());
    let count = required.iter().filter(|column| found.contains_key(column)).count();
    match count {
        _ if count < required.len() && MONSTERS.iter().all(|column| found.contains_key(column)) => MONSTERS_FIT,
        0 | 1 => 0,
        _ => 100 * count / required.len(),
    }
}

/// What a sheet of only monsters needs. A complete header of either kind comes first, since MR has other meanings.
const MONSTERS: [Column; 3] = [Column::Name, Column::Mr, Column::Armor];
const MONSTERS_FIT: usize = 99;

/// The first of the rows that look most like a header, with its fit.
fn best(grid: &Grid) -> (usize, usize, Kind) {
    let mut best = (0, 0, Kind::Fighters);
    for (place, row) in grid.rows.iter().enumerate().take(Meter::TITLE_ROWS) {
        for kind in [Kind::Fighters, Kind::Characters] {
            match fit(row, kind) {
                100 => return (100, place, kind),
                fit if fit > best.0 => best = (fit, place, kind),
                _ => {}
            }
        }
    }
    best
}

/// How nearly a grid has a header, in percent.
pub fn best_fit(grid: &Grid) -> usize {
    best(grid).0
}

pub fn find(grid: &Grid) -> Result<Header, NoHeader> {
    let (1.., place, kind) = best(grid) else { return Err(NoHeader::NotFound) };
    let row = &grid.rows[place];
    if fit(row, Kind::Fighters).min(fit(row, Kind::Characters)) == 100 {
        return Err(NoHeader::BothKinds { row: row.number });
    }
    let mut columns = BTreeMap::new();
    let mut required = if fit(row, kind) == MONSTERS_FIT { MONSTERS.to_vec() } else { kind.required() };
    for (column, at) in recognised(row, kind) {
        if column == Column::Mr && columns.contains_key(&column) && !required.contains(&column) {
            continue;
        }
        if let Some(first) = columns.insert(column, at) {
            return Err(NoHeader::Twice { row: row.number, column, places: [first, at] });
        }
        if let Column::Attack(number, _) = column {
            required.extend(Column::of_attack(number));
        }
    }
    required.retain(|column| !columns.contains_key(column));
    required.sort();
    required.dedup();
    if required.is_empty() {
        Ok(Header { kind, place, columns })
    } else {
        Err(NoHeader::Missing { row: row.number, columns: required })
    }
}

impl Header {
    /// Whether it is a header only thanks to its MR column.
    pub fn rests_on_mr(&self) -> bool {
        self.kind.required().iter().any(|column| !self.columns.contains_key(column))
    }

    /// Whether a row has anything in our columns. A lone MR cell is more likely a note than a monster.
    pub fn has_data_in(&self, row: &Row) -> bool {
        self.columns.iter().any(|(&column, &place)| column != Column::Mr && row.cell(place).is_some())
    }

    /// Whether a row says just what the header says, as where two lists were pasted together.
    pub fn is_repeated_in(&self, row: &Row) -> bool {
        self.columns
            .iter()
            .filter(|(column, _)| **column != Column::Mr)
            .all(|(&column, &place)| row.cell(place).is_some_and(|cell| Column::named(&cell.shown()) == Some(column)))
    }
}
