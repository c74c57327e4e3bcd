//! The party battle's panels.

use bevy_egui::egui::Key;

use super::{Harness, Use, Watch, panels, reopened};
use crate::game::art::{Art, Prop};
use crate::game::battle::Playback;
use crate::game::battle::party::{PartyRecord, Player, Players};
use crate::rules::party::{Action, Exhaustion};
use crate::rules::{Side, Stat};

fn party_tab() -> Harness {
    let mut panels = panels();
    panels.click("Party");
    panels
}

fn start(panels: &mut Harness) {
    panels.click("Start battle");
    panels.step_until(|panels| panels.shows("what will"));
}

fn marks_a_target(panels: &Harness) -> bool {
    panels.state().sprites().iter().any(|drawn| matches!(drawn.art, Art::Prop(Prop::TargetRing | Prop::Pointer)))
}

#[test]
fn every_one_of_six_targets_can_be_read_and_picked_in_the_smallest_window() {
    let mut panels = party_tab();
    panels.set_size([960.0, 600.0].into());
    panels.run_steps(2);
    panels.click("Player 2 team");
    panels.click("Rabble");
    start(&mut panels);
    let enemies = panels.state().one::<PartyRecord>().names[Side::Second].clone();
    assert_eq!(enemies.len(), 6);
    for enemy in enemies {
        panels.click(&format!("{enemy} on stage"));
        assert!(panels.state().stage_says(&enemy) && panels.state().stage_says(&format!("on {enemy}")), "{enemy}");
        panels.click("Undo");
    }
}

#[test]
fn the_third_click_gives_the_fastest_its_order_and_the_details_are_remembered() {
    let mut panels = party_tab();
    start(&mut panels);
    assert!(panels.shows("what will Snip do?") && panels.shows(" to Nick"));
    assert!(!panels.shows("Skip") && !panels.shows("LOG"), "neither the transport nor the details");
    panels.click("Flint on stage");
    assert!(panels.shows("what will Quill do?"));
    panels.click("Nick on stage");
    panels.press(Key::D);
    assert!(
        panels.shows("Boulder on Nick")
            && panels.shows("30 × 1.2 × (1 − 0%) = 36")
            && panels.shows("Critical hit: knocks out")
    );
    panels.click("Undo");
    assert!(panels.shows("what will Quill do?") && panels.shows("Ink Lash on Nick"));
    let mut panels = reopened(panels);
    panels.click("Party");
    panels.wait_for("LOG");
}

#[test]
fn two_people_play_by_keyboard_behind_a_hand_over_screen() {
    let mut panels = party_tab();
    panels.click("Player 2 is");
    panels.click("Human");
    start(&mut panels);
    assert!(marks_a_target(&panels));
    // Snip, Quill and Basalt.
    for key in [Key::Enter, Key::Num3, Key::ArrowDown, Key::Enter, Key::Num2, Key::ArrowUp, Key::Enter] {
        panels.press(key);
    }
    let shows_a_plan = |panels: &Harness| {
        let is_part =
            |art: &Art| matches!(art, Art::Hatch { .. }) || matches!(art, Art::Label(it) if it.text.starts_with("on "));
        panels.state().sprites().iter().any(|drawn| is_part(&drawn.art))
    };
    assert!(panels.shows("Quill: Heal on Quill") && shows_a_plan(&panels));
    panels.press(Key::Enter);
    assert!(panels.shows("Pass to Player 2") && !panels.shows("Heal on") && !panels.shows("Grit Storm"));
    assert!(!marks_a_target(&panels) && !shows_a_plan(&panels), "the stage gives away no order");

    for key in [Key::Enter, Key::A, Key::Enter] {
        panels.press(key);
    }
    let orders = panels.state().classic().rounds[0].orders[Side::First];
    assert_eq!(orders[..3], [Action::attack(1, 2), Action::heal(1), Action::attack(0, 0)].map(Some));
}

#[test]
fn the_editor_adds_copies_reorders_and_removes() {
    let mut panels = party_tab();
    panels.click("Copy this character");
    panels.fill("Character name", "Twin");
    panels.fill("Dodge chance", "12.25");
    panels.click("Add an attack");
    panels.fill("Attack 3 damage", "77");
    panels.click("Remove attack 1");
    panels.click("Move later in the line-up");
    panels.click("Basalt");
    panels.click("Remove this character");
    panels.click("Add a character");
    panels.click("Exhaustion");
    start(&mut panels);

    let battle = panels.state().classic();
    let team = &battle.teams[Side::First].characters;
    assert_eq!(team.iter().map(|it| it.name.as_str()).collect::<Vec<_>>(), ["Quill", "Twin", "Snip", "Recruit"]);
    assert_eq!(team[1].attacks.iter().map(|it| it.damage.get()).collect::<Vec<_>>(), [22, 77]);
    assert_eq!((team[1].dodge.hundredths(), battle.settings.exhaustion), (1_225, Exhaustion(None)));
}

#[test]
fn a_bad_value_is_flagged_and_blocks_the_battle_from_either_teams_page() {
    let mut panels = party_tab();
    panels.fill("Crit chance", "120");
    assert!(panels.shows("Crit chance must be a percentage from 0 to 100"));
    panels.click("Player 2's team");
    panels.click("Start battle");
    assert!(panels.shows("has a bad value"));
    assert_eq!(panels.state().count::<Playback>(), 0);
}

#[test]
fn the_end_screen_has_tallies_and_a_rematch_with_swapped_sides() {
    let mut panels = party_tab();
    start(&mut panels);
    while !panels.state().playback().is_over() {
        for key in [Key::A, Key::Enter, Key::End] {
            panels.press(key);
        }
    }
    panels.run_steps(60);
    assert!(panels.state().labels().iter().any(|label| label.contains("% of the damage")), "it says why");
    panels.click("Details");
    let dealt = panels.state().classic().tallies()[Side::First][0].dealt;
    assert!(panels.shows("Dodges") && panels.shows(&dealt.to_string()));
    panels.click("Swap sides");
    assert_eq!(panels.state().classic().teams[Side::Second].name.as_str(), "Trio");
    assert_eq!(panels.state().one::<Players>().sides[Side::Second], Player::Human);
}
