//! The Roster tab, and importing.

use bevy_egui::egui::{Event, Key};
use egui_kittest::kittest::Queryable;

use super::{Harness, Use, Watch, panels, saved_fighters, saved_roster, store, with_files};
use crate::files::roster::{Edit, Entry, Roster};
use crate::files::store::StoreError;
use crate::game::battle::Playback;
use crate::game::forms::roster::OpenRoster;
use crate::game::storage::FileRequest;
use crate::rules::melee::Fighter;

/// Saves as a command running beside the window would.
fn save_from_outside(panels: &Harness, put: Roster) {
    let edit = Edit::new(Roster::default(), put);
    store(panels).update(&mut drop, |roster: &mut Roster| Ok::<_, StoreError>(roster.apply(&edit))).unwrap();
}

fn wait_for_saved_entries(panels: &mut Harness) {
    panels.step_until(|panels| panels.state().world().resource::<OpenRoster>().len() > 0);
}

fn paste(panels: &mut Harness, text: &str, awaited: &str) {
    panels.event(Event::Paste(text.to_owned()));
    panels.step_until(|panels| panels.shows(awaited));
    panels.run_steps(3);
}

#[test]
fn entries_are_copied_edited_deleted_and_brought_back() {
    let mut panels = panels();
    panels.click("Roster");
    panels.click("Wolf");
    panels.click("Copy");
    panels.fill("Entry Name", "Warg");
    panels.fill("Entry Combat rating", "x");
    panels.click("Goblin");
    assert_eq!(panels.text_of("Entry Name"), "Warg", "edits that cannot be saved are not thrown away");
    panels.fill("Entry Combat rating", "17");
    panels.click("Save");
    assert_eq!(saved_fighters(&mut panels), ["Warg 17"]);
    panels.click("Delete");
    assert!(saved_fighters(&mut panels).is_empty());
    panels.click("Undo");
    assert_eq!(saved_fighters(&mut panels), ["Warg 17"]);
}

#[test]
fn the_duel_form_picks_and_saves_without_dropping_a_commands_entries() {
    let mut panels = panels();
    panels.click("Pick or save fighter 2");
    panels.fill("Search the roster", "drag");
    panels.press(Key::Enter);
    assert_eq!(panels.text_of("Fighter 2 Combat rating"), "30");

    save_from_outside(&panels, "Imp:3:0:1".parse::<Fighter>().unwrap().alone());
    panels.click("Pick or save fighter 1");
    panels.click("Save Conan");
    assert_eq!(saved_fighters(&mut panels), ["Imp 3", "Conan 10"]);
}

#[test]
fn ten_thousand_entries_are_searched_and_sorted_with_few_laid_out() {
    let mut panels = panels();
    let fighters =
        (0..10_000).map(|index| format!("Minion {index}:{}:0:1", index % 9_999 + 1).parse().unwrap()).collect();
    save_from_outside(&panels, Roster { fighters, ..Roster::default() });
    wait_for_saved_entries(&mut panels);
    panels.click("Roster");
    panels.click("Sort by CR");
    panels.click("Sort by CR");
    assert!(panels.shows("Minion 9998") && panels.query_all_by_label_contains("Minion").count() < 30);
    panels.fill("Search", "ion 777");
    assert!(panels.shows("Name (11)"));
}

#[test]
fn pasted_cells_are_previewed_and_nothing_changes_until_all_is_settled() {
    let mut panels = panels();
    paste(&mut panels, "Name\tCR\tArmor\tDice\nImp\tten\t0\t1\n", "Row 2, column B (CR)");
    panels.click("Import");
    panels.click("Close");
    assert!(saved_fighters(&mut panels).is_empty());

    save_from_outside(&panels, "Imp:3:0:1".parse::<Fighter>().unwrap().alone());
    wait_for_saved_entries(&mut panels);
    paste(&mut panels, "Name\tCR\tArmor\tDice\nImp\t10\t0\t1\nBat\t2\t0\t1", "1 name is taken: Imp");
    panels.click("Import 2 fighters");
    assert_eq!(saved_fighters(&mut panels), ["Imp 3"]);
    panels.click("Replace them");
    panels.click("Import 2 fighters");
    assert_eq!(saved_fighters(&mut panels), ["Imp 10", "Bat 2"]);
}

#[test]
fn the_window_asks_about_fractions() {
    let mut panels = panels();
    paste(&mut panels, include_str!("../../../tests/cases/sheets/fractions.csv"), "What does 0.02 mean?");
    panels.click("A fraction: 0.25 is 25%");
    panels.step_until(|panels| panels.shows("Import 1 team"));
    panels.run_steps(3);
    panels.click("Import 1 team");
    let roster = saved_roster(&mut panels);
    assert_eq!(roster.teams[0].characters, crate::files::built_in::teams()[0].characters);
}

#[test]
fn damaged_and_newer_files_are_reported_and_replays_are_checked() {
    let party = include_str!("../../../tests/saved/party-1.json");
    let mut panels = with_files(&[
        ("roster.json", "{"),
        ("forms.json", r#"{"format": 9}"#),
        ("good.json", party),
        ("bad.json", &party.replacen("\"damage\":", "\"damage\":1", 1)),
    ]);
    assert!(panels.shows("set aside") && panels.shows("newer Ironroll"));
    let open = |panels: &mut Harness, name| {
        let path = store(panels).folder().unwrap().join(name);
        panels.state_mut().world_mut().write_message(FileRequest::Open(path));
    };
    open(&mut panels, "bad.json");
    panels.step_until(|panels| panels.shows("disagrees with the rules"));
    open(&mut panels, "good.json");
    panels.step_until(|panels| panels.state().count::<Playback>() == 1);
}

#[test]
fn a_dropped_workbook_is_previewed() {
    #[derive(Debug)]
    struct Dropped;

    impl bevy_egui::egui::DroppedFile for Dropped {
        fn path(&self) -> &std::path::Path {
            "tests/cases/workbooks/fighters.ods".as_ref()
        }

        fn bytes(&self) -> Result<Vec<u8>, String> {
            std::fs::read(self.path()).map_err(|error| error.to_string())
        }
    }

    let mut panels = panels();
    panels.input_mut().dropped_files.push(std::sync::Arc::new(Dropped));
    panels.step_until(|panels| panels.shows("Import 3 fighters"));
    assert!(saved_fighters(&mut panels).is_empty());
}

#[test]
fn pasted_text_that_is_no_good_is_explained() {
    let mut panels = panels();
    paste(
        &mut panels,
        r#" {"format": 1.0, "kind": "duel"}"#,
        "The pasted text: not a valid replay: missing field `rules`",
    );
    paste(&mut panels, " ", "The clipboard holds no text");
}
