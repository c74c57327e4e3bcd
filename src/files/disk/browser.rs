//! Files in a browser, kept by `web/files.js`. The data folder is the site's storage. Any other path is a file that
//! was given to the page, or when it is written, a download.

use std::fs::TryLockError;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};
use wasm_bindgen::prelude::*;

use super::{MEGABYTE, Stamp, too_large};

/// `web/files.js` has the same name.
const DATA_FOLDER: &str = "browser storage";

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    fn stored(path: &str) -> Option<String>;
    /// It never fails: what the browser refuses is kept in memory, and the page says so.
    fn store(path: &str, text: Option<String>);
    /// Returns whether there was room.
    #[wasm_bindgen(js_name = moveStored)]
    fn move_stored(from: &str, to: &str) -> bool;
    fn given(path: &str) -> Option<Vec<u8>>;
    fn download(name: &str, bytes: &[u8]);
    /// Milliseconds since 1970, and the length.
    fn stamp(path: &str) -> Option<Vec<f64>>;
    fn children(folder: &str) -> Vec<String>;
    #[wasm_bindgen(js_name = isFirstTab)]
    fn is_first_tab() -> bool;
}

fn key(path: &Path) -> &str {
    path.to_str().unwrap_or_default()
}

fn not_found() -> io::Error {
    io::Error::new(io::ErrorKind::NotFound, "this browser does not have it. Open it here, or drop it on the page")
}

pub fn data_folder() -> Option<PathBuf> {
    Some(DATA_FOLDER.into())
}

impl Stamp {
    /// `None` if there is no such file.
    pub fn of(path: &Path) -> Option<Self> {
        let [modified, length] = stamp(key(path))?.try_into().ok()?;
        Some(Self { modified: Duration::from_millis(modified as u64), length: length as u64 })
    }
}

pub fn exists(path: &Path) -> bool {
    is_file(path) || is_folder(path)
}

pub fn is_file(path: &Path) -> bool {
    Stamp::of(path).is_some()
}

pub fn is_folder(path: &Path) -> bool {
    !list(path).is_empty()
}

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    one == other
}

pub fn list(folder: &Path) -> Vec<PathBuf> {
    children(key(folder)).into_iter().map(|name| folder.join(name)).collect()
}

/// The bytes of a file, refused if there are more than `megabytes`.
pub fn read(path: &Path, megabytes: u64) -> io::Result<Vec<u8>> {
    let is_too_large = Stamp::of(path).is_some_and(|stamp| stamp.length > megabytes * MEGABYTE);
    if is_too_large { Err(too_large(megabytes)) } else { read_whole(path) }
}

pub fn read_whole(path: &Path) -> io::Result<Vec<u8>> {
    if !path.starts_with(DATA_FOLDER) {
        return given(key(path)).ok_or_else(not_found);
    }
    let packed = BASE64_STANDARD.decode(stored(key(path)).ok_or_else(not_found)?).map_err(io::Error::other)?;
    let mut bytes = Vec::new();
    DeflateDecoder::new(&packed[..]).read_to_end(&mut bytes).map(|_| bytes)
}

/// A site has room for about 5 MB of text, so saved files are compressed.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path.starts_with(DATA_FOLDER) {
        let mut packed = Vec::new();
        DeflateEncoder::new(bytes, Compression::default()).read_to_end(&mut packed)?;
        store(key(path), Some(BASE64_STANDARD.encode(packed)));
    } else {
        download(key(path), bytes);
    }
    Ok(())
}

pub fn rename(from: impl AsRef<Path>, to: impl AsRef<Path>) -> io::Result<()> {
    if move_stored(key(from.as_ref()), key(to.as_ref())) { Ok(()) } else { Err(io::ErrorKind::StorageFull.into()) }
}

pub fn remove_file(path: impl AsRef<Path>) -> io::Result<()> {
    store(key(path.as_ref()), None);
    Ok(())
}

/// A folder is only the start of its files' paths.
pub fn create_dir_all(_: impl AsRef<Path>) -> io::Result<()> {
    Ok(())
}

pub fn canonicalize(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    if exists(path.as_ref()) { absolute(path) } else { Err(not_found()) }
}

pub fn absolute(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    Ok(path.as_ref().to_owned())
}

pub fn behind_links(path: &Path) -> io::Result<PathBuf> {
    absolute(path)
}

/// A write here is all or nothing by itself.
pub fn sweep(_: &Path) {}

/// A tab makes each save in one go, so writers need no lock. The first tab holds one from before the game starts.
pub struct Lock;

impl Lock {
    pub fn wait_for(_: &Path) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn if_free(_: &Path) -> Result<Self, TryLockError> {
        if is_first_tab() { Ok(Self) } else { Err(TryLockError::WouldBlock) }
    }
}
