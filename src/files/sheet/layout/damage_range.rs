//! Two columns that are the ends of one attack's damage.

use std::collections::HashMap;

use super::SAMPLE;
use crate::files::sheet::field::{SheetColumn, plain};
use crate::files::sheet::grid::Row;

/// Added to the rank of Min and Max, since any column that is Damage by itself comes first.
const AFTER_THE_OTHERS: usize = 100;

pub struct DamageRange {
    pub low: usize,
    pub high: usize,
    /// Its place among the headings for Damage. Lower is better.
    pub rank: usize,
}

/// Pairs such as `attack/0` and `attack/1`, as converters write a list, or Min Damage and Max Damage.
pub fn find(header: &Row, rows: &[Row]) -> Vec<DamageRange> {
    let columns: HashMap<_, _> = header.cells.iter().rev().map(|(at, cell)| (plain(&cell.shown()), *at)).collect();
    let column = |heading: String| columns.get(&heading).copied();
    let damage_rank = |stem: &str| SheetColumn::headed(stem).filter(|it| it.0 == SheetColumn::DAMAGE).map(|it| it.1);
    let listed = |heading: &str| {
        let stem = plain(["/0", ".0", "_0", "[0]"].iter().find_map(|first| heading.strip_suffix(first))?);
        let high = column(format!("{stem}1")).filter(|_| column(format!("{stem}2")).is_none())?;
        Some((high, damage_rank(&stem)?))
    };
    let named = |heading: &str| {
        let heading = plain(heading);
        let stem = heading.strip_prefix("min").or_else(|| heading.strip_suffix("min"))?;
        let high = column(format!("max{stem}")).or_else(|| column(format!("{stem}max")))?;
        Some((high, damage_rank(stem)? + AFTER_THE_OTHERS))
    };
    let ranges = header.cells.iter().filter_map(|(low, cell)| {
        let (high, rank) = listed(&cell.shown()).or_else(|| named(&cell.shown()))?;
        Some(DamageRange { low: *low, high, rank })
    });
    ranges.filter(|range| range.rises_in(rows)).collect()
}

impl DamageRange {
    /// Whether the rows have numbers in both columns, and mostly the lower one first. The others are bad rows.
    fn rises_in(&self, rows: &[Row]) -> bool {
        let number = |row: &Row, column| row.shown(column).parse::<f64>().ok();
        let ends = || rows.iter().take(SAMPLE).filter_map(|row| number(row, self.low).zip(number(row, self.high)));
        let falling = ends().filter(|(low, high)| low > high).count();
        let is_named = self.rank >= AFTER_THE_OTHERS;
        ends().next().is_some() && (is_named || 5 * falling <= ends().count())
    }
}
