//! The maps of JSON or YAML as rows, under a header that is made of their keys.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::tree::Node;
use crate::files::sheet::error::SheetError;
use crate::files::sheet::field::{SheetColumn, plain};
use crate::files::sheet::grid::{Cell, Grid, Meter};

/// The keys under which games gather an entry's own stats, as [`plain`] writes them.
const STAT_BLOCKS: [&str; 14] = [
    "stats",
    "base",
    "basestats",
    "combatstats",
    "battlestats",
    "statistics",
    "attributes",
    "baseattributes",
    "abilityscores",
    "params",
    "parameters",
    "properties",
    "components",
    "combat",
];

/// A member of a list, or of a map with its key.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub key: Option<&'a Arc<str>>,
    pub node: &'a Node,
}

fn meaning(key: &str) -> Option<SheetColumn> {
    SheetColumn::headed(key).map(|(field, _)| field)
}

fn is_stat_block(key: &str) -> bool {
    STAT_BLOCKS.contains(&plain(key).as_str())
}

/// Keys such as `class` also stand for a name, but a map's key is a better one.
fn is_name(key: &str) -> bool {
    plain(key).ends_with("name") && meaning(key) == Some(SheetColumn::Name)
}

fn is_range(key: &str, value: &Node) -> bool {
    matches!(value, Node::List(ends) if ends.len() == 2) && meaning(key) == Some(SheetColumn::DAMAGE)
}

/// Of a name in several languages, the first.
fn name_in(value: &Node) -> Option<&Cell> {
    value.cell().or_else(|| value.fields().first()?.1.cell())
}

/// Whether a map has health or a rating, itself or in a stat block.
fn has_stats(node: &Node) -> bool {
    node.fields().iter().any(|(key, value)| {
        matches!(meaning(key), Some(SheetColumn::Health | SheetColumn::Cr | SheetColumn::Mr))
            || !value.fields().is_empty() && is_stat_block(key) && has_stats(value)
    })
}

impl<'a> Record<'a> {
    pub fn own_name(self) -> Option<&'a Cell> {
        self.node.fields().iter().filter(|(key, _)| is_name(key)).find_map(|(_, value)| name_in(value))
    }

    /// The one nameless map with stats in a named map that has none, whatever its key.
    fn other_stat_block(self) -> Option<&'a Node> {
        let mut blocks = self.node.fields().iter().map(|(_, value)| value).filter(|value| has_stats(value));
        let only = blocks.next().filter(|_| blocks.next().is_none() && !has_stats(self.node))?;
        (self.own_name().is_some() && Record { key: None, node: only }.own_name().is_none()).then_some(only)
    }

    /// Whether it is a fighter or a character, rather than something that holds them.
    pub fn is_entry(self) -> bool {
        has_stats(self.node) || self.other_stat_block().is_some()
    }
}

/// A header in row 1, and a row for each record.
pub fn grid(records: &[Record], meter: &mut Meter) -> Result<Grid, SheetError> {
    Meter::check_size(records.len(), 0)?;
    let (mut headings, mut columns, mut rows) = (Vec::new(), HashMap::new(), Vec::new());
    let fields = records.iter().flat_map(|record| record.node.fields());
    let ranges: HashSet<_> = fields.filter(|(key, value)| is_range(key, value)).map(|(key, _)| &**key).collect();
    // Among ranges, a plain number is both ends of one.
    let spread = |(heading, cell): (String, Option<Cell>)| match ranges.contains(heading.as_str()) {
        true => vec![(format!("{heading}/0"), cell.clone()), (format!("{heading}/1"), cell)],
        false => vec![(heading, cell)],
    };
    for &record in records {
        let (mut row, mut repeats) = (Vec::new(), HashMap::new());
        for (heading, cell) in RowCells::of(record).into_iter().flat_map(spread) {
            // A key that one record has twice gets two columns, as in a sheet.
            let repeat = *repeats.entry(heading.to_lowercase()).and_modify(|times| *times += 1).or_insert(0_usize);
            let column = *columns.entry((heading.to_lowercase(), repeat)).or_insert(headings.len());
            headings.extend((column == headings.len()).then(|| Cell::text(&heading)));
            Meter::check_size(0, headings.len())?;
            row.extend(cell.map(|cell| (column, cell)));
        }
        row.sort_by_key(|&(column, _)| column);
        rows.push(row);
    }
    let header = headings.into_iter().enumerate().filter_map(|(column, cell)| Some((column, cell?))).collect();
    let mut grid = Grid { is_markup: true, ..Grid::default() };
    for (row, number) in [header].into_iter().chain(rows).zip(1..) {
        row.into_iter().try_for_each(|(column, cell)| meter.add(&mut grid, number, column, cell))?;
    }
    Ok(grid)
}

/// One record's values, each with its heading.
#[derive(Default)]
struct RowCells {
    cells: Vec<(String, Option<Cell>)>,
    /// The keys of the maps that have been entered.
    taken: HashSet<Arc<str>>,
}

impl RowCells {
    fn of(record: Record) -> Vec<(String, Option<Cell>)> {
        let mut row = Self::default();
        row.add_fields(record.node, None, record.other_stat_block());
        let Some(key) = record.key.map(|key| Cell::text(key)) else { return row.cells };
        if !row.cells.iter().any(|(heading, cell)| is_name(heading) && cell.is_some()) {
            row.cells.retain(|(heading, _)| !is_name(heading));
            row.cells.insert(0, ("name".to_owned(), key));
        }
        row.cells
    }

    /// A stat block's keys count as the record's own, unless it has them already.
    fn add_fields(&mut self, map: &Node, block_key: Option<&str>, other_block: Option<&Node>) {
        let heading = |key: &Arc<str>| match block_key.filter(|_| self.taken.contains(key)) {
            Some(block) => format!("{block}/{key}"),
            None => key.to_string(),
        };
        let headings: Vec<_> = map.fields().iter().map(|(key, _)| heading(key)).collect();
        self.taken.extend(map.fields().iter().map(|(key, _)| key.clone()));
        for ((key, value), heading) in map.fields().iter().zip(headings) {
            let is_block = is_stat_block(key) || other_block.is_some_and(|block| std::ptr::eq(block, value));
            match value {
                Node::Map(_) if is_block => self.add_fields(value, Some(key), None),
                _ => self.add_value(heading, value),
            }
        }
    }

    fn add_value(&mut self, heading: String, value: &Node) {
        let attacks =
            if ["attacks", "moves"].contains(&plain(&heading).as_str()) { maps_in(value) } else { Vec::new() };
        match value {
            _ if !attacks.is_empty() => self.add_attacks(&attacks),
            Node::Map(_) if is_name(&heading) => self.cells.push((heading, name_in(value).cloned())),
            Node::Map(fields) => self.add_under(&format!("{heading}/"), fields),
            // The layout decides whether these are a range.
            Node::List(ends) if is_range(&heading, value) => {
                self.cells.extend(ends.iter().enumerate().map(|(at, end)| (format!("{heading}/{at}"), summary(end))));
            }
            _ => self.cells.push((heading, summary(value))),
        }
    }

    fn add_attacks(&mut self, attacks: &[Record]) {
        for (attack, number) in attacks.iter().zip(1_usize..) {
            if let Some(key) = attack.key.filter(|_| attack.own_name().is_none()) {
                self.cells.push((format!("attack {number} name"), Cell::text(key)));
            }
            self.add_under(&format!("attack {number} "), attack.node.fields());
        }
    }

    fn add_under(&mut self, prefix: &str, fields: &[(Arc<str>, Node)]) {
        self.cells.extend(fields.iter().map(|(key, value)| (format!("{prefix}{key}"), summary(value))));
    }
}

/// The members of a list or a map that are maps.
fn maps_in(node: &Node) -> Vec<Record<'_>> {
    node.members().map(|(key, node)| Record { key, node }).filter(|it| !it.node.fields().is_empty()).collect()
}

/// Anything as one cell. A list of words is kept, since it may be of types or skills.
fn summary(node: &Node) -> Option<Cell> {
    match node {
        Node::Value(cell) => cell.clone(),
        Node::Map(_) => Some(Cell::Other("a map".into())),
        Node::List(items) => {
            let word = |item: &Node| if let Some(Cell::Text(word)) = item.cell() { Some(word.clone()) } else { None };
            match items.iter().map(word).collect::<Option<Vec<_>>>() {
                Some(words) => Cell::text(&words.join(", ")),
                None => Some(Cell::Other("a list".into())),
            }
        }
    }
}
