//! Percentages with two decimals, held exactly.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::InputError;

/// From 0% to 100%, in hundredths of a percent. Parses from `12.5` or `12.5%`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "f64", try_from = "f64")]
pub struct Percent(u32);

impl Percent {
    /// The hundredths in 100%.
    pub const WHOLE: u32 = 10_000;

    pub fn hundredths(self) -> u32 {
        self.0
    }

    /// What is left of 100%.
    pub fn rest(self) -> Self {
        Self(Self::WHOLE - self.0)
    }

    /// From 0 to 1.
    pub fn share(self) -> f64 {
        f64::from(self.0) / f64::from(Self::WHOLE)
    }

    /// Parses `text`, calling it `what` if it is refused.
    pub fn read(what: &str, text: &str) -> Result<Self, InputError> {
        let text = text.trim();
        match parse_hundredths(text.strip_suffix('%').unwrap_or(text)) {
            Some(hundredths) if hundredths <= Self::WHOLE => Ok(Self(hundredths)),
            _ => Err(InputError::new(what, "a percentage from 0 to 100, with at most two decimals", text)),
        }
    }

    /// That many hundredths of a percent, stopping at 100%.
    pub fn from_hundredths(hundredths: u32) -> Self {
        Self(hundredths.min(Self::WHOLE))
    }

    /// The number without its sign.
    pub fn number(self) -> String {
        f64::from(self).to_string()
    }
}

/// A number with at most two decimals and no sign, in hundredths.
pub(super) fn parse_hundredths(number: &str) -> Option<u32> {
    let number = number.trim();
    let (whole, decimals) = number.split_once('.').unwrap_or((number, ""));
    let is_number = number.bytes().any(|byte| byte.is_ascii_digit()) && whole.bytes().all(|byte| byte.is_ascii_digit());
    let decimals = decimals.trim_end_matches('0');
    format!("0{whole}{decimals:0<2}").parse().ok().filter(|_| is_number && decimals.len() <= 2)
}

impl FromStr for Percent {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Self::read("The value", text)
    }
}

impl From<Percent> for f64 {
    fn from(percent: Percent) -> Self {
        f64::from(percent.0) / 100.0
    }
}

impl TryFrom<f64> for Percent {
    type Error = InputError;

    fn try_from(number: f64) -> Result<Self, InputError> {
        number.to_string().parse()
    }
}

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}%", self.number())
    }
}
