//! The Duel tab's left panel: the form, over its odds, its dice and the Fight button.

use bevy::prelude::{Local, MessageWriter, ResMut};
use bevy_egui::egui::{Margin, TextEdit, Ui};
use egui_phosphor::regular as icon;

use super::builder::Builder;
use super::form::{form_fields, form_width};
use super::odds::LiveOdds;
use super::rule_table::RuleTable;
use crate::game::forms::duel::DuelForm;
use crate::game::forms::fight::Fight;
use crate::game::palette;
use crate::game::panels::entries::Edits;
use crate::game::panels::fields::seed_field;
use crate::game::panels::shortcuts;
use crate::game::panels::widgets::{
    card, form_panel_of_width, form_with_footer, link, named, problem, scrolling, small, start_button, strong, switch,
};
use crate::game::platform::WindowUi;
use crate::report::house_rules::rule_summary;
use crate::report::melee::{Names, stalemate_reason};
use crate::rules::melee::HouseRule;

/// A fight expected to last this many rounds takes over four minutes to watch.
const VERY_LONG: f64 = 100.0;

/// Which dialogs are open.
#[derive(Default)]
pub(super) struct Dialogs {
    rule_table: bool,
    builder: bool,
}

pub(super) fn show(
    mut ui: ResMut<WindowUi>,
    mut form: ResMut<DuelForm>,
    mut edits: Edits,
    mut odds: LiveOdds,
    (mut rule_table, mut builder): (RuleTable, Builder),
    mut open: Local<Dialogs>,
    mut fights: MessageWriter<Fight>,
) {
    let submitted = shortcuts::submitted(&ui);
    let fields = |ui: &mut Ui, form: &mut DuelForm| form_fields(ui, form, &mut edits);
    let footer = |ui: &mut Ui, form: &mut DuelForm| {
        if !stalemate_warning(ui, form) && odds.show(ui, form).is_some_and(|mean_rounds| mean_rounds >= VERY_LONG) {
            open.rule_table |= RuleTable::flag(ui);
        }
        if form.shows_rows() {
            open.builder |= link(ui, &format!("{} Build an encounter…", icon::SCALES), "Build an encounter").clicked();
        }
        dice(ui, form);
        start_button(ui, "Fight!", form.setup().err(), submitted)
    };
    let width = form_width(&ui, &form);
    if form_panel_of_width(&mut ui, "duel form", width, |ui| form_with_footer(ui, &mut *form, fields, footer)) {
        fights.write(Fight::default());
    }
    open.rule_table = open.rule_table && !rule_table.dialog(&ui, &mut form);
    open.builder = open.builder && !builder.dialog(&ui, &form, &mut edits);
}

/// Returns whether there is a stalemate to warn of.
fn stalemate_warning(ui: &mut Ui, form: &mut DuelForm) -> bool {
    let Some(encounter) = form.encounter().ok().filter(|encounter| encounter.start().is_stalemate()) else {
        return false;
    };
    card(ui, |ui| {
        ui.label(strong(format!("{} Stalemate", icon::WARNING), 14.0, palette::ACCENT));
        ui.label(small(stalemate_reason(&encounter.start(), &Names::of(&encounter)), palette::TEXT));
        if ui.button("Switch on Fatigue").on_hover_text(rule_summary(HouseRule::Fatigue)).clicked() {
            form.rules = form.rules.with(HouseRule::Fatigue);
        }
    });
    true
}

fn dice(ui: &mut Ui, form: &mut DuelForm) {
    ui.horizontal(|ui| {
        ui.add_enabled_ui(!form.use_table_dice, |ui| seed_field(ui, &mut form.seed, 88.0));
        switch(ui, &mut form.use_table_dice, "My dice").on_hover_text("Type in dice that were rolled at a real table.");
    });
    if form.use_table_dice {
        let dice = TextEdit::multiline(&mut form.table_dice)
            .hint_text("Every die so far")
            .desired_rows(1)
            .desired_width(f32::INFINITY);
        ui.scope(|ui| {
            ui.set_max_height(46.0);
            scrolling(ui, "table dice", |ui| {
                named(ui.add(dice.background_color(palette::CONTROL).margin(Margin::symmetric(8, 4))), "Table dice")
                    .on_hover_text(
                        "Type a round at a time under the stage, or paste a whole fight here and press Fight!",
                    )
            });
        });
    }
    if let Err(error) = form.dice() {
        problem(ui, error);
    }
}
