//! A game master's jobs: building an encounter, saving it, and running it at a table.

use bevy_egui::egui::{Event, Key, Modifiers};

use super::{Harness, Use, Watch, panels, reopened, saved_roster};
use crate::files::replay::Replay;
use crate::game::battle::Playback;
use crate::game::battle::duel::DuelRecord;
use crate::game::forms::duel::DuelForm;
use crate::report::melee::arguments;

fn fill_row(panels: &mut Harness, row: &str, texts: [&str; 5]) {
    for (field, text) in ["Copies", "Name", "CR", "Armor", "Dice"].into_iter().zip(texts) {
        panels.fill(&format!("{row} {field}"), text);
    }
}

fn typed(panels: &Harness) -> String {
    arguments::line(&panels.state().world().resource::<DuelForm>().encounter().unwrap())
}

const AMBUSH: &str = "Odda:8:2:2d6+6 Finn:5:1:1d6+3 vs 2xGoblin:6:0:mr then Troll:20:1:mr";

fn ambush() -> Harness {
    let mut panels = panels();
    panels.click("Add a fighter");
    panels.click("To the first side");
    panels.click("Then another fight");
    fill_row(&mut panels, "Party row 1", ["1", "Odda", "8", "2", "2d6+6"]);
    fill_row(&mut panels, "Party row 2", ["1", "Finn", "5", "1", "1d6+3"]);
    fill_row(&mut panels, "Fight 1 row 1", ["2", "Goblin", "6", "0", "mr"]);
    fill_row(&mut panels, "Fight 2 row 1", ["1", "Troll", "20", "1", "MR"]);
    panels
}

#[test]
fn a_newcomer_sees_only_add_a_fighter_and_gets_the_pair_back() {
    let mut panels = panels();
    let extras = ["Then another fight", "Build an encounter", "Nobody falls", "Hide the log"];
    assert!(extras.iter().all(|extra| !panels.shows(extra)));
    panels.click("Add a fighter");
    panels.click("To the second side");
    panels.step_until(|panels| extras.iter().all(|extra| panels.shows(extra)));
    panels.click("Fight 1 row 2 menu");
    panels.click("Remove");
    assert_eq!(panels.text_of("Fighter 2 Name"), "Trogdar");
    panels.click("Undo");
    assert_eq!(typed(&panels), "Conan:10:1:5 vs Trogdar:10:1:5 Goblin:10:0:mr");
}

#[test]
fn the_odds_and_the_stage_follow_a_chain_as_it_is_typed() {
    let mut panels = ambush();
    panels.wait_for("ODDS (EXACT)");
    for text in [
        "Odds: 70.0% to 30.0%",
        "69.9%",
        "Most at risk: Finn",
        "30.1%",
        "Dangerous",
        "11.3 rounds · Fight 2 is the hardest",
    ] {
        assert!(panels.shows(text), "{text}");
    }
    assert!(panels.state().stage_says("Troll") && !panels.state().stage_says("Goblin 2"));
    panels.fill("Fight 1 row 1 Copies", "3");
    assert!(panels.state().stage_says("Goblin 3"));
}

#[test]
fn rows_and_fights_are_reordered_and_picked_from_the_roster() {
    let mut panels = ambush();
    for label in ["Party row 2 menu", "Move up", "Fight 2 menu", "Fight it earlier"] {
        panels.click(label);
    }
    for _ in 0..2 {
        panels.click("Add from the roster to fight 1");
        panels.click("Wolf");
    }
    assert_eq!(typed(&panels), "Finn:5:1:1d6+3 Odda:8:2:2d6+6 vs Troll:20:1:mr 2xWolf:8:0:5 then 2xGoblin:6:0:mr");
}

#[test]
fn bad_input_is_kept_and_named_and_blocks_the_fight() {
    let mut panels = ambush();
    for (field, bad, message, good) in [
        ("Party row 1 Dice", "4d8+2", "six-sided, as in 5, 5d6 or 4d6+15, not \"4d8+2\"", "2d6+6"),
        ("Fight 1 row 1 Dice", "mr+3", "mr alone", "mr"),
        ("Party row 1 Copies", "12", "1 to 12, not \"13\"", "1"),
    ] {
        panels.fill(field, bad);
        panels.click("Fight!");
        assert!(
            panels.shows(message) && panels.text_of(field) == bad && panels.state().count::<Playback>() == 0,
            "{bad}"
        );
        panels.fill(field, good);
    }
    panels.click("Fight 2 row 1 menu");
    panels.click("Remove");
    assert!(panels.shows("1 to 12, not \"0\"") && reopened(panels).shows("1 to 12, not \"0\""));
}

#[test]
fn an_encounter_is_saved_under_a_name_and_opened_from_the_roster() {
    let mut panels = ambush();
    panels.switch_house_rule("Shrinking dice");
    panels.fill("Encounter name", "Ambush");
    panels.click("Save the encounter");
    assert_eq!(arguments::line(&saved_roster(&mut panels).encounters[0].encounter), AMBUSH);
    for label in ["Open an encounter", "The Troll's Bridge", "Roster", "Encounters", "Open Ambush"] {
        assert!(label != "Roster" || typed(&panels).starts_with("Brenna"));
        panels.click(label);
    }
    assert_eq!((typed(&panels), panels.text_of("Encounter name")), (AMBUSH.to_owned(), "Ambush".to_owned()));
    for label in ["Roster", "Delete Ambush"] {
        panels.click(label);
    }
    assert!(saved_roster(&mut panels).encounters.is_empty());
}

#[test]
fn the_builder_shows_both_sides_of_its_answer_and_applies_one() {
    let mut panels = ambush();
    panels.click("Build an encounter");
    panels.wait_for("Use 1× Troll (MR 19)");
    assert!(panels.shows("1× Troll (MR 20)") && panels.shows("70.0%"));
    panels.click("Use 1× Troll (MR 19)");
    assert_eq!(typed(&panels), AMBUSH.replace("Troll:20", "Troll:19"));
    panels.click("Undo");
    assert_eq!(typed(&panels), AMBUSH);
}

fn play_round(panels: &mut Harness, dice: &str) {
    panels.fill("This round's dice", dice);
    panels.press(Key::Enter);
    panels.step_until(|panels| panels.state().count::<Playback>() == 0 || panels.state().playback().is_over());
    panels.run_steps(3);
}

fn rounds(panels: &Harness) -> usize {
    panels.state().one::<DuelRecord>().rounds.len()
}

#[test]
fn a_chain_is_run_at_the_table_with_a_mistake_taken_back() {
    let mut panels = ambush();
    panels.click("My dice");
    assert!(panels.shows("Odda (2), Finn (1)") && panels.shows("Goblin 1 (1), Goblin 2 (1)"));
    panels.wait_for("From here: 70.0% to win, 69.9% that nobody falls (exact).");
    play_round(&mut panels, "1 1 1 6 6 6");
    assert!(panels.shows("This round takes 5 dice, not 6") && panels.state().count::<Playback>() == 0);

    play_round(&mut panels, "6 6, 6, 1, 1");
    assert!(panels.shows("Fight 2, round 1") && panels.state().stage_says("Won! Next: Troll"));
    panels.click("Take back");
    assert_eq!((rounds(&panels), panels.text_of("This round's dice")), (0, "6 6, 6, 1, 1".to_owned()));
    play_round(&mut panels, "1 1 1 6 6");
    assert!(panels.state().stage_says("7 / 8") && panels.state().stage_says("3 / 5"));

    // The keyboard is still in the field, and a half-typed round outlives the window.
    panels.event(Event::Text("6 6".to_owned()));
    panels.run_steps(3);
    let mut panels = reopened(panels);
    assert!(panels.shows("Fight 1, round 2") && panels.shows("2 of 5 typed."));
    assert!(rounds(&panels) == 1 && panels.state().stage_says("7 / 8") && panels.shows("CR HISTORY"));
    for dice in ["6 6 6 1 1", "6 6 6 1 1 1", "6 6 6 1 1 1"] {
        play_round(&mut panels, dice);
    }
    assert!(rounds(&panels) == 4 && panels.shows("The party wins 2 fights in 4 rounds"));
    panels.click("Survivors to the form");
    assert_eq!(typed(&panels), AMBUSH.replace("Odda:8", "Odda:7").replace("Finn:5", "Finn:3"));
    assert!(panels.shows("Fight 1, round 1") && panels.text_of("Table dice").is_empty());
}

#[test]
fn enter_in_the_same_frame_as_the_last_die_plays_the_round() {
    let mut panels = ambush();
    panels.click("My dice");
    panels.fill("This round's dice", "1116");
    let enter =
        Event::Key { key: Key::Enter, physical_key: None, pressed: true, repeat: false, modifiers: Modifiers::NONE };
    panels.input_mut().events.extend([Event::Text("6".to_owned()), enter]);
    panels.run_steps(4);
    assert_eq!(["Table dice", "This round's dice"].map(|field| panels.text_of(field)), ["1 1, 1, 6, 6", ""]);
}

#[test]
fn totals_and_a_potion_reach_the_stage_the_odds_and_the_replay() {
    let mut panels = ambush();
    panels.click("My dice");
    play_round(&mut panels, "2 1 6 6");
    panels.click("Change a CR");
    panels.fill("CR of Finn", "+9");
    panels.click("Apply");
    panels.step_until(|panels| panels.state().stage_says("12 / 12"));
    assert!(panels.text_of("Table dice").ends_with("cr1.2=12"));
    panels.wait_for("From here: 9");

    panels.click("Roll the enemies");
    play_round(&mut panels, "666");
    let played = (**panels.state().one::<DuelRecord>()).clone();
    assert_eq!((played.rounds.len(), played.rounds[1].before.sides[0][1].cr.to_string()), (2, "12".to_owned()));
    let replay = Replay::Melee(played.clone());
    assert_eq!(Replay::from_bytes(&replay.to_bytes()).unwrap(), replay);
    assert_eq!(reopened(panels).state().one::<DuelRecord>().rounds, played.rounds);
}

#[test]
fn the_table_asks_before_old_dice_are_read_as_another_fights() {
    let mut panels = ambush();
    panels.click("My dice");
    play_round(&mut panels, "1 1 1 6 6");
    panels.fill("Fight 1 row 1 Copies", "3");
    assert!(panels.shows("rolled for other fighters") && !panels.shows("Play round"));
    panels.click("New fight");
    assert!(panels.shows("Goblin 3 (1)") && panels.text_of("Table dice").is_empty());
}

#[test]
fn in_a_narrow_window_the_form_and_the_log_take_turns() {
    let mut panels = ambush();
    panels.set_size([960.0, 600.0].into());
    panels.run_steps(3);
    assert!(panels.shows("Then another fight") && !panels.shows("How a round works"));
    panels.click("Show the log");
    panels.press(Key::F);
    assert!(!panels.shows("Then another fight") && panels.shows("CR HISTORY"));
}

#[test]
fn a_round_of_totals_with_adds_is_the_same_when_taken_back_and_played_again() {
    let mut panels = ambush();
    panels.click("My dice");
    panels.click("Totals include adds");
    play_round(&mut panels, "9 7 9 8");
    let played = panels.text_of("Table dice");
    panels.click("Take back");
    panels.click("Play round");
    assert_eq!([played, panels.text_of("Table dice")], ["=3, 4, 6, 5"; 2]);
}
