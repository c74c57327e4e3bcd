//! Several of a browser's workers on one question whose steps each need the last, such as a verdict's practice.
//!
//! They share no memory. Each runs the whole question, but at every [parallel step](Progress::in_lanes) it works on
//! only its own lanes and is sent the others. So they all must come to the same steps in the same order.
//!
//! [`Progress::in_lanes`]: super::Progress::in_lanes

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Cancelled;

/// Sends a message to all the other workers, waits for one from each, and returns those joined in any order.
type Exchange = dyn Fn(Vec<u8>) -> Vec<u8> + Send + Sync;

/// One worker's place among them.
pub struct Lockstep {
    place: usize,
    workers: usize,
    exchange: Box<Exchange>,
    /// No other worker sees the steps inside a lane, so those cannot be shared.
    is_in_a_lane: AtomicBool,
}

impl Lockstep {
    pub fn new(place: usize, workers: usize, exchange: impl Fn(Vec<u8>) -> Vec<u8> + Send + Sync + 'static) -> Self {
        Self { place, workers, exchange: Box::new(exchange), is_in_a_lane: false.into() }
    }

    /// How many workers would share a step that began now.
    pub(super) fn workers(&self) -> usize {
        if self.is_in_a_lane.load(Relaxed) { 1 } else { self.workers }
    }

    /// Lanes travel as postcard. There are hundreds a second, each with thousands of numbers, and CBOR is too slow.
    pub(super) fn step<T: Serialize + DeserializeOwned>(
        &self,
        lanes: &mut [T],
        work: impl Fn(usize, &mut T) -> Result<(), Cancelled>,
    ) -> Result<(), Cancelled> {
        let mut message = Vec::new();
        self.is_in_a_lane.store(true, Relaxed);
        for (index, lane) in lanes.iter_mut().enumerate().skip(self.place).step_by(self.workers) {
            work(index, lane)?;
            message = postcard::to_extend(&(index, &*lane), message).expect("a lane is plain data");
        }
        self.is_in_a_lane.store(false, Relaxed);

        let mut unread = &(self.exchange)(message)[..];
        while !unread.is_empty() {
            let ((index, lane), rest): ((usize, T), _) =
                postcard::take_from_bytes(unread).expect("the workers are one program, at the same step");
            (lanes[index], unread) = (lane, rest);
        }
        Ok(())
    }
}
