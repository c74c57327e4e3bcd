//! What stands in for an answer that is still being worked out.

use bevy_egui::egui::{ProgressBar, Ui};
use egui_phosphor::regular as icon;

use super::widgets::{button, small};
use crate::game::palette;
use crate::game::tasks::calculation::{Calculation, Question, Status};

/// Asks `question`, and shows progress and a Cancel button until there is an answer.
///
/// Returns the answer with the question that it is for.
pub fn answer_or_progress<'a, Q: Question>(
    ui: &mut Ui,
    calculation: &'a mut Calculation<Q>,
    question: Q,
) -> Option<(&'a Q, &'a Q::Answer)> {
    match calculation.ask(question) {
        Status::Answered(..) => {}
        Status::Working(share) => {
            if ui.horizontal(|ui| working(ui, share)).inner {
                calculation.cancel();
            }
        }
        Status::Stopped => {
            if ui.horizontal(stopped).inner {
                calculation.retry();
            }
        }
    }
    calculation.status().answered()
}

/// Returns whether Cancel was pressed.
fn working(ui: &mut Ui, share: f32) -> bool {
    let cancel = button(ui, icon::X, "Cancel");
    ui.spinner();
    if share > 0.0 {
        ui.label(small(format!("{:.0}%", share * 100.0), palette::TEXT));
        ui.add(ProgressBar::new(share).desired_height(8.0).fill(palette::ACCENT));
    }
    cancel.clicked()
}

/// Returns whether to start again.
fn stopped(ui: &mut Ui) -> bool {
    let retry = button(ui, icon::PLAY, "Work it out");
    ui.label(small("Stopped before there was an answer.", palette::MUTED));
    retry.clicked()
}
