//! The one way to ask for work that takes a while.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Cancelled, Progress};

/// Something to be worked out. It is a plain value, so that it can be compared with the last one, or sent elsewhere.
///
/// Each is declared beside the analysis that answers it, and listed in [`each_question`](super::worker::each_question).
pub trait Question: Clone + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static {
    type Answer: Serialize + DeserializeOwned + Send + Sync + 'static;
    /// Completes "Ironroll failed while…".
    const DOING: &'static str;
    /// A browser's workers each have their own caches, so questions that are alike in this go to the same one.
    #[allow(dead_code, reason = "only a browser has workers")]
    const CACHE: &'static str = Self::DOING;
    /// Whether a browser's workers may answer it in [lockstep](super::lockstep). A step of it may then be skipped
    /// only for what all of them have in their caches.
    #[allow(dead_code, reason = "only a browser has workers")]
    const SUITS_LOCKSTEP: bool = false;

    fn answer(&self, progress: &Progress) -> Result<Self::Answer, Cancelled>;

    /// The draft to show. Where the work is [shared out](Progress::share_out), each draft has only one worker's part.
    fn merge_drafts(_older: Self::Answer, newer: Self::Answer) -> Self::Answer {
        newer
    }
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
