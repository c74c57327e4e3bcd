//! The settings of a party battle. The damage formula's stay in a menu until they are wanted.

use std::str::FromStr;

use bevy_egui::egui::PopupCloseBehavior;

use crate::game::forms::party::{DamageForm, PartyForm};
use crate::game::panels::fields::{TextField, check, stat_row, stepper};
use crate::game::panels::prelude::*;
use crate::rules::InputError;
use crate::rules::party::{Advantage, CritMultiplier, DamageSettings, Disadvantage, ExhaustionRound, LeastDamage};

pub fn exhaustion_row(ui: &mut Ui, form: &mut PartyForm) {
    const EXHAUSTION: &str = "From this round nobody can Heal, and everyone loses 5%, 10%, 15%… of max health a round.";
    ui.horizontal(|ui| {
        switch(ui, &mut form.has_exhaustion, "Exhaustion").on_hover_text(EXHAUSTION);
        ui.add_enabled_ui(form.has_exhaustion, |ui| {
            stepper::<ExhaustionRound>(ui, "Exhaustion round", &mut form.exhaustion).on_hover_text(EXHAUSTION);
        });
    });
}

/// The button that opens the menu. It is ringed while the damage settings are not the usual ones.
pub fn menu(ui: &mut Ui, form: &mut PartyForm, with_exhaustion: bool) {
    let opener = icon_button(ui, icon::SLIDERS_HORIZONTAL, "Battle settings");
    let is_usual = form.damage.settings() == Ok(DamageSettings::default());
    if !is_usual {
        ui.painter().rect_stroke(opener.rect, corner::CONTROL, (2.0, palette::ACCENT), StrokeKind::Inside);
    }
    Popup::menu(&opener).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.set_width(250.0);
        section(ui, "The damage formula");
        damage_fields(ui, &mut form.damage);
        if enabled(ui, !is_usual, |ui| button(ui, icon::ARROW_COUNTER_CLOCKWISE, "Back to the usual")).clicked() {
            form.damage = DamageForm::default();
        }
        if with_exhaustion {
            ui.separator();
            exhaustion_row(ui, form);
        }
    });
}

fn damage_fields(ui: &mut Ui, damage: &mut DamageForm) {
    row::<Advantage>(
        ui,
        Advantage::LABEL,
        ", %",
        &mut damage.advantage,
        "Added to an attack that beats the defender's type. From 0 to 1,000.",
    );
    row::<Disadvantage>(
        ui,
        Disadvantage::LABEL,
        ", %",
        &mut damage.disadvantage,
        "Taken off an attack that the defender's type beats. From 0 to 100.",
    );
    row::<CritMultiplier>(
        ui,
        CritMultiplier::LABEL,
        "",
        &mut damage.crit_multiplier,
        "What a critical hit multiplies the damage by. From 1 to 10.",
    );
    stat_row::<LeastDamage>(
        ui,
        "Battle",
        &mut damage.least_damage,
        "The least that an attack does, unless it is dodged.",
    );
}

fn row<T: FromStr<Err = InputError>>(ui: &mut Ui, label: &str, unit: &str, text: &mut String, explanation: &str) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(format!("{label}{unit}")).color(palette::MUTED)).on_hover_text(explanation);
        let field = TextField::new(label).bold().centred().flagged(text.parse::<T>().is_err());
        from_right(ui, |ui| field.show(ui, text, 94.0).on_hover_text(explanation));
    });
    check::<T>(ui, text);
}
