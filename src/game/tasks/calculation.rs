//! The answer to a question that keeps changing, such as the odds of what is being typed.

use bevy::prelude::*;

use super::{Answering, Tasks, take_result};
use crate::analysis::Question;
use crate::game::order::GameSystems;

/// Adds the [`Calculation`] of `Q`.
pub fn plugin<Q: Question>(app: &mut App) {
    app.init_resource::<Calculation<Q>>()
        .add_systems(Update, collect_answer::<Q>.in_set(GameSystems::Results))
        .add_systems(Last, start_work::<Q>);
}

/// The question last asked, and its answer. A panel only asks; the systems here do the rest.
///
/// It must ask in every frame: work on a question that is no longer asked is stopped.
#[derive(Resource)]
pub struct Calculation<Q: Question> {
    /// What was asked in this frame.
    asked: Option<Q>,
    was_asked_last_frame: bool,
    /// What the task and the answer are for.
    question: Option<Q>,
    task: Option<Answering<Q>>,
    answer: Option<Q::Answer>,
    draft: Option<Q::Answer>,
}

impl<Q: Question> Default for Calculation<Q> {
    fn default() -> Self {
        Self { asked: None, was_asked_last_frame: false, question: None, task: None, answer: None, draft: None }
    }
}

/// How far a calculation has got.
pub enum Status<'a, Q: Question> {
    /// The answer, with the question that it is for.
    Answered(&'a Q, &'a Q::Answer),
    /// The answer to the last question, in the one frame in which it has changed.
    Outdated(&'a Q, &'a Q::Answer),
    /// From 0 to 1.
    Working(f32),
    /// It was cancelled, or it failed.
    Stopped,
}

impl<Q: Question> Calculation<Q> {
    /// Asks `question`. A new one cancels the work on the last.
    pub fn ask(&mut self, question: Q) -> Status<'_, Q> {
        self.asked = Some(question);
        self.status()
    }

    /// How far the question just asked has got.
    ///
    /// In the one frame in which the question changes, the answer on screen stays. Most new answers are
    /// ready by the next, so typing does not flicker.
    pub fn status(&self) -> Status<'_, Q> {
        let is_new = self.asked != self.question;
        match (self.question.as_ref().zip(self.answer.as_ref()), &self.task) {
            (Some((question, answer)), _) if !is_new => Status::Answered(question, answer),
            (Some((question, answer)), _) if self.was_asked_last_frame => Status::Outdated(question, answer),
            _ if is_new => Status::Working(0.0),
            (_, Some(task)) => Status::Working(task.progress()),
            (_, None) => Status::Stopped,
        }
    }

    /// The answer to the question just asked, or else the latest rough one that the work has offered.
    pub fn answer_or_draft(&self) -> Option<&Q::Answer> {
        self.answer.as_ref().or(self.draft.as_ref()).filter(|_| self.asked == self.question)
    }

    pub fn cancel(&mut self) {
        self.task = None;
    }

    /// Starts again after being stopped.
    pub fn retry(&mut self) {
        self.question = None;
    }
}

impl<'a, Q: Question> Status<'a, Q> {
    /// The answer, with the question that it is for.
    pub fn answered(self) -> Option<(&'a Q, &'a Q::Answer)> {
        if let Self::Answered(question, answer) | Self::Outdated(question, answer) = self {
            Some((question, answer))
        } else {
            None
        }
    }

    /// The answer, only if it is to the very question just asked.
    pub fn current(self) -> Option<&'a Q::Answer> {
        if let Self::Answered(_, answer) = self { Some(answer) } else { None }
    }
}

fn start_work<Q: Question>(mut calculation: ResMut<Calculation<Q>>, tasks: Res<Tasks>) {
    let asked = calculation.asked.take();
    calculation.was_asked_last_frame = asked.is_some();
    match asked {
        Some(question) if calculation.question.as_ref() != Some(&question) => {
            calculation.task = Some(tasks.ask(question.clone()));
            (calculation.question, calculation.answer, calculation.draft) = (Some(question), None, None);
        }
        None if calculation.task.is_some() => (calculation.question, calculation.task) = (None, None),
        _ => {}
    }
}

fn collect_answer<Q: Question>(mut calculation: ResMut<Calculation<Q>>) {
    while let Some(newer) = calculation.task.as_ref().and_then(|task| task.take_draft()) {
        calculation.draft = calculation.draft.take().into_iter().chain([newer]).reduce(Q::merge_drafts);
    }
    if let Some(Ok(answer)) = take_result(&mut calculation.task) {
        calculation.answer = Some(answer);
    }
}
