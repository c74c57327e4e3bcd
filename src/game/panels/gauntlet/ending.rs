//! What the end of a run has on either road.

use crate::files::gauntlet::Career;
use crate::game::modes::gauntlet::GauntletRequest;
use crate::game::notices::Notices;
use crate::game::panels::prelude::*;
use crate::report::gauntlet as words;
use crate::rules::gauntlet::Score;

/// How it ended, over its score.
pub fn title(ui: &mut Ui, ending: &str, is_cleared: bool, career: &Career, score: &Score) {
    ui.vertical_centered(|ui| {
        ui.label(strong(ending, Size::Display, if is_cleared { palette::ACCENT } else { palette::TEXT }));
        let is_best = career.best(score.road(), score.difficulty).next() == Some(score);
        ui.label(format!("{}{}", words::summary(score), if is_best { " Your best yet!" } else { "" }));
    });
}

/// The ways on, from right to left. `again` begins the same run, and `result` is what is shared.
pub fn buttons(
    ui: &mut Ui,
    again: GauntletRequest,
    result: impl FnOnce() -> String,
    notices: &mut Notices,
) -> Option<GauntletRequest> {
    let used = |ui: &Ui, response: Response, key: Key| {
        response.on_hover_text(format!("Key: {}", key.name())).clicked() || pressed(ui, key)
    };
    let new = primary(ui, "New run", vec2(170.0, 38.0), true);
    let same = button(ui, icon::ARROWS_CLOCKWISE, "Same seed again");
    let copy = button(ui, icon::COPY, "Copy the result");
    if used(ui, copy, Key::C) {
        ui.copy_text(format!("Ironroll's Gauntlet. {}", result()));
        notices.tell("Copied the result.");
    }
    used(ui, new, Key::N).then_some(GauntletRequest::Close).or(used(ui, same, Key::R).then_some(again))
}
