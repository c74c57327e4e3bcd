//! The headers that the first release knew.
//!
//! A file that it could read must keep its meaning, so nothing is guessed about such a file: a column called Party
//! does not regroup it, and a column called Defense stays unread. These lists must never change.

use std::collections::BTreeMap;

use super::places::Layout;
use crate::files::sheet::field::{AttackPart, Kind, SheetColumn, plain};
use crate::files::sheet::grid::{Cell, Grid, Meter, Row};

/// The columns that an export always has.
pub fn required(kind: Kind) -> Vec<SheetColumn> {
    use SheetColumn::*;
    match kind {
        Kind::Fighters => vec![Name, Cr, Armor, Dice],
        Kind::Teams | Kind::Characters => [Name, Type, Health, Dodge, Crit, Mitigation, Healing, Speed]
            .into_iter()
            .chain(SheetColumn::of_attack(1))
            .collect(),
    }
}

/// The columns that such a file gains, under just these headings, if all their cells are valid.
pub fn extras(kind: Kind) -> &'static [SheetColumn] {
    match kind {
        Kind::Fighters => &[SheetColumn::Adds],
        Kind::Teams | Kind::Characters => &[SheetColumn::Armor, SheetColumn::StartHealth, SheetColumn::Figure],
    }
}

fn named(heading: &str, kind: Kind) -> Option<SheetColumn> {
    let heading = plain(heading);
    Some(match (heading.as_str(), kind == Kind::Fighters) {
        ("name", _) => SheetColumn::Name,
        ("cr" | "combatrating" | "combatratingcr", true) => SheetColumn::Cr,
        ("armor" | "armour" | "armors" | "armours", true) => SheetColumn::Armor,
        ("attackdice" | "dice", true) => SheetColumn::Dice,
        ("figure", true) => SheetColumn::Figure,
        (_, true) => return None,
        ("team" | "teamname", _) => SheetColumn::Team,
        ("type", _) => SheetColumn::Type,
        ("maxhealth" | "health" | "hp" | "maxhp", _) => SheetColumn::Health,
        ("dodgechance" | "dodge", _) => SheetColumn::Dodge,
        ("critchance" | "crit", _) => SheetColumn::Crit,
        ("damagemitigation" | "mitigation", _) => SheetColumn::Mitigation,
        ("healing", _) => SheetColumn::Healing,
        ("speed", _) => SheetColumn::Speed,
        (other, _) => {
            let numbered = other.strip_prefix("attack")?;
            let part = numbered.trim_start_matches(|c: char| c.is_ascii_digit());
            let number = numbered[..numbered.len() - part.len()].parse().ok()?;
            match part {
                "" | "name" => SheetColumn::Attack(number, AttackPart::Name),
                "type" => SheetColumn::Attack(number, AttackPart::Type),
                "damage" => SheetColumn::Attack(number, AttackPart::Damage),
                _ => return None,
            }
        }
    })
}

fn recognised(row: &Row, kind: Kind) -> impl Iterator<Item = (SheetColumn, usize)> {
    row.cells.iter().filter_map(move |(column, cell)| match cell {
        Cell::Text(text) if !row.is_merged(*column) => Some((named(text, kind)?, *column)),
        _ => None,
    })
}

/// The layout under the first row that has every column of one kind, each once and each attack whole.
pub fn layout(grid: &Grid) -> Option<Layout> {
    let kinds_of = |row: &Row| -> Vec<_> {
        let has_all = |&kind: &Kind| {
            let found: BTreeMap<_, _> = recognised(row, kind).collect();
            required(kind).iter().all(|field| found.contains_key(field))
        };
        [Kind::Fighters, Kind::Teams].into_iter().filter(has_all).collect()
    };
    let mut rows = grid.rows.iter().take(Meter::TITLE_ROWS).filter(|_| !grid.is_markup);
    let header = rows.find(|row| !kinds_of(row).is_empty())?;
    let [kind] = kinds_of(header)[..] else { return None };

    let columns: BTreeMap<_, _> = recognised(header, kind).collect();
    let layout = Layout { columns, is_familiar: true, ..Layout::new(header.clone(), kind) };
    let has_each_once = layout.columns.len() == recognised(header, kind).count();
    let has_whole_attacks = layout.attack_numbers().flat_map(SheetColumn::of_attack).all(|field| layout.has(field));
    (has_each_once && has_whole_attacks).then_some(layout)
}
