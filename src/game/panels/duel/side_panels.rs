//! Which of the form and the log are beside the stage. A melee needs more of the window than a duel does.

use crate::game::battle::InView;
use crate::game::battle::duel::DuelRecord;
use crate::game::forms::duel::DuelForm;
use crate::game::panels::prelude::*;

/// In a narrower window, a melee's form and log take turns.
const WIDTH_FOR_BOTH: f32 = 1_260.0;

#[derive(Resource, Default)]
pub struct SidePanels {
    pub has_form: bool,
    pub has_log: bool,
    is_melee: bool,
    /// Until it is chosen, the log is shown if there is room.
    wants_log: Option<bool>,
}

pub(super) fn choose(
    ui: Res<WindowUi>,
    form: Res<DuelForm>,
    records: Query<&DuelRecord, With<InView>>,
    mut panels: ResMut<SidePanels>,
) {
    let has_room = ui.viewport_rect().width() >= WIDTH_FOR_BOTH;
    panels.is_melee = form.shows_rows() || records.iter().any(|record| record.encounter.as_pair().is_none());
    panels.has_log = !panels.is_melee || panels.wants_log.unwrap_or(has_room);
    panels.has_form = !panels.is_melee || has_room || !panels.has_log;
}

impl SidePanels {
    /// In a melee, the button that shows or hides the log.
    pub(super) fn button(&mut self, ui: &mut Ui) {
        let (symbol, name) = match (self.has_log, self.has_form) {
            _ if !self.is_melee => return,
            (false, _) => (icon::LIST_DASHES, "Show the log"),
            (true, true) => (icon::SIDEBAR_SIMPLE, "Hide the log"),
            (true, false) => (icon::PENCIL_SIMPLE, "Show the form"),
        };
        if icon_button(ui, symbol, name).on_hover_text("Key: L").clicked() || pressed(ui, Key::L) {
            self.wants_log = Some(!self.has_log);
        }
    }
}
