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

/// One thing under Classic, and another under a rulebook.
#[derive(Clone, Debug, PartialEq, Serialize, serde::Deserialize)]
pub enum ByRules<C, R> {
    Classic(C),
    Rulebook(R),
}

/// The answer comes with its question, so that the two cannot be of different kinds.
impl<C: Question, R: Question> Question for ByRules<C, R> {
    type Answer = ByRules<(C, C::Answer), (R, R::Answer)>;
    const DOING: &'static str = C::DOING;

    fn answer(&self, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        Ok(match self {
            Self::Classic(question) => ByRules::Classic((question.clone(), question.answer(progress)?)),
            Self::Rulebook(question) => ByRules::Rulebook((question.clone(), question.answer(progress)?)),
        })
    }
}
