//! From someone's own spreadsheet to the stage and the Lab, and back again.

use std::path::PathBuf;

use bevy_egui::egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;

use super::{Harness, Use, Watch, panels, reopened, saved_fighters, saved_roster, store, with_files};
use crate::files::imports::Imports;
use crate::game::battle::Playback;
use crate::game::forms::party::PartyForm;
use crate::game::storage::{FileRequest, Import};

fn path(panels: &Harness) -> PathBuf {
    store(panels).folder().unwrap().join("foes.csv")
}

pub(super) fn write(panels: &Harness, text: &str) {
    std::fs::create_dir_all(store(panels).folder().unwrap()).unwrap();
    std::fs::write(path(panels), text).unwrap();
}

pub(super) fn wait_for_reading(panels: &mut Harness) {
    panels.run_steps(3);
    panels.step_until(|panels| panels.state().world().get_resource::<Import>().is_some_and(|it| !it.is_reading()));
    panels.run_steps(3);
}

pub(super) fn open(panels: &mut Harness, text: &str) {
    write(panels, text);
    let request = FileRequest::Open(path(panels));
    panels.state_mut().world_mut().write_message(request);
    wait_for_reading(panels);
}

/// Clicks something that has the sheet read again.
pub(super) fn answer(panels: &mut Harness, label: &str) {
    panels.click(label);
    wait_for_reading(panels);
}

pub(super) fn accept(panels: &mut Harness, size: &str) {
    panels.click(&format!("Import {size}"));
    panels.wait_for("Undo the import");
}

pub(super) fn reload(panels: &mut Harness, awaited: &str) {
    panels.key_press_modifiers(Modifiers::COMMAND, Key::R);
    panels.wait_for(awaited);
}

fn saved_characters(panels: &mut Harness) -> Vec<String> {
    saved_roster(panels).characters.iter().map(|it| format!("{} {} {}", it.name, it.max_health, it.speed)).collect()
}

#[test]
fn a_bestiary_is_fighting_two_clicks_after_it_is_opened() {
    let mut panels = panels();
    open(&mut panels, include_str!("../../../tests/cases/sheets/bestiary.csv"));
    accept(&mut panels, "8 characters");
    panels.click("Watch a fight");
    panels.step_until(|panels| panels.state().count::<Playback>() == 1);
    assert_eq!(panels.state().classic().teams.each_ref().map(|team| team.name.as_str()), ["beast 1", "beast 2"]);
}

#[test]
fn answers_corrections_and_skips_settle_a_sheet_and_are_remembered() {
    const SHEET: &str = "Nom,HP,Force,Type\nLoup,trente,7,Lance\nOurs,?,9,\nRat,4,1,\n";
    let mut panels = panels();
    open(&mut panels, SHEET);
    panels.click("The column for Name");
    answer(&mut panels, "Nom");
    panels.click("Read column C as");
    answer(&mut panels, "Damage");
    answer(&mut panels, "Single characters");
    panels.click("Correct it");
    panels.run_steps(2);
    panels.event(Event::Text("30".to_owned()));
    panels.press(Key::Enter);
    panels.wait_for("1 bad row");
    answer(&mut panels, "Skip the row");
    answer(&mut panels, "Give them no type");
    panels.fill("Default Speed", "4");
    panels.press(Key::Enter);
    wait_for_reading(&mut panels);

    let mut panels = reopened(panels);
    open(&mut panels, SHEET);
    accept(&mut panels, "2 characters");
    assert_eq!(saved_characters(&mut panels), ["Loup 30 4", "Rat 4 4"]);
    panels.click("Undo the import");
    panels.run_steps(3);
    assert!(saved_characters(&mut panels).is_empty());
}

#[test]
fn one_key_updates_what_came_from_the_file_and_nothing_else() {
    let mut panels = with_files(&[(
        "roster.json",
        r#"{"format": 1, "teams": [], "fighters": [{"name": "Mine", "cr": 1, "armor": 0, "dice": 1}]}"#,
    )]);
    open(&mut panels, "Name,MR\nRat,8\nBat,9\nOdd,?\n");
    answer(&mut panels, "Skip the row");
    accept(&mut panels, "2 fighters");
    panels.click("Watch a fight");

    let mut panels = reopened(panels);
    write(&panels, "Name,MR\nRat,18\nMine,50\nOdd,?\nImp,3\n");
    reload(&mut panels, "stay as they are: Mine");
    assert_eq!(saved_fighters(&mut panels), ["Mine 1", "Rat 18", "Imp 3"]);
    assert_eq!(panels.text_of("Fighter 1 Combat rating"), "18");

    write(&panels, "Name,MR\nRat,lots\nImp,4\n");
    reload(&mut panels, "last good data stays: row 2");
    assert_eq!(saved_fighters(&mut panels), ["Mine 1", "Rat 18", "Imp 3"]);
    panels.key_press_modifiers(Modifiers::COMMAND, Key::Z);
    panels.run_steps(3);
    assert_eq!(saved_fighters(&mut panels), ["Mine 1", "Rat 8", "Bat 9"]);
    assert_eq!(panels.text_of("Fighter 1 Combat rating"), "8");
}

#[test]
fn the_lab_follows_each_save_and_keeps_the_last_good_data() {
    let sheet = |health: u32| format!("Team,Name,HP,Damage\nRed,A,{health},5\nBlue,B,20,15\n");
    let health =
        |panels: &Harness| panels.state().world().resource::<PartyForm>().teams[0].characters[0].max_health.clone();
    let mut panels = panels();
    open(&mut panels, &sheet(30));
    accept(&mut panels, "2 teams");
    panels.click("Open in the Lab");
    panels.run_steps(3);
    assert_eq!(health(&panels), "30");

    write(&panels, sheet(300).strip_suffix("5\n").unwrap());
    panels.wait_for("half written");
    assert_eq!(health(&panels), "30");
    write(&panels, &sheet(300));
    panels.step_until(|panels| health(panels) == "300");
    panels.run_steps(3);
    assert!(!panels.shows("half written"));
}

#[test]
fn single_characters_are_ranked_and_join_teams() {
    let mut panels = panels();
    open(&mut panels, include_str!("../../../tests/cases/sheets/bestiary.csv"));
    accept(&mut panels, "8 characters");
    panels.click("Open in the Lab");
    panels.wait_for("beast 8");

    panels.click("Party");
    panels.click("Add a character from the roster, or save this one");
    panels.fill("Search the roster", "t 7");
    panels.press(Key::Enter);
    panels.run_steps(2);
    assert_eq!(panels.text_of("Character name"), "beast 7");
    assert_eq!(panels.state().world().resource::<PartyForm>().teams[0].characters.len(), 4);
}

#[test]
fn only_the_cells_in_view_of_a_huge_sheet_are_laid_out() {
    let mut panels = panels();
    open(&mut panels, &format!("Name,MR\n{}Last,?\n", "Rat,8\n".repeat(99_999)));
    assert!(panels.shows("Cell B100001") && panels.query_all_by_label_contains("Cell ").count() < 100);
}

#[test]
fn version_1_of_the_remembered_answers_opens_whole() {
    let file = include_str!("../../../tests/saved/imports-1.json");
    let mut panels = with_files(&[("imports.json", file)]);
    super::opens_whole::<Imports>(file);
    open(&mut panels, "Nom,Vie,Force,Sorte\nChien,12,3,Lance\n");
    accept(&mut panels, "1 character");
    assert_eq!(saved_characters(&mut panels), ["Chien 12 4"]);
}

#[test]
fn version_2_of_the_remembered_answers_opens_whole() {
    super::opens_whole::<Imports>(include_str!("../../../tests/saved/imports-2.json"));
    super::opens_whole::<Imports>(include_str!("../../../tests/saved/imports-2-formula.json"));
}

#[test]
fn json_that_is_no_replay_is_a_table_and_the_lab_names_its_unused_stats() {
    let text = r#"{"format": 7, "Rat": {"hp": 5, "atk": 2, "ac": 12}, "Elk": {"hp": 9, "atk": 3, "ac": 14}}"#;
    let mut panels = with_files(&[("foes.json", text)]);
    let request = FileRequest::Open(store(&panels).folder().unwrap().join("foes.json"));
    panels.state_mut().world_mut().write_message(request);
    wait_for_reading(&mut panels);
    accept(&mut panels, "1 team");
    panels.click("Open in the Lab");
    panels.wait_for("foes.json: These columns look like combat stats, but the Classic rules do not use them: ac.");

    let mut panels = reopened(panels);
    assert_eq!(saved_format(&panels), 2);
    panels.state_mut().world_mut().write_message(FileRequest::Paste(text.replace("Elk", "Owl")));
    wait_for_reading(&mut panels);
    assert!(panels.shows("read as JSON"));
}

pub(super) fn saved_format(panels: &Harness) -> serde_json::Value {
    let text = std::fs::read_to_string(store(panels).folder().unwrap().join("imports.json")).unwrap();
    serde_json::from_str::<serde_json::Value>(&text).unwrap()["format"].clone()
}

fn teams_in_the_form(panels: &Harness) -> [crate::rules::party::Team; 2] {
    panels.state().world().resource::<PartyForm>().teams.each_ref().map(|team| team.team().unwrap())
}

fn two_teams(health: u32) -> String {
    format!("Team,Name,Type,Health,Damage,Speed\nReds,Ash,Rock,{health},20,5\nBlues,Bay,Rock,100,20,6\n")
}

#[test]
fn the_lab_follows_a_team_that_an_import_replaces() {
    let mut panels = panels();
    open(&mut panels, &two_teams(20));
    accept(&mut panels, "2 teams");
    panels.click("Open in the Lab");
    panels.wait_for("Odds: <0.1% to >99.9%");
    panels.event(Event::Paste(two_teams(900)));
    wait_for_reading(&mut panels);
    panels.click("Replace them");
    accept(&mut panels, "2 teams");
    panels.press(Key::Escape);
    panels.wait_for("Odds: >99.9% to <0.1%");
    panels.click("Undo");
    assert_eq!(teams_in_the_form(&panels)[0].characters[0].max_health.to_string(), "20");
}

#[test]
fn keeping_a_battle_keeps_the_teams_in_the_form_too() {
    let mut panels = panels();
    panels.click("Party");
    panels.click("Start battle");
    panels.wait_for("what will");
    panels.press(Key::Enter);
    let before = teams_in_the_form(&panels);
    for is_abandoned in [false, true] {
        open(&mut panels, &two_teams(20));
        if is_abandoned {
            panels.click("Replace them");
        }
        accept(&mut panels, "2 teams");
        panels.click("Watch a fight");
        panels.wait_for("Abandon the party battle?");
        if is_abandoned {
            panels.click("Abandon this battle")
        } else {
            panels.press(Key::Escape)
        }
        assert_eq!(teams_in_the_form(&panels) != before, is_abandoned);
    }
}

#[test]
fn a_name_that_promises_another_kind_of_file_is_refused() {
    let mut panels = panels();
    let file = path(&panels).with_file_name("bracket.png");
    let table = crate::files::sheet::Export::fighters(&[]);
    panels.state_mut().world_mut().write_message(FileRequest::Export { path: file.clone(), table });
    panels.wait_for("a CSV table, not a .png file");
    let replay = FileRequest::Write { path: file.clone(), bytes: b"{}".into(), offered_name: "A vs B.json".to_owned() };
    panels.state_mut().world_mut().write_message(replay);
    panels.wait_for("should end in .json");
    assert!(!file.exists());
}
