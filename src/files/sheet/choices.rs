//! A person's answers to what a file leaves open. Commands take them as options, and the window asks for them.

use std::collections::BTreeSet;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::field::{Kind, SheetColumn};
use crate::files::roster::key;
use crate::rules::InputError;
use crate::rules::party::Element;

const HELP_HEADING: &str = "Reading a spreadsheet";

#[derive(Clone, Debug, Default, PartialEq, Eq, clap::Args, Serialize, Deserialize)]
#[serde(default)]
pub struct Choices {
    /// Read the column with this heading or letter as that field, or with HEADING=ignore not at all; repeatable
    #[arg(long = "column", value_name = "HEADING=FIELD", help_heading = HELP_HEADING)]
    pub columns: Vec<ColumnChoice>,

    /// The value for a missing column or a blank cell; repeatable
    #[arg(long = "default", value_name = "FIELD=VALUE", help_heading = HELP_HEADING)]
    pub defaults: Vec<DefaultChoice>,

    /// What one of the sheet's types means; other=none covers the rest; repeatable
    #[arg(long = "type", value_name = "WORD=TYPE", help_heading = HELP_HEADING)]
    pub types: Vec<TypeChoice>,

    /// What the rows become [default: guessed from the headings]
    #[arg(long, value_name = "fighters|teams|characters", hide_possible_values = true, help_heading = HELP_HEADING)]
    pub kind: Option<Kind>,

    /// The row of headings, or 0 if there is none [default: guessed]
    #[arg(long, value_name = "N", help_heading = HELP_HEADING)]
    pub header_row: Option<usize>,

    /// Take the good rows, and list the others
    #[arg(long, help_heading = HELP_HEADING)]
    pub skip_bad_rows: bool,

    /// What bare numbers in a sheet's percentage columns mean; needed if they are all at most 1
    #[arg(long, value_name = "fraction|percent", help_heading = HELP_HEADING)]
    pub percent_as: Option<PercentAs>,

    /// Read only this sheet of a workbook [default: every visible sheet with a header]
    #[arg(long, value_name = "NAME", help_heading = HELP_HEADING)]
    pub sheet: Option<String>,

    #[arg(skip)]
    pub corrections: Vec<Correction>,

    /// The labels of rows that are left out for as long as they are bad.
    #[arg(skip)]
    pub rows_to_skip: BTreeSet<String>,

    /// `None` until it is answered, which is read as Classic. A command takes `--formula` instead.
    #[arg(skip)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub damage: Option<DamageRule>,
}

impl Choices {
    /// The value that was given for a field's blank cells.
    pub fn default_for(&self, field: SheetColumn) -> Option<&str> {
        let given = |field| self.defaults.iter().rfind(|it| it.field == field).map(|it| it.value.as_str());
        given(field).or_else(|| given(SheetColumn::Health).filter(|_| field == SheetColumn::Cr))
    }

    /// The type that was given for one of the sheet's words.
    pub fn type_for(&self, word: &str) -> Option<Element> {
        self.types.iter().rfind(|it| key(&it.word) == key(word)).map(|it| it.element)
    }
}

/// How the sheet's game works out damage.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DamageRule {
    Classic,
    /// One of the usual formulas, by its name.
    Usual(String),
    /// A formula as it was typed.
    Own(String),
}

/// What a bare number in a percentage column means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PercentAs {
    /// 0.25 is 25%
    Fraction,
    /// 0.25 is 0.25%
    Percent,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ColumnChoice {
    /// Or the column's letter.
    pub heading: String,
    /// `None` to leave it unread.
    pub field: Option<SheetColumn>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DefaultChoice {
    pub field: SheetColumn,
    pub value: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TypeChoice {
    pub word: String,
    #[serde(rename = "type")]
    pub element: Element,
}

impl TypeChoice {
    /// Stands for every word that has no other meaning.
    pub const OTHER: &str = "other";
}

/// New text for a cell. It goes by names, so that it follows a row that moves and lapses once the file is mended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Correction {
    /// The row's label.
    pub row: String,
    /// The column's heading or letter.
    pub column: String,
    pub was: String,
    pub now: String,
}

/// The two sides of `LEFT=RIGHT`. A heading may have an equals sign of its own.
fn sides<'a>(text: &'a str, shape: &str) -> Result<(&'a str, &'a str), InputError> {
    let sides = text.rsplit_once('=').map(|(left, right)| (left.trim(), right.trim()));
    sides.filter(|(left, _)| !left.is_empty()).ok_or_else(|| InputError::new("It", shape, text))
}

impl FromStr for ColumnChoice {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let (heading, field) = sides(text, "HEADING=FIELD, as in Vie=Health, or HEADING=ignore")?;
        let field = if field.eq_ignore_ascii_case("ignore") { None } else { Some(field.parse()?) };
        Ok(Self { heading: heading.to_owned(), field })
    }
}

impl FromStr for DefaultChoice {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let (field, value) = sides(text, "FIELD=VALUE, as in Speed=5")?;
        let field: SheetColumn = field.parse()?;
        field.check(value).map(|()| Self { field, value: value.to_owned() })
    }
}

impl FromStr for TypeChoice {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let (word, element) = sides(text, "WORD=TYPE, as in Spear=rock or other=none")?;
        Ok(Self { word: word.to_owned(), element: element.parse()? })
    }
}
