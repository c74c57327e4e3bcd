//! The Duel tab's left panel: the form, over its odds, its dice and the Fight button.

use bevy_egui::egui::{CursorIcon, TextEdit};

use super::builder::Builder;
use super::form::{form_fields, form_width};
use super::house_rules::ComparingRules;
use super::odds::LiveOdds;
use crate::game::forms::duel::DuelForm;
use crate::game::forms::fight::Fight;
use crate::game::panels::entries::Edits;
use crate::game::panels::fields::seed_field;
use crate::game::panels::prelude::*;
use crate::game::panels::shortcuts;
use crate::game::screen::Screen;
use crate::report::house_rules::rule_summary;
use crate::report::melee::{Names, stalemate_reason};
use crate::rules::melee::HouseRule;

/// A fight expected to last this many rounds takes over four minutes to watch.
const VERY_LONG: f64 = 100.0;

pub(super) fn show(
    mut ui: ResMut<WindowUi>,
    mut form: ResMut<DuelForm>,
    mut edits: Edits,
    mut odds: LiveOdds,
    (mut builder, mut is_building): (Builder, Local<bool>),
    mut comparing: ResMut<ComparingRules>,
    (mut fights, mut screen): (MessageWriter<Fight>, ResMut<NextState<Screen>>),
) {
    let submitted = shortcuts::submitted(&ui);
    let fields = |ui: &mut Ui, form: &mut DuelForm| {
        form_fields(ui, form, &mut edits, &mut comparing);
        if !form.shows_rows() && invitation(ui) {
            screen.set(Screen::Gauntlet);
        }
    };
    let mut is_flag_clicked = false;
    let footer = |ui: &mut Ui, form: &mut DuelForm| {
        if !stalemate_warning(ui, form) && odds.show(ui, form).is_some_and(|mean_rounds| mean_rounds >= VERY_LONG) {
            let text = strong(format!("{} Very long. Compare rules…", icon::HOURGLASS), Size::Label, palette::ACCENT);
            let flag = ui.add_sized(vec2(ui.available_width(), ROW), Button::new(text));
            is_flag_clicked = named(flag, "Very long. Compare rules").clicked();
        }
        if form.shows_rows() {
            *is_building |= link(ui, &format!("{} Build an encounter…", icon::SCALES), "Build an encounter").clicked();
        }
        dice(ui, form);
        start_button(ui, "Fight!", form.setup().err(), submitted)
    };
    let width = form_width(&ui, &form);
    if panel(&mut ui, Panel::left("duel form"), width, |ui| form_with_footer(ui, &mut *form, fields, footer)) {
        fights.write(Fight::default());
    }
    comparing.0 |= is_flag_clicked;
    *is_building = *is_building && !builder.dialog(&ui, &form, &mut edits);
}

/// One quiet line that leads to the Gauntlet. Returns whether it was clicked.
fn invitation(ui: &mut Ui) -> bool {
    const TEXT: &str = "Or take heroes on an adventure";
    let line = Button::new(small(format!("{TEXT} {}", icon::CARET_RIGHT), palette::MUTED)).frame(false);
    named(ui.add(line), TEXT).on_hover_cursor(CursorIcon::PointingHand).clicked()
}

/// Returns whether there is a stalemate to warn of.
fn stalemate_warning(ui: &mut Ui, form: &mut DuelForm) -> bool {
    let Some(encounter) = form.encounter().ok().filter(|encounter| encounter.start().is_stalemate()) else {
        return false;
    };
    card(ui, |ui| {
        ui.label(strong(format!("{} Stalemate", icon::WARNING), Size::Body, palette::ACCENT));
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
