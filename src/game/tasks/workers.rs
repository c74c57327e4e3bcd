//! Tasks in a browser, which has no threads. Questions go to the workers of `web/workers.js`. Other work cannot
//! travel, and is done on the spot.

use std::any::type_name;
use std::task::Poll;

use bevy::platform::cell::SyncCell;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use super::{Answering, Job};
use crate::analysis::progress::{decode, encode};
use crate::analysis::{Cancelled, Progress, Question};

#[wasm_bindgen(raw_module = "./workers.js")]
extern "C" {
    #[wasm_bindgen(js_name = ask)]
    fn send(kind: &str, cache: &str, suits_lockstep: bool, question: &[u8]) -> u32;
    fn answer(id: u32) -> Option<Vec<u8>>;
    fn failure(id: u32) -> Option<String>;
    #[wasm_bindgen(js_name = takeDraft)]
    fn take_draft(id: u32) -> Option<Vec<u8>>;
    #[wasm_bindgen(js_name = shareDone)]
    fn share_done(id: u32) -> f32;
    /// Stops any work on it.
    fn forget(id: u32);
}

pub(super) fn ask<Q: Question>(job: Job, question: Q) -> Answering<Q> {
    let id = send(type_name::<Q>(), Q::CACHE, Q::SUITS_LOCKSTEP, &encode(&question));
    Task(State::Asked { id, job, read: |bytes| decode(bytes).map(Ok) })
}

pub(super) fn start<T>(job: Job, work: impl FnOnce(&Progress) -> T) -> Task<T> {
    let result = work(&Progress::default());
    job.end();
    Task(State::Ended(SyncCell::new(Some(Box::new(result)))))
}

pub(super) fn start_waiting<T>(_: Job, _: impl FnOnce(&Progress) -> T) -> Task<T> {
    Task(State::Waiting)
}

/// Work in progress. Dropping it stops the work.
pub struct Task<T>(State<T>);

enum State<T> {
    Asked { id: u32, job: Job, read: fn(&[u8]) -> Result<T, String> },
    Waiting,
    Ended(SyncCell<Option<Box<T>>>),
}

impl<T> Task<T> {
    /// The result, if the work has ended: `None` if it failed, which has been reported.
    pub fn poll(&mut self) -> Poll<Option<T>> {
        match &mut self.0 {
            State::Asked { id, job, read } => {
                let ending = answer(*id).map(|bytes| read(&bytes)).or_else(|| failure(*id).map(Err));
                let Some(result) = ending.map(|it| it.map_err(|reason| job.fail(&reason)).ok()) else {
                    return Poll::Pending;
                };
                *self = Self(State::Ended(SyncCell::new(None)));
                Poll::Ready(result)
            }
            State::Waiting => Poll::Pending,
            State::Ended(result) => Poll::Ready(result.get().take().map(|it| *it)),
        }
    }

    /// The result of work that was done on the spot. A page cannot wait for any other.
    pub fn wait(mut self) -> Option<T> {
        if let Poll::Ready(result) = self.poll() { result } else { None }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.id().map_or(0.0, share_done)
    }

    fn id(&self) -> Option<u32> {
        if let State::Asked { id, .. } = self.0 { Some(id) } else { None }
    }
}

impl<Answer: DeserializeOwned> Task<Result<Answer, Cancelled>> {
    /// A rough answer, if there is a new one.
    pub fn take_draft(&self) -> Option<Answer> {
        decode(&take_draft(self.id()?)?[..]).ok()
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.id().into_iter().for_each(forget);
    }
}
