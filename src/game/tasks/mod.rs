//! The one way to work in the background.
//!
//! Each task has a thread of its own. Bevy's `AsyncComputeTaskPool` has a single thread on a small
//! machine, where a minute of Lab work would hold up every save and the computer player.

pub mod calculation;

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::task::Poll;

use bevy::platform::cell::SyncCell;
use bevy::prelude::*;

use super::notices::Notices;
use super::order::GameSystems;
use crate::analysis::{
    ByRules, Cancelled, DistributionsOf, MatrixOf, Progress, Question, gauntlet, melee, party, rulebook, tune,
};
use calculation::plugin as asks;

pub(super) fn plugin(app: &mut App) {
    let (failures, received) = mpsc::channel();
    app.insert_resource(Tasks { wake_window: Arc::new(|| {}), failures, running: Arc::default() })
        .insert_resource(Failures(SyncCell::new(received)))
        .add_systems(Update, report_failures.in_set(GameSystems::Results));
    // Every question that is asked through a `Calculation`.
    app.add_plugins((asks::<melee::OddsOf>, asks::<melee::QuickOddsOf>, asks::<melee::EstimateOf>))
        .add_plugins((asks::<melee::EachRuleSwitched>, asks::<melee::build::Brief>, asks::<MatrixOf>))
        .add_plugins((asks::<DistributionsOf>, asks::<tune::OneMoreOfEachStat>, asks::<tune::Goal>))
        .add_plugins((asks::<party::Contest>, asks::<party::FirstLook>, asks::<party::Strengths>))
        .add_plugins((asks::<rulebook::OddsOf>, asks::<rulebook::QuickOddsOf>, asks::<rulebook::CurveOf>))
        .add_plugins((asks::<rulebook::ExampleOf>, asks::<rulebook::KnockOutsOf>))
        .add_plugins(asks::<ByRules<party::WorthOf, rulebook::WorthOf>>)
        .add_plugins(asks::<ByRules<party::KnockOutsOf, rulebook::KnockOutsOf>>)
        .add_plugins(asks::<ByRules<party::TeamGoal, rulebook::Goal>>)
        .add_plugins(asks::<ByRules<party::Fixtures, rulebook::LeagueOf>>)
        .add_plugins(asks::<ByRules<party::EvenOut, rulebook::EvenOut>>)
        .add_plugins((asks::<gauntlet::CardChances>, asks::<gauntlet::Rehearsal>, asks::<gauntlet::ReviewOf>))
        .add_plugins(asks::<gauntlet::adventure::Prospects>);
}

/// Starts background work.
#[derive(Resource)]
pub struct Tasks {
    wake_window: Arc<dyn Fn() + Send + Sync>,
    failures: Sender<String>,
    /// Each task's thread holds a copy while it runs.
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
        self.start(Q::DOING, move |progress| in_own_pool(|| question.answer(progress)))
    }

    /// Starts `work`. If it panics, a notice says that Ironroll failed while `doing` it.
    pub fn start<T: Send + 'static>(
        &self,
        doing: &'static str,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
    ) -> Task<T> {
        self.spawn(doing, self.running.clone(), work)
    }

    /// Like [`Self::start`], for a task that mostly sleeps. The window need not stay awake for it.
    pub fn start_waiting<T: Send + 'static>(
        &self,
        doing: &'static str,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
    ) -> Task<T> {
        self.spawn(doing, Arc::default(), work)
    }

    fn spawn<T: Send + 'static>(
        &self,
        doing: &'static str,
        running: Arc<()>,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
    ) -> Task<T> {
        let (sender, result) = mpsc::channel();
        let task = Task { result: SyncCell::new(result), progress: Arc::default() };
        let failure = move |reason: &str| format!("Ironroll failed while {doing}: {reason}");
        let (progress, failures, wake_window) =
            (task.progress.clone(), self.failures.clone(), self.wake_window.clone());
        let run = move || {
            // Sending fails only when nobody is waiting any more.
            match panic::catch_unwind(AssertUnwindSafe(|| work(&progress))) {
                Ok(value) => _ = sender.send(value),
                Err(panic) => _ = failures.send(failure(panic_message(panic.as_ref()))),
            }
            drop((sender, running));
            wake_window();
        };
        if let Err(error) = std::thread::Builder::new().name(doing.to_owned()).spawn(run) {
            _ = self.failures.send(failure(&error.to_string()));
        }
        task
    }
}

/// In rayon's shared pool a quick question would wait for a long one to end. With a pool each, they share the cores.
fn in_own_pool<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    match rayon::ThreadPoolBuilder::new().build() {
        Ok(pool) => pool.install(work),
        Err(_) => work(),
    }
}

fn panic_message(panic: &(dyn std::any::Any + Send)) -> &str {
    let formatted = || panic.downcast_ref::<String>().map(String::as_str);
    panic.downcast_ref::<&str>().copied().or_else(formatted).unwrap_or("no reason was given")
}

/// The work on a question.
pub type Answering<Q> = Task<Result<<Q as Question>::Answer, Cancelled>>;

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

    /// Blocks until the work has ended. Only a closing window may do this.
    pub fn wait(mut self) -> Option<T> {
        self.result.get().recv().ok()
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.progress.share()
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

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
