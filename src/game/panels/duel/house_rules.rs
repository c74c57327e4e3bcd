//! The switches of the house rules.

use bevy_egui::egui::Ui;

use crate::game::panels::widgets::{section, switch};
use crate::report::house_rules::{rule_summary, rule_title};
use crate::rules::melee::{HouseRule, HouseRules};

/// The rules worth a switch. `shrinking-dice` is out of sight until there is a monster for it.
pub fn on_offer(rules: HouseRules, has_monsters: bool) -> impl Iterator<Item = HouseRule> {
    HouseRule::ALL
        .iter()
        .copied()
        .filter(move |&rule| rule != HouseRule::ShrinkingDice || has_monsters || rules.has(rule))
}

pub fn house_rules(ui: &mut Ui, rules: &mut HouseRules, has_monsters: bool) {
    const LETTERS_IN_HALF_A_ROW: [usize; 2] = [13, 15];
    const WIDE: f32 = 280.0;
    section(ui, if has_monsters { "House rules" } else { "Against endless battles" })
        .on_hover_text("Heavy armor can make a fight last for ever. House rules prevent it, and they combine.");
    ui.spacing_mut().item_spacing.y = 1.0;
    let letters = LETTERS_IN_HALF_A_ROW[usize::from(ui.available_width() > WIDE)];
    let fits_half_a_row = |&rule: &HouseRule| rule_title(rule).len() <= letters;
    let (short, long): (Vec<_>, Vec<_>) = on_offer(*rules, has_monsters).partition(fits_half_a_row);
    for row in short.chunks(2).chain(long.chunks(1)) {
        ui.columns(row.len(), |columns| {
            for (ui, &rule) in columns.iter_mut().zip(row) {
                let mut on = rules.has(rule);
                switch(ui, &mut on, rule_title(rule)).on_hover_text(rule_summary(rule));
                *rules = if on { rules.with(rule) } else { rules.without(rule) };
            }
        });
    }
}
