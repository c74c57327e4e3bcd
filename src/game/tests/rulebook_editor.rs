//! Choosing, writing and saving rulebooks, through the panels.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{Event, Key, Modifiers};
use tempfile::TempDir;

use super::{Harness, Use, opens_whole, panels, reopened, store, with_files};
use crate::analysis::computer::Level;
use crate::files::rulebook::saved::{self, RulesFile};
use crate::game::battle::party::Player;
use crate::game::forms::rules::{OpenRulebook, Rules};
use crate::game::forms::rules_editor::RulesEditor;
use crate::game::storage::{FileRequest, SaveQueue};
use crate::rules::Side;

pub fn open(panels: &Harness) -> &OpenRulebook {
    panels.state().world().resource::<Rules>().0.as_ref().unwrap()
}

fn has(panels: &Harness, text: &str) -> bool {
    panels.state().world().resource::<Rules>().0.as_ref().is_some_and(|open| open.text().contains(text))
}

fn click(panels: &mut Harness, labels: &[&str]) {
    labels.iter().for_each(|label| panels.click(label));
}

fn type_in(panels: &mut Harness, text: &str) {
    panels.event(Event::Text(text.to_owned()));
    panels.run_steps(3);
}

fn undo(panels: &mut Harness) {
    panels.press(Key::Escape);
    panels.key_press_modifiers(Modifiers::COMMAND, Key::Z);
    panels.run_steps(4);
}

fn saved_titles(panels: &mut Harness) -> Vec<String> {
    panels.step_until(|panels| panels.state().world().resource::<SaveQueue>().is_idle());
    saved::titles(&store(panels))
}

fn editing(rules: &str) -> Harness {
    let mut panels = panels();
    click(&mut panels, &["Party", "Rules", rules]);
    if rules != "New rulebook" {
        panels.click("Edit the rules");
    }
    panels
}

pub fn dropped(panels: &mut Harness, path: &Path) {
    panels.state_mut().world_mut().write_message(FileRequest::Open(path.to_owned()));
    panels.run_steps(2);
}

#[test]
fn a_game_is_written_from_nothing_without_typing_a_formula() {
    let mut panels = editing("New rulebook");
    type_in(&mut panels, "Ember Road");
    click(
        &mut panels,
        &["2 × power − DEF, ±10%", "Types", "Five elements", "Teams", "Add a team", "Heroes", "Boss fight"],
    );
    panels.press(Key::Escape);
    panels.click("Done");

    let selection = open(&panels).selection().unwrap();
    let [heroes, boss] = selection.teams();
    assert_eq!((heroes.members.len(), heroes.line_up.items[0].1, selection.book.names.types.len()), (4, 3, 5));
    assert!(boss.members[0].actions.is_some() && has(&panels, "max(1, power * 2 - b.def)"));
    assert_eq!(Side::BOTH.map(|side| open(&panels).player(side)), [Player::Human, Player::Computer(Level::Script)]);
    panels.wait_for("Odds: ");

    panels.fill("Player 1 level", "8");
    assert_eq!(saved_titles(&mut panels), ["Ember Road"]);
    let before = open(&panels).clone();
    let panels = reopened(panels);
    assert_eq!((open(&panels).text(), &open(&panels).picks), (before.text(), &before.picks));
    assert_eq!(before.picks[0].level, Some(8));
}

#[test]
fn a_fault_is_shown_at_its_step_and_completion_mends_it() {
    let mut panels = editing("Console RPG");
    panels.wait_for("on average");
    let before = open(&panels).text().clone();
    panels.fill("Step 2", "chance(b.eva");
    assert!(panels.shows("There is no stat \"eva\"") && open(&panels).selection().is_err());
    panels.press(Key::Tab);
    type_in(&mut panels, ")");
    assert_eq!(**open(&panels).text(), before.replace("crit   = chance(6)", "crit   = chance(b.evade)"));
    assert!(open(&panels).selection().is_ok());

    undo(&mut panels);
    assert_eq!(*open(&panels).text(), before);
}

#[test]
fn a_renamed_team_stays_picked_and_a_taken_name_is_refused() {
    let mut panels = editing("Console RPG");
    click(&mut panels, &["Teams"]);
    panels.fill("Name of the team", "crypt");
    panels.press(Key::Enter);
    assert!(panels.shows("There is already a team called") && panels.text_of("Name of the team") == "crypt");
    panels.fill("Name of the team", "Our Side");
    panels.press(Key::Enter);
    assert_eq!(open(&panels).picks[0].team, "Our Side");
    assert_eq!(saved_titles(&mut panels), ["Console RPG 2"]);
}

#[test]
fn deleting_asks_first_if_something_uses_the_thing() {
    let mut panels = editing("Console RPG");
    click(&mut panels, &["Statuses", "Delete Poison"]);
    assert!(panels.shows("It is used by the skill Venom Arrow, the skill Remedy, the character Skeleton"));
    panels.click("Keep it");
    assert!(has(&panels, "Poison"));
    click(&mut panels, &["Delete Poison", "Delete it"]);
    assert!(!has(&panels, "Poison") && open(&panels).faults().is_none());
}

#[test]
fn a_stat_grows_with_the_level_and_a_script_has_ready_made_conditions() {
    let mut panels = editing("Console RPG");
    click(&mut panels, &["Characters", "Goblin"]);
    panels.fill("Max health per level", "4");
    assert!(has(&panels, "max_health = \"62 + 4 * level\""));
    click(&mut panels, &["Details of Dirty Trick", "Script: when choices", "Below half health"]);
    assert!(has(&panels, "{ skill = \"Dirty Trick\", when = \"a.health < a.max_health / 2\" }"));
}

#[test]
fn a_saved_rulebook_is_renamed_copied_deleted_and_brought_back() {
    let mut panels = editing("New rulebook");
    for name in ["One", "Two/Three"] {
        panels.fill("Name of the rulebook", name);
        panels.press(Key::Enter);
        assert_eq!(saved_titles(&mut panels), [name.replace('/', "")]);
    }
    panels.click("Work on a copy");
    assert_eq!(saved_titles(&mut panels), ["TwoThree", "TwoThree 2"]);
    panels.click("Delete this rulebook");
    assert_eq!(saved_titles(&mut panels), ["TwoThree"]);
    undo(&mut panels);
    assert_eq!(saved_titles(&mut panels), ["TwoThree", "TwoThree 2"]);
}

const OWN_FILE: &str =
    "format = 1\r\nname = \"Mine\"\r\n\r\n# Our hero.\r\n[characters.Ann]\r\nmax_health = 40 # For now.\r\n";

/// A person's own file in the editor, with Ann's health changed to 55.
fn with_an_unsaved_change(folder: &TempDir) -> (Harness, PathBuf) {
    let file = folder.path().join("mine.toml");
    std::fs::write(&file, OWN_FILE).unwrap();
    let mut panels = panels();
    dropped(&mut panels, &file);
    panels.wait_for("Edit Ann");
    panels.click("Edit Ann");
    panels.fill("Max health", "55");
    (panels, file)
}

#[test]
fn a_persons_file_is_written_only_when_asked_and_reloaded_when_it_is_saved() {
    let folder = TempDir::new().unwrap();
    let (panels, file) = with_an_unsaved_change(&folder);
    let mut panels = reopened(panels);
    assert!(has(&panels, "55") && std::fs::read_to_string(&file).unwrap() == OWN_FILE);
    click(&mut panels, &["Party", "Edit the rules", "Save"]);
    panels.wait_for("is reloaded whenever");
    assert_eq!(std::fs::read_to_string(&file).unwrap(), OWN_FILE.replace("40", "55"));

    std::fs::write(&file, "format = 1\nname = \"Mine\n").unwrap();
    panels.wait_for("\"mine.toml\", line 2: this is not valid TOML");
    assert!(has(&panels, "55"));
    panels.click("Characters");
    panels.fill("Max health", "56");
    panels.click("Save");
    panels.wait_for("changes from another program");
    panels.fill("Max health", "55");
    std::fs::write(&file, OWN_FILE.replace("max_health", "max_helth")).unwrap();
    panels.step_until(|panels| has(panels, "max_helth") && panels.shows("Go to the first fault"));
    assert!(!panels.shows("not valid TOML"));
    click(&mut panels, &["Go to the first fault", "Remove characters › Ann › max_helth"]);
    assert!(open(&panels).faults().is_none());

    click(&mut panels, &["Done", "Rules", "Classic"]);
    assert_eq!(saved_titles(&mut panels), ["Mine"]);
}

#[test]
fn opening_a_file_again_keeps_the_unsaved_changes_as_a_copy_which_is_reloaded_too() {
    let folder = TempDir::new().unwrap();
    let (mut panels, file) = with_an_unsaved_change(&folder);
    panels.click("Done");
    dropped(&mut panels, &file);
    panels.step_until(|panels| has(panels, "40"));
    assert_eq!(saved_titles(&mut panels), ["Mine"]);

    click(&mut panels, &["Rules", "Mine"]);
    panels.step_until(|panels| has(panels, "55"));
    std::fs::write(saved::path(&store(&panels), "Mine").unwrap(), OWN_FILE.replace("40", "777")).unwrap();
    panels.step_until(|panels| has(panels, "777"));
}

#[test]
fn a_file_that_is_no_rulebook_is_refused() {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("Cargo.toml"), "[package]\nname = \"x\"\n").unwrap();
    let mut panels = panels();
    dropped(&mut panels, &folder.path().join("Cargo.toml"));
    panels.wait_for("a rulebook needs a line such as format = 1");
    assert_eq!(*panels.state().world().resource::<Rules>(), Rules(None));
}

#[test]
fn a_large_rulebook_is_changed_in_the_background_and_no_typing_is_lost() {
    let folder = TempDir::new().unwrap();
    let characters: String = (0..3_000).map(|it| format!("[characters.C{it}]\nmax_health = 10\n")).collect();
    std::fs::write(folder.path().join("big.toml"), format!("format = 1\nname = \"Big\"\n{characters}")).unwrap();
    let mut panels = panels();
    dropped(&mut panels, &folder.path().join("big.toml"));
    panels.wait_for("Edit C0");
    panels.click("Edit C0");
    panels.wait_for("Name of the character");
    panels.fill("Max health", "7");
    panels.event(Event::Text("7".to_owned()));
    panels.step();
    assert!(panels.state().world().resource::<RulesEditor>().is_behind() && panels.text_of("Max health") == "77");
    assert!(has(&reopened(panels), "max_health = 77\n"));
}

#[test]
fn the_saved_choice_of_rules_opens() {
    let file = include_str!("../../../tests/saved/rules-1.json");
    opens_whole::<RulesFile>(file);
    let panels = with_files(&[("rules.json", file)]);
    let selection = open(&panels).selection().unwrap();
    assert_eq!((selection.line_ups[0].members.len(), selection.line_ups[0].level), (2, Some(7)));
    assert_eq!(Side::BOTH.map(|side| open(&panels).player(side)), [Level::Hard, Level::Script].map(Player::Computer));
}
