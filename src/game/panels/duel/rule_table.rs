//! What each house rule would do to the odds and the length of the encounter in the form.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{App, ResMut};
use bevy_egui::egui::{Button, Ui, vec2};
use egui_phosphor::regular as icon;
use rayon::prelude::*;

use super::house_rules::on_offer;
use crate::analysis::melee::Prospect;
use crate::analysis::{Cancelled, Effort, MeleeOdds, Method, Odds, Progress};
use crate::game::forms::duel::DuelForm;
use crate::game::palette;
use crate::game::panels::dialog::dialog;
use crate::game::panels::progress::answer_or_progress;
use crate::game::panels::widgets::{cell, from_left, from_right, named, small, strong};
use crate::game::tasks::calculation::{self, Calculation, Question};
use crate::report::house_rules::rule_title;
use crate::report::odds as words;
use crate::rules::Side;
use crate::rules::melee::{HouseRule, HouseRules};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(calculation::plugin::<EachRuleSwitched>);
}

/// The odds of an encounter as it is, and with each house rule in turn switched on or off.
#[derive(Clone, PartialEq)]
pub struct EachRuleSwitched {
    prospect: Prospect,
    has_monsters: bool,
}

impl Question for EachRuleSwitched {
    type Answer = Vec<(HouseRules, Odds)>;
    const DOING: &'static str = "comparing the house rules";

    fn answer(&self, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        let (prospect, rules) = (&self.prospect, self.prospect.now.rules);
        // Seven tries at solving a melee would take many seconds, at every letter typed.
        let effort = Effort::divided_by(if prospect.as_duel().is_some() { 1 } else { 25 });
        let switched = on_offer(rules, self.has_monsters)
            .map(|rule| if rules.has(rule) { rules.without(rule) } else { rules.with(rule) });
        let all: Vec<_> = [rules].into_iter().chain(switched).collect();
        all.into_par_iter()
            .map(|rules| Ok((rules, MeleeOdds::at(&prospect.with_rules(rules), effort, progress)?.overall)))
            .collect()
    }
}

#[derive(SystemParam)]
pub struct RuleTable<'w> {
    by_rule: ResMut<'w, Calculation<EachRuleSwitched>>,
}

impl RuleTable<'_> {
    /// The button that warns of a very long fight. Returns whether it was clicked.
    pub fn flag(ui: &mut Ui) -> bool {
        let flag = Button::new(strong(format!("{} Very long. Compare rules…", icon::HOURGLASS), 13.0, palette::ACCENT));
        named(ui.add_sized(vec2(ui.available_width(), 26.0), flag), "Very long. Compare rules").clicked()
    }

    /// Returns whether it was closed, or a rule was clicked.
    pub fn dialog(&mut self, ui: &Ui, form: &mut DuelForm) -> bool {
        dialog(ui, "What each house rule would do", 420.0, |ui| {
            ui.label(small("Click a rule to switch it on or off.", palette::MUTED));
            self.show(ui, form)
        })
    }

    /// The length and the odds with each rule switched. Returns whether one was clicked.
    pub fn show(&mut self, ui: &mut Ui, form: &mut DuelForm) -> bool {
        let Ok(prospect) = form.prospect() else { return false };
        let question = EachRuleSwitched { prospect, has_monsters: form.has_monsters() };
        let Some((EachRuleSwitched { prospect: asked, .. }, rows)) =
            answer_or_progress(ui, &mut self.by_rule, question)
        else {
            return false;
        };
        let rules_before = form.rules;
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        ui.spacing_mut().interact_size.y = 22.0;
        ui.spacing_mut().button_padding = vec2(5.0, 1.0);
        let has_room = ui.available_width() > 300.0;
        let length_width = if has_room
            || rows.iter().any(|(_, odds)| odds.mean_rounds >= 1e5 || odds.stalemate + odds.undecided() > 0.0)
        {
            66.0
        } else {
            46.0
        };
        let numbers = |ui: &mut Ui, [first, second, rounds]: [String; 3]| {
            cell(ui, length_width, small(rounds, palette::TEXT));
            if has_room {
                cell(ui, 60.0, small(second, palette::side(Side::Second)));
            }
            cell(ui, 46.0, small(first, palette::side(Side::First)));
        };
        ui.horizontal(|ui| from_right(ui, |ui| numbers(ui, ["1st wins", "2nd wins", "Rounds"].map(str::to_owned))));
        for (rules, odds) in rows {
            let length = if odds.stalemate > 0.5 { "stalemate".to_owned() } else { words::mean_rounds(odds) };
            let mark = if odds.method == Method::Exact { "" } else { "≈" };
            let row = |ui: &mut Ui| {
                numbers(
                    ui,
                    [
                        format!("{mark}{}", words::win(odds, Side::First)),
                        format!("{mark}{}", words::win(odds, Side::Second)),
                        length,
                    ],
                );
                let label = small(
                    words::rule_change(asked.now.rules, *rules, if has_room { rule_title } else { HouseRule::key }),
                    palette::TEXT,
                );
                from_left(ui, |ui| {
                    if *rules == asked.now.rules { ui.label(label) } else { ui.add(Button::new(label).truncate()) }
                })
            };
            if ui.horizontal(|ui| from_right(ui, row)).inner.on_hover_text(words::method_in_full(odds)).clicked() {
                form.rules = *rules;
            }
        }
        form.rules != rules_before
    }
}
