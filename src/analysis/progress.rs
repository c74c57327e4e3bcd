//! Watching and stopping long work from another thread.

use std::any::Any;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::lockstep::Lockstep;

/// The work was stopped before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cancelled;

/// Shared between the work and whoever waits for it.
#[derive(Default)]
pub struct Progress {
    done: AtomicU64,
    total: AtomicU64,
    cancelled: Arc<AtomicBool>,
    draft: Mutex<Option<Box<dyn Any + Send>>>,
    messenger: Option<Box<dyn Messenger>>,
    lockstep: Option<Arc<Lockstep>>,
}

/// Speaks for work that shares no memory with whoever waits for it, as in a browser's worker.
pub(super) trait Messenger: Send + Sync {
    /// The share that is done has risen, or there is a new draft.
    fn tell(&self, progress: &Progress);
    /// This worker's part in some items that could be shared out.
    fn part_in(&self, count: usize) -> Part;
    /// Passes on the results of [`Part::Only`].
    fn hand_in(&self, results: Vec<u8>);
}

pub(super) enum Part {
    All,
    /// The items at these places. Other workers have the rest.
    Only(Vec<usize>),
    /// Everything that the workers have handed in.
    Done(Vec<u8>),
}

/// Values go to and from a worker as CBOR, which unlike JSON has room for infinities.
pub fn encode(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes).expect("questions and answers are plain data");
    bytes
}

pub fn decode<T: DeserializeOwned>(bytes: impl std::io::Read) -> Result<T, String> {
    ciborium::from_reader(bytes).map_err(|error| error.to_string())
}

impl Progress {
    /// Does work that nobody can cancel.
    pub fn unwatched<T>(work: impl FnOnce(&Self) -> Result<T, Cancelled>) -> T {
        work(&Self::default()).expect("nothing else holds the progress, so nothing can cancel it")
    }

    pub(super) fn in_a_worker(messenger: impl Messenger + 'static, lockstep: Option<Arc<Lockstep>>) -> Self {
        Self { messenger: Some(Box::new(messenger)), lockstep, ..Self::default() }
    }

    /// For a part of the work that stops with the rest, but whose steps are not counted.
    pub fn uncounted(&self) -> Self {
        Self { cancelled: self.cancelled.clone(), lockstep: self.lockstep.clone(), ..Self::default() }
    }

    /// Announces more steps to come.
    pub fn expect(&self, steps: u64) {
        self.total.fetch_add(steps, Relaxed);
    }

    /// Counts steps as done.
    pub fn advance(&self, steps: u64) {
        self.done.fetch_add(steps, Relaxed);
        self.messenger.iter().for_each(|messenger| messenger.tell(self));
    }

    /// Leaves a rough answer, in place of any that has not been taken.
    pub fn offer_draft<T: Any + Send>(&self, draft: T) {
        *self.draft.lock().unwrap_or_else(PoisonError::into_inner) = Some(Box::new(draft));
        self.messenger.iter().for_each(|messenger| messenger.tell(self));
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

    /// A result for each of `count` items that do not depend on each other. `work` gives those at some places, in order.
    ///
    /// A browser has no threads, so there the items are shared out among workers. Each repeats all that comes before
    /// this call, and ends here. One of them is then asked again, and is given all the results.
    pub fn share_out<T: Serialize + DeserializeOwned>(
        &self,
        count: usize,
        work: impl FnOnce(&[usize]) -> Result<Vec<T>, Cancelled>,
    ) -> Result<Vec<T>, Cancelled> {
        match self.messenger.as_ref().map(|messenger| (messenger, messenger.part_in(count))) {
            None | Some((_, Part::All)) => work(&Vec::from_iter(0..count)),
            Some((messenger, Part::Only(places))) => {
                messenger.hand_in(places.iter().zip(work(&places)?).flat_map(|result| encode(&result)).collect());
                Err(Cancelled)
            }
            Some((_, Part::Done(bytes))) => {
                let mut unread = &bytes[..];
                let results: Result<Vec<(usize, T)>, _> = (0..count).map(|_| decode(&mut unread)).collect();
                let mut results = results.expect("the workers are one program, and between them had every item");
                results.sort_by_key(|&(place, _)| place);
                Ok(results.into_iter().map(|(_, result)| result).collect())
            }
        }
    }

    /// [`Self::share_out`], for items that are worked on one by one.
    pub fn on_all_cores<I: Sync, T: Serialize + DeserializeOwned + Send>(
        &self,
        items: &[I],
        work: impl Fn(&I) -> Result<T, Cancelled> + Sync,
    ) -> Result<Vec<T>, Cancelled> {
        self.share_out(items.len(), |places| places.par_iter().map(|&place| work(&items[place])).collect())
    }

    /// One parallel step of a longer work: on threads, or among workers that are in [`Lockstep`].
    pub(super) fn in_lanes<T: Serialize + DeserializeOwned + Send>(
        &self,
        lanes: &mut [T],
        work: impl Fn(usize, &mut T) -> Result<(), Cancelled> + Sync,
    ) -> Result<(), Cancelled> {
        match &self.lockstep {
            Some(lockstep) if lockstep.workers() > 1 => lockstep.step(lanes, work),
            _ => lanes.par_iter_mut().enumerate().try_for_each(|(index, lane)| work(index, lane)),
        }
    }

    /// What each of the workers in [`Lockstep`] has for a value in which they may differ. A desktop has only its own.
    pub(super) fn of_each_worker<T: Clone + Serialize + DeserializeOwned + Send>(
        &self,
        own: T,
    ) -> Result<Vec<T>, Cancelled> {
        let mut lanes = vec![own; self.workers()];
        self.in_lanes(&mut lanes, |_, _| Ok(())).map(|()| lanes)
    }

    /// How many workers are in [`Lockstep`] here, which is 1 on a desktop.
    pub(super) fn workers(&self) -> usize {
        self.lockstep.as_deref().map_or(1, Lockstep::workers)
    }

    /// From 0 to 1.
    pub fn share(&self) -> f32 {
        (self.done.load(Relaxed) as f32 / self.total.load(Relaxed).max(1) as f32).min(1.0)
    }
}
