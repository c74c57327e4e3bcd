//! The one way to files: the real ones on a desktop, and in a browser its storage and the files given to the page.
//!
//! Both sides have the same functions. `std::fs`, and the methods of `Path` that use it, fail in a browser.

#[cfg_attr(not(target_arch = "wasm32"), path = "desktop.rs")]
#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
mod system;

use std::io;
use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use system::*;

pub const MEGABYTE: u64 = 1 << 20;

/// Changes whenever a file does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    /// Since 1970.
    modified: Duration,
    length: u64,
}

fn too_large(megabytes: u64) -> io::Error {
    io::Error::other(format!("it is larger than the limit of {megabytes} MB"))
}

/// A name's extension, in lower case. The ends of `results.2026` and `St. Mary` are not extensions.
pub fn extension(path: &Path) -> Option<String> {
    let extension = path.extension()?.to_str()?.to_lowercase();
    (extension.chars().all(char::is_alphanumeric) && extension.contains(char::is_alphabetic)).then_some(extension)
}
