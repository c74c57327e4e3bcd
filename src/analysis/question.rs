//! The one way to ask for work that takes a while.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Cancelled, Progress};

/// Something to be worked out. It is a plain value, so that it can be compared with the last one, or sent elsewhere.
///
/// Each is declared beside the analysis that answers it.
pub trait Question: Clone + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static {
    type Answer: Send + Sync + 'static;
    /// Completes "Ironroll failed while…".
    const DOING: &'static str;

    fn answer(&self, progress: &Progress) -> Result<Self::Answer, Cancelled>;
}
