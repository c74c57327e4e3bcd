//! What a melee may cost the party: how dangerous it is, who might fall, and in which fight.

use crate::analysis::MeleeOdds;
use crate::analysis::melee::Danger;
use crate::game::panels::prelude::*;
use crate::report::Table;
use crate::report::melee::{Names, odds as words};
use crate::rules::melee::Encounter;

pub fn danger_color(danger: Danger) -> Color32 {
    match danger {
        Danger::Trivial | Danger::Easy => palette::GOOD,
        Danger::Risky | Danger::Endless => palette::ACCENT,
        Danger::Dangerous | Danger::Deadly | Danger::Hopeless => palette::DANGER,
    }
}

/// The word for the danger, with its meaning on hover.
pub fn danger(ui: &mut Ui, odds: &MeleeOdds) -> Response {
    let danger = Danger::of(odds);
    ui.label(strong(danger.label(), Size::Label, danger_color(danger))).on_hover_text(words::danger(odds))
}

/// In a chain that can go wrong, the fight in which it most often ends.
pub fn hardest_fight(odds: &MeleeOdds) -> Option<usize> {
    const WORTH_SAYING: f64 = 0.005;
    let hardest = odds.fights.iter().enumerate().max_by(|one, other| one.1.not_won.total_cmp(&other.1.not_won));
    hardest.filter(|(_, fight)| odds.fights.len() > 1 && fight.not_won >= WORTH_SAYING).map(|(fight, _)| fight)
}

/// Two lines that keep their room while there are no odds, so that the form above them stays put.
pub fn in_brief(ui: &mut Ui, odds: Option<&MeleeOdds>, names: Option<&Names>) {
    let at_risk = odds.map(words::most_at_risk);
    let name = at_risk.zip(names).map_or("", |(place, names)| &names.party()[place]);
    let flawless = odds.map(|odds| percent(odds.chance_of_flawless()));
    let falls = odds.zip(at_risk).map(|(odds, place)| percent(odds.chance(odds.falls[place])));
    row(ui, "Nobody falls", &[flawless.unwrap_or_default()], palette::TEXT);
    let line = row(ui, &format!("Most at risk: {name}"), &[falls.unwrap_or_default()], palette::TEXT);
    if let Some((odds, names)) = odds.zip(names) {
        line.on_hover_ui(|ui| {
            ui.set_width(200.0);
            table(ui, &words::falls_table(odds, names), false);
        });
    }
}

/// A card for who might fall and, in a chain, one for where it goes wrong.
pub fn in_full(ui: &mut Ui, encounter: &Encounter, odds: &MeleeOdds) {
    card(ui, |ui| {
        ui.label(small(words::danger(odds), danger_color(Danger::of(odds))));
        table(ui, &words::falls_table(odds, &Names::of(encounter)), false);
        row(ui, "Nobody falls", &[percent(odds.chance_of_flawless())], palette::TEXT);
    });
    if let Some(fights) = words::fights_table(odds, encounter) {
        card(ui, |ui| table(ui, &fights, true));
    }
}

fn table(ui: &mut Ui, table: &Table, has_headings: bool) {
    Density::Table.apply(ui);
    section(ui, &table.title);
    for (index, cells) in table.rows.iter().enumerate() {
        row(ui, &cells[0], &cells[1..], if has_headings && index == 0 { palette::MUTED } else { palette::TEXT });
    }
}

fn row(ui: &mut Ui, label: &str, numbers: &[String], color: Color32) -> Response {
    const COLUMN: f32 = 58.0;
    let cells = numbers.iter().map(|number| (COLUMN, strong(number, Size::Small, color)));
    table_row(ui, small(label, palette::MUTED), cells)
}
