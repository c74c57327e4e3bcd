//! JSON and YAML, parsed into one kind of tree that keeps the order of its keys.

use std::fmt;
use std::sync::Arc;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::files::sheet::error::{SheetError, unreadable};
use crate::files::sheet::grid::Cell;

pub enum Node {
    /// `None` for null and for empty text.
    Value(Option<Cell>),
    List(Vec<Node>),
    Map(Vec<(Arc<str>, Node)>),
}

/// A sheet's title may be in square brackets, so one alone is not enough.
pub fn is_json(text: &str) -> bool {
    let code = text.lines().filter(|line| !is_json_comment(line)).flat_map(str::chars);
    let start: String = code.filter(|it| !it.is_whitespace()).take(6).collect();
    ["{\"", "{}", "[{", "[[\"", "[]", "[null,"].iter().any(|opening| start.starts_with(opening))
        || text.lines().next().is_some_and(|first| first.trim() == "{")
}

fn is_json_comment(line: &str) -> bool {
    ["//", "/*", "* ", "*/"].iter().any(|mark| line.trim_start().starts_with(mark))
}

/// Whether the lines at the left margin, and the first indented one, are keys or list items. A sheet's title may be
/// one, but not its rows. One slip among many keys is still YAML, so that the refusal gives its line.
pub fn is_yaml(text: &str) -> bool {
    const SAMPLE: usize = 200;
    let is_content = |line: &&str| {
        !line.trim().is_empty() && !["#", "%", "---", "..."].iter().any(|mark| line.trim_start().starts_with(mark))
    };
    let is_key = |line: &str| {
        line.ends_with(':') || line.split_once(": ").is_some_and(|(key, _)| !key.contains([',', ';', '\t', '|']))
    };
    let indent = |line: &str| line.len() - line.trim_start().len();
    let lines: Vec<_> = text.lines().filter(is_content).take(SAMPLE).map(str::trim_end).collect();
    let is_item = |line: &&str| {
        let line = line.trim_start();
        is_key(line) || line.starts_with("- ") || ["-", "]", "}"].contains(&line)
    };
    let is_indented = |line: &&str| indent(line) > indent(lines[0]);
    let goes_on = |pair: &[&str]| is_item(&pair[1]) || pair[0].ends_with(['|', '>', '-', '[', '{']);
    let nests = lines.windows(2).find(|pair| is_indented(&pair[1])).map(goes_on);
    let slips = lines.iter().filter(|line| !is_indented(line) && !is_item(line)).count();
    let has_one_slip = slips == 1 && nests.is_some() && lines.iter().filter(|line| is_item(line)).count() > 3;
    lines.iter().any(|line| is_key(line)) && nests != Some(false) && (slips == 0 || has_one_slip)
}

/// Several values in a row, as in JSON Lines, make a list.
pub fn json(text: &str) -> Result<Node, SheetError> {
    let values: Result<Vec<_>, _> = serde_json::Deserializer::from_str(text).into_iter().collect();
    values.map(Node::of_documents).map_err(|error| {
        let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
        let hint = if is_json_comment(line) { ". JSON cannot have comments" } else { "" };
        unreadable(format!("it is not valid JSON: {error}{hint}"))
    })
}

/// Several documents make a list.
pub fn yaml(text: &str) -> Result<Node, SheetError> {
    let options = serde_saphyr::options! {
        with_snippet: false,
        // These keep names such as No and 007 as they are written.
        strict_booleans: true,
        leading_zero_numbers_as_strings: true,
        non_finite_float_policy: serde_saphyr::NonFiniteFloatPolicy::AsString,
        // Every enemy may start from one template.
        budget: serde_saphyr::budget! { enforce_alias_anchor_ratio: false },
    };
    serde_saphyr::from_str_multiple_with_options(text, options).map(Node::of_documents).map_err(|error| {
        unreadable(match error.budget_breach() {
            Some(_) => "it is past the limits on YAML, of about a million keys and values. Save it as JSON".to_owned(),
            None => format!("it is not valid YAML: {error}"),
        })
    })
}

impl Node {
    fn of_documents(mut documents: Vec<Self>) -> Self {
        if documents.len() == 1 { documents.remove(0) } else { Self::List(documents) }
    }

    /// A map's keys and values. Anything else has none.
    pub fn fields(&self) -> &[(Arc<str>, Self)] {
        if let Self::Map(fields) = self { fields } else { &[] }
    }

    /// A list's items, or a map's values with their keys.
    pub fn members(&self) -> impl Iterator<Item = (Option<&Arc<str>>, &Self)> {
        let items = if let Self::List(items) = self { &items[..] } else { &[] };
        items.iter().map(|item| (None, item)).chain(self.fields().iter().map(|(key, value)| (Some(key), value)))
    }

    pub fn cell(&self) -> Option<&Cell> {
        if let Self::Value(cell) = self { cell.as_ref() } else { None }
    }
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NodeVisitor)
    }
}

struct NodeVisitor;

impl<'de> Visitor<'de> for NodeVisitor {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("text, a number, a list or a map")
    }

    fn visit_unit<E>(self) -> Result<Node, E> {
        Ok(Node::Value(None))
    }

    fn visit_none<E>(self) -> Result<Node, E> {
        Ok(Node::Value(None))
    }

    fn visit_bool<E>(self, value: bool) -> Result<Node, E> {
        Ok(Node::Value(Cell::text(&value.to_string())))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Node, E> {
        Ok(Node::Value(Some(Cell::Number(value as f64))))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Node, E> {
        Ok(Node::Value(Some(Cell::Number(value as f64))))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Node, E> {
        Ok(Node::Value(Some(Cell::Number(value))))
    }

    fn visit_str<E>(self, value: &str) -> Result<Node, E> {
        Ok(Node::Value(Cell::text(value)))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = access.next_element()? {
            items.push(item);
        }
        Ok(Node::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        let mut fields = Vec::new();
        while let Some((key, value)) = access.next_entry::<Node, _>()? {
            fields.push((key.cell().map(Cell::shown).unwrap_or_default().into(), value));
        }
        Ok(Node::Map(fields))
    }
}
