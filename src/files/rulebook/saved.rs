//! The rulebooks in the data folder, as `rulebooks/TITLE.toml`, and the record of which one is open.

use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::BUILT_IN;
use crate::files::disk;
use crate::files::format::Format;
use crate::files::store::{Document, Store, StoreError, disk_error, save_file};

const FOLDER: &str = "rulebooks";

pub fn path(store: &Store, title: &str) -> Result<PathBuf, StoreError> {
    Ok(store.folder()?.join(FOLDER).join(format!("{title}.toml")))
}

/// In alphabetical order.
pub fn titles(store: &Store) -> Vec<String> {
    let entries = store.folder().map(|folder| disk::list(&folder.join(FOLDER))).unwrap_or_default();
    let title = |file: PathBuf| Some(file.file_name()?.to_str()?.strip_suffix(".toml")?.to_owned());
    let mut titles: Vec<_> = entries.into_iter().filter_map(title).collect();
    titles.sort_by_key(|title| title.to_lowercase());
    titles
}

/// The file of the one with this title, in any letter case.
pub fn find(store: &Store, title: &str) -> Option<PathBuf> {
    path(store, titles(store).iter().find(|it| it.to_lowercase() == title.trim().to_lowercase())?).ok()
}

/// As much of a rulebook's name as every system allows in the name of a file.
pub fn file_stem(name: &str) -> String {
    let allowed: String =
        name.chars().filter(|&it| it.is_alphanumeric() || " -_'()&+,!".contains(it)).take(40).collect();
    let lower = allowed.trim().to_lowercase();
    let is_device = ["con", "prn", "aux", "nul", "com", "lpt"].contains(&lower.trim_end_matches(char::is_numeric));
    if lower.is_empty() || is_device {
        format!("Rulebook {}", allowed.trim()).trim().to_owned()
    } else {
        allowed.trim().to_owned()
    }
}

/// A title for a rulebook of this name that is neither taken nor a built-in one's.
pub fn free_title<'a>(name: &str, taken: impl Iterator<Item = &'a str>) -> String {
    let plain = |title: &str| title.replace([' ', '-', '_'], "").to_lowercase();
    let taken: Vec<_> = taken.map(plain).chain(BUILT_IN.map(|(key, _)| plain(key))).collect();
    let stem = file_stem(name);
    let mut titles = std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem} {number}")));
    titles.find(|title| !taken.contains(&plain(title))).unwrap_or_default()
}

/// Saves a rulebook whose file, if it has one, is `filed_as`. No other file is ever replaced.
pub fn save(store: &Store, filed_as: &mut Option<String>, title: &str, text: &str) -> Result<(), StoreError> {
    let _lock = store.lock()?;
    let (file, old) = (path(store, title)?, filed_as.as_deref().map(|old| path(store, old)).transpose()?);
    let folder = file.parent().unwrap_or(Path::new(""));
    disk::sweep(folder);
    let old = old.filter(|old| disk::exists(old));
    let is_ours = old.as_ref().is_some_and(|old| disk::is_same_file(old, &file));
    if disk::exists(&file) && !is_ours {
        return Err(disk_error("save", &file)(io::Error::other(
            "another rulebook is there. Give this one another name",
        )));
    }
    old.filter(|old| *old != file).map_or(Ok(()), |old| disk::rename(old, &file)).map_err(disk_error("save", &file))?;
    *filed_as = Some(title.to_owned());
    save_file(&file, text.as_bytes())
}

pub fn remove(store: &Store, title: &str) -> Result<(), StoreError> {
    let file = path(store, title)?;
    if disk::exists(&file) { disk::remove_file(&file).map_err(disk_error("remove", &file)) } else { Ok(()) }
}

/// The contents of `rules.json`.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct RulesFile {
    /// `None` for Classic.
    pub open: Option<OpenFile>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct OpenFile {
    #[serde(flatten)]
    pub source: Source,
    pub sides: [SideFile; 2],
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    BuiltIn(String),
    /// A title.
    Saved(String),
    /// The folder of an RPG Maker project. It is new in format 2.
    Project(PathBuf),
    File {
        path: PathBuf,
        /// The whole text, if it has changes that are not in the file.
        unsaved: Option<std::sync::Arc<str>>,
        /// Of the file that those changes were made to.
        stamp: Option<disk::Stamp>,
    },
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SideFile {
    pub team: String,
    pub level: Option<u32>,
    /// "human", or a level of the computer's. `None` for the usual one.
    pub player: Option<String>,
}

impl Document for RulesFile {
    const NAME: &'static str = "rules";
    const FORMAT: Format = Format { migrations: &[None] };
    type File = Self;

    fn version_needed(file: &Self) -> u32 {
        if matches!(file.open, Some(OpenFile { source: Source::Project(_), .. })) { 2 } else { 1 }
    }

    fn to_file(&self) -> Self {
        self.clone()
    }

    fn from_file(file: Self) -> Result<Self, String> {
        Ok(file)
    }
}
