//! The answer to a question that keeps changing, worked out off the main thread.

use std::time::{Duration, Instant};

use bevy_egui::egui::{ProgressBar, Ui};
use egui_phosphor::regular as icon;

use super::job::Job;
use super::widgets::{button, small};
use crate::analysis::{Cancelled, Progress};
use crate::game::palette;

/// Holds an answer only for the question last asked, so a stale one cannot be shown.
pub struct Answer<Q, A> {
    question: Option<Q>,
    job: Option<Job<Result<A, Cancelled>>>,
    answer: Option<A>,
}

impl<Q, A> Default for Answer<Q, A> {
    fn default() -> Self {
        Self { question: None, job: None, answer: None }
    }
}

impl<Q: Clone + PartialEq + Send + 'static, A: Send + 'static> Answer<Q, A> {
    /// Most answers take less than this, and waiting for them saves a blank frame at each keystroke.
    const GRACE: Duration = Duration::from_millis(2);

    /// The answer, if it is ready. A new question cancels the work on the last.
    pub fn ask(&mut self, ui: &Ui, question: &Q, work: fn(&Q, &Progress) -> Result<A, Cancelled>) -> Option<&A> {
        let mut deadline = Instant::now();
        if self.question.as_ref() != Some(question) {
            let own = question.clone();
            *self = Self {
                question: Some(question.clone()),
                job: Some(Job::start(move |progress| work(&own, progress))),
                answer: None,
            };
            deadline += Self::GRACE;
        }
        while let Some(job) = &mut self.job {
            self.answer = job.poll().and_then(Result::ok);
            if !job.is_running() {
                self.job = None;
            } else if Instant::now() >= deadline {
                ui.request_repaint();
                break;
            }
            std::thread::yield_now();
        }
        self.answer.as_ref()
    }

    /// Like [`Self::ask`], showing progress and a Cancel button until the answer comes.
    pub fn show(&mut self, ui: &mut Ui, question: &Q, work: fn(&Q, &Progress) -> Result<A, Cancelled>) -> Option<&A> {
        if self.ask(ui, question, work).is_none() {
            ui.horizontal(|ui| match self.job.as_ref().map(Job::progress) {
                Some(share) => {
                    if button(ui, icon::X, "Cancel").clicked() {
                        self.job = None;
                    }
                    ui.spinner();
                    if share > 0.0 {
                        ui.label(small(format!("{:.0}%", share * 100.0), palette::TEXT));
                        ui.add(ProgressBar::new(share).desired_height(8.0).fill(palette::ACCENT));
                    }
                }
                None => {
                    if button(ui, icon::PLAY, "Work it out").clicked() {
                        self.question = None;
                    }
                    ui.label(small("Stopped before there was an answer.", palette::MUTED));
                }
            });
        }
        self.answer.as_ref()
    }
}
