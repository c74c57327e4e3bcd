//! A rulebook's text, ready to be shown field by field, whether or not it has faults.

use std::ops::Range;
use std::sync::Arc;

use toml_edit::{Document, Item, Value};

use super::place::{Place, Step};
use super::section::Section;
use super::tree;
use crate::files::rulebook::faults::Faults;
use crate::rules::rulebook::catalogue::Index;

pub struct Draft {
    text: Arc<str>,
    document: Document<Arc<str>>,
    /// In the order of [`Section::ALL`].
    names: [Index; 10],
    /// In the order of the file.
    pub faults: Vec<PlacedFault>,
}

pub struct PlacedFault {
    pub place: Place,
    /// About which byte of the value it is at, if that is text.
    pub offset: usize,
    pub message: String,
}

impl Draft {
    /// `None` if the text is not TOML.
    pub fn new(text: Arc<str>, faults: Option<&Faults>) -> Option<Self> {
        let document = Document::parse(text.clone()).ok()?;
        let found = || faults.into_iter().flat_map(Faults::iter);
        let placed =
            found().map(|it| PlacedFault { place: Place::default(), offset: 0, message: it.message().to_owned() });
        let mut locator =
            Locator { text: &text, offsets: found().map(|it| it.offset()).collect(), faults: placed.collect() };
        if !locator.faults.is_empty() {
            locator.visit(document.as_item(), &mut Place::default());
        }
        let (faults, names) = (locator.faults, Section::ALL.map(|section| section.names(document.as_item())));
        Some(Self { text, document, names, faults })
    }

    pub fn text(&self) -> &Arc<str> {
        &self.text
    }

    pub fn names(&self, section: Section) -> &Index {
        &self.names[section as usize]
    }

    pub fn get(&self, place: &Place) -> Option<&Item> {
        tree::get(self.document.as_item(), place)
    }

    /// The value as a field shows it. It is empty if there is none.
    pub fn shown(&self, place: &Place) -> String {
        self.get(place).map(shown).unwrap_or_default()
    }

    pub fn keys(&self, place: &Place) -> impl Iterator<Item = &str> {
        tree::entries(self.get(place)).map(|(key, _)| key)
    }

    pub fn items(&self, place: &Place) -> impl Iterator<Item = &Item> {
        tree::items(self.get(place))
    }

    pub fn faults_within(&self, place: &Place) -> impl Iterator<Item = &PlacedFault> {
        self.faults.iter().filter(move |fault| fault.place.is_within(place))
    }

    /// `name`, or else it with the first number that makes it free.
    pub fn free_name(&self, section: Section, name: &str) -> String {
        let gap = if section.has_words() { "_" } else { " " };
        let mut names =
            [name.to_owned()].into_iter().chain((2..100_000).map(|number| format!("{name:.33}{gap}{number}")));
        names.find(|name| section.refusal(name, "", |it| self.names(it)).is_none()).unwrap_or_default()
    }

    /// Where a character has a field from, if it has it only from one that it is like.
    pub fn inherited(&self, character: &str, key: &str) -> Option<Place> {
        const LONGEST_LINE: usize = 50;
        let like = |of: &Place| Some(Section::Characters.place(self.get(&of.key("like"))?.as_str()?));
        let lineage = std::iter::successors(like(&Section::Characters.place(character)), like).take(LONGEST_LINE);
        lineage.map(|it| it.key(key)).find(|place| self.get(place).is_some())
    }
}

struct Locator<'a> {
    text: &'a str,
    /// Of each fault, in rising order.
    offsets: Vec<Option<usize>>,
    faults: Vec<PlacedFault>,
}

impl Locator<'_> {
    /// A deeper place is met later, and so prevails.
    fn visit(&mut self, item: &Item, place: &mut Place) {
        self.claim(item.span().filter(|_| item.is_value()), place);
        for (key, value) in tree::entries(Some(item)) {
            place.0.push(Step::Key(key.to_owned()));
            self.claim(item.as_table_like().and_then(|table| table.key(key)?.span()), place);
            self.visit(value, place);
            place.0.pop();
        }
        for (index, value) in (0..).map_while(|index: usize| Some((index, item.get(index)?))) {
            place.0.push(Step::Index(index));
            self.visit(value, place);
            place.0.pop();
        }
    }

    fn claim(&mut self, span: Option<Range<usize>>, place: &Place) {
        let Some(span) = span else { return };
        let written = self.text.get(span.clone()).unwrap_or_default();
        let opening = ["\"\"\"\n", "'''\n", "\"\"\"", "'''"].into_iter().find(|it| written.starts_with(it));
        let [first, last] = [span.start, span.end].map(|at| self.offsets.partition_point(|&it| it < Some(at)));
        for (fault, offset) in self.faults[first..last].iter_mut().zip(self.offsets[first..last].iter().flatten()) {
            (fault.place, fault.offset) =
                (place.clone(), (offset - span.start).saturating_sub(opening.map_or(1, str::len)));
        }
    }
}

/// A value as a field shows it.
pub fn shown(item: &Item) -> String {
    match item.as_value() {
        Some(Value::String(text)) => text.value().clone(),
        Some(Value::Integer(whole)) => whole.value().to_string(),
        Some(Value::Float(number)) => number.value().to_string(),
        Some(Value::Boolean(truth)) => truth.value().to_string(),
        Some(Value::Datetime(date)) => date.value().to_string(),
        Some(Value::Array(_)) => tree::items(Some(item)).map(shown).collect::<Vec<_>>().join(", "),
        Some(Value::InlineTable(_)) | None => String::new(),
    }
}
