//! What a cell holds under a rulebook: a number, dice, or a list of names.

use super::number::Marks;
use super::spelling::{before_brackets, like_dice, mean_of_dice};
use crate::files::sheet::field::half_width;
use crate::files::sheet::grid::Cell;
use crate::rules::grouped;
use crate::rules::rulebook::catalogue::Index;

/// One of the three stats that keep a column's dice: `2d6+3` under Damage is `damage_dice`, `damage_sides` and `damage_bonus`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DicePart {
    Count,
    Sides,
    Bonus,
}

impl DicePart {
    pub const ALL: [Self; 3] = [Self::Count, Self::Sides, Self::Bonus];

    /// The name of this part of the column called `stem`.
    pub fn stat(self, stem: &str) -> String {
        format!("{stem}{}", ["_dice", "_sides", "_bonus"][self as usize])
    }

    /// Whether `stats` has all three parts of a column.
    pub fn are_all_in(stem: &str, stats: &Index) -> bool {
        Self::ALL.iter().all(|part| stats.find(&part.stat(stem)).is_some())
    }

    /// The column that a stat is a part of, and which part.
    pub fn of<'a>(stat: &'a str, stats: &Index) -> Option<(&'a str, Self)> {
        let found = Self::ALL.into_iter().find_map(|part| Some((stat.strip_suffix(&part.stat(""))?, part)));
        found.filter(|(stem, _)| Self::are_all_in(stem, stats))
    }
}

/// The count, sides and bonus of `2d6+3`, or of `10 (2d6+3)`.
pub fn dice_in(cell: Option<&Cell>) -> Option<[i64; 3]> {
    let Some(Cell::Text(text)) = cell.filter(|cell| cell.shown().contains(['d', 'D', 'ｄ', 'Ｄ'])) else {
        return None;
    };
    let written: String = text.chars().map(half_width).collect();
    let inside = before_brackets(&written).and_then(|_| written.strip_suffix(')')?.split_once('('));
    inside.map_or_else(|| like_dice(&written), |(before, inside)| like_dice(before).or_else(|| like_dice(inside)))
}

/// The names in a cell, between commas, semicolons or slashes.
pub fn listed(cell: Option<&Cell>) -> Vec<String> {
    let text = cell.filter(|cell| !cell.is_placeholder()).map(Cell::shown).unwrap_or_default();
    text.split([',', ';', '/', '\n']).map(str::trim).filter(|it| !it.is_empty()).map(str::to_owned).collect()
}

/// `None` for a blank. Dice count as their mean, and the flag says that they did.
pub fn read_number(cell: Option<&Cell>, marks: Marks) -> Result<Option<(f64, bool)>, String> {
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
