//! Watching and stopping long work from another thread.

use std::any::Any;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

/// The work was stopped before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cancelled;

/// Shared between the work and whoever waits for it.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU64,
    total: AtomicU64,
    cancelled: Arc<AtomicBool>,
    draft: Mutex<Option<Box<dyn Any + Send>>>,
}

impl Progress {
    /// Does work that nobody can cancel.
    pub fn unwatched<T>(work: impl FnOnce(&Self) -> Result<T, Cancelled>) -> T {
        work(&Self::default()).expect("nothing else holds the progress, so nothing can cancel it")
    }

    /// For a part of the work that stops with the rest, but whose steps are not counted.
    pub fn uncounted(&self) -> Self {
        Self { cancelled: self.cancelled.clone(), ..Self::default() }
    }

    /// Announces more steps to come.
    pub fn expect(&self, steps: u64) {
        self.total.fetch_add(steps, Relaxed);
    }

    /// Counts steps as done.
    pub fn advance(&self, steps: u64) {
        self.done.fetch_add(steps, Relaxed);
    }

    /// Leaves a rough answer, in place of any that has not been taken.
    pub fn offer_draft<T: Any + Send>(&self, draft: T) {
        *self.draft.lock().unwrap_or_else(PoisonError::into_inner) = Some(Box::new(draft));
    }

    /// The latest rough answer, if there is a new one of this type.
    pub fn take_draft<T: Any>(&self) -> Option<T> {
        let draft = self.draft.lock().unwrap_or_else(PoisonError::into_inner).take()?;
        draft.downcast().ok().map(|draft| *draft)
    }

    /// Whether the work should go on.
    pub fn check(&self) -> Result<(), Cancelled> {
        if self.cancelled.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// From 0 to 1.
    pub fn share(&self) -> f32 {
        (self.done.load(Relaxed) as f32 / self.total.load(Relaxed).max(1) as f32).min(1.0)
    }
}
