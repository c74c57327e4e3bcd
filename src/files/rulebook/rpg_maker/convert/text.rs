//! TOML that is laid out for people to read.

use toml_edit::{InlineTable, Key, Value};

use crate::files::rulebook::edit::{number, typed};

pub type Fields = Vec<(String, Value)>;

pub fn field(key: impl ToString, value: impl Into<Value>) -> (String, Value) {
    (key.to_string(), value.into())
}

/// A field that holds a formula. One that is only a number is written as a number.
pub fn formula(key: impl ToString, text: impl AsRef<str>) -> (String, Value) {
    field(key, typed(text.as_ref()))
}

pub fn numeric(key: impl ToString, value: f64) -> (String, Value) {
    field(key, number(tidy(value)))
}

pub fn inline(fields: impl IntoIterator<Item = (String, Value)>) -> Value {
    InlineTable::from_iter(fields).into()
}

pub fn list(items: impl IntoIterator<Item = impl Into<Value>>) -> Value {
    Value::from_iter(items)
}

/// A field with a list or a table, unless that would be empty.
pub fn unless_empty(key: &str, value: Value) -> Option<(String, Value)> {
    let is_empty =
        value.as_array().is_some_and(|it| it.is_empty()) || value.as_inline_table().is_some_and(|it| it.is_empty());
    (!is_empty).then(|| field(key, value))
}

/// Without the noise of binary fractions, and within what any field of the editor can hold.
pub fn tidy(value: f64) -> f64 {
    const MOST: f64 = 999_999_999.0;
    (value.clamp(-MOST, MOST) * 1e6).round() / 1e6 + 0.0
}

/// The product of some formulas, none of which is a sum.
pub fn product(factors: impl IntoIterator<Item = Option<String>>) -> String {
    let factors: Vec<_> = factors.into_iter().flatten().filter(|it| it != "1").collect();
    if factors.is_empty() { "1".to_owned() } else { factors.join(" * ") }
}

#[derive(Default)]
pub struct Text(pub String);

impl Text {
    pub fn line(&mut self, line: &str) {
        self.0.extend([line, "\n"]);
    }

    /// A table under a heading such as `[skills.Fire]`.
    pub fn table(&mut self, path: &[&str], fields: impl IntoIterator<Item = (String, Value)>) {
        self.line(&format!("\n[{}]", dotted(path)));
        self.fields(fields);
    }

    /// The next of a list of tables.
    pub fn item(&mut self, path: &[&str], fields: impl IntoIterator<Item = (String, Value)>) {
        self.line(&format!("\n[[{}]]", dotted(path)));
        self.fields(fields);
    }

    /// A list with several items, and tables among them, has a line for each.
    pub fn fields(&mut self, fields: impl IntoIterator<Item = (String, Value)>) {
        for (key, mut value) in fields {
            if let Some(list) = value.as_array_mut().filter(|it| it.len() > 1 && it.iter().any(Value::is_inline_table))
            {
                list.iter_mut().for_each(|item| item.decor_mut().set_prefix("\n  "));
                list.set_trailing_comma(true);
                list.set_trailing("\n");
            }
            self.line(&format!("{} = {value}", Key::new(key)));
        }
    }
}

fn dotted(path: &[&str]) -> String {
    path.iter().map(|&key| Key::new(key).to_string()).collect::<Vec<_>>().join(".")
}
