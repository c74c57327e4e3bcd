//! Work on another thread, so that the window never waits for it.

use std::sync::Arc;
use std::thread::{self, JoinHandle};

use crate::analysis::Progress;

/// Work in progress. Dropping it asks the work to stop.
pub struct Job<T> {
    thread: Option<JoinHandle<T>>,
    progress: Arc<Progress>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let progress = Arc::new(Progress::default());
        let shared = progress.clone();
        Self { thread: Some(thread::spawn(move || work(&shared))), progress }
    }

    /// The result, once, if it is ready.
    pub fn poll(&mut self) -> Option<T> {
        self.thread.take_if(|thread| thread.is_finished())?.join().ok()
    }

    /// Waits for the result.
    pub fn finish(mut self) -> Option<T> {
        self.thread.take()?.join().ok()
    }

    pub fn is_running(&self) -> bool {
        self.thread.is_some()
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.progress.share()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
