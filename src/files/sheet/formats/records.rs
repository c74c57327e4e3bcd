//! Finding the fighters or characters in a tree of JSON or YAML. Each list or keyed map of them is a sheet.

use std::collections::HashSet;
use std::sync::Arc;

use super::record_cells::{Record, grid};
use super::tree::Node;
use crate::files::sheet::error::SheetError;
use crate::files::sheet::field::plain;
use crate::files::sheet::grid::{Grid, Meter};
use crate::report::some_of;

/// The keys of a map that has stats only for the entries beside it to start from.
const TEMPLATES: [&str; 6] = ["default", "defaults", "template", "common", "config", "settings"];

/// Records that stand side by side.
struct Group<'a> {
    /// The keys that lead to it.
    path: Vec<Arc<str>>,
    records: Vec<Record<'a>>,
}

#[derive(Default)]
struct Search<'a> {
    path: Vec<Arc<str>>,
    groups: Vec<Group<'a>>,
    /// The keys of the lists and maps beside the groups that hold no stats.
    passed_over: Vec<Arc<str>>,
}

/// `format` is what a note calls the file.
pub fn grids(root: &Node, format: &str, notes: &mut Vec<String>) -> Result<Vec<Grid>, SheetError> {
    let mut meter = Meter::default();
    if let Some(grid) = rows_of_cells(root, &mut meter)? {
        notes.push(format!("The text is read as {format}, with a row for each of its lists"));
        return Ok(vec![grid]);
    }
    let (whole, mut search) = (Record { key: None, node: root }, Search::default());
    // What such a file holds, such as a boss's phases, is part of its one entry.
    if !(whole.is_entry() && whole.own_name().is_some()) {
        search.visit(root)?;
    }
    let Search { mut groups, passed_over, .. } = search;
    if whole.is_entry() && groups.iter().all(|group| group.path.is_empty()) {
        groups.clear();
    }
    if let [top, _, ..] = &groups[..]
        && let ([], [template @ Record { key: Some(key), .. }]) = (&top.path[..], &top.records[..])
        && template.own_name().is_none()
        && TEMPLATES.contains(&plain(key).as_str())
    {
        notes.push(format!("{key:?} is taken for a template, so it is not an entry"));
        groups.remove(0);
    }
    if groups.is_empty() {
        let alone = || Group { path: Vec::new(), records: vec![whole] };
        groups.push(largest_group(root).filter(|_| !whole.is_entry()).unwrap_or_else(alone));
    }

    let names = sheet_names(&groups);
    let source = match &groups[..] {
        [only] if only.path.is_empty() => String::new(),
        _ => format!(" of {}", quoted(&names)),
    };
    notes.push(format!("The text is read as {format}, with its keys as row 1 and a row for each entry{source}"));
    if !passed_over.is_empty() {
        notes.push(format!("These have no health, so they were not read: {}", quoted(&passed_over)));
    }
    let sheet = |(group, name): (&Group, String)| {
        Ok(Grid { name: (groups.len() > 1).then_some(name), ..grid(&group.records, &mut meter)? })
    };
    groups.iter().zip(names).map(sheet).collect()
}

fn quoted(names: &[impl std::fmt::Debug]) -> String {
    some_of(names.iter().map(|name| format!("{name:?}")))
}

/// A list of lists of plain values is a sheet already.
fn rows_of_cells(root: &Node, meter: &mut Meter) -> Result<Option<Grid>, SheetError> {
    let Node::List(rows) = root else { return Ok(None) };
    let mut grid = Grid { is_markup: true, ..Grid::default() };
    for (row, number) in rows.iter().zip(1..) {
        let Node::List(cells) = row else { return Ok(None) };
        for (column, cell) in cells.iter().enumerate() {
            let Node::Value(cell) = cell else { return Ok(None) };
            cell.clone().map_or(Ok(()), |cell| meter.add(&mut grid, number, column, cell))?;
        }
    }
    Ok(Some(grid))
}

/// The lists and maps in a list or a map, each with what a path calls it.
fn members(node: &Node) -> impl Iterator<Item = (Arc<str>, Record<'_>)> {
    let records = node.members().map(|(key, node)| Record { key, node });
    records.zip(1_usize..).filter(|(it, _)| !matches!(it.node, Node::Value(_))).map(|(it, number)| {
        let label = it.key.cloned().or_else(|| Some(it.own_name()?.shown().into()));
        (label.unwrap_or_else(|| number.to_string().into()), it)
    })
}

/// Whether a map has at least half of the `usual` keys.
fn is_like(usual: &HashSet<&str>, node: &Node) -> bool {
    2 * node.fields().iter().filter(|(key, _)| usual.contains(&**key)).count() >= usual.len().max(1)
}

fn keys(node: &Node) -> HashSet<&str> {
    node.fields().iter().map(|(key, _)| &**key).collect()
}

impl<'a> Search<'a> {
    /// Returns whether there are any records with stats in `node`.
    fn visit(&mut self, node: &'a Node) -> Result<bool, SheetError> {
        let usual = members(node).find(|(_, it)| it.is_entry()).map(|(_, it)| keys(it.node));
        let (place, noted, mut records) = (self.groups.len(), self.passed_over.len(), Vec::new());
        for (label, member) in members(node) {
            if member.is_entry() {
                records.push(member);
                continue;
            }
            self.path.push(label.clone());
            let holds_entries = self.visit(member.node)?;
            self.path.pop();
            // An entry that lacks its health becomes a bad row, so that it is not lost in silence.
            let is_listed_map = member.key.is_none() && !member.node.fields().is_empty();
            match &usual {
                _ if holds_entries => {}
                Some(usual) if is_listed_map || is_like(usual, member.node) => records.push(member),
                _ => self.passed_over.push(label),
            }
        }
        if !records.is_empty() {
            self.groups.insert(place, Group { path: self.path.clone(), records });
            Meter::check_sheets(self.groups.len())?;
        }
        let has_found = self.groups.len() > place;
        if !has_found {
            self.passed_over.truncate(noted);
        }
        Ok(has_found)
    }
}

/// The most maps with like keys, for when no key is known to mean health. The person can then say which does.
fn largest_group(node: &Node) -> Option<Group<'_>> {
    let maps: Vec<_> = members(node).map(|(_, it)| it).filter(|it| !it.node.fields().is_empty()).collect();
    let usual = maps.first().map(|first| keys(first.node)).unwrap_or_default();
    let are_alike = 2 * maps.iter().filter(|it| is_like(&usual, it.node)).count() > maps.len();
    let own = Some(Group { path: Vec::new(), records: maps }).filter(|_| are_alike);
    if own.as_ref().is_some_and(|group| group.records.len() > 1) {
        return own;
    }
    let inner = members(node).filter_map(|(label, member)| {
        let mut group = largest_group(member.node)?;
        group.path.insert(0, label);
        Some(group)
    });
    own.into_iter().chain(inner).min_by_key(|group| std::cmp::Reverse(group.records.len()))
}

/// Each group's own key if that tells them apart; else the key above it; else the whole path.
fn sheet_names(groups: &[Group]) -> Vec<String> {
    let key = |group: &Group, back: usize| group.path.iter().nth_back(back).map_or("Top level".into(), Arc::clone);
    let by_key = |back: usize| groups.iter().map(|group| key(group, back).to_string()).collect::<Vec<_>>();
    let are_distinct = |names: &Vec<String>| names.iter().collect::<HashSet<_>>().len() == names.len();
    let by_path = || groups.iter().map(|group| group.path.join("/")).collect();
    [0, 1].into_iter().map(by_key).find(are_distinct).unwrap_or_else(by_path)
}
