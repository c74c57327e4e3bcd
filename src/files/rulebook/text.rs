//! A rulebook's text, whatever its line ends.

use super::faults::Faults;
use super::tables;
use crate::files::disk;
use crate::rules::rulebook::Rulebook;

pub const MOST_MEGABYTES: u64 = 20;

/// `file` is what messages call the text.
pub fn parse(text: &str, file: &str) -> Result<Rulebook, Faults> {
    if text.len() as u64 > MOST_MEGABYTES * disk::MEGABYTE {
        return Err(Faults::of_file(file, format_args!("it is larger than the limit of {MOST_MEGABYTES} MB")));
    }
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let book = tables::read(&text, file)?;
    Ok(Rulebook { text, ..book })
}

/// A rulebook travels as its text.
impl serde::Serialize for Rulebook {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.text)
    }
}

impl<'de> serde::Deserialize<'de> for Rulebook {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        parse(&String::deserialize(deserializer)?, "the rulebook").map_err(serde::de::Error::custom)
    }
}
