//! Tasks on a desktop. Each has a thread of its own: Bevy's `AsyncComputeTaskPool` has a single thread on a small
//! machine, where a minute of Lab work would hold up every save and the computer player.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::task::Poll;

use bevy::platform::cell::SyncCell;

pub(super) use self::start as start_waiting;
use super::{Answering, Job};
use crate::analysis::{Cancelled, Progress, Question};

pub(super) fn ask<Q: Question>(job: Job, question: Q) -> Answering<Q> {
    start(job, move |progress| {
        let answer = in_own_pool(|| question.answer(progress));
        #[cfg(test)]
        answer.iter().for_each(|answer| crate::analysis::worker::check_that_it_travels(&question, answer));
        answer
    })
}

pub(super) fn start<T: Send + 'static>(job: Job, work: impl FnOnce(&Progress) -> T + Send + 'static) -> Task<T> {
    let (sender, result) = mpsc::channel();
    let task = Task { result: SyncCell::new(result), progress: Arc::default() };
    let (progress, spare) = (task.progress.clone(), job.clone());
    let run = move || {
        match panic::catch_unwind(AssertUnwindSafe(|| work(&progress))) {
            // Sending fails only when nobody is waiting any more.
            Ok(value) => _ = sender.send(value),
            Err(panic) => job.fail(panic_message(panic.as_ref())),
        }
        drop(sender);
        job.end();
    };
    if let Err(error) = std::thread::Builder::new().name(spare.doing.to_owned()).spawn(run) {
        spare.fail(&error.to_string());
    }
    task
}

/// In rayon's shared pool a quick question would wait for a long one to end. With a pool each, they share the cores.
fn in_own_pool<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    match rayon::ThreadPoolBuilder::new().build() {
        Ok(pool) => pool.install(work),
        Err(_) => work(),
    }
}

fn panic_message(panic: &(dyn Any + Send)) -> &str {
    let formatted = || panic.downcast_ref::<String>().map(String::as_str);
    panic.downcast_ref::<&str>().copied().or_else(formatted).unwrap_or("no reason was given")
}

/// Work in progress. Dropping it asks the work to stop.
pub struct Task<T> {
    result: SyncCell<Receiver<T>>,
    progress: Arc<Progress>,
}

impl<T> Task<T> {
    /// The result, if the work has ended: `None` if it failed, which has been reported.
    pub fn poll(&mut self) -> Poll<Option<T>> {
        match self.result.get().try_recv() {
            Err(TryRecvError::Empty) => Poll::Pending,
            ended => Poll::Ready(ended.ok()),
        }
    }

    /// Blocks until the work has ended. It is only for a save that something else must follow.
    pub fn wait(mut self) -> Option<T> {
        self.result.get().recv().ok()
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.progress.share()
    }
}

impl<Answer: Any> Task<Result<Answer, Cancelled>> {
    /// A rough answer, if there is a new one.
    pub fn take_draft(&self) -> Option<Answer> {
        self.progress.take_draft()
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
