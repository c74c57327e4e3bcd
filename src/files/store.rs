//! The data folder, and the care that keeps anything in it from being lost.

use std::fs::TryLockError;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::disk::{self, Lock, Stamp};
use super::format::{Format, FormatError};

/// Something kept as one JSON file in the data folder.
pub trait Document: Default {
    /// The file's name, without `.json`.
    const NAME: &'static str;
    const FORMAT: Format;
    /// What the file holds in the newest version of its format, apart from the version itself.
    type File: Serialize + DeserializeOwned;

    fn file_name() -> String {
        format!("{}.json", Self::NAME)
    }

    fn to_file(&self) -> Self::File;
    /// The version to write. An older one that says the same can be opened by older releases too.
    fn version_needed(_file: &Self::File) -> u32 {
        Self::FORMAT.version()
    }
    /// Checks what was read, or says what is wrong with it.
    fn from_file(file: Self::File) -> Result<Self, String>;
}

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("there is no home folder to save in: set IRONROLL_HOME to a folder")]
    Homeless,
    #[error("{} was saved by a newer Ironroll (format {found}; this one reads up to {known}), so it is left alone. Update Ironroll to use it", path.display())]
    Newer { path: PathBuf, found: u64, known: u32 },
    #[error("{} could not be read when Ironroll started, so it is left alone. Start Ironroll again to use it", path.display())]
    Unread { path: PathBuf },
    #[error("cannot {verb} {}: {source}", path.display())]
    Disk { verb: &'static str, path: PathBuf, source: io::Error },
}

pub(super) fn disk_error(verb: &'static str, path: &Path) -> impl FnOnce(io::Error) -> StoreError {
    move |source| StoreError::Disk { verb, path: path.to_owned(), source }
}

/// Writes a file in one of the data folder's own folders, which may not be there yet.
pub(super) fn save_file(path: &Path, bytes: &[u8]) -> Result<(), StoreError> {
    let folder = path.parent().map_or(Ok(()), disk::create_dir_all);
    folder.and_then(|()| disk::write(path, bytes)).map_err(disk_error("save", path))
}

#[derive(Serialize)]
struct Versioned<File> {
    format: u32,
    #[serde(flatten)]
    contents: File,
}

/// A document as it is written, with the oldest version that can hold it.
pub(super) fn versioned<D: Document>(document: &D) -> impl Serialize + use<D> {
    let contents = document.to_file();
    Versioned { format: D::version_needed(&contents), contents }
}

/// The data folder. Every method takes `warn`, which is told of any damaged file that was set aside.
#[derive(Clone, Debug)]
pub struct Store {
    folder: Option<PathBuf>,
}

impl Store {
    pub fn usual() -> Self {
        Self { folder: disk::data_folder() }
    }

    #[cfg(test)]
    pub fn at(folder: &Path) -> Self {
        Self { folder: Some(folder.to_owned()) }
    }

    pub fn folder(&self) -> Result<&Path, StoreError> {
        self.folder.as_deref().ok_or(StoreError::Homeless)
    }

    fn path<D: Document>(&self) -> Result<PathBuf, StoreError> {
        Ok(self.folder()?.join(D::file_name()))
    }

    /// The stamp of the document's file, if there is one.
    pub fn stamp<D: Document>(&self) -> Option<Stamp> {
        Stamp::of(&self.path::<D>().ok()?)
    }

    /// The saved document, or an empty one if there is none.
    pub fn load<D: Document>(&self, warn: &mut dyn FnMut(String)) -> Result<D, StoreError> {
        let Ok(path) = self.path::<D>() else { return Ok(D::default()) };
        match read(&path)? {
            Ok(document) => Ok(document),
            Err(damage) => {
                let _lock = self.lock().map_err(|_| damaged_in_place(&path, &damage))?;
                read_or_set_aside(&path, warn)
            }
        }
    }

    /// Applies `change` to what is saved *now*, under a lock, so that other processes' changes are kept.
    /// Nothing is written if `change` refuses.
    pub fn update<D: Document, T, E: From<StoreError>>(
        &self,
        warn: &mut dyn FnMut(String),
        change: impl FnOnce(&mut D) -> Result<T, E>,
    ) -> Result<T, E> {
        let path = self.path::<D>()?;
        let _lock = self.lock()?;
        let mut document: D = read_or_set_aside(&path, warn)?;
        let result = change(&mut document)?;
        let text = serde_json::to_string_pretty(&versioned(&document)).map_err(io::Error::from);
        text.and_then(|text| disk::write(&path, (text + "\n").as_bytes())).map_err(disk_error("save", &path))?;
        Ok(result)
    }

    /// Replaces the document. A file that `is_unread` by this process is left alone, whatever it holds.
    pub fn save<D: Document>(
        &self,
        document: D,
        is_unread: bool,
        warn: &mut dyn FnMut(String),
    ) -> Result<(), StoreError> {
        self.update(warn, |saved: &mut D| {
            if is_unread && self.stamp::<D>().is_some() {
                return Err(StoreError::Unread { path: self.path::<D>()? });
            }
            *saved = document;
            Ok(())
        })
    }

    /// Makes this the one window that saves here, for as long as the file is locked.
    pub fn claim(&self) -> Result<Lock, TryLockError> {
        let folder = self.folder().map_err(|error| TryLockError::Error(io::Error::other(error)))?;
        disk::create_dir_all(folder).map_err(TryLockError::Error)?;
        Lock::if_free(&folder.join("window.lock"))
    }

    /// Waits until no other process is writing here.
    pub(super) fn lock(&self) -> Result<Lock, StoreError> {
        let folder = self.folder()?;
        let lock = disk::create_dir_all(folder).and_then(|()| Lock::wait_for(&folder.join("lock")));
        lock.inspect(|_| disk::sweep(folder)).map_err(disk_error("save in", folder))
    }
}

/// The document, or what is wrong with its contents.
fn read<D: Document>(path: &Path) -> Result<Result<D, String>, StoreError> {
    let bytes = match disk::read_whole(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(Ok(D::default()));
        }
        other => other.map_err(disk_error("read", path))?,
    };
    let text = super::encoding::decode(&bytes).map(|(text, _)| text).unwrap_or_default();
    match D::FORMAT.read(&text) {
        Ok(file) => Ok(D::from_file(file)),
        Err(FormatError::Newer { found, known }) => Err(StoreError::Newer { path: path.to_owned(), found, known }),
        Err(damage) => Ok(Err(damage.to_string())),
    }
}

fn read_or_set_aside<D: Document>(path: &Path, warn: &mut dyn FnMut(String)) -> Result<D, StoreError> {
    read(path)?.or_else(|damage| {
        // A link stays where it is, so that the next save still goes through it.
        let file = disk::behind_links(path).map_err(disk_error("read", path))?;
        let mut numbered = (1_u64..).map(|number| file.with_extension(format!("damaged-{number}.json")));
        let aside = numbered.find(|path| !disk::exists(path) && !path.is_symlink()).unwrap_or_default();
        disk::rename(&file, &aside).map_err(|_| damaged_in_place(path, &damage))?;
        warn(format!("{} is damaged ({damage}). It was set aside as {}", path.display(), aside.display()));
        Ok(D::default())
    })
}

fn damaged_in_place(path: &Path, damage: &str) -> StoreError {
    disk_error("read", path)(io::Error::other(format!("it is damaged ({damage}), and could not be set aside")))
}
