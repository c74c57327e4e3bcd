//! The switches of the house rules: plain, or with what each would do to the fight in the form.

use crate::analysis::melee::EachRuleSwitched;
use crate::analysis::{Method, Odds};
use crate::game::forms::duel::DuelForm;
use crate::game::panels::dialog::dialog;
use crate::game::panels::prelude::*;
use crate::game::panels::progress;
use crate::report::house_rules::{rule_summary, rule_title};
use crate::report::odds as words;
use crate::rules::melee::{HouseRule, HouseRules};

/// A heading, and a switch for each rule.
pub fn house_rules(ui: &mut Ui, rules: &mut HouseRules, has_monsters: bool) {
    section(ui, "House rules");
    Density::Flush.apply(ui);
    HouseRule::on_offer(*rules, has_monsters).for_each(|rule| rule_switch(ui, rules, rule));
}

fn rule_switch(ui: &mut Ui, rules: &mut HouseRules, rule: HouseRule) {
    if switch(ui, &mut rules.has(rule), rule_title(rule)).on_hover_text(rule_summary(rule)).changed() {
        *rules = rules.toggled(rule);
    }
}

/// Whether the comparison is open as a dialog.
#[derive(Resource, Default)]
pub struct ComparingRules(pub bool);

/// The button that names the rules in force. Returns whether it was clicked.
pub fn opener(ui: &mut Ui, rules: HouseRules) -> bool {
    let chosen = match rules.iter().map(rule_title).collect::<Vec<_>>()[..] {
        [] => "none".to_owned(),
        [only] => only.to_owned(),
        [first, ref others @ ..] => format!("{first} and {} more", others.len()),
    };
    let button = menu_button(ui, "House rules", &format!("House rules: {chosen}"), ui.available_width());
    button.on_hover_text("Choose them, and see what each would do to this fight.").clicked()
}

pub(super) fn show_dialog(
    ui: Res<WindowUi>,
    mut is_open: ResMut<ComparingRules>,
    mut form: ResMut<DuelForm>,
    mut table: RuleTable,
) {
    let contents = |ui: &mut Ui| {
        note(ui, "Heavy armor can make a fight last for ever. House rules prevent it, and they combine.");
        table.show(ui, &mut form, true);
        false
    };
    is_open.0 = is_open.0 && !dialog(&ui, "House rules", 560.0, contents);
}

#[derive(SystemParam)]
pub struct RuleTable<'w> {
    by_rule: ResMut<'w, Calculation<EachRuleSwitched>>,
}

impl RuleTable<'_> {
    /// Each rule's switch, beside the odds and the length if it were switched.
    pub fn show(&mut self, ui: &mut Ui, form: &mut DuelForm, has_summaries: bool) {
        let has_monsters = form.has_monsters();
        let question =
            form.encounter_state().ok().map(|encounter_state| EachRuleSwitched { encounter_state, has_monsters });
        let is_asked = question.is_some();
        let answer = question.and_then(|question| self.by_rule.ask(question).current().cloned());
        Density::Flush.apply(ui);
        let width = (ui.available_width() * 0.18).min(84.0);
        let cells = |texts: [String; 3]| {
            let colors = [palette::side(Side::First), palette::side(Side::Second), palette::TEXT];
            texts.into_iter().zip(colors).map(move |(text, color)| (width, small(text, color)))
        };
        table_row(ui, "", cells(["1st wins", "2nd wins", "Rounds"].map(str::to_owned)));
        table_row(ui, "As it is", cells(numbers(answer.as_ref().map(|(now, _)| now))));
        ui.add_space(gap::NORMAL);
        section(ui, "If you switch");
        for (place, rule) in HouseRule::on_offer(form.rules, has_monsters).enumerate() {
            row_from_right(ui, |ui| {
                let odds = answer.as_ref().and_then(|(_, switched)| switched.get(place));
                cells(numbers(odds)).rev().for_each(|(width, text)| cell(ui, width, text));
                from_left(ui, |ui| rule_switch(ui, &mut form.rules, rule));
            });
            if has_summaries {
                note(ui, rule_summary(rule));
                ui.add_space(gap::NORMAL);
            }
        }
        // It keeps its room, so that the switches do not move under the pointer.
        ui.allocate_ui(vec2(ui.available_width(), ROW), |ui| {
            ui.set_min_height(ROW);
            from_left(ui, |ui| match &answer {
                None if is_asked => progress::show(ui, &mut self.by_rule),
                Some((now, switched)) if switched.iter().chain([now]).any(|odds| odds.method != Method::Exact) => {
                    note(ui, "≈ marks simulated odds.");
                }
                _ => {}
            });
        });
    }
}

fn numbers(odds: Option<&Odds>) -> [String; 3] {
    let Some(odds) = odds else { return Default::default() };
    let mark = if odds.method == Method::Exact { "" } else { "≈" };
    let [first, second] = Side::BOTH.map(|side| format!("{mark}{}", words::win(odds, side)));
    [first, second, if odds.stalemate > 0.5 { "stalemate".to_owned() } else { words::mean_rounds(odds) }]
}
