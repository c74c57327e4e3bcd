//! A sheet that lists attacks, each beside the name of a character in another sheet.

use std::collections::HashSet;

use super::guess::{Contents, contents};
use super::header::{self, meanings};
use super::places::Layout;
use crate::files::roster::key;
use crate::files::sheet::choices::Choices;
use crate::files::sheet::field::{Kind, SheetColumn, plain};
use crate::files::sheet::grid::Grid;

/// In order of preference.
const NAME_HEADINGS: [&str; 8] = ["attackname", "attack", "movename", "move", "skill", "ability", "weapon", "name"];

/// The layout of `grid`, if it lists attacks for the characters whose keys are `names`.
pub fn layout(grid: &Grid, names: &HashSet<String>, choices: &Choices) -> Option<Layout> {
    const SAMPLE: usize = 50;
    let header = header::find(grid, &Choices { header_row: None, ..choices.clone() });
    let mut layout = Layout { is_attack_list: true, ..Layout::new(header.clone(), Kind::Characters) };
    let rows = grid.rows_below(header.number);
    if meanings(&header).any(|(_, field, _)| [SheetColumn::Health, SheetColumn::Dice].contains(&field)) {
        return None;
    }

    let known_names = |column: usize| {
        let cells = || rows.iter().take(SAMPLE).filter_map(move |row| row.cell(column));
        let known = cells().filter(|cell| names.contains(&key(&cell.on_one_line()))).count();
        Some((known, column)).filter(|_| known > 0 && 2 * known >= cells().count())
    };
    let (_, owner) = header.cells.iter().rev().filter_map(|&(column, _)| known_names(column)).max_by_key(|it| it.0)?;
    layout.columns.insert(SheetColumn::Name, owner);

    let best = |wanted: &[SheetColumn], holds: Contents| {
        let claims =
            meanings(&header).filter(|(column, field, _)| wanted.contains(field) && contents(rows, *column) == holds);
        claims.min_by_key(|&(_, _, rank)| rank).map(|(column, ..)| column)
    };
    let headed = |wanted: &&str| {
        let mut columns = header.cells.iter().filter(|(_, cell)| plain(&cell.shown()) == *wanted).map(|it| it.0);
        columns.find(|&column| column != owner && contents(rows, column) == Contents::Words)
    };
    let guesses = [
        (SheetColumn::DAMAGE, best(&[SheetColumn::DAMAGE], Contents::Numbers)),
        (SheetColumn::ATTACK_TYPE, best(&[SheetColumn::Type, SheetColumn::ATTACK_TYPE], Contents::Words)),
        (SheetColumn::ATTACK_NAME, NAME_HEADINGS.iter().find_map(headed)),
    ];
    layout.columns.extend(guesses.into_iter().filter_map(|(field, column)| Some((field, column?))));
    layout.obey(choices);
    layout.columns.retain(|&field, _| field == SheetColumn::Name || SheetColumn::of_attack(1).contains(&field));
    (layout.has(SheetColumn::Name) && layout.has(SheetColumn::DAMAGE)).then_some(layout)
}
