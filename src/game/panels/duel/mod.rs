//! The duel's panels.

mod chances;
mod history;
pub mod odds;
mod setup;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::Key;

pub use setup::{fighter_fields, figure_picker, form_fields, house_rules};

use super::PanelSystems;
use super::dialog::{Answer, Question};
use super::shortcuts::{pressed, submitted};
use super::transport::{Asked, Subject, Transport};
use crate::game::battle::Playback;
use crate::game::battle::duel::{DuelRecord, DuelRequest, DuelSetup};
use crate::game::forms::duel::DuelForm;
use crate::game::forms::fight::{Fight, HeldFight};
use crate::game::forms::undo::{EditRequest, Replacement};
use crate::game::platform::WindowUi;
use crate::game::screen::{Screen, View};
use crate::report::count;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(odds::plugin)
        .add_systems(
            EguiPrimaryContextPass,
            ((setup::show, history::show).chain().run_if(in_state(View::Panels)), show_controls)
                .chain()
                .run_if(in_state(Screen::Duel))
                .in_set(PanelSystems::Screen),
        )
        .add_systems(EguiPrimaryContextPass, ask_about_used_dice.in_set(PanelSystems::Overlays));
}

fn show_controls(
    mut ui: ResMut<WindowUi>,
    mut transport: Transport,
    form: Res<DuelForm>,
    duel: Option<Single<(Entity, &DuelRecord, &Playback)>>,
    mut fights: MessageWriter<Fight>,
    mut requests: MessageWriter<DuelRequest>,
) {
    let duel = duel.map(Single::into_inner);
    let can_start = form.setup().is_ok();
    let subject = match duel {
        Some((battle, _, playback)) => Subject::Battle(battle, playback),
        None => Subject::LineUp { can_start },
    };
    // The form is out of sight, but its keys still work.
    if transport.is_presenting() && (pressed(&ui, Key::F) || submitted(&ui)) {
        fights.write(Fight::default());
    }
    match (transport.show(&mut ui, subject, |_| {}), duel) {
        (Some(Asked::Start(first_command)), _) => _ = fights.write(Fight { first_command, ..default() }),
        (Some(Asked::Rematch), Some((_, record, _))) => {
            requests.write(DuelRequest::start(DuelSetup::fresh(record.fighters.clone(), record.rules)));
        }
        _ => {}
    }
}

fn ask_about_used_dice(
    ui: Res<WindowUi>,
    mut held: ResMut<HeldFight>,
    mut fights: MessageWriter<Fight>,
    mut edits: MessageWriter<EditRequest>,
) {
    let Some(reused) = &held.0 else { return };
    let dice = count(reused.count, "die", "dice");
    let question = Question {
        title: "These dice were used before",
        text: &format!("My dice begins with the {dice} of the last duel. A new fight usually wants new ones."),
        usual: "Clear the used dice",
        other: "Use them again",
    };
    match question.ask(&ui) {
        None => return,
        Some(Answer::Usual) => {
            edits
                .write(EditRequest::replace(Replacement::TableDice(reused.unused.clone()), format!("Cleared {dice}.")));
        }
        Some(Answer::Other) => _ = fights.write(Fight { may_reuse_dice: true, ..reused.fight }),
        Some(Answer::Closed) => {}
    }
    held.0 = None;
}
