//! What an action would do, from the rules' own functions.

use super::view::BattleView;
use crate::game::panels::prelude::*;
use crate::report::party as words;
use crate::rules::party::{Action, ActionKind, DamageSettings, Effectiveness, Landing, Slot, State};

/// The forecast of `actor` doing `action` when health is as in `state`. `landed` is marked, if it is known.
pub fn show(ui: &mut Ui, view: &BattleView, state: &State, actor: Slot, action: Action, landed: Option<Landing>) {
    Density::Table.apply(ui);
    let target = action.target_of(actor);
    let matchup = view.record.matchup();
    let health = state.health[target];
    let title = Label::new(strong(view.describe(actor, action), Size::Body, palette::TEXT)).truncate();
    let ActionKind::Attack(attack) = action.action_kind else {
        let amount = matchup.healing(state, actor, target);
        ui.add(title);
        ui.label(strong(format!("+{amount} health: {health} to {}", health + amount), Size::Body, palette::GOOD));
        note(ui, "Heal never misses, and stops at max health.");
        return;
    };

    let blow = matchup.blow(actor, attack, target);
    row_from_right(ui, |ui| {
        let color = match blow.effectiveness {
            Effectiveness::Effective => palette::GOOD,
            Effectiveness::Neutral => palette::MUTED,
            Effectiveness::Ineffective => palette::DANGER,
        };
        ui.label(strong(words::effectiveness(blow), Size::Small, color));
        from_left(ui, |ui| ui.add(title));
    });
    note(ui, words::formula(blow, Landing::Hit));
    for landing in Landing::ALL {
        let color = if landed == Some(landing) { palette::ACCENT } else { palette::TEXT };
        let knock_out = if blow.damage(landing) >= health { ": knocks out" } else { "" };
        let mark = if landed == Some(landing) { "► " } else { "" };
        ui.horizontal(|ui| {
            ui.label(small(format!("{mark}{}{knock_out}", words::landing(landing)), color));
            from_right(ui, |ui| {
                cell(ui, 54.0, small(words::chance(blow, landing), palette::MUTED));
                ui.label(strong(blow.damage(landing).to_string(), Size::Label, color));
            });
        });
    }
    note(ui, format!("On average {:.1}, against {health} health.", blow.mean()));
}

/// What stands in for a forecast when no action is in question.
pub fn formula_in_words(ui: &mut Ui, settings: DamageSettings) {
    section(ui, "Damage");
    ui.label(small("Base × type × crit × (1 − mitigation), rounded, less armor. Nothing if dodged.", palette::TEXT));
    note(ui, format!("{}.", words::damage_settings(settings)));
}
