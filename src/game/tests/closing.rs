//! What the window saves, and that closing it in any way loses nothing.

use bevy_egui::egui::Key;
use serde_json::{Value, json};

use super::{
    Harness, Use, Watch, game, panels, quit_without_a_last_frame, reopened, saved_fighters, store, with_files,
};
use crate::files::archive;
use crate::game::battle::duel::DuelRecord;
use crate::game::battle::party::PartyRecord;
use crate::game::forms::duel::DuelForm;
use crate::game::storage::SaveQueue;

fn saved_json(panels: &Harness, name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(store(panels).folder().unwrap().join(name)).unwrap()).unwrap()
}

/// Types a name a letter a frame, so that the last letters are still waiting to be saved.
fn type_quickly(panels: &mut Harness) {
    panels.fill("Fighter 1 Name", "A");
    for letter in ["d", "a"] {
        panels.event(bevy_egui::egui::Event::Text(letter.to_owned()));
        panels.step();
    }
    assert!(!panels.state().world().resource::<SaveQueue>().is_idle());
}

#[test]
fn the_last_keystroke_is_saved_however_the_window_closes() {
    for close in [reopened, quit_without_a_last_frame] {
        let mut panels = panels();
        type_quickly(&mut panels);
        assert_eq!(close(panels).text_of("Fighter 1 Name"), "Ada");
    }
}

#[test]
fn saving_needs_no_panel() {
    let mut game = game(super::FRAME);
    game.world_mut().resource_mut::<DuelForm>().seed = "4242".to_owned();
    game.update();
    game.run_until(|game| game.world().resource::<SaveQueue>().is_idle());
    let forms = game.world().resource::<super::Home>().0.path().join("forms.json");
    assert!(std::fs::read_to_string(forms).unwrap().contains("4242"));
}

#[test]
fn closing_saves_a_valid_roster_edit_and_keeps_any_other_in_the_editor() {
    let editing = |cr| {
        let mut panels = panels();
        panels.click("Roster");
        panels.click("Wolf");
        panels.fill("Entry Combat rating", cr);
        panels
    };
    assert_eq!(saved_fighters(&mut reopened(editing("17"))), ["Wolf 17"]);
    for (mut panels, cr) in [(reopened(editing("17?")), "17?"), (quit_without_a_last_frame(editing("18")), "18")] {
        assert!(panels.shows("waiting in the Roster tab"));
        panels.click("Roster");
        assert_eq!([panels.text_of("Entry Name"), panels.text_of("Entry Combat rating")], ["Wolf", cr]);
    }
}

#[test]
fn a_party_battle_goes_on_after_closing_just_as_it_would_have() {
    let play_round = |panels: &mut Harness| {
        panels.step_until(|panels| panels.shows("what will"));
        let rounds = panels.state().one::<PartyRecord>().rounds.len();
        panels.press(Key::A);
        panels.step_until(|panels| panels.shows("Fight the round"));
        panels.press(Key::Enter);
        panels.step_until(|panels| panels.state().one::<PartyRecord>().rounds.len() > rounds);
        panels.press(Key::End);
    };
    let [unbroken, resumed] = [false, true].map(|closes| {
        let mut panels = panels();
        panels.click("Party");
        panels.fill("Seed", "12");
        panels.click("Start battle");
        play_round(&mut panels);
        if closes {
            panels = reopened(panels);
            assert!(panels.shows("waiting in the Party tab"));
            panels.click("Party");
        }
        play_round(&mut panels);
        panels.state().classic().clone()
    });
    assert_eq!((resumed.rounds.len(), &resumed), (2, &unbroken));
}

#[test]
fn forms_and_finished_battles_are_there_next_time() {
    let mut panels = panels();
    panels.fill("Fighter 1 Name", "Þóra");
    panels.click("Fight!");
    panels.click("Skip");
    let duel = (**panels.state().one::<DuelRecord>()).clone();
    panels.fill("Fighter 2 Armor", "half typed");

    let mut panels = reopened(panels);
    assert_eq!(panels.text_of("Fighter 2 Armor"), "half typed");
    panels.click("Roster");
    panels.click("Battles");
    panels.step_until(|panels| panels.shows("Þóra against Trogdar"));
    panels.click("Watch");
    panels.step_until(|panels| panels.shows("CR HISTORY"));
    panels.click("Skip");
    assert_eq!(**panels.state().one::<DuelRecord>(), duel);
    assert_eq!(archive::list(&store(&reopened(panels))).len(), 1, "a replay is not archived again");
}

#[test]
fn version_1_forms_open_whole() {
    // The released sample is close to the default form, so a copy with every value changed is tried too.
    for file in
        [include_str!("../../../tests/saved/forms-1.json"), include_str!("../../../tests/saved/forms-1-varied.json")]
    {
        let mut panels = with_files(&[("forms.json", file)]);
        std::fs::remove_file(store(&panels).folder().unwrap().join("forms.json")).unwrap();
        panels.fill("Fighter 2 Name", "Changed");

        let mut expected: Value = serde_json::from_str(file).unwrap();
        expected["duel"]["fighters"][1]["name"] = "Changed".into();
        as_version_3(&mut expected);
        expected["party"]["damage"] =
            json!({"advantage": "20", "disadvantage": "20", "crit_multiplier": "2", "least_damage": "0"});
        expected["party"]["teams"].as_array_mut().unwrap().iter_mut().for_each(add_unused_extras);
        assert_eq!(saved_json(&reopened(panels), "forms.json"), expected);
    }
}

/// Gives a typed team the fields that version 1 lacked, as they are when left alone.
fn add_unused_extras(team: &mut Value) {
    for character in team["characters"].as_array_mut().unwrap() {
        (character["armor"], character["start_health"]) = ("0".into(), "".into());
        character["figure"] = Value::Null;
    }
}

#[test]
fn version_2_forms_open_whole() {
    let file = include_str!("../../../tests/saved/forms-2.json");
    let mut panels = with_files(&[("forms.json", file)]);
    std::fs::remove_file(store(&panels).folder().unwrap().join("forms.json")).unwrap();
    panels.fill("Fighter 2 Name", "Changed");

    let mut expected: Value = serde_json::from_str(file).unwrap();
    expected["duel"]["fighters"][1]["name"] = "Changed".into();
    as_version_3(&mut expected);
    assert_eq!(saved_json(&reopened(panels), "forms.json"), expected);
}

/// Puts each of the two fighters in a group of its own, beside the fields that were added.
fn as_version_3(forms: &mut Value) {
    let fighters = forms["duel"].as_object_mut().unwrap().remove("fighters").unwrap();
    forms["duel"]["groups"] =
        json!([[{"copies": "1", "fighter": fighters[0]}], [{"copies": "1", "fighter": fighters[1]}]]);
    (forms["format"], forms["duel"]["name"], forms["duel"]["next_dice"]) = (3.into(), "".into(), "".into());
}

#[test]
fn version_3_forms_and_version_2_work_in_progress_open_whole() {
    let files = [
        ("forms.json", include_str!("../../../tests/saved/forms-3.json")),
        ("in-progress.json", include_str!("../../../tests/saved/in-progress-2.json")),
    ];
    let mut panels = with_files(&files);
    for (name, _) in files {
        std::fs::remove_file(store(&panels).folder().unwrap().join(name)).unwrap();
    }
    panels.fill("Encounter name", "Changed");
    panels.click("Roster");
    panels.fill("Entry Armor", "changed");

    let [mut forms, mut in_progress] = files.map(|(_, file)| serde_json::from_str::<Value>(file).unwrap());
    (forms["duel"]["name"], in_progress["fighter_edit"]["typed"]["armor"]) = ("Changed".into(), "changed".into());
    let panels = reopened(panels);
    assert_eq!(files.map(|(name, _)| saved_json(&panels, name)), [forms, in_progress]);
}

#[test]
fn version_1_work_in_progress_opens_whole() {
    let file = include_str!("../../../tests/saved/in-progress-1.json");
    let mut panels = with_files(&[("in-progress.json", file)]);
    std::fs::remove_file(store(&panels).folder().unwrap().join("in-progress.json")).unwrap();
    panels.click("Roster");
    panels.fill("Entry Armor", "changed");

    let mut expected: Value = serde_json::from_str(file).unwrap();
    assert!(expected.as_object().unwrap().values().all(|part| !part.is_null()));
    expected["fighter_edit"]["typed"]["armor"] = "changed".into();
    add_unused_extras(&mut expected["team_edit"]["typed"]);
    assert_eq!(saved_json(&reopened(panels), "in-progress.json"), expected);
}

#[test]
fn when_saving_fails_it_says_so_and_tries_again_with_the_next_save_and_on_closing() {
    for closes in [false, true] {
        let mut panels = panels();
        let obstacle = store(&panels).folder().unwrap().join("lock");
        std::fs::create_dir(&obstacle).unwrap();
        panels.click("Pick or save fighter 1");
        panels.click("Save Conan");
        panels.step_until(|panels| panels.shows("Cannot save in"));
        assert!(saved_fighters(&mut panels).is_empty());

        std::fs::remove_dir(obstacle).unwrap();
        if closes {
            panels = reopened(panels);
        } else {
            panels.click("Raise Fighter 2 Armor");
        }
        assert_eq!(saved_fighters(&mut panels), ["Conan 10"]);
    }
}
