//! The version that every saved file carries, and the path from older versions to today's.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// Rewrites a file of one version as the next version. It is `None` if the next version only added something.
pub type Migration = Option<fn(&mut Value)>;

/// The items of one of an object's lists, for a migration.
pub(super) fn items<'a>(object: &'a mut Value, list: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    object.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten()
}

/// The history of a saved format. Version 1 needs no migration, and each later version adds one.
#[derive(Clone, Copy)]
pub struct Format {
    /// The first turns version 1 into version 2, and so on.
    pub migrations: &'static [Migration],
}

/// Why a file could not be read as its format.
#[derive(Debug, thiserror::Error)]
pub enum FormatError {
    #[error(transparent)]
    Malformed(#[from] serde_json::Error),
    #[error("it has format {found}, and this Ironroll reads up to format {known}")]
    Newer { found: u64, known: u32 },
    #[error("it has format 0, and formats count from 1")]
    Zero,
}

impl Format {
    /// A format that has never changed.
    pub const FIRST: Self = Self { migrations: &[] };

    /// The newest version that this release knows.
    pub const fn version(self) -> u32 {
        self.migrations.len() as u32 + 1
    }

    /// The migrations that a file has yet to go through, if its version is one that this release knows.
    pub fn migrations_due(self, text: &str) -> Result<&'static [Migration], FormatError> {
        #[derive(Deserialize)]
        struct Head {
            format: u64,
        }
        let found = serde_json::from_str::<Head>(text)?.format;
        let already_applied = usize::try_from(found).unwrap_or(usize::MAX).checked_sub(1).ok_or(FormatError::Zero)?;
        self.migrations.get(already_applied..).ok_or(FormatError::Newer { found, known: self.version() })
    }

    /// Reads a file of any version up to the newest, as the newest.
    pub fn read<File: DeserializeOwned>(self, text: &str) -> Result<File, FormatError> {
        let migrations = self.migrations_due(text)?;
        // Straight from the text takes less memory, and lets an error name its line.
        let from_text = || serde_json::from_str::<File>(text);
        if migrations.iter().all(Option::is_none) {
            return Ok(from_text()?);
        }
        let mut file: Value = serde_json::from_str(text)?;
        migrations.iter().flatten().for_each(|migrate| migrate(&mut file));
        let with_line = |error: serde_json::Error| {
            from_text().err().filter(|located| located.to_string().starts_with(&error.to_string())).unwrap_or(error)
        };
        Ok(serde_json::from_value(file).map_err(with_line)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq, Deserialize)]
    struct Hero {
        health: u32,
        shield: u32,
    }

    const HERO: Format = Format {
        migrations: &[
            Some(|file| file["health"] = file["hp"].take()),
            Some(|file| file["shield"] = file["health"].clone()),
        ],
    };

    #[test]
    fn a_file_goes_through_only_the_migrations_that_came_after_it() {
        let read = |text| HERO.read::<Hero>(text).unwrap();
        assert_eq!(read(r#"{"format": 1, "hp": 7}"#), Hero { health: 7, shield: 7 });
        assert_eq!(read(r#"{"format": 2, "hp": 7, "health": 8}"#), Hero { health: 8, shield: 8 });
        assert_eq!(read(r#"{"format": 3, "health": 8, "shield": 1}"#), Hero { health: 8, shield: 1 });
    }

    #[test]
    fn a_version_that_does_not_exist_is_refused() {
        assert!(matches!(HERO.read::<Hero>(r#"{"format": 4}"#), Err(FormatError::Newer { found: 4, known: 3 })));
        assert!(matches!(HERO.read::<Hero>(r#"{"format": 0}"#), Err(FormatError::Zero)));
    }
}
