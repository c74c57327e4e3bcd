//! The presentation view, and stepping by beats.

use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::duel_entities::{setup, started, table};
use super::{Harness, Use, Watch, panels};
use crate::game::art::Art;
use crate::game::battle::PlaybackCommand::{NextBeat, PreviousBeat};
use crate::game::stage::StageArea;

/// Each beat's number, for a round in which 11 + 10 beats 3 + 7 and armor absorbs 2.
const NUMBERS: [&str; 5] =
    ["2 dice + 10 CR bonus", "21", "21 − 10 = 11 damage", "11 − 2 absorbed = 9", "B: CR 15 − 9 = 6"];

/// How many of [`NUMBERS`] the stage has reached.
fn numbers_reached(game: &App) -> usize {
    NUMBERS.iter().rposition(|number| game.stage_says(number)).map_or(0, |index| index + 1)
}

#[test]
fn each_beat_shows_one_more_number_and_going_back_hides_it() {
    let mut game = started(&setup("A:20:0:2", "B:15:2:2", "none", table("6 5  1 2   1 1  1 1")));
    let mut step = |command| {
        game.control(command);
        game.run_until(|game| !game.playback().is_moving());
        (numbers_reached(&game), game.stage_says("CR 6 / 15"))
    };
    let beats = [(0, false), (1, false), (2, false), (3, false), (4, false), (5, true)];
    assert_eq!(beats.map(|_| step(NextBeat)), beats);
    assert_eq!(step(NextBeat), (0, true), "the next round's dice");
    for beat in beats.into_iter().rev() {
        assert_eq!(step(PreviousBeat), beat);
    }
}

fn step(panels: &mut Harness) {
    panels.press(Key::ArrowRight);
    panels.step_until(|panels| !panels.state().playback().is_moving());
}

#[test]
fn one_key_gives_the_stage_the_whole_window_and_larger_arithmetic() {
    let mut panels = panels();
    panels.click("My dice");
    panels.fill("Table dice", "1 1 1 1 5  1 1 1 1 1");
    panels.press(Key::Escape);
    let height_of_damage = |panels: &Harness| {
        let is_damage = |art: &Art| matches!(art, Art::Label(label) if label.text == "14 − 10 = 4 damage");
        panels.state().sprites().into_iter().find(|drawn| is_damage(&drawn.art)).map(|drawn| drawn.size.y)
    };

    panels.press(Key::P);
    assert!(!panels.shows("Fight!") && !panels.shows("Roster"));
    assert!(panels.state().world().resource::<StageArea>().rect.width() > 1250.0);
    (0..3).for_each(|_| step(&mut panels));
    assert_eq!(height_of_damage(&panels), None);
    step(&mut panels);
    let presented = height_of_damage(&panels).unwrap();

    panels.press(Key::Escape);
    assert!(panels.shows("Fight!") && presented > 2.0 * height_of_damage(&panels).unwrap());
}

#[test]
fn a_presented_party_turn_asks_before_it_answers() {
    let mut panels = panels();
    for label in ["Party", "Player 1 is", "Computer: normal", "Present"] {
        panels.click(label);
    }
    let has_question = |panels: &Harness| panels.state().labels().iter().any(|label| label.ends_with("= ?"));
    step(&mut panels);
    assert!(has_question(&panels));
    step(&mut panels);
    assert!(!has_question(&panels) && panels.state().playback().shown() == 0);
    step(&mut panels);
    assert_eq!(panels.state().playback().shown(), 1);
}

#[test]
fn a_presented_round_waits_at_its_first_question_once_the_orders_are_in() {
    let mut panels = panels();
    panels.click("Party");
    for key in [Key::F, Key::P] {
        panels.press(key);
    }
    panels.step_until(|panels| panels.shows("what will Snip do?"));
    panels.press(Key::A);
    panels.step_until(|panels| panels.shows("Fight the round"));
    panels.press(Key::Enter);
    panels.step_until(|panels| !panels.state().playback().is_moving());
    assert!(panels.state().labels().iter().any(|label| label.ends_with("= ?")));
}
