//! Finding a header in anybody's words, and what kind of sheet it makes.

use std::collections::BTreeSet;

use super::places::{Layout, chosen_in};
use crate::files::sheet::choices::Choices;
use crate::files::sheet::field::{AttackPart, Kind, SheetColumn};
use crate::files::sheet::grid::{Cell, Grid, Meter, Row};

/// One known heading alone is a coincidence.
const FEWEST_HEADINGS: usize = 2;

/// Each heading that means a field: its column, the field, and its place in the order of preference.
pub fn meanings(row: &Row) -> impl Iterator<Item = (usize, SheetColumn, usize)> {
    row.cells.iter().filter_map(|(column, cell)| match cell {
        Cell::Text(text) if text.contains(char::is_alphabetic) => {
            SheetColumn::headed(text).map(|(field, rank)| (*column, field, rank))
        }
        _ => None,
    })
}

/// The fields that a row has, if it is the header.
fn fields(row: &Row, choices: &Choices) -> BTreeSet<SheetColumn> {
    let chosen: Vec<_> = chosen_in(row, choices).collect();
    let guessed = meanings(row).filter(|(column, ..)| chosen.iter().all(|(chosen, _)| chosen != column));
    guessed.map(|(_, field, _)| field).chain(chosen.iter().filter_map(|&(_, field)| field)).collect()
}

/// Whether the answers say that this is a sheet of fighters, or that it is not.
pub fn is_said_to_hold_fighters(header: &Row, choices: &Choices) -> Option<bool> {
    let telling = |field: SheetColumn| {
        let of_fighters = field.belongs_to(Kind::Fighters);
        (field != SheetColumn::Health && of_fighters != field.belongs_to(Kind::Teams)).then_some(of_fighters)
    };
    let mut said = chosen_in(header, choices).filter_map(|(_, field)| telling(field?));
    let first = said.next();
    choices.kind.map(|kind| kind == Kind::Fighters).or(first.filter(|&first| said.all(|other| other == first)))
}

/// A layout of the kind that this header makes, with no columns yet.
pub fn start_layout(header: Row, choices: &Choices) -> Layout {
    let mut found = fields(&header, choices);
    found.extend(choices.defaults.iter().map(|default| default.field));
    let has = |field| found.contains(&field);
    let has_damage = found.iter().any(|it| it.is_damage() || matches!(it, SheetColumn::Attack(_, AttackPart::Name)));
    let by_headings = match () {
        () if has(SheetColumn::Dice) => true,
        () if has(SheetColumn::Health) && has_damage => false,
        () => {
            has(SheetColumn::Mr)
                || (has(SheetColumn::Cr) || has(SheetColumn::Adds)) && !has(SheetColumn::Health) && !has_damage
        }
    };
    let holds_fighters = is_said_to_hold_fighters(&header, choices).unwrap_or(by_headings);
    let mut layout = Layout::new(header, if holds_fighters { Kind::Fighters } else { Kind::Teams });
    layout.choose_grouping(choices);
    layout
}

/// Whether these fields are all that some kind of sheet needs.
fn is_complete(found: &BTreeSet<SheetColumn>) -> bool {
    let has = |field| found.contains(&field);
    let is_fighter =
        has(SheetColumn::Mr) || has(SheetColumn::Dice) && (has(SheetColumn::Cr) || has(SheetColumn::Health));
    has(SheetColumn::Name) && (is_fighter || has(SheetColumn::Health) && found.iter().any(|field| field.is_damage()))
}

/// Whether a row among the data is the header of another table.
pub fn is_header(row: &Row) -> bool {
    const FEWEST: usize = 3;
    meanings(row).count() >= FEWEST && is_complete(&fields(row, &Choices::default()))
}

/// The most fields that any of the first rows names.
pub fn best_fit(grid: &Grid) -> usize {
    let fits = grid.rows.iter().take(Meter::TITLE_ROWS).map(|row| fields(row, &Choices::default()).len());
    fits.filter(|&fit| fit >= FEWEST_HEADINGS).max().unwrap_or(0)
}

/// The row that was chosen; else the first with all that is needed; else the nearest thing to that.
pub fn find(grid: &Grid, choices: &Choices) -> Row {
    if let Some(number) = choices.header_row {
        return grid.row(number).cloned().unwrap_or(Row { number, ..Row::default() });
    }
    // A column that is chosen by its letter is in every row, and an ignored heading is a heading still.
    let mut by_heading = Choices { columns: choices.columns.clone(), ..Choices::default() };
    by_heading
        .columns
        .retain(|it| it.field.is_some() && super::places::find_column(&Row::default(), &it.heading).is_none());
    let mut best = (FEWEST_HEADINGS - 1, None);
    for row in grid.rows.iter().take(Meter::TITLE_ROWS) {
        let found = fields(row, &by_heading);
        if is_complete(&found) {
            return row.clone();
        } else if found.len() > best.0 {
            best = (found.len(), Some(row));
        }
    }
    best.1.or_else(|| first_wide_row(grid)).cloned().unwrap_or_default()
}

/// Titles are narrower than the table under them.
fn first_wide_row(grid: &Grid) -> Option<&Row> {
    let start = || grid.rows.iter().take(Meter::TITLE_ROWS);
    let widest = start().map(|row| row.cells.len()).max()?;
    start().find(|row| 2 * row.cells.len() > widest)
}
