//! The Lab's pages about duels. They work on the Duel tab's form.

mod everyone;
mod fair;
mod matchup;

use super::page::{LabPage, Pages, Subject};
use crate::game::battle::duel::{DuelRequest, DuelSetup};
use crate::game::forms::duel::DuelForm;
use crate::game::panels::duel::{ComparingRules, form_fields, form_width};
use crate::game::panels::entries::Edits;
use crate::game::panels::prelude::*;
use crate::game::panels::shortcuts;
use crate::rules::melee::Encounter;

pub(super) fn plugin(app: &mut App) {
    use LabPage::*;
    let pages = (
        show_form.run_if(in_state(MatchUp).or_else(in_state(Fair))),
        matchup::show.run_if(in_state(MatchUp)),
        fair::show.run_if(in_state(Fair)),
        everyone::show.run_if(in_state(Everyone)),
    );
    app.add_systems(EguiPrimaryContextPass, pages.chain().run_if(in_state(Subject::Duel)).in_set(Pages));
}

/// The duel's form, beside a page about its fighters.
fn show_form(
    mut ui: ResMut<WindowUi>,
    mut form: ResMut<DuelForm>,
    mut edits: Edits,
    mut comparing: ResMut<ComparingRules>,
    mut duels: MessageWriter<DuelRequest>,
) {
    let submitted = shortcuts::submitted(&ui);
    let fields = |ui: &mut Ui, form: &mut DuelForm| form_fields(ui, form, &mut edits, &mut comparing);
    let watch = |ui: &mut Ui, form: &mut DuelForm| start_button(ui, "Watch a fight", form.encounter().err(), submitted);
    let width = form_width(&ui, &form);
    if panel(&mut ui, Panel::left("lab form"), width, |ui| form_with_footer(ui, &mut *form, fields, watch))
        && let Ok(encounter) = form.encounter()
    {
        duels.write(DuelRequest::start(DuelSetup::fresh(encounter)));
    }
}

/// The body of a page about the encounter in the duel's form.
fn encounter_page(ui: &mut Ui, form: &mut DuelForm, contents: impl FnOnce(&mut Ui, &Encounter, &mut DuelForm)) {
    page(ui, "pair", |ui| match form.encounter() {
        Ok(encounter) => contents(ui, &encounter, form),
        Err(error) => problem(ui, error),
    });
}
