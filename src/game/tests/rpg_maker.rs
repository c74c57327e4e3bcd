//! An RPG Maker project, from its drop to a remedy.

use serde_json::json;

use super::rulebook_editor::{dropped, open};
use super::rulebook_lab::click_first;
use super::{Harness, Use, Watch, opens_whole, panels, reopened, with_files};
use crate::files::rulebook::rpg_maker::sample::Sample;
use crate::files::rulebook::rpg_maker::setup::KnownProjects;
use crate::files::rulebook::saved::RulesFile;
use crate::game::forms::rules::Rules;
use crate::game::storage::FileRequest;

/// The Ogre wins at the lowest levels, and a page makes the Bats approximate.
pub fn sample() -> Sample {
    let sample = Sample::new();
    sample.set("Enemies/1/params/0", 200.into()).set("Skills/1/damage/variance", 40.into());
    sample.set("Troops/2/pages/0", json!({"conditions": {"turnEnding": true}, "list": [{"code": 339}]}));
    sample
}

fn opened(sample: &Sample) -> Harness {
    let mut panels = panels();
    dropped(&mut panels, sample.path());
    panels.wait_for("Ogre at level 6: ");
    panels
}

#[test]
fn a_project_opens_on_the_troops_that_it_uses_and_a_remedy_is_only_tried() {
    let sample = sample();
    let (mut panels, enemies) = (opened(&sample), sample.read("data/Enemies.json"));
    assert!(panels.shows("Ogre: Faithful") && !panels.shows("Bats"));
    panels.click("Also 1 troop that no map uses");
    panels.wait_for("Bats: Approximate");
    click_first(&mut panels, "Bats at level 1: ");
    panels.click("Approximate: 1 left out");
    assert!(panels.shows("This page is not run, because it has Force Action."));
    panels.click("Approximate: 1 left out");

    click_first(&mut panels, "Ogre at level 1: <1%");
    click_first(&mut panels, "Try Enemies › 0001 Ogre › ");
    panels.wait_for("It is there already");
    assert!(panels.shows("Faithful, with changes") && panels.shows("1 tried"));
    panels.click("Back to the project");
    panels.wait_for("Ogre at level 1: <1%");

    let (path, offered_name) = (sample.path().join("data/Enemies.json"), "battle.json".to_owned());
    panels.state_mut().world_mut().write_message(FileRequest::Write { path, bytes: Vec::new(), offered_name });
    panels.wait_for("never writes to");
    assert_eq!(sample.read("data/Enemies.json"), enemies);
}

#[test]
fn saving_in_the_editor_refreshes_the_page_and_a_failed_reload_keeps_it() {
    let sample = sample();
    let mut panels = opened(&sample);
    sample.set("Enemies/1/params/0", 5.into());
    panels.wait_for("Ogre at level 1: >99%");
    panels.click("Undo");
    panels.wait_for("This is not the project as it was last saved.");
    panels.click("Read it again");
    panels.wait_for("Ogre at level 1: >99%");
    ["Actors", "Enemies"].iter().for_each(|file| sample.write(&format!("data/{file}.json"), "["));
    panels.wait_for("Reloading failed");
    assert!(panels.shows("Actors.json is damaged") && panels.shows("Ogre at level 1: >99%"));
}

#[test]
fn the_party_its_gear_and_its_items_are_remembered() {
    let sample = sample();
    let mut panels = opened(&sample);
    let steps =
        ["Party, gear and items", "Add an actor", "0002 Bo", "Weapon worn", "0001 Sword", "Add an item", "0001 Potion"];
    steps.into_iter().for_each(|label| panels.click(label));
    panels.fill("Potion", "7");
    panels.click("Done");
    let is_set_up = |panels: &Harness| {
        let [party, _] = open(panels).selection().unwrap().teams();
        party.members.iter().map(|it| it.add.len()).eq([0, 1]) && party.line_up.items.iter().map(|it| it.1).eq([7])
    };
    panels.step_until(is_set_up);
    let mut panels = reopened(panels);
    assert!(is_set_up(&panels));
    ["Party", "Rules", "Classic", "Rules", "Tiny Tale"].into_iter().for_each(|label| panels.click(label));
    panels.wait_for("Ogre at level 6: ");
    assert!(is_set_up(&panels));
}

#[test]
fn a_party_being_picked_never_goes_to_another_project() {
    let (one, other) = (sample(), sample());
    other.set("System/gameTitle", "Sequel".into());
    let mut panels = opened(&one);
    ["Party, gear and items", "Add an actor", "0002 Bo"].into_iter().for_each(|label| panels.click(label));
    dropped(&mut panels, other.path());
    panels.wait_for("Opened Sequel.");
    assert!(!panels.shows("Add an actor"));
}

#[test]
fn a_hidden_enemy_is_on_the_stage_only_once_it_appears() {
    let sample = sample();
    sample.set("Troops/1/members/1", json!({"enemyId": 2, "hidden": true}));
    sample.page(0, json!({"turnValid": true, "turnA": 2}), &[(335, json!([1]))]);
    let mut panels = opened(&sample);
    panels.click("Watch one");
    let is_named = |panels: &Harness, name: &str| panels.state().labels().iter().any(|it| it.starts_with(name));
    panels.step_until(|panels| is_named(panels, "Ogre"));
    assert!(!is_named(&panels, "Bat"));
    panels.step_until(|panels| is_named(panels, "Bat"));
}

#[test]
fn another_version_is_refused_by_name_and_changes_nothing() {
    let (mut panels, folder) = (panels(), tempfile::tempdir().unwrap());
    std::fs::write(folder.path().join("Game.rvproj2"), "").unwrap();
    dropped(&mut panels, folder.path());
    panels.wait_for("RPG Maker VX Ace");
    assert!(panels.state().world().resource::<Rules>().0.is_none());
}

#[test]
fn the_saved_projects_and_a_choice_of_one_open_whole() {
    let here = json!(std::fs::canonicalize("tests/cases/rpg-maker/harbor-mz").unwrap()).to_string();
    let moved_here = |file: &str| file.replace("\"tests/cases/rpg-maker/harbor-mz\"", &here);
    let rules = &moved_here(include_str!("../../../tests/saved/rules-2.json"));
    opens_whole::<KnownProjects>(&moved_here(include_str!("../../../tests/saved/projects-1.json")));
    opens_whole::<RulesFile>(rules);
    let [party, troop] = open(&with_files(&[("rules.json", rules)])).selection().unwrap().line_ups;
    assert_eq!((party.level, troop.name.as_str()), (Some(7), "Wolf*3, Mushroom"));
}
