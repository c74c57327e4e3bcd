//! The Duel tab's panels.

pub mod builder;
mod chances;
mod cr_dialog;
mod form;
mod history;
mod house_rules;
mod log_entries;
pub mod odds;
mod pair;
pub mod risks;
mod rows;
mod setup;
mod side_panels;
mod table;

pub use form::{form_fields, form_width};
pub use history::show as show_history;
pub use house_rules::{ComparingRules, RuleTable, house_rules};
pub use pair::{fighter_fields, figure_picker};

use super::PanelSystems;
use super::dialog::{Answer, Question};
use super::transport::{Asked, Subject, Transport};
use crate::game::battle::duel::{DuelRecord, DuelRequest, DuelSetup};
use crate::game::battle::{InView, Playback};
use crate::game::forms::duel::DuelForm;
use crate::game::forms::fight::{Fight, HeldFight};
use crate::game::forms::undo::{EditRequest, Replacement};
use crate::game::panels::prelude::*;
use crate::game::screen::{Screen, View};
use crate::report::count;
use side_panels::SidePanels;

pub(super) fn plugin(app: &mut App) {
    let panels = (
        side_panels::choose,
        setup::show.run_if(|panels: Res<SidePanels>| panels.has_form),
        history::show.run_if(|panels: Res<SidePanels>| panels.has_log),
    );
    app.init_resource::<SidePanels>()
        .init_resource::<ComparingRules>()
        .add_plugins(builder::plugin)
        .add_systems(
            EguiPrimaryContextPass,
            (panels.chain().run_if(in_state(View::Panels)), show_controls, table::show.run_if(in_state(View::Panels)))
                .chain()
                .run_if(in_state(Screen::Duel))
                .in_set(PanelSystems::Screen),
        )
        .add_systems(
            EguiPrimaryContextPass,
            (house_rules::show_dialog, ask_about_used_dice).in_set(PanelSystems::Overlays),
        );
}

type DuelOnStage<'a> = (Entity, &'a DuelRecord, &'a Playback);

fn show_controls(
    mut ui: ResMut<WindowUi>,
    mut transport: Transport,
    mut panels: ResMut<SidePanels>,
    form: Res<DuelForm>,
    duel: Option<Single<DuelOnStage, With<InView>>>,
    mut fights: MessageWriter<Fight>,
    mut requests: MessageWriter<DuelRequest>,
) {
    let duel = duel.map(Single::into_inner);
    let can_start = form.setup().is_ok();
    let subject = match duel {
        Some((battle, _, playback)) => Subject::Battle(battle, playback),
        None => Subject::LineUp { can_start },
    };
    let is_presenting = transport.is_presenting();
    // The form is out of sight, but its keys still work.
    if (is_presenting || !panels.has_form) && (pressed(&ui, Key::F) || submitted(&ui)) {
        fights.write(Fight::default());
    }
    let log_button = |ui: &mut _| {
        if !is_presenting {
            panels.button(ui);
        }
    };
    match (transport.show(&mut ui, subject, log_button), duel) {
        (Some(Asked::Start(first_command)), _) => _ = fights.write(Fight { first_command, ..default() }),
        (Some(Asked::Rematch), Some((_, record, _))) => {
            requests.write(DuelRequest::start(DuelSetup::fresh(record.encounter.clone())));
        }
        _ => {}
    }
}

fn ask_about_used_dice(
    ui: Res<WindowUi>,
    form: Res<DuelForm>,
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
            let cleared =
                Replacement::TableDice { table_dice: reused.unused.clone(), next_dice: form.next_dice.clone() };
            edits.write(EditRequest::replace(cleared, format!("Cleared {dice}.")));
        }
        Some(Answer::Other) => _ = fights.write(Fight { may_reuse_dice: true, ..reused.fight }),
        Some(Answer::Closed) => {}
    }
    held.0 = None;
}
