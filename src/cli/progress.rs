//! A progress bar on stderr, for work that turns out to be long.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::{Failure, tell};
use crate::analysis::{Cancelled, Progress};

/// Where no bar can be drawn, a line is written this often instead.
const LINE_EVERY: Duration = Duration::from_secs(15);

/// Does `work`, showing on stderr how far it has got.
pub fn with_bar<T>(work: impl FnOnce(&Progress) -> Result<T, Cancelled>) -> Result<T, Failure> {
    const STEPS: f32 = 1_000.0;
    let progress = &Progress::default();
    let (finished, still_working) = mpsc::channel::<()>();
    let result = std::thread::scope(|scope| {
        scope.spawn(move || {
            let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%, {eta} left");
            let bar = ProgressBar::new(STEPS as u64).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
            let mut next_line = LINE_EVERY;
            while still_working.recv_timeout(Duration::from_millis(200)) == Err(RecvTimeoutError::Timeout) {
                bar.set_position((progress.share() * STEPS) as u64);
                if bar.is_hidden() && bar.elapsed() >= next_line {
                    tell(format_args!("Still working: {:.0}% done.", (100.0 * progress.share()).floor()));
                    next_line += LINE_EVERY;
                }
            }
            bar.finish_and_clear();
        });
        let _finished = finished;
        work(progress)
    });
    result.map_err(|Cancelled| Failure::System("the work was cancelled".to_owned()))
}
