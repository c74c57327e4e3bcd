//! The ways into and out of the presentation view.

use super::prelude::*;
use super::{PanelSystems, shortcuts};
use crate::game::screen::{Screen, View};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, take_keys.in_set(PanelSystems::Overlays))
        .add_systems(PreUpdate, keep_to_stages);
}

fn take_keys(ui: Res<WindowUi>, view: Res<State<View>>, mut next_view: ResMut<NextState<View>>) {
    let is_toggled = shortcuts::consume(&ui, Modifiers::NONE, Key::F5) || shortcuts::pressed(&ui, Key::P);
    match **view {
        View::Panels if is_toggled => next_view.set(View::Presentation),
        View::Presentation if is_toggled || shortcuts::consume(&ui, Modifiers::NONE, Key::Escape) => {
            next_view.set(View::Panels)
        }
        _ => {}
    }
}

/// Only a stage can be presented: presenting the Lab opens the duel, and opening the Lab ends the presentation.
fn keep_to_stages(
    screen: Res<State<Screen>>,
    mut next_screen: ResMut<NextState<Screen>>,
    mut next_view: ResMut<NextState<View>>,
) {
    if matches!(*next_screen, NextState::Pending(screen) | NextState::PendingIfNeq(screen) if !screen.has_stage()) {
        *next_view = NextState::PendingIfNeq(View::Panels);
    } else if matches!(*next_view, NextState::Pending(View::Presentation)) && !screen.has_stage() {
        next_screen.set(Screen::Duel);
    }
}
