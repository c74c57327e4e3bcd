//! The controls under a tournament's battle.

use crate::game::battle::Playback;
use crate::game::modes::tournament::{TournamentBout, TournamentRequest};
use crate::game::panels::prelude::*;
use crate::game::panels::transport::{Subject, Transport, continue_button};
use crate::report::tournament::round_name;

pub fn show_controls(
    mut ui: ResMut<WindowUi>,
    mut transport: Transport,
    battle: Single<(Entity, &TournamentBout, &Playback)>,
    mut requests: MessageWriter<TournamentRequest>,
) {
    let (entity, bout, playback) = *battle;
    let more = |ui: &mut Ui| {
        if playback.is_over() {
            requests.write_batch(continue_button(ui).then_some(TournamentRequest::MoveOn));
        } else if icon_button(ui, icon::TREE_STRUCTURE, "To the bracket").on_hover_text("Key: E").clicked() {
            requests.write(TournamentRequest::ShowBracket);
        }
        requests.write_batch(pressed(ui, Key::E).then_some(TournamentRequest::ShowBracket));
        let again = if bout.fixture.earlier_draws > 0 { ", again" } else { "" };
        if ui.available_width() > 300.0 {
            ui.label(strong(round_name(bout.fixture.spot.depth()) + again, Size::Label, palette::ACCENT));
        }
    };
    transport.show(&mut ui, Subject::Battle(entity, playback), more);
}
