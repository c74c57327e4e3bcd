//! Timing and reporting, for the benchmarks of the odds.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// The median seconds of `work`, over about a second of runs and at least three.
pub fn seconds<T>(mut work: impl FnMut() -> T) -> f64 {
    let (began, mut runs) = (Instant::now(), Vec::new());
    while runs.len() < 3 || began.elapsed() < Duration::from_secs(1) {
        let start = Instant::now();
        black_box(work());
        runs.push(start.elapsed());
    }
    runs.sort();
    runs[runs.len() / 2].as_secs_f64()
}

pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads").install(work)
}

/// The process's peak memory so far, where the system tells.
pub fn peak_memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().trim_end_matches(" kB").parse::<u64>().ok());
    kilobytes.map_or("unknown".to_owned(), |kilobytes| format!("{} MB", kilobytes / 1024))
}

pub fn ratio(what: &str, ratio: f64, target: f64) {
    println!("  {what}: {ratio:.1}× (target {target}×, {})", if ratio >= target { "met" } else { "MISSED" });
}
