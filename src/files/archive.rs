//! The latest battles, kept as replay files in the data folder.

use std::path::PathBuf;
use std::time::Duration;

use web_time::{SystemTime, UNIX_EPOCH};

use super::disk;
use super::replay::{Replay, Summary};
use super::store::{Store, StoreError, disk_error, save_file};

/// How many battles are kept.
pub const KEPT: usize = 30;

/// A battle in the archive.
#[derive(Clone, Debug)]
pub struct Archived {
    pub path: PathBuf,
    pub when: SystemTime,
    /// Or why it cannot be read.
    pub summary: Result<Summary, String>,
}

/// Each file is named after its milliseconds since 1970. Newest first.
fn files(store: &Store) -> Vec<(u64, PathBuf)> {
    let entries = store.folder().map(|folder| disk::list(&folder.join("battles"))).unwrap_or_default();
    let numbered = |path: PathBuf| Some((path.file_name()?.to_str()?.strip_suffix(".json")?.parse().ok()?, path));
    let mut files: Vec<_> = entries.into_iter().filter_map(numbered).collect();
    files.sort_by(|one, other| other.cmp(one));
    files
}

/// The latest battles, newest first.
pub fn list(store: &Store) -> Vec<Archived> {
    let describe = |(stamp, path): (u64, PathBuf)| Archived {
        when: UNIX_EPOCH.checked_add(Duration::from_millis(stamp)).unwrap_or(UNIX_EPOCH),
        summary: Summary::open(&path).map_err(|error| error.to_string()),
        path,
    };
    files(store).into_iter().map(describe).collect()
}

/// Adds a battle, unless it is the latest one over again, and drops the oldest beyond [`KEPT`].
pub fn add(store: &Store, replay: &Replay) -> Result<(), StoreError> {
    let _lock = store.lock()?;
    let folder = store.folder()?.join("battles");
    disk::sweep(&folder);
    let older = files(store);
    let bytes = replay.to_bytes();
    if older.first().is_some_and(|(_, latest)| disk::read_whole(latest).is_ok_and(|latest| latest == bytes)) {
        return Ok(());
    }
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64;
    let path =
        folder.join(format!("{}.json", older.first().map_or(now, |(newest, _)| now.max(newest.saturating_add(1)))));
    save_file(&path, &bytes)?;
    // A file that is damaged, or from a newer version, is not ours to drop.
    for (_, path) in older.iter().skip(KEPT - 1).filter(|(_, path)| Summary::open(path).is_ok()) {
        disk::remove_file(path).map_err(disk_error("remove", path))?;
    }
    Ok(())
}
