//! What an action would do, from the rules' own functions.

use bevy_egui::egui::{Label, Ui};

use super::view::BattleView;
use crate::game::palette;
use crate::game::panels::widgets::{cell, from_left, from_right, section, small, strong};
use crate::report::party as words;
use crate::rules::party::{Action, DamageSettings, Deed, Effectiveness, Landing, Slot, State};

/// The forecast of `actor` doing `action` when health is as in `state`. `landed` is marked, if it is known.
pub fn show(ui: &mut Ui, view: &BattleView, state: &State, actor: Slot, action: Action, landed: Option<Landing>) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().interact_size.y = 19.0;
    let target = action.target_of(actor);
    let matchup = view.record.matchup();
    let health = state.health[target];
    let title = Label::new(strong(view.describe(actor, action), 14.0, palette::TEXT)).truncate();
    let Deed::Attack(attack) = action.deed else {
        let amount = matchup.healing(state, actor, target);
        ui.add(title);
        ui.label(strong(format!("+{amount} health: {health} to {}", health + amount), 14.0, palette::GOOD));
        ui.label(small("Heal never misses, and stops at max health.", palette::MUTED));
        return;
    };

    let blow = matchup.blow(actor, attack, target);
    ui.horizontal(|ui| {
        from_right(ui, |ui| {
            let color = match blow.effectiveness {
                Effectiveness::Effective => palette::GOOD,
                Effectiveness::Neutral => palette::MUTED,
                Effectiveness::Ineffective => palette::DANGER,
            };
            ui.label(strong(words::effectiveness(blow), 12.0, color));
            from_left(ui, |ui| ui.add(title));
        });
    });
    ui.label(small(words::formula(blow, Landing::Hit), palette::MUTED));
    for landing in Landing::ALL {
        let color = if landed == Some(landing) { palette::ACCENT } else { palette::TEXT };
        let knock_out = if blow.damage(landing) >= health { ": knocks out" } else { "" };
        let mark = if landed == Some(landing) { "► " } else { "" };
        ui.horizontal(|ui| {
            ui.label(small(format!("{mark}{}{knock_out}", words::landing(landing)), color));
            from_right(ui, |ui| {
                cell(ui, 54.0, small(words::chance(blow, landing), palette::MUTED));
                ui.label(strong(blow.damage(landing).to_string(), 13.5, color));
            });
        });
    }
    ui.label(small(format!("On average {:.1}, against {health} health.", blow.mean()), palette::MUTED));
}

/// What stands in for a forecast when no action is in question.
pub fn formula_in_words(ui: &mut Ui, settings: DamageSettings) {
    section(ui, "Damage");
    ui.label(small("Base × type × crit × (1 − mitigation), rounded, less armor. Nothing if dodged.", palette::TEXT));
    ui.label(small(format!("{}.", words::damage_settings(settings)), palette::MUTED));
}
