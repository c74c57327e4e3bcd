//! Reading single values of a rulebook. A value that is wrong becomes a fault and `None`, and reading goes on.

use std::collections::HashSet;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use toml::Spanned;
use toml::de::DeValue;

use super::faults::{Fault, Faults};
use crate::rules::rulebook::catalogue::{Index, nearest, unknown};
use crate::rules::rulebook::formula::{self, Block, Expr, Formula, Names, Scope, Source};
use crate::rules::rulebook::{Factors, Rulebook, StrikeFormula};
use crate::rules::{Name, grouped};

/// A value in the file, with the key that it is under.
#[derive(Clone)]
pub struct Item<'a> {
    pub key: &'a str,
    pub key_span: Range<usize>,
    pub value: &'a Spanned<DeValue<'a>>,
    /// Its keys from the top, such as `skills.Fire.power`.
    pub path: String,
}

impl<'a> Item<'a> {
    /// The key as a field's name, in which letter case does not count.
    pub fn field(&self) -> String {
        self.key.trim().to_lowercase()
    }

    pub fn as_text(&self) -> Option<&'a str> {
        self.value.get_ref().as_str()
    }

    /// True is 1, and false is 0.
    pub fn as_number(&self) -> Option<f64> {
        match self.value.get_ref() {
            DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix()).ok().map(|it| it as f64),
            DeValue::Float(number) => number.as_str().parse().ok().filter(|it: &f64| it.is_finite()),
            DeValue::Boolean(truth) => Some(f64::from(*truth)),
            _ => None,
        }
    }

    pub fn is_table(&self) -> bool {
        self.value.get_ref().is_table()
    }
}

/// Which of the rulebook's lists a name is in.
#[derive(Clone, Copy)]
pub enum Kind {
    Stat,
    Pool,
    Type,
    Status,
    Skill,
    Character,
    Formula,
    Variable,
    Team,
}

pub struct Reader<'a> {
    text: &'a str,
    line_starts: Vec<usize>,
    /// The lines that are not TOML. Whatever else is wrong on them is likely to follow from that.
    broken_lines: HashSet<usize>,
    pub faults: Vec<Fault>,
    pub book: Rulebook,
    pub strike_names: Index,
    /// `None` for one with a fault.
    pub strikes: Vec<Option<StrikeFormula>>,
    /// The places of chances that look like fractions.
    pub tiny_chances: Vec<String>,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Self {
        let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let (broken_lines, faults, book, strike_names, strikes, tiny_chances) = Default::default();
        Self { text, line_starts, broken_lines, faults, book, strike_names, strikes, tiny_chances }
    }

    fn line(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    pub fn has_given_up(&self) -> bool {
        self.faults.len() >= Faults::MOST
    }

    /// The message is made only if it will be shown, since a suggestion takes a search.
    pub fn fault<T>(&mut self, span: Range<usize>, message: impl FnOnce(&Self) -> String) -> Option<T> {
        if !self.has_given_up() && !self.broken_lines.contains(&self.line(span.start)) {
            self.faults.push(Fault::at(self.text, span, message(self)));
        }
        None
    }

    pub fn refuse(&mut self, span: Range<usize>, message: impl FnOnce(&Self) -> String) {
        self.fault::<()>(span, message);
    }

    pub fn syntax_error(&mut self, error: &toml::de::Error) {
        let span = error.span().unwrap_or(0..0);
        let line = self.text[self.line_starts[self.line(span.start) - 1]..].lines().next().unwrap_or_default();
        let advice = match error.message() {
            _ if line.contains(['“', '”', '‘', '’']) => ". Curly quotation marks must be typed as \" or '",
            message
                if message.contains("must be quoted") || message.contains("invalid") && line.contains(['*', '(']) =>
            {
                ". A formula or a name goes in quotation marks"
            }
            _ if line.split_once('=').is_some_and(|(key, _)| key.trim().contains(' '))
                || line.starts_with('[') && line.contains(' ') =>
            {
                ". A name with a space in it goes in quotation marks"
            }
            _ => "",
        };
        self.refuse(span.clone(), |_| format!("this is not valid TOML: {}{advice}", error.message()));
        self.broken_lines.insert(self.line(span.start));
    }

    /// Refuses a value, saying what it should be.
    pub fn must_be<T>(&mut self, item: &Item, allowed: &str) -> Option<T> {
        self.fault(item.value.span(), |reader| {
            let found = match item.value.get_ref() {
                DeValue::Table(_) => "a table".to_owned(),
                DeValue::Array(_) => "a list".to_owned(),
                _ => reader.text.get(item.value.span()).unwrap_or_default().chars().take(60).collect(),
            };
            format!("{} must be {allowed}, not {found}", item.key)
        })
    }

    pub fn unknown_field(&mut self, field: &Item, kind: &str, known: impl Fn(&Self) -> Vec<&str>) {
        self.refuse(field.key_span.clone(), |reader| unknown(kind, field.key, known(reader).into_iter()));
    }

    /// A table's entries, in the order written.
    pub fn entries<'i>(&mut self, item: &Item<'i>) -> Vec<Item<'i>> {
        let Some(table) = item.value.get_ref().as_table() else {
            return self.must_be(item, "a table, such as { name = 1 }").unwrap_or_default();
        };
        let (mut entries, mut seen) = (Vec::with_capacity(table.len()), HashSet::new());
        for (key, value) in table {
            let shown: String = key.get_ref().chars().take(Name::LONGEST).filter(|it| !it.is_control()).collect();
            let path = if item.path.is_empty() { shown } else { format!("{}.{shown}", item.path) };
            let entry = Item { key: key.get_ref(), key_span: key.span(), value, path };
            if seen.insert(entry.field()) {
                entries.push(entry);
            } else {
                self.refuse(key.span(), |_| format!("{:?} is given twice. Letter case does not count", entry.key));
            }
        }
        entries
    }

    /// A list's items. A single value is a list of one.
    pub fn list<'i>(&mut self, item: &Item<'i>) -> Vec<Item<'i>> {
        match item.value.get_ref().as_array() {
            Some(values) => values.iter().map(|value| Item { value, ..item.clone() }).collect(),
            None => vec![item.clone()],
        }
    }

    /// Refuses the first item past a limit.
    pub fn is_within(&mut self, items: &[Item], most: usize, what: &str) -> bool {
        if let Some(extra) = items.get(most) {
            let limit =
                format!("there are {} {what}, and the limit is {}", grouped(items.len() as u64), grouped(most as u64));
            self.refuse(extra.value.span(), |_| limit);
        }
        items.len() <= most
    }

    pub fn text<'i>(&mut self, item: &Item<'i>) -> Option<&'i str> {
        item.as_text().or_else(|| self.must_be(item, "text in quotation marks"))
    }

    /// Text to show, on one line.
    pub fn line_of_text(&mut self, item: &Item) -> Option<String> {
        self.text(item).map(|text| text.replace(char::is_control, " "))
    }

    /// A few words for players.
    pub fn description(&mut self, item: &Item) -> Option<Arc<str>> {
        const LONGEST: usize = 300;
        match self.line_of_text(item)? {
            text if text.chars().count() > LONGEST => {
                self.must_be(item, &format!("no longer than the limit of {LONGEST} characters"))
            }
            text => Some(text.into()),
        }
    }

    pub fn number(&mut self, item: &Item) -> Option<f64> {
        item.as_number().or_else(|| self.must_be(item, "a number"))
    }

    pub fn whole(&mut self, item: &Item, range: RangeInclusive<u32>) -> Option<u32> {
        let whole = item.as_number().filter(|&it| f64::from(it as u32) == it).map(|it| it as u32);
        let allowed = || format!("a whole number from {} to {}", grouped(*range.start()), grouped(*range.end()));
        whole.filter(|it| range.contains(it)).or_else(|| self.must_be(item, &allowed()))
    }

    pub fn flag(&mut self, item: &Item) -> bool {
        item.value.get_ref().as_bool().or_else(|| self.must_be(item, "true or false")).unwrap_or(false)
    }

    /// One of some words. Spaces, hyphens and underscores in them are all the same.
    pub fn word<T: Copy>(&mut self, item: &Item, words: &[(&str, T)]) -> Option<T> {
        let plain = |text: &str| text.replace([' ', '-', '_'], "").to_lowercase();
        let text = self.text(item)?;
        let found = words.iter().find(|(word, _)| plain(word) == plain(text)).map(|&(_, meaning)| meaning);
        let known = || words.iter().map(|&(word, _)| word);
        found.or_else(|| {
            self.fault(item.value.span(), |_| unknown(&format!("choice for {} called", item.field()), text, known()))
        })
    }

    fn names(&self, kind: Kind) -> (&'static str, &Index) {
        let Rulebook { names, skill_names, character_names, team_names, .. } = &self.book;
        let Names { stats, pools, types, statuses, variables, .. } = names;
        match kind {
            Kind::Stat => ("stat", stats),
            Kind::Pool => ("pool", pools),
            Kind::Type => ("type", types),
            Kind::Status => ("status", statuses),
            Kind::Skill => ("skill", skill_names),
            Kind::Character => ("character", character_names),
            Kind::Formula => ("formula", &self.strike_names),
            Kind::Variable => ("variable", variables),
            Kind::Team => ("team", team_names),
        }
    }

    fn find(&mut self, kind: Kind, name: &str, span: Range<usize>) -> Option<usize> {
        self.names(kind).1.find(name).or_else(|| {
            self.fault(span, |reader| {
                let (what, known) = reader.names(kind);
                let is_new_type = matches!(kind, Kind::Type) && nearest(name, known.iter()).is_none();
                unknown(what, name, known.iter())
                    + if is_new_type { ". To add one, give it a line such as Undead = {} in [types]" } else { "" }
            })
        })
    }

    /// What the value names.
    pub fn named(&mut self, item: &Item, kind: Kind) -> Option<usize> {
        let name = self.text(item)?;
        self.find(kind, name, item.value.span())
    }

    /// Each thing that a list names, once.
    pub fn all_named(&mut self, item: &Item, kind: Kind) -> Vec<usize> {
        let mut seen = HashSet::new();
        self.list(item).iter().filter_map(|item| self.named(item, kind)).filter(|&id| seen.insert(id)).collect()
    }

    /// A table whose keys name things.
    pub fn by_name<T>(
        &mut self,
        item: &Item,
        kind: Kind,
        read: impl Fn(&mut Self, &Item) -> Option<T>,
    ) -> Vec<(usize, T)> {
        let entries = self.entries(item);
        entries
            .iter()
            .filter_map(|entry| self.find(kind, entry.key, entry.key_span.clone()).zip(read(self, entry)))
            .collect()
    }

    pub fn factors(&mut self, item: &Item) -> Factors {
        self.by_name(item, Kind::Type, Self::number)
    }

    pub fn formulas(&mut self, item: &Item, kind: Kind, scope: Scope) -> Vec<(usize, Formula)> {
        self.by_name(item, kind, |reader, entry| reader.formula(entry, scope))
    }

    /// A formula whose value is a percentage.
    pub fn chance(&mut self, item: &Item, scope: Scope) -> Option<Formula> {
        let formula = self.formula(item, scope)?;
        self.tiny_chances.extend(formula.steps.last().is_some_and(is_fraction).then(|| formula.source.place.clone()));
        Some(formula)
    }

    /// A formula that may not be a plain number above `most`.
    pub fn formula_up_to(&mut self, item: &Item, scope: Scope, most: f64) -> Option<Formula> {
        if item.as_number().is_some_and(|number| number > most) {
            return self.must_be(item, &format!("no more than the limit of {}", grouped(most as u64)));
        }
        self.formula(item, scope)
    }

    pub fn formula(&mut self, item: &Item, scope: Scope) -> Option<Formula> {
        let place = format!("{} (line {})", item.path, self.line(item.value.span().start));
        let Some(text) = item.as_text().filter(|_| !self.has_given_up()) else {
            let number =
                item.as_number().or_else(|| self.must_be(item, "a number, or a formula in quotation marks"))?;
            let source = self.book.sources.push_mut(Arc::new(Source::new(place, Vec::new()))).clone();
            return Some(Arc::new(Block::new(0, vec![Expr::Number(number)], source)));
        };
        match formula::parse(text, place, scope, &self.book.names) {
            Ok(formula) => {
                let mut has_fraction = false;
                let mut look =
                    |part: &Expr<_>| has_fraction |= matches!(part, Expr::Chance(percent) if is_fraction(percent));
                formula.steps.iter().for_each(|step| step.visit(&mut look));
                self.tiny_chances.extend(has_fraction.then(|| formula.source.place.clone()));
                self.book.sources.push(formula.source.clone());
                Some(formula)
            }
            Err(mistakes) => {
                for mistake in mistakes {
                    let [start, end] = [mistake.span.start, mistake.span.end].map(|at| self.in_file(item, at));
                    self.refuse(start..end, |_| mistake.message);
                }
                None
            }
        }
    }

    /// Where a byte of a string's value is in the file, which has its quotation marks and escapes as well.
    fn in_file(&self, item: &Item, offset: usize) -> usize {
        let span = item.value.span();
        let written = self.text.get(span.clone()).unwrap_or_default();
        let opening = ["\"\"\"\n", "'''\n", "\"\"\"", "'''"].into_iter().find(|it| written.starts_with(it));
        let mut rest = written.get(opening.map_or(1, str::len)..).unwrap_or_default();
        for _ in item.as_text().and_then(|text| text.get(..offset)).unwrap_or_default().chars() {
            while let Some(after_break) = rest.strip_prefix("\\\n").filter(|_| written.starts_with('"')) {
                rest = after_break.trim_start();
            }
            let length = match rest.as_bytes() {
                [b'\\', b'u', ..] if written.starts_with('"') => 6,
                [b'\\', ..] if written.starts_with('"') => 2,
                _ => 1,
            };
            rest = &rest[rest.ceil_char_boundary(length)..];
        }
        span.end - rest.len()
    }
}

/// Whether it looks like a chance written as a fraction.
pub fn is_fraction(expression: &Expr<formula::Variable>) -> bool {
    expression.as_number().is_some_and(|number| 0.0 < number && number < 1.0)
}
