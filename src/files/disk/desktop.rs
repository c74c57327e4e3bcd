//! Real files: reading with a limit, and writing all or nothing.

use std::fs::{self, File, TryLockError};
pub use std::fs::{canonicalize, create_dir_all, read as read_whole, remove_file, rename};
use std::io::{self, Read, Write};
pub use std::path::absolute;
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use super::{MEGABYTE, Stamp, too_large};

/// The start of the names of files that are still being written.
const UNFINISHED: &str = ".ironroll-unfinished-";

/// `IRONROLL_HOME`, or the platform's usual place.
pub fn data_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("IRONROLL_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    chosen.or_else(|| Some(directories::ProjectDirs::from("", "", "ironroll")?.data_dir().to_owned()))
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    same_file::is_same_file(one, other).unwrap_or(false)
}

/// What is in a folder, in any order. It is nothing if the folder cannot be read.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

/// Keeps other processes out until it is dropped. The system releases it if we are killed.
pub struct Lock(File);

impl Lock {
    pub fn wait_for(file: &Path) -> io::Result<Self> {
        File::create(file).and_then(|file| file.lock().map(|()| Self(file)))
    }

    pub fn if_free(file: &Path) -> Result<Self, TryLockError> {
        File::create(file).map_err(TryLockError::Error).and_then(|file| file.try_lock().map(|()| Self(file)))
    }
}

/// Closing the file is not enough while a child process has a copy of it.
impl Drop for Lock {
    fn drop(&mut self) {
        _ = self.0.unlock();
    }
}

/// Removes what a killed writer left half done. Call it only while holding the writers' lock.
pub fn sweep(folder: &Path) {
    let is_unfinished =
        |file: &PathBuf| file.file_name().is_some_and(|it| it.to_string_lossy().starts_with(UNFINISHED));
    list(folder).into_iter().filter(is_unfinished).for_each(|file| _ = remove_file(file));
}

impl Stamp {
    /// `None` if there is no such file.
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok()?;
        let modified = metadata.modified().ok()?.duration_since(UNIX_EPOCH).unwrap_or_default();
        Some(Self { modified, length: metadata.len() })
    }
}

/// The bytes of a file, refused if there are more than `megabytes`.
pub fn read(path: &Path, megabytes: u64) -> io::Result<Vec<u8>> {
    let limit = megabytes * MEGABYTE;
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    if length > limit {
        return Err(too_large(megabytes));
    }
    // A pipe has no length to check beforehand.
    let mut bytes = Vec::with_capacity(length as usize + 1);
    file.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit { Err(too_large(megabytes)) } else { Ok(bytes) }
}

/// Replaces a file so that, whenever the process dies, it holds either the old bytes or the new.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|it| !it.is_file() || it.permissions().readonly()) {
        // A pipe cannot be swapped for a new file, and a read-only file should not be.
        return fs::write(path, bytes);
    }
    let path = behind_links(path)?;
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut file = tempfile::Builder::new().prefix(UNFINISHED).make_in(folder, |path| File::create_new(path))?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.as_file_mut().write_all(bytes)?;
    unless_unsupported(file.as_file().sync_all())?;
    let mut unfinished = file.into_temp_path();
    retry_while_in_use(|| fs::rename(&unfinished, &path))?;
    unfinished.disable_cleanup(true);
    // Makes the rename itself survive a power cut. Not every system can sync a folder.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// A network share on macOS refuses to sync, and what was written is good all the same.
fn unless_unsupported(synced: io::Result<()>) -> io::Result<()> {
    const MACOS_NOT_SUPPORTED: i32 = 45;
    let is_refusal = |error: &io::Error| {
        matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
            || cfg!(target_os = "macos") && error.raw_os_error() == Some(MACOS_NOT_SUPPORTED)
    };
    synced.or_else(|error| if is_refusal(&error) { Ok(()) } else { Err(error) })
}

/// The file that a path names once its symbolic links are followed, whether or not that file exists yet.
pub fn behind_links(path: &Path) -> io::Result<PathBuf> {
    /// As many as Linux follows.
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..=MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path = path.parent().unwrap_or(Path::new("")).join(target);
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}

/// Windows refuses to replace a file that is open, and a virus scanner or a sync tool soon lets go of it.
fn retry_while_in_use(mut replace: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    const PAUSES: [Duration; 3] = [Duration::from_millis(20), Duration::from_millis(80), Duration::from_millis(300)];
    const WINDOWS_SHARING_VIOLATION: i32 = 32;
    let may_be_in_use = |error: &io::Error| {
        error.kind() == io::ErrorKind::PermissionDenied
            || cfg!(windows) && error.raw_os_error() == Some(WINDOWS_SHARING_VIOLATION)
    };
    let mut pauses = PAUSES.into_iter();
    loop {
        match (replace(), pauses.next()) {
            (Err(error), Some(pause)) if may_be_in_use(&error) => std::thread::sleep(pause),
            (Err(error), None) if may_be_in_use(&error) => {
                return Err(io::Error::new(error.kind(), format!("{error}; another program may have it open")));
            }
            (result, _) => return result,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_in_use_is_tried_again_and_then_explained() {
        let refusing = |mut times: u32| {
            retry_while_in_use(|| {
                times = times.checked_sub(1).ok_or(io::ErrorKind::Other)?;
                if times == 0 { Ok(()) } else { Err(io::ErrorKind::PermissionDenied.into()) }
            })
        };
        assert!(refusing(3).is_ok());
        assert!(refusing(99).unwrap_err().to_string().contains("another program may have it open"));
    }

    #[test]
    fn a_disk_that_cannot_sync_still_saves_but_one_that_fails_to_does_not() {
        assert!(unless_unsupported(Err(io::ErrorKind::Unsupported.into())).is_ok());
        assert!(unless_unsupported(Err(io::ErrorKind::StorageFull.into())).is_err());
    }

    #[test]
    #[cfg(unix)]
    fn saving_goes_through_links_even_to_a_file_that_is_not_there_yet() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        fs::create_dir(path("synced")).unwrap();
        for (link, target) in
            [("first", "second"), ("second", "synced/file"), ("circle", "circle"), ("astray", "gone/file")]
        {
            std::os::unix::fs::symlink(target, path(link)).unwrap();
        }
        write(&path("first"), b"saved").unwrap();
        assert_eq!(fs::read(path("synced/file")).unwrap(), b"saved");
        assert!(write(&path("circle"), b"saved").is_err() && write(&path("astray"), b"saved").is_err());
        assert!(["first", "second", "circle", "astray"].map(path).iter().all(|link| link.is_symlink()));
    }
}
