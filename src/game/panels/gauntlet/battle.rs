//! The controls under a battle of the Gauntlet, and giving up.

use super::overlay::Opened;
use crate::game::battle::{Playback, Replayed};
use crate::game::modes::gauntlet::{Gauntlet, GauntletFight, GauntletRequest, WhatIf};
use crate::game::panels::dialog::{Answer, Question};
use crate::game::panels::prelude::*;
use crate::game::panels::transport::{Subject, Transport, continue_button};
use crate::rules::gauntlet::FIGHTS;

type ShownBattle<'a> = (Entity, &'a GauntletFight, &'a Playback, Has<Replayed>, Has<WhatIf>);

pub fn show_controls(
    mut ui: ResMut<WindowUi>,
    mut transport: Transport,
    battle: Single<ShownBattle>,
    gauntlet: Res<Gauntlet>,
    mut opened: ResMut<Opened>,
    mut requests: MessageWriter<GauntletRequest>,
) {
    let (entity, &GauntletFight(fight), playback, is_replayed, is_what_if) = *battle;
    let fights = gauntlet.adventure.as_ref().map_or(FIGHTS, |run| run.length());
    let title =
        if is_what_if { "With the coach's orders".to_owned() } else { format!("Fight {} of {fights}", fight + 1) };
    let more = |ui: &mut Ui| {
        if playback.is_over() || is_replayed {
            requests.write_batch(continue_button(ui).then_some(GauntletRequest::MoveOn));
        } else {
            opened.giving_up |= icon_button(ui, icon::FLAG, "Give up").clicked();
        }
        ui.label(strong(title, Size::Label, palette::ACCENT));
    };
    transport.show(&mut ui, Subject::Battle(entity, playback), more);
}

pub fn ask_before_giving_up(
    ui: Res<WindowUi>,
    gauntlet: Res<Gauntlet>,
    mut opened: ResMut<Opened>,
    mut requests: MessageWriter<GauntletRequest>,
) {
    if !opened.giving_up {
        return;
    }
    let question = Question {
        title: "Give up this run?",
        text: "It ends here, for good. To take a break, just close the window: the run is saved.",
        usual: "Keep going",
        other: "End the run",
    };
    if let Some(answer) = if gauntlet.has_fought() { question.ask(&ui) } else { Some(Answer::Other) } {
        opened.giving_up = false;
        requests.write_batch((answer == Answer::Other).then_some(GauntletRequest::GiveUp));
    }
}
