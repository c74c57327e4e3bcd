//! Reading with a limit, and writing all or nothing.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

pub const MEGABYTE: u64 = 1 << 20;

/// The start of the names of files that are still being written.
pub(super) const UNFINISHED: &str = ".ironroll-unfinished-";

/// Changes whenever a file does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    /// Since 1970.
    modified: Duration,
    length: u64,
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
    let too_large = || io::Error::other(format!("it is larger than the limit of {megabytes} MB"));
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    if length > limit {
        return Err(too_large());
    }
    // A pipe has no length to check beforehand.
    let mut bytes = Vec::with_capacity(length as usize + 1);
    file.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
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
    file.as_file().sync_all()?;
    let mut unfinished = file.into_temp_path();
    retry_while_in_use(|| fs::rename(&unfinished, &path))?;
    unfinished.disable_cleanup(true);
    // Makes the rename itself survive a power cut. Not every system can sync a folder.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// The file that a path names once its symbolic links are followed, whether or not that file exists yet.
pub(super) fn behind_links(path: &Path) -> io::Result<PathBuf> {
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

/// A name's extension, in lower case. The ends of `results.2026` and `St. Mary` are not extensions.
pub fn extension(path: &Path) -> Option<String> {
    let extension = path.extension()?.to_str()?.to_lowercase();
    (extension.chars().all(char::is_alphanumeric) && extension.contains(char::is_alphabetic)).then_some(extension)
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
