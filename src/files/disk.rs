//! Reading with a limit, and writing all or nothing.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

pub const MEGABYTE: u64 = 1 << 20;

/// The start of the names of files that are still being written.
pub(super) const UNFINISHED: &str = ".ironroll-unfinished-";

/// The bytes of a file, refused if there are more than `megabytes`.
pub fn read(path: &Path, megabytes: u64) -> io::Result<Vec<u8>> {
    let limit = megabytes * MEGABYTE;
    let too_large = || io::Error::other(format!("it is larger than the limit of {megabytes} MB"));
    let file = File::open(path)?;
    if file.metadata()?.len() > limit {
        return Err(too_large());
    }
    // A pipe has no length to check beforehand.
    let mut bytes = Vec::new();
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
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut file = tempfile::Builder::new().prefix(UNFINISHED).make_in(folder, |path| File::create_new(path))?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    // Makes the rename itself survive a power cut. Not every system can sync a folder.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}
