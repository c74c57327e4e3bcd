//! The live odds and the Lab.

use bevy_egui::egui::Key;
use egui_kittest::kittest::Queryable;

use super::{Harness, Use, Watch, panels};
use crate::game::battle::duel::DuelRecord;

/// Conan 10:2:5 against 10:2:6, with no house rules.
fn underdog() -> Harness {
    let mut panels = panels();
    panels.switch_house_rule("Fatigue");
    for (field, value) in [("Fighter 1 Armor", "2"), ("Fighter 2 Armor", "2"), ("Fighter 2 Attack dice", "6")] {
        panels.fill(field, value);
    }
    panels
}

#[test]
fn the_odds_follow_the_form_and_are_never_stale() {
    let mut panels = underdog();
    panels.wait_for("Odds: 7.3% to 92.7%");
    assert!(panels.shows("Lasts 3.6 rounds") && panels.shows("EXACT"));
    panels.fill("Fighter 1 Combat rating", "9999");
    panels.fill("Fighter 2 Combat rating", "9998");
    assert!(!panels.shows("7.3%"));
    panels.wait_for("SIMULATED, ±");
    panels.fill("Fighter 2 Armor", "x");
    assert!(!panels.shows("Odds: "));
}

#[test]
fn a_very_long_duel_is_flagged_with_each_rules_effect() {
    let mut panels = panels();
    panels.switch_house_rule("Fatigue");
    panels.fill("Fighter 1 Armor", "24");
    panels.fill("Fighter 2 Armor", "24");
    panels.wait_for("Lasts 43 million rounds");
    panels.click("Very long. Compare rules");
    panels.wait_for("12.9");
    panels.click("Fatigue");
    panels.press(Key::Escape);
    panels.wait_for("Lasts 12.9 rounds");
    assert!(!panels.shows("Very long"));
}

#[test]
fn the_end_says_how_likely_it_was_and_which_round_turned_it() {
    let mut panels = underdog();
    panels.click("My dice");
    // A tie, then Conan takes 8 off the favourite, then finishes the job.
    panels.fill("Table dice", "2 1 1 1 1  1 1 1 1 1 1   6 6 2 1 1  1 1 1 1 1 1   6 6 6 6 6  1 1 1 1 1 1");
    panels.click("Fight!");
    panels.click("Skip");
    panels.wait_for("Round 2 turned it: from 7.3% to");
    assert!(panels.shows("An upset! The chance of this result was 7.3% (exact)."));
}

#[test]
fn a_point_of_each_stat_is_priced() {
    let mut panels = underdog();
    panels.click("Lab");
    panels.wait_for("+42.7 → 50.0%");
    assert!(panels.shows("The tail is cut"));
}

#[test]
fn make_it_fair_is_honest_and_its_changes_are_applied_and_undone() {
    let mut panels = underdog();
    for label in ["Lab", "Make it fair", "Lock armor", "Lock dice"] {
        panels.click(label);
    }
    panels.wait_for("No CR gives 50%: 17 and 18 give 47.8% and 60.8%.");
    panels.click("Lock dice");
    panels.wait_for("Apply dice 5 → 6");
    panels.click("Apply dice 5 → 6");
    panels.wait_for("Odds: 50.0% to 50.0%");
    panels.click("Undo");
    assert_eq!(panels.text_of("Fighter 1 Attack dice"), "5");
}

#[test]
fn a_cell_of_the_heat_map_starts_that_fight_or_opens_its_match_up() {
    let mut panels = panels();
    panels.click("Lab");
    panels.click("Everyone against everyone");
    panels.wait_for("Winning 80% or more: Dragon");
    panels.click("By name");
    panels.get_by_label("Heat map").focus();
    panels.run_steps(3);
    for key in [Key::ArrowDown, Key::ArrowDown, Key::ArrowRight, Key::Enter] {
        panels.press(key);
    }
    panels.click("Watch this fight");
    assert_eq!(
        panels.state().one::<DuelRecord>().encounter.as_pair().unwrap().map(|it| it.name.as_str()),
        ["Dragon", "Cutpurse"]
    );
    assert_eq!(panels.text_of("Fighter 1 Name"), "Conan", "the form is left as typed");

    panels.click("Lab");
    panels.wait_for("Heat map");
    panels.get_by_label("Heat map").focus();
    panels.run_steps(3);
    panels.press(Key::Enter);
    panels.click("Open the Match-up");
    panels.wait_for("THE WINNER'S CR LEFT");
    assert_eq!(["Fighter 1 Name", "Fighter 2 Name"].map(|field| panels.text_of(field)), ["Dragon", "Cutpurse"]);
}
