//! A sheet that is about to be read.

use std::collections::BTreeSet;

use crate::files::sheet::grid::{Grid, Row};
use crate::files::sheet::layout::combat_stats::is_combat_stat;
use crate::files::sheet::layout::guess::{Contents, contents};
use crate::files::sheet::layout::{Layout, find_column};

pub struct Source<'a> {
    /// Its index in the file.
    pub sheet: usize,
    pub grid: &'a Grid,
    pub layout: Layout,
}

impl<'a> Source<'a> {
    /// Everything under the header.
    pub fn rows(&self) -> &'a [Row] {
        self.grid.rows_below(self.layout.header.number)
    }

    /// Whether it has a column with this heading or letter.
    pub fn has_column(&self, name: &str) -> bool {
        find_column(&self.layout.header, name).is_some_and(|column| column < self.grid.width)
    }

    /// The columns that have a heading or a value, and are not read.
    pub fn unread(&self) -> impl Iterator<Item = usize> {
        let mut is_filled = vec![false; self.grid.width];
        for (column, _) in self.rows().iter().chain([&self.layout.header]).flat_map(|row| &row.cells) {
            is_filled[*column] = true;
        }
        let used: BTreeSet<_> =
            self.layout.columns.values().copied().chain(self.layout.single_character_mark()).collect();
        (0..self.grid.width).filter(move |column| is_filled[*column] && !used.contains(column))
    }

    /// The headings of the unread columns of numbers that look like combat stats.
    pub fn unused_stats(&self) -> impl Iterator<Item = String> {
        const MOST: usize = 100;
        let stats = self.unread().filter(|&column| is_combat_stat(&self.layout.heading(column)));
        let filled = stats.filter(|&column| contents(self.rows(), column) == Contents::Numbers);
        filled.take(MOST).map(|column| self.layout.heading(column))
    }
}
