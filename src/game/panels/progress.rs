//! What stands in for an answer that is still being worked out.

use bevy_egui::egui::ProgressBar;

use super::prelude::*;
use crate::analysis::Question;
use crate::game::tasks::calculation::Status;

/// Asks `question`, and shows progress and a Cancel button until there is an answer.
///
/// Returns the answer with the question that it is for.
pub fn answer_or_progress<'a, Q: Question>(
    ui: &mut Ui,
    calculation: &'a mut Calculation<Q>,
    question: Q,
) -> Option<(&'a Q, &'a Q::Answer)> {
    if calculation.ask(question).answered().is_none() {
        ui.horizontal(|ui| show(ui, calculation));
    }
    calculation.status().answered()
}

/// Adds to a row how far the question just asked has got, with a button to stop it or start it again.
pub fn show<Q: Question>(ui: &mut Ui, calculation: &mut Calculation<Q>) {
    match calculation.status() {
        Status::Answered(..) | Status::Outdated(..) => _ = working(ui, 0.0),
        Status::Working(share) if working(ui, share) => calculation.cancel(),
        Status::Stopped if stopped(ui) => calculation.retry(),
        Status::Working(_) | Status::Stopped => {}
    }
}

/// Returns whether Cancel was pressed.
fn working(ui: &mut Ui, share: f32) -> bool {
    let cancel = button(ui, icon::X, "Cancel");
    // No spinner: without a GPU, drawing every frame would take a core from the work.
    ui.label(small(
        if share > 0.0 { format!("{:.0}%", (share * 100.0).floor()) } else { "Working…".to_owned() },
        palette::TEXT,
    ));
    if share > 0.0 {
        ui.add(ProgressBar::new(share).desired_height(8.0).fill(palette::ACCENT));
    }
    cancel.clicked()
}

/// Returns whether to start again.
fn stopped(ui: &mut Ui) -> bool {
    let retry = button(ui, icon::PLAY, "Work it out");
    note(ui, "Stopped before there was an answer.");
    retry.clicked()
}
