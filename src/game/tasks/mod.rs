//! The one way to work in the background: on threads, or in a browser with its workers.

pub mod calculation;
#[cfg_attr(not(target_arch = "wasm32"), path = "threads.rs")]
#[cfg_attr(target_arch = "wasm32", path = "workers.rs")]
mod runner;

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::task::Poll;

use bevy::platform::cell::SyncCell;
use bevy::prelude::*;

pub use runner::Task;

use super::notices::Notices;
use super::order::GameSystems;
use crate::analysis::worker::{Visitor, each_question};
use crate::analysis::{Cancelled, Progress, Question};

pub(super) fn plugin(app: &mut App) {
    struct AddCalculations<'a>(&'a mut App);
    impl Visitor for AddCalculations<'_> {
        fn visit<Q: Question>(&mut self) {
            calculation::plugin::<Q>(self.0);
        }
    }
    let (failures, received) = mpsc::channel();
    app.insert_resource(Tasks { wake_window: Arc::new(|| {}), failures, running: Arc::default() })
        .insert_resource(Failures(SyncCell::new(received)))
        .add_systems(Update, report_failures.in_set(GameSystems::Results));
    each_question(&mut AddCalculations(app));
}

/// Starts background work.
#[derive(Resource)]
pub struct Tasks {
    wake_window: Arc<dyn Fn() + Send + Sync>,
    failures: Sender<String>,
    /// Each task holds a copy while it runs.
    running: Arc<()>,
}

impl Tasks {
    /// Sets how a window that has stopped drawing is told that a task is done.
    pub fn wake_with(&mut self, wake_window: impl Fn() + Send + Sync + 'static) {
        self.wake_window = Arc::new(wake_window);
    }

    /// Whether any work is going on.
    pub fn is_busy(&self) -> bool {
        Arc::strong_count(&self.running) > 1
    }

    /// Starts to answer `question`.
    pub fn ask<Q: Question>(&self, question: Q) -> Answering<Q> {
        runner::ask(self.job(Q::DOING, true), question)
    }

    /// Starts `work`. If it panics, a notice says that Ironroll failed while `doing` it. A browser does it on the spot.
    pub fn start<T: Send + 'static>(
        &self,
        doing: &'static str,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
    ) -> Task<T> {
        runner::start(self.job(doing, true), work)
    }

    /// Like [`Self::start`], for work that the window need not stay awake for.
    pub fn start_unawaited<T: Send + 'static>(
        &self,
        doing: &'static str,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
    ) -> Task<T> {
        runner::start(self.job(doing, false), work)
    }

    /// The same for work that sleeps until something happens outside. In a browser it never runs, and never ends.
    pub fn start_waiting<T: Send + 'static>(
        &self,
        doing: &'static str,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
    ) -> Task<T> {
        runner::start_waiting(self.job(doing, false), work)
    }

    fn job(&self, doing: &'static str, is_awaited: bool) -> Job {
        let (failures, wake_window) = (self.failures.clone(), self.wake_window.clone());
        Job { doing, failures, wake_window, running: is_awaited.then(|| self.running.clone()) }
    }
}

/// What a task has of [`Tasks`] while it runs.
#[derive(Clone)]
struct Job {
    doing: &'static str,
    failures: Sender<String>,
    wake_window: Arc<dyn Fn() + Send + Sync>,
    running: Option<Arc<()>>,
}

impl Job {
    fn fail(&self, reason: &str) {
        // Sending fails only when the window has closed.
        _ = self.failures.send(format!("Ironroll failed while {}: {reason}", self.doing));
    }

    fn end(self) {
        drop(self.running);
        (self.wake_window)();
    }
}

/// The work on a question.
pub type Answering<Q> = Task<Result<<Q as Question>::Answer, Cancelled>>;

/// Empties `slot` if its task has ended, and returns the result if there is one.
pub fn take_result<T>(slot: &mut Option<Task<T>>) -> Option<T> {
    let Poll::Ready(result) = slot.as_mut()?.poll() else { return None };
    *slot = None;
    result
}

#[derive(Resource)]
struct Failures(SyncCell<Receiver<String>>);

fn report_failures(mut failures: ResMut<Failures>, mut notices: ResMut<Notices>) {
    for failure in failures.0.get().try_iter() {
        notices.problem(failure);
    }
}
