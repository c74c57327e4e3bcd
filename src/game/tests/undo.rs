//! Whatever would overwrite a person's typing or playing can be undone, or asks first.

use bevy_egui::egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;

use super::{Harness, Use, Watch, panels, reopened, saved_fighters, store, with_files};
use crate::files::archive;
use crate::game::battle::duel::DuelRecord;
use crate::game::battle::party::{PartyRecord, Players};

const DUEL_REPLAY: &str = include_str!("../../../tests/saved/duel-1.json");
const PARTY_REPLAY: &str = include_str!("../../../tests/saved/party-1.json");

/// A round that the first of the two usual fighters wins by 2, and one that ends their duel.
const SMALL_WIN: &str = "1 1 1 1 3  1 1 1 1 1 ";
const KNOCK_OUT: &str = "6 6 6 6 6  1 1 1 1 1 ";

fn command(panels: &mut Harness, modifiers: Modifiers, key: Key) {
    panels.key_press_modifiers(Modifiers::COMMAND | modifiers, key);
    panels.run_steps(3);
}

fn fight_with_dice(panels: &mut Harness, dice: &str) {
    panels.fill("Table dice", dice);
    panels.click("Fight!");
    panels.press(Key::End);
}

#[test]
fn watching_a_duel_leaves_the_form_alone_until_asked() {
    let mut panels = panels();
    panels.fill("Fighter 1 Name", "Mine");
    panels.press(Key::Escape);
    panels.event(Event::Paste(DUEL_REPLAY.to_owned()));
    panels.step_until(|panels| panels.shows("Put them in the form"));
    assert_eq!(panels.text_of("Fighter 1 Name"), "Mine");
    panels.click("Put them in the form");
    assert_eq!(panels.text_of("Fighter 1 Name"), "Skeleton");
    panels.click("Undo");
    assert_eq!(panels.text_of("Fighter 1 Name"), "Mine");
}

#[test]
fn picking_a_team_is_undone_and_redone_with_the_edits_to_each() {
    let mut panels = panels();
    panels.click("Party");
    panels.fill("Character name", "Before");
    panels.click("Player 1 team");
    panels.click("Rabble");
    panels.fill("Character name", "After");
    panels.press(Key::Escape);
    command(&mut panels, Modifiers::NONE, Key::Z);
    assert_eq!([panels.text_of("Team name"), panels.text_of("Character name")], ["Trio", "Before"]);
    command(&mut panels, Modifiers::SHIFT, Key::Z);
    assert_eq!([panels.text_of("Team name"), panels.text_of("Character name")], ["Rabble", "After"]);
}

#[test]
fn removing_reverting_and_using_an_entry_are_undone() {
    let mut panels = panels();
    panels.click("Party");
    for (removal, field, text) in
        [("Remove attack 1", "Attack 1 name", "Boulder"), ("Remove this character", "Character name", "Basalt")]
    {
        panels.click(removal);
        assert_ne!(panels.text_of(field), text);
        panels.click("Undo");
        assert_eq!(panels.text_of(field), text);
    }
    panels.click("Roster");
    panels.fill("Entry Armor", "77");
    panels.click("Revert");
    panels.click("Undo");
    assert_eq!(panels.text_of("Entry Armor"), "77");
    panels.click("Use on side 2");
    assert_eq!(panels.text_of("Fighter 2 Armor"), "77");
    panels.click("Undo");
    assert_eq!(panels.text_of("Fighter 2 Name"), "Trogdar");
}

#[test]
fn nothing_ends_a_party_battle_that_a_person_is_playing_without_asking() {
    let by_replay = |panels: &mut Harness| panels.event(Event::Paste(PARTY_REPLAY.to_owned()));
    let by_lab_cell = |panels: &mut Harness| {
        panels.click("Lab");
        panels.click("Level of both sides");
        panels.click("normal");
        panels.click("Everyone against everyone");
        panels.step_until(|panels| panels.shows("Heat map"));
        panels.get_by_label("Heat map").focus();
        panels.run_steps(3);
        panels.press(Key::Enter);
        panels.click("Watch this fight");
    };
    let ways: [fn(&mut Harness); 4] =
        [by_replay, by_lab_cell, |panels| panels.press(Key::R), |panels| panels.press(Key::E)];
    for way in ways {
        let mut panels = panels();
        panels.click("Party");
        panels.click("Start battle");
        panels.step_until(|panels| panels.shows("what will"));
        panels.press(Key::Enter);
        let battle = panels.state().entity_with::<PartyRecord>();
        for (answer, is_kept) in [("Keep playing", true), ("Abandon this battle", false)] {
            way(&mut panels);
            panels.step_until(|panels| panels.shows("Abandon the party battle?"));
            panels.run_steps(3);
            panels.click(answer);
            assert_eq!(panels.state().world().get::<Players>(battle).is_some(), is_kept);
        }
    }
}

#[test]
fn a_table_duel_is_archived_once_when_it_is_finished() {
    let mut panels = panels();
    panels.click("My dice");
    for dice in [String::new(), SMALL_WIN.into(), SMALL_WIN.repeat(2), SMALL_WIN.repeat(2) + KNOCK_OUT] {
        fight_with_dice(&mut panels, &dice);
        assert!(panels.state().playback().is_over());
    }
    let battles = archive::list(&store(&reopened(panels)));
    assert_eq!(battles.iter().map(|it| it.summary.as_ref().unwrap().rounds.len()).collect::<Vec<_>>(), [3]);
}

#[test]
fn a_stalemate_of_no_rounds_is_not_archived() {
    let mut panels = panels();
    panels.switch_house_rule("Fatigue");
    panels.fill("Fighter 1 Armor", "25");
    panels.fill("Fighter 2 Armor", "25");
    panels.click("Fight!");
    panels.step_until(|panels| panels.state().playback().is_over());
    assert!(archive::list(&store(&reopened(panels))).is_empty());
}

#[test]
fn a_new_fight_asks_before_using_the_last_ones_dice_even_after_closing() {
    let mut panels = panels();
    panels.click("My dice");
    fight_with_dice(&mut panels, &format!("{KNOCK_OUT}2 4"));

    let mut panels = reopened(panels);
    panels.click("Fight!");
    assert!(panels.shows("the 10 dice of the last duel") && panels.state().playback().shown() == 1);
    panels.click("Use them again");
    assert_eq!(panels.state().playback().shown(), 0);
    panels.click("Fight!");
    panels.click("Clear the used dice");
    assert_eq!(panels.text_of("Table dice"), "2 4 ");
}

#[test]
fn other_fighters_do_not_carry_on_with_an_unfinished_duels_dice() {
    let mut panels = panels();
    panels.click("My dice");
    fight_with_dice(&mut panels, SMALL_WIN);
    panels.fill("Fighter 2 Combat rating", "30");
    panels.click("Fight!");
    assert!(panels.shows("These dice were used before") && panels.state().one::<DuelRecord>().rounds.is_empty());
}

#[test]
fn a_second_delete_deletes_nothing() {
    let fighter = |name| format!(r#"{{"name": "{name}", "cr": 1, "armor": 0, "dice": 1}}"#);
    let roster =
        format!(r#"{{"format": 1, "teams": [], "fighters": [{}]}}"#, ["Ant", "Bat", "Cat"].map(fighter).join(","));
    let mut panels = with_files(&[("roster.json", &roster)]);
    panels.click("Roster");
    panels.click("Bat");
    panels.press(Key::Delete);
    panels.press(Key::Delete);
    assert_eq!(saved_fighters(&mut panels), ["Ant 1", "Cat 1"]);
    panels.press(Key::ArrowDown);
    assert_eq!(panels.text_of("Entry Name"), "Cat");
}

#[test]
fn no_shortcut_acts_behind_a_dialog() {
    let openers: [fn(&mut Harness); 3] = [
        |panels| panels.press(Key::F1),
        |panels| panels.event(Event::Paste("Name,CR,Armor,Dice\nImp,1,1,1".to_owned())),
        |panels| panels.press(Key::S),
    ];
    for open_dialog in openers {
        let mut panels = panels();
        panels.click("Pick or save fighter 1");
        panels.click("Save Conan");
        panels.click("Fight!");
        panels.click("Skip");
        let duel = panels.state().entity_with::<DuelRecord>();
        open_dialog(&mut panels);
        panels.run_steps(4);
        for key in [Key::Enter, Key::Z, Key::Num3] {
            command(&mut panels, Modifiers::NONE, key);
        }
        assert_eq!(panels.state().entity_with::<DuelRecord>(), duel);
        assert!(panels.shows("CR HISTORY"));
        assert_eq!(saved_fighters(&mut panels), ["Conan 10"]);
    }
}

#[test]
fn no_notice_covers_a_control() {
    let mut panels = with_files(&[("settings.json", "{")]);
    panels.set_size([960.0, 600.0].into());
    panels.run_steps(2);
    panels.click("Roster");
    panels.click("New");
    let notices = ["set aside", "Saved New fighter"].map(|text| panels.get_by_label_contains(text).rect());
    for control in ["Roster", "Help", "Fighters", "Battles", "Search", "New", "Import", "Undo", "Dismiss"] {
        let rect = panels.get_by_label(control).rect();
        assert!(notices.iter().all(|notice| !notice.shrink(0.5).intersects(rect)), "{control} is covered");
    }
}
