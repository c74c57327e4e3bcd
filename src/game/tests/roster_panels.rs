//! The Roster tab, importing, and what the window saves.

use bevy_egui::egui::{Event, Key};
use egui_kittest::kittest::Queryable;

use super::{Harness, Use, Watch, panels, reopened, with_files};
use crate::files::roster::{Edit, Entry, Roster};
use crate::files::store::{Store, StoreError};
use crate::game::battle::duel::DuelRecord;
use crate::game::battle::party::PartyRecord;
use crate::game::panels::{DataFolder, FileRequest};
use crate::rules::duel::Fighter;

fn store(panels: &Harness) -> Store {
    panels.state().world().resource::<DataFolder>().0.clone()
}

/// Each saved fighter as "name CR".
fn saved(panels: &Harness) -> Vec<String> {
    let roster: Roster = store(panels).load(&mut |warning| panic!("{warning}")).unwrap();
    roster.fighters.iter().map(|fighter| format!("{} {}", fighter.name, fighter.stats.cr)).collect()
}

/// Saves as a command running beside the window would.
fn save_from_outside(panels: &Harness, put: Roster) {
    let edit = Edit::new(Roster::default(), put);
    store(panels).update(&mut drop, |roster: &mut Roster| Ok::<_, StoreError>(roster.apply(&edit))).unwrap();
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
    assert_eq!(saved(&panels), ["Warg 17"]);
    panels.click("Delete");
    assert!(saved(&panels).is_empty());
    panels.click("Undo");
    assert_eq!(saved(&panels), ["Warg 17"]);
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
    assert_eq!(saved(&panels), ["Imp 3", "Conan 10"]);
}

#[test]
fn ten_thousand_entries_are_searched_and_sorted_with_few_laid_out() {
    let mut panels = panels();
    let fighters =
        (0..10_000).map(|index| format!("Minion {index}:{}:0:1", index % 9_999 + 1).parse().unwrap()).collect();
    save_from_outside(&panels, Roster { fighters, teams: Vec::new() });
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
    paste(&mut panels, "Name\tCR\tArmor\tDice\nImp\tten\t0\t1\n", "row 2, column B (CR)");
    panels.click("Import");
    panels.click("Close");
    assert!(saved(&panels).is_empty());

    save_from_outside(&panels, "Imp:3:0:1".parse::<Fighter>().unwrap().alone());
    paste(&mut panels, "Name\tCR\tArmor\tDice\nImp\t10\t0\t1\nBat\t2\t0\t1", "1 name is taken: Imp");
    panels.click("Import 2 fighters");
    assert_eq!(saved(&panels), ["Imp 3"]);
    panels.click("Replace them");
    panels.click("Import 2 fighters");
    assert_eq!(saved(&panels), ["Imp 10", "Bat 2"]);
}

#[test]
fn the_window_asks_about_fractions() {
    let mut panels = panels();
    paste(&mut panels, include_str!("../../../tests/cases/sheets/fractions.csv"), "What does 0.02 mean?");
    panels.click("A fraction: 0.25 is 25%");
    panels.step_until(|panels| panels.shows("Import 1 team"));
    panels.run_steps(3);
    panels.click("Import 1 team");
    let roster: Roster = store(&panels).load(&mut drop).unwrap();
    assert_eq!(roster.teams[0].characters, crate::files::built_in::teams()[0].characters);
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
    panels.step_until(|panels| panels.state().count::<DuelRecord>() == 1);
    panels.click("Skip");
    assert_eq!(**panels.state().one::<DuelRecord>(), duel);
}

#[test]
fn version_1_forms_open_whole() {
    let file = include_str!("../../../tests/saved/forms-1.json");
    let mut panels = with_files(&[("forms.json", file)]);
    assert_eq!(panels.text_of("Fighter 1 Name"), "Zoë");
    panels.click("Raise Fighter 1 Armor");
    panels.run_steps(20);
    panels.click("Lower Fighter 1 Armor");
    let panels = reopened(panels);
    let rewritten = std::fs::read_to_string(store(&panels).folder().unwrap().join("forms.json")).unwrap();
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(&rewritten).unwrap(),
        serde_json::from_str::<serde_json::Value>(file).unwrap()
    );
}

#[test]
fn when_saving_fails_it_says_so_and_the_entry_waits_for_the_next_save() {
    let mut panels = panels();
    let obstacle = store(&panels).folder().unwrap().join("lock");
    std::fs::create_dir(&obstacle).unwrap();
    panels.click("Pick or save fighter 1");
    panels.click("Save Conan");
    assert!(panels.shows("Cannot save in") && saved(&panels).is_empty());

    std::fs::remove_dir(obstacle).unwrap();
    panels.click("Pick or save fighter 2");
    panels.click("Save Trogdar");
    assert_eq!(saved(&panels), ["Conan 10", "Trogdar 10"]);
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
    panels.step_until(|panels| panels.state().count::<PartyRecord>() == 1);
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
    assert!(saved(&panels).is_empty());
}
