//! Noticing that another program has saved a file.

use std::path::Path;
use std::time::Duration;

use crate::analysis::{Cancelled, Progress};
use crate::files::disk::Stamp;

/// Returns a stamp other than `known`, once the file has kept it for a moment.
pub fn wait_for_change(path: &Path, known: Option<Stamp>, progress: &Progress) -> Result<Option<Stamp>, Cancelled> {
    wait_until_changed(|| Stamp::of(path), known, progress)
}

/// The same for whatever `look` gives.
pub fn wait_until_changed<S: Clone + PartialEq>(
    look: impl Fn() -> S,
    known: S,
    progress: &Progress,
) -> Result<S, Cancelled> {
    const LOOK_EVERY: Duration = Duration::from_millis(400);
    let mut last = known.clone();
    loop {
        std::thread::sleep(LOOK_EVERY);
        progress.check()?;
        let stamp = look();
        if std::mem::replace(&mut last, stamp.clone()) == stamp && stamp != known {
            return Ok(stamp);
        }
    }
}
