//! Playing the Gauntlet's Classic road.

use bevy_egui::egui::Key;

use super::{Harness, Use, Watch, killed, opens_whole, panels, quit_without_a_last_frame, with_files};
use crate::analysis::Progress;
use crate::analysis::classic_tactics;
use crate::analysis::computer::{self, Level};
use crate::analysis::tactics::Practice;
use crate::files::gauntlet::Career;
use crate::game::art::Art;
use crate::game::battle::Playback;
use crate::game::forms::orders::OrderEntry;
use crate::game::modes::gauntlet::Gauntlet;
use crate::game::storage::SaveQueue;
use crate::rules::gauntlet::{Run, settings};

const SAVED: &str = include_str!("../../../tests/saved/gauntlet-1.json");

fn run(panels: &Harness) -> Run {
    panels.state().world().resource::<Gauntlet>().run.clone().unwrap()
}

fn in_the_first_fight() -> Harness {
    let mut panels = panels();
    panels.click("Gauntlet");
    panels.click("Classic");
    panels.fill("Seed", "7");
    panels.click("Begin a run");
    panels.step_until(|panels| panels.shows("First fight: "));
    panels.click("Card 1");
    panels.step_until(|panels| panels.shows("what will"));
    panels
}

/// Plays a round as `tactical` would, and returns whether the battle goes on.
fn play_a_round(panels: &mut Harness) -> bool {
    let rounds = |panels: &Harness| run(panels).legs.last().unwrap().battle.rounds.len();
    let before = rounds(panels);
    panels.press(Key::A);
    panels.step_until(|panels| panels.shows("Fight the round"));
    panels.press(Key::Enter);
    panels.step_until(|panels| rounds(panels) > before);
    panels.press(Key::End);
    panels.step_until(|panels| panels.shows("what will") || panels.shows("Continue"));
    panels.state().count::<OrderEntry>() > 0
}

#[test]
fn a_run_resumes_after_a_kill_with_the_same_luck_and_goes_on_to_its_cards() {
    let mut panels = in_the_first_fight();
    play_a_round(&mut panels);
    let before = run(&panels);
    panels.step_until(|panels| panels.state().world().resource::<SaveQueue>().is_idle());
    let mut panels = killed(&panels);
    assert!(panels.shows("Fight!") && run(&panels) == before, "the first screen is still the duel");
    panels.click("Gauntlet");
    panels.step_until(|panels| panels.shows("what will"));
    while play_a_round(&mut panels) {}

    let (teams, seed) = (before.legs[0].battle.teams.clone(), before.battle_seed());
    let unbroken =
        Progress::unwatched(|progress| computer::play(teams, settings(), [Level::Tactical; 2], seed, progress));
    assert_eq!(run(&panels).legs[0].battle, unbroken);
    panels.press(Key::Enter);
    panels.press(Key::Enter);
    panels.step_until(|panels| panels.shows("Next fight: ") && !panels.shows("Next fight: …"));
    assert!(panels.shows("Victory. Take one."), "a second Enter takes no card");
    panels.press(Key::Num2);
    let card = run(&panels).offer[1].clone();
    panels.press(Key::Enter);
    assert_eq!(run(&panels).legs[1].battle.teams[0], card.company);
}

#[test]
fn the_enemy_practises_while_the_cards_are_read() {
    let mut panels = panels();
    panels.click("Gauntlet");
    panels.click("Classic");
    // No other test meets these enemies, so none can have done the practice.
    panels.click("Brutal");
    panels.fill("Seed", "8");
    panels.click("Begin a run");
    let mut if_taken = run(&panels);
    if_taken.take(2);
    let matchup = if_taken.legs[0].battle.matchup();

    let no_time = Progress::default();
    no_time.cancel();
    panels.step_until(|_| classic_tactics::tactics(&matchup, Practice::Full, &no_time).is_ok());
    assert!(panels.shows("Choose your company."));
}

#[test]
fn a_battle_is_in_its_bands_arena_and_leaves_the_party_tab_alone() {
    let mut panels = in_the_first_fight();
    let scenery = run(&panels).foe().scenery;
    assert!(
        panels.state().sprites().iter().any(|drawn| matches!(drawn.art, Art::Arena(shape) if shape.scenery == scenery))
    );
    assert!(!panels.shows("Rematch"));
    panels.click("Party");
    panels.click("Start battle");
    panels.step_until(|panels| panels.shows("what will Snip"));
    assert_eq!(panels.state().count::<Playback>(), 2);
    panels.click("Gauntlet");
    assert!(panels.shows("Fight 1 of 9") && panels.shows("what will"));
}

#[test]
fn hints_follow_one_another_and_stay_dismissed() {
    let mut panels = in_the_first_fight();
    assert!(panels.shows("Orders (1 of 3)"));
    panels.press(Key::H);
    assert!(panels.shows("Types (2 of 3)"));
    panels.click("No hints");
    let mut panels = quit_without_a_last_frame(panels);
    panels.click("Gauntlet");
    panels.step_until(|panels| panels.shows("what will"));
    assert!(!panels.shows(" of 3)"));
}

#[test]
fn giving_up_is_asked_about_and_the_end_looks_back_and_keeps_the_score() {
    let mut panels = with_files(&[("gauntlet.json", SAVED)]);
    panels.click("Gauntlet");
    panels.click("Give up");
    panels.click("Keep going");
    assert!(!run(&panels).is_over());
    panels.click("Give up");
    panels.click("End the run");
    panels.step_until(|panels| panels.shows("good play expects"));
    assert!(panels.shows("You turned back after 1 win.") && panels.shows("Nothing was close"));

    let ended = run(&panels);
    panels.click(&format!("1. {}", ended.road[0].team.name));
    panels.press(Key::End);
    panels.step_until(|panels| panels.state().playback().is_over());
    panels.click("Continue");
    assert_eq!(run(&panels), ended, "watching again changes nothing");
    panels.click("New run");
    panels.click("Classic");
    assert!(panels.shows("1 win in") && panels.shows("7 wins in"));
}

#[test]
fn version_1_of_the_gauntlet_opens_whole_and_a_damaged_one_is_set_aside() {
    opens_whole::<Career>(SAVED);
    let mut file: serde_json::Value = serde_json::from_str(SAVED).unwrap();
    file["run"]["offer"] = serde_json::json!([]);
    for damaged in [&file.to_string(), &SAVED[..SAVED.len() / 2]] {
        let mut panels = with_files(&[("gauntlet.json", damaged)]);
        panels.click("Gauntlet");
        assert!(panels.shows("gauntlet.damaged-1.json") && panels.shows("Begin a run"));
    }
}
