//! The duel's panels.

use bevy_egui::egui::{Event, Key, OutputCommand};
use egui_kittest::kittest::Queryable;

use super::{Harness, Use, Watch, panels};
use crate::game::battle::Playback;
use crate::game::battle::duel::DuelRecord;
use crate::game::settings::{Pace, Settings};
use crate::rules::duel::HouseRules;
use crate::rules::{Figure, Seed};

fn skip_to_end(panels: &mut Harness) {
    panels.click("Skip");
    panels.step_until(|panels| panels.state().playback().is_over());
    panels.run_steps(6);
}

fn copied_log(panels: &mut Harness) -> String {
    panels.event(Event::Key {
        key: Key::C,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Default::default(),
    });
    panels.step();
    let copied =
        |command: &OutputCommand| if let OutputCommand::CopyText(text) = command { Some(text.clone()) } else { None };
    panels.output().platform_output.commands.iter().find_map(copied).unwrap()
}

#[test]
fn tab_runs_through_both_fighters_and_typing_replaces() {
    let mut panels = panels();
    panels.fill("Fighter 1 Name", "Zoë");
    for text in ["12", "3", "4", "Иван", "20", "0", "7"] {
        panels.press(Key::Tab);
        panels.event(Event::Text(text.to_owned()));
        panels.run_steps(2);
    }
    assert!(panels.state().labels().contains(&"CR 20 / 20".to_owned()), "the stage follows the form");
    panels.click("Fight!");
    let fighters = panels.state().one::<DuelRecord>().encounter.as_pair().unwrap();
    for (fighter, expected) in fighters.iter().zip(["Zoë:12:3:4", "Иван:20:0:7"]) {
        let expected: crate::rules::melee::Fighter = expected.parse().unwrap();
        assert_eq!((&fighter.name, fighter.stats), (&expected.name, expected.stats));
    }
}

#[test]
fn stepping_stops_at_the_ends_of_the_range() {
    let mut panels = panels();
    panels.click("Lower Fighter 1 Armor");
    panels.click("Lower Fighter 1 Armor");
    assert_eq!(panels.text_of("Fighter 1 Armor"), "0");
    panels.fill("Fighter 2 Attack dice", "998");
    panels.press(Key::ArrowUp);
    panels.press(Key::ArrowUp);
    assert_eq!(panels.text_of("Fighter 2 Attack dice"), "999");
}

#[test]
fn a_bad_value_is_kept_flagged_and_blocks_the_fight() {
    let mut panels = panels();
    panels.fill("Fighter 2 Combat rating", "10000");
    assert!(panels.shows("from 1 to 9,999, not \"10000\""));
    panels.click("Fight!");
    panels.press(Key::F);
    assert_eq!(panels.state().count::<Playback>(), 0);
    assert_eq!(panels.text_of("Fighter 2 Combat rating"), "10000");
}

#[test]
fn a_stalemate_is_explained_and_fixed_in_one_click() {
    let mut panels = panels();
    panels.switch_house_rule("Fatigue");
    panels.fill("Fighter 1 Armor", "25");
    panels.fill("Fighter 2 Armor", "25");
    assert!(panels.shows("Conan deals at most 25 against armor 25"));
    panels.click("Switch on Fatigue");
    assert!(!panels.shows("Stalemate"));
    panels.click("Fight!");
    assert_eq!(panels.state().one::<DuelRecord>().encounter.rules, HouseRules::default());
}

#[test]
fn the_log_waits_for_the_animation() {
    let mut panels = panels();
    panels.fill("Seed", "7");
    panels.click("Fight!");
    panels.step_until(|panels| panels.state().one::<DuelRecord>().rounds.len() == 1);
    panels.run_steps(10);
    assert!(!panels.shows("Round 1") && !copied_log(&mut panels).contains("Round 1"));
    panels.step_until(|panels| panels.state().playback().shown() == 1);
    panels.run_steps(2);
    assert!(panels.shows("Round 1") && panels.shows("Seed 7") && copied_log(&mut panels).contains("Round 1"));
}

#[test]
fn shortcuts_do_not_fire_while_typing() {
    let mut panels = panels();
    panels.press(Key::F);
    panels.fill("Fighter 1 Name", "Con");
    for key in [Key::Space, Key::Plus, Key::End] {
        panels.press(key);
    }
    assert!(!panels.state().playback().is_paused() && !panels.state().playback().is_over());
    assert_eq!(panels.state().world().resource::<Settings>().speed, Pace(1.0));
    for key in [Key::Escape, Key::Space, Key::Plus] {
        panels.press(key);
    }
    assert!(panels.state().playback().is_paused());
    assert_eq!(panels.state().world().resource::<Settings>().speed, Pace(2.0));
}

#[test]
fn starting_from_a_field_hands_the_keys_to_the_playback_controls() {
    let mut panels = panels();
    panels.fill("Seed", "3");
    panels.key_press_modifiers(bevy_egui::egui::Modifiers::COMMAND, Key::Enter);
    panels.run_steps(3);
    panels.press(Key::Space);
    assert!(panels.state().playback().is_paused());
}

#[test]
fn table_dice_carry_on_from_where_they_ran_out() {
    let mut panels = panels();
    panels.click("My dice");
    panels.fill("Table dice", "1 1 1 1 3  1 1 1 1 1  4");
    panels.click("Fight!");
    skip_to_end(&mut panels);
    assert!(panels.shows("the dice ran out") && panels.shows("1 die was left over"));

    panels.fill("Table dice", "1 1 1 1 3  1 1 1 1 1  6 6 6 6 6  1 1 1 1 1");
    panels.click("Fight!");
    assert_eq!(panels.state().playback().position().map(|at| at.clip), Some(1));
    skip_to_end(&mut panels);
    assert!(panels.shows("Conan wins"));
}

#[test]
fn a_rematch_keeps_the_fighters_and_rolls_afresh() {
    let mut panels = panels();
    panels.click("Fighter 1 Figure");
    panels.click("Golem");
    panels.fill("Seed", "5000000");
    panels.click("Fight!");
    panels.click("Rematch");
    let duel = panels.state().one::<DuelRecord>();
    assert_eq!(duel.encounter.party()[0].figure, Some(Figure::Golem));
    assert!(duel.seed.is_some_and(|seed| seed != Seed(5_000_000)));
}

#[test]
fn ten_thousand_rounds_lay_out_only_the_newest() {
    let mut panels = panels();
    panels.switch_house_rule("Fatigue");
    panels.fill("Fighter 1 Armor", "24");
    panels.fill("Fighter 2 Armor", "24");
    panels.fill("Seed", "1");
    panels.click("Fight!");
    skip_to_end(&mut panels);
    panels.run_steps(30);
    assert!(panels.shows("Round 10000") && panels.shows("the safety stop"));
    assert!(panels.query_all_by_label_contains("Round ").count() < 10);
}

#[test]
fn a_log_too_large_to_copy_says_so_and_offers_a_file() {
    let mut panels = panels();
    panels.switch_house_rule("Fatigue");
    panels.switch_house_rule("Minimum damage");
    for side in ["Fighter 1", "Fighter 2"] {
        for (stat, value) in [("Combat rating", "1200"), ("Armor", "9999"), ("Attack dice", "999")] {
            panels.fill(&format!("{side} {stat}"), value);
        }
    }
    panels.click("Fight!");
    skip_to_end(&mut panels);
    panels.click("Copy");
    assert!(panels.shows("at most 4 MB can be copied") && panels.shows("Save as") && !panels.shows("Copied"));
}
