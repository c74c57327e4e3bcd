//! Telling a row that adds up others from an entry that is only called Total.

use std::borrow::Cow;
use std::collections::HashMap;

use super::number::Marks;
use super::spelling::{before_brackets, mean_of_dice};
use crate::files::roster::key;
use crate::files::sheet::field::{SheetColumn, half_width};
use crate::files::sheet::grid::Row;
use crate::files::sheet::guard::is_called_total;
use crate::files::sheet::layout::Layout;

const SUMMED: [SheetColumn; 3] = [SheetColumn::Cr, SheetColumn::Health, SheetColumn::Mr];

/// Rows that a total might add up.
#[derive(PartialEq, Eq, Hash)]
enum Rows {
    All,
    SinceLastTotal,
    OfTeam(String),
}

/// The health of the rows so far. A sum is `None` once it has met a cell that is no number.
#[derive(Default)]
pub struct Sums {
    sums: HashMap<(Rows, SheetColumn), Option<i64>>,
    last_team: String,
}

fn text<'a>(layout: &Layout, row: &'a Row, field: SheetColumn) -> Cow<'a, str> {
    layout.columns.get(&field).map(|&column| row.shown(column)).unwrap_or_default()
}

fn number(written: &str) -> Option<i64> {
    let narrow: String = written.chars().map(half_width).collect();
    let bare = before_brackets(&narrow).unwrap_or(&narrow);
    mean_of_dice(bare).or_else(|| Marks::default().whole(bare).ok()?.parse::<u32>().ok().map(i64::from))
}

/// Whether a row's name says that it is a total. Without a name, its first cell may.
pub fn claims_to_be_total(layout: &Layout, row: &Row) -> bool {
    let name = text(layout, row, SheetColumn::Name);
    let title =
        if name.is_empty() { row.cells.first().map(|(_, cell)| cell.shown()).unwrap_or_default() } else { name };
    !title.starts_with('\'') && is_called_total(&title)
}

impl Sums {
    pub fn add(&mut self, layout: &Layout, row: &Row) {
        self.last_team = key(&text(layout, row, SheetColumn::Team));
        for field in SUMMED.into_iter().filter(|&field| layout.has(field)) {
            let written = text(layout, row, field);
            // A monster has no CR to add.
            let number = if written.is_empty() { Some(0) } else { number(&written) };
            for rows in [Rows::All, Rows::SinceLastTotal, Rows::OfTeam(self.last_team.clone())] {
                let sum = self.sums.entry((rows, field)).or_insert(Some(0));
                *sum = sum.zip(number).map(|(sum, number)| sum.saturating_add(number));
            }
        }
    }

    /// Whether `row` adds up rows above it. If so, the next subtotal starts after it.
    pub fn take_total(&mut self, layout: &Layout, row: &Row) -> bool {
        let first_number = |field| Some((field, number(&text(layout, row, field))?));
        let Some((field, total)) = SUMMED.into_iter().find_map(first_number) else { return false };
        let own_team = key(&text(layout, row, SheetColumn::Team));
        let parts = [Rows::SinceLastTotal, Rows::OfTeam(own_team), Rows::OfTeam(self.last_team.clone())];
        let mut candidates = [Rows::All].into_iter().chain(parts.into_iter().filter(|_| !layout.is_familiar));
        let is_total = candidates.any(|rows| self.sums.get(&(rows, field)) == Some(&Some(total)));
        if is_total {
            SUMMED.into_iter().for_each(|field| _ = self.sums.remove(&(Rows::SinceLastTotal, field)));
        }
        is_total
    }
}
