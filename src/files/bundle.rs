//! All of a data folder as one file, which carries a person's work between browsers and desktops. It is a ZIP archive.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::disk::{self, MEGABYTE};
use super::format::{Format, FormatError};
use super::store::{Document, Store, StoreError, disk_error, save_file};

/// Both of the file, and of what it unpacks to.
pub const MOST_MEGABYTES: u64 = 500;
/// The entry that has the bundle's own version.
const MARK: &str = "ironroll-work";
const FORMAT: Format = Format::FIRST;
/// Each folder that is carried, and the extension of its files.
const FOLDERS: [(&str, &str); 3] = [("", ".json"), ("rulebooks/", ".toml"), ("battles/", ".json")];

/// The files, by their paths in the data folder.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bundle(BTreeMap<String, Vec<u8>>);

/// Whether a path is of a kind that is carried. No such path leads out of the data folder.
fn is_carried(path: &str) -> bool {
    let is_plain =
        |name: &str| !name.starts_with('.') && !name.contains(|it: char| it.is_control() || "/\\:".contains(it));
    FOLDERS
        .iter()
        .any(|(folder, extension)| path.strip_prefix(folder).is_some_and(is_plain) && path.ends_with(extension))
}

impl Bundle {
    pub fn of(store: &Store) -> Result<Self, StoreError> {
        let mut files = BTreeMap::new();
        for (folder, _) in FOLDERS {
            for file in disk::list(&store.folder()?.join(folder)) {
                let path = format!("{folder}{}", file.file_name().unwrap_or_default().display());
                if is_carried(&path) && disk::is_file(&file) {
                    files.insert(path, disk::read_whole(&file).map_err(disk_error("read", &file))?);
                }
            }
        }
        Ok(Self(files))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// How many files it has in one of the data folder's own folders.
    pub fn count_in(&self, folder: &str) -> usize {
        self.0.keys().filter(|path| path.split_once('/').is_some_and(|(first, _)| first == folder)).count()
    }

    pub fn to_bytes(&self) -> io::Result<Vec<u8>> {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        let mark = format!("{{\"format\": {}}}\n", FORMAT.version()).into_bytes();
        for (path, bytes) in [(MARK, &mark)].into_iter().chain(self.0.iter().map(|(path, bytes)| (&path[..], bytes))) {
            archive.start_file(path, SimpleFileOptions::default())?;
            archive.write_all(bytes)?;
        }
        Ok(archive.finish()?.into_inner())
    }

    /// Whether a file begins as a bundle does.
    pub fn resembles(bytes: &[u8]) -> bool {
        bytes.starts_with(b"PK")
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        fn damaged(error: impl std::fmt::Display) -> String {
            format!("it is damaged or cut short ({error})")
        }
        let too_large = || format!("it unpacks to more than the limit of {MOST_MEGABYTES} MB");
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let (mut files, mut room) = (BTreeMap::new(), MOST_MEGABYTES * MEGABYTE);
        if archive.decompressed_size().is_some_and(|size| size > room.into()) {
            return Err(too_large());
        }
        for index in 0..archive.len() {
            let (entry, mut bytes) = (archive.by_index(index).map_err(damaged)?, Vec::new());
            let path = entry.name().map_err(damaged)?.to_string();
            if path == MARK || is_carried(&path) {
                // The sizes that a file declares may be false.
                let size = entry.take(room + 1).read_to_end(&mut bytes).map_err(damaged)?;
                room = room.checked_sub(size as u64).ok_or_else(too_large)?;
                files.insert(path, bytes);
            }
        }
        let mark = files.remove(MARK).ok_or("it is a ZIP archive, but not one of Ironroll's saved work")?;
        FORMAT.migrations_due(&String::from_utf8_lossy(&mark)).map_err(|error| explained(&error))?;
        Ok(Self(files))
    }

    /// One of its documents, if it has that one.
    pub fn document<D: Document>(&self) -> Result<Option<D>, String> {
        let name = D::file_name();
        let read = |bytes: &Vec<u8>| {
            let (text, _) = super::encoding::decode(bytes)?;
            D::from_file(D::FORMAT.read(&text).map_err(|error| explained(&error))?)
        };
        self.0.get(&name).map(read).transpose().map_err(|reason| format!("in its {name}, {reason}"))
    }

    /// The same without one of its documents.
    pub fn without<D: Document>(mut self) -> Self {
        self.0.remove(&D::file_name());
        self
    }

    /// Writes each file over any of the same name. Other files stay.
    pub fn write_to(&self, store: &Store) -> Result<(), StoreError> {
        let _lock = store.lock()?;
        // If room runs out, it is battles that are left over.
        let (battles, others): (Vec<_>, Vec<_>) = self.0.iter().partition(|(path, _)| path.starts_with("battles/"));
        for (path, bytes) in others.into_iter().chain(battles) {
            save_file(&store.folder()?.join(path), bytes)?;
        }
        Ok(())
    }
}

fn explained(error: &FormatError) -> String {
    match error {
        FormatError::Newer { .. } => format!("{error}. It needs a newer Ironroll"),
        _ => error.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn zipped(entries: &[(&str, &str)]) -> Vec<u8> {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, text) in entries {
            archive.start_file(*path, SimpleFileOptions::default()).unwrap();
            archive.write_all(text.as_bytes()).unwrap();
        }
        archive.finish().unwrap().into_inner()
    }

    #[test]
    fn only_paths_inside_the_data_folder_are_taken() {
        let strays = ["../a.json", "/a.json", "rulebooks/../../a.toml", "C:a.json", "..\\a.json", "a.exe", "x/a.json"];
        let entries = [(MARK, r#"{"format": 1}"#), ("rulebooks/Mine.toml", "")];
        let entries: Vec<_> = entries.into_iter().chain(strays.map(|path| (path, "{}"))).collect();
        assert_eq!(
            Vec::from_iter(Bundle::from_bytes(&zipped(&entries)).unwrap().0.into_keys()),
            ["rulebooks/Mine.toml"]
        );
    }

    #[test]
    fn one_that_is_cut_short_too_new_or_something_else_is_refused() {
        let whole = Bundle::default().to_bytes().unwrap();
        for (bytes, reason) in [
            (whole[..whole.len() - 9].to_vec(), "cut short"),
            (zipped(&[(MARK, r#"{"format": 2}"#)]), "needs a newer Ironroll"),
            (zipped(&[("roster.json", "{}")]), "not one of Ironroll's"),
        ] {
            let refusal = Bundle::from_bytes(&bytes).unwrap_err();
            assert!(refusal.contains(reason), "{refusal}");
        }
    }
}
