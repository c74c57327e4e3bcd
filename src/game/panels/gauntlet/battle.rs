//! The controls under a battle of the Gauntlet, and giving up.

use crate::game::battle::{Playback, Replayed};
use crate::game::modes::gauntlet::{Gauntlet, GauntletFight, GauntletRequest};
use crate::game::panels::dialog::{Answer, Question};
use crate::game::panels::prelude::*;
use crate::game::panels::transport::{Subject, Transport, continue_button};
use crate::rules::gauntlet::FIGHTS;

/// Whether the person is being asked if they mean it.
#[derive(Resource, Default)]
pub struct GivingUp(pub bool);

pub fn show_controls(
    mut ui: ResMut<WindowUi>,
    mut transport: Transport,
    battle: Single<(Entity, &GauntletFight, &Playback, Has<Replayed>)>,
    mut giving_up: ResMut<GivingUp>,
    mut requests: MessageWriter<GauntletRequest>,
) {
    let (entity, &GauntletFight(fight), playback, is_replayed) = *battle;
    let more = |ui: &mut Ui| {
        if playback.is_over() || is_replayed {
            requests.write_batch(continue_button(ui).then_some(GauntletRequest::MoveOn));
        } else {
            giving_up.0 |= icon_button(ui, icon::FLAG, "Give up").clicked();
        }
        ui.label(strong(format!("Fight {} of {FIGHTS}", fight + 1), Size::Label, palette::ACCENT));
    };
    transport.show(&mut ui, Subject::Battle(entity, playback), more);
}

pub fn ask_before_giving_up(
    ui: Res<WindowUi>,
    gauntlet: Res<Gauntlet>,
    mut giving_up: ResMut<GivingUp>,
    mut requests: MessageWriter<GauntletRequest>,
) {
    let Some(run) = gauntlet.run.as_ref().filter(|_| giving_up.0) else { return };
    let question = Question {
        title: "Give up this run?",
        text: "It ends here, for good. To take a break, just close the window: the run is saved.",
        usual: "Keep going",
        other: "End the run",
    };
    if let Some(answer) = if run.legs.is_empty() { Some(Answer::Other) } else { question.ask(&ui) } {
        giving_up.0 = false;
        requests.write_batch((answer == Answer::Other).then_some(GauntletRequest::GiveUp));
    }
}
