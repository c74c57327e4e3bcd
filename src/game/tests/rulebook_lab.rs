//! The Lab's pages under a rulebook.

use bevy_egui::egui::Key;
use egui_kittest::kittest::Queryable;

use super::{Harness, Use, Watch, panels};
use crate::files::rulebook;
use crate::game::battle::party::Players;
use crate::game::forms::rules::{OpenRulebook, Rules};

/// Small fights, which are quick to judge.
pub const MOOR: &str = r#"format = 1
name = "The Moor"
[stats]
atk = 0
[skills]
Slash = { power = "a.atk + 2d6" }
Dance = { target = "self" }
[characters]
Knight = { max_health = "30 + 10 * level", atk = 3, speed = 2, skills = ["Slash", "Dance"] }
Rat = { max_health = 30, atk = 1, skills = ["Slash"] }
Giant = { max_health = 100, atk = 2, skills = ["Slash"] } # the boss
[teams]
Heroes = { members = ["Knight"], level = 3 }
Boss = { members = ["Giant"], plays = "script" }
Rats = { members = ["Rat", "Rat"], plays = "script" }
"#;

pub fn open(panels: &mut Harness, text: &str) {
    let rules = Rules(Some(OpenRulebook::new(rulebook::parse(text, "test").unwrap())));
    panels.state_mut().world_mut().insert_resource(rules);
    ["Lab", "Parties"].into_iter().for_each(|label| panels.click(label));
}

/// The Lab on [`MOOR`], with the Heroes played simply.
fn lab(page: &str) -> Harness {
    let mut panels = panels();
    open(&mut panels, MOOR);
    ["How side 1 plays", "simply", page].into_iter().for_each(|label| panels.click(label));
    panels
}

fn text(panels: &Harness) -> String {
    panels.state().world().resource::<Rules>().0.as_ref().unwrap().text().to_string()
}

fn verdict(panels: &mut Harness) -> f64 {
    panels.step_until(|panels| panels.shows("Odds: ") && panels.shows("usually") && !panels.shows("First estimate"));
    let label = panels.get_by_label_contains("Odds: ").value().unwrap();
    label["Odds: ".len()..].split('%').next().unwrap().trim_start_matches(['<', '>']).parse().unwrap()
}

pub fn click_first(panels: &mut Harness, label: &str) {
    panels.wait_for(label);
    panels.get_all_by_label_contains(label).next().unwrap().click();
    panels.run_steps(4);
}

#[test]
fn the_health_of_the_boss_for_80_percent_is_found_applied_and_undone() {
    let mut panels = lab("Make it fair");
    assert!(verdict(&mut panels) < 10.0);
    ["Who may change", "Giant", "What may change", "Health"].into_iter().for_each(|label| panels.click(label));
    click_first(&mut panels, "Apply Giant: health 100 to");
    assert!((verdict(&mut panels) - 80.0).abs() <= 3.0);
    assert!(!text(&panels).contains("max_health = 100") && text(&panels).contains("# the boss"));
    panels.click("Undo");
    assert_eq!(text(&panels), MOOR);
}

#[test]
fn a_stat_is_weighed_and_edited_at_every_level_and_a_bad_one_changes_nothing() {
    let mut panels = lab("Match-up");
    panels.wait_for("Knight: health from 60 to 66: +");
    panels.fill("Side 1 Knight health", "lots");
    panels.press(Key::Enter);
    assert_eq!((text(&panels), panels.text_of("Side 1 Knight health")), (MOOR.to_owned(), "lots".to_owned()));
    panels.fill("Side 1 Knight health", "200");
    panels.press(Key::Enter);
    assert!(text(&panels).contains("30 + 10 * level + 140") && verdict(&mut panels) > 99.0);
    panels.wait_for("A win costs 4");
    panels.click("Hits to knock out");
    panels.click("Within 10 hits");
    panels.wait_for("53%");
}

#[test]
fn a_cell_of_the_curve_is_explained_remedied_and_played() {
    let mut panels = lab("Curve");
    panels.wait_for("The party's chance in %");
    assert!(panels.shows("Boss at level 1: <1%") && panels.shows("Rats at level 10: "));
    click_first(&mut panels, "Boss at level 5: ");
    panels.wait_for("A win costs");
    click_first(&mut panels, "Apply Giant: ");
    panels.wait_for("It is there already");
    panels.click("Play it yourself");
    assert!(panels.state().one::<Players>().has_human());
}

#[test]
fn a_curve_goes_along_any_number_and_refuses_bad_ends() {
    let mut panels = lab("Curve");
    panels.fill("Upper end", "1.5");
    assert!(panels.shows("A level must be a whole number from 0 to 9,999, not \"1.5\""));
    panels.click("The curve goes along");
    panels.click("Giant's health");
    click_first(&mut panels, "Boss with Giant's health at 60: ");
    assert!(!panels.shows("Rats with"));
    click_first(&mut panels, "Apply Giant's health 100 to 60");
    assert!(text(&panels).contains("Giant = { max_health = 60,"));
    panels.click("The curve goes along");
    panels.click("The enemy's level");
    panels.wait_for("Nothing about these enemies depends on level");
}

#[test]
fn a_league_is_played_and_evened_out_in_the_rulebook() {
    let mut panels = lab("Everyone against everyone");
    panels.click("How everyone plays");
    panels.click("simply");
    panels.wait_for("Survives");
    assert!(panels.shows("Giant") && panels.shows("The Moor, each at its own level."));
    panels.click("Even out");
    panels.wait_for("These changes bring every team's mean to between 45% and 55%.");
    panels.click("Apply to the rulebook");
    panels.wait_for("Every team's mean is already between 45% and 55%.");
}

#[test]
fn under_classic_the_curve_offers_a_rulebook() {
    let mut panels = panels();
    ["Lab", "Parties", "Curve", "Try it with Console RPG"].into_iter().for_each(|label| panels.click(label));
    assert!(panels.shows("Drake at level 10: "));
}
