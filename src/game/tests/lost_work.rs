//! Two windows, and files that cannot be read: nothing that was saved may be written over.

use std::fs;
use std::sync::Arc;

use tempfile::TempDir;

use super::{FRAME, Harness, Home, Use, game_in, panels, panels_over, reopened, store, with_files};
use crate::game::storage::SaveQueue;

fn finish_saving(panels: &mut Harness) {
    panels.step_until(|panels| panels.state().world().resource::<SaveQueue>().is_idle());
}

#[test]
fn a_second_window_says_so_and_leaves_the_first_ones_work_alone() {
    let mut first = panels();
    first.fill("Fighter 1 Name", "Ada");
    finish_saving(&mut first);
    let mut second = panels_over(game_in(first.state().world().resource::<Home>().0.clone(), FRAME));
    assert!(second.shows("Not saving") && !first.shows("Not saving"));
    second.fill("Fighter 1 Name", "Bo");
    second.click("Gauntlet");
    second.click("Begin a run");
    drop(second);
    assert!(!store(&first).folder().unwrap().join("gauntlet.json").exists());
    let again = reopened(first);
    assert!(again.text_of("Fighter 1 Name") == "Ada" && !again.shows("Not saving"));
}

/// A folder in a file's place cannot be read, whoever runs the test.
fn with_unreadable(name: &str) -> (Harness, impl FnOnce(&str) -> std::path::PathBuf + use<>) {
    let home = Arc::new(TempDir::new().unwrap());
    let path = home.path().join(name);
    fs::create_dir(&path).unwrap();
    let mend = |contents: &str| {
        fs::remove_dir(&path).and_then(|()| fs::write(&path, contents)).unwrap();
        path
    };
    (panels_over(game_in(home, FRAME)), mend)
}

#[test]
fn a_file_that_could_not_be_read_is_never_written_over() {
    const FORMS: &str = include_str!("../../../tests/saved/forms-3.json");
    let (mut panels, mend) = with_unreadable("forms.json");
    assert!(panels.shows("Cannot read"));
    let path = mend(FORMS);
    panels.fill("Fighter 1 Name", "Ada");
    panels.wait_for("so it is left alone");
    assert_eq!(fs::read_to_string(path).unwrap(), FORMS);
}

#[test]
fn a_roster_that_failed_to_load_appears_once_it_can_be_read() {
    let (mut panels, mend) = with_unreadable("roster.json");
    panels.click("Roster");
    assert!(panels.shows("Cannot read"));
    mend(r#"{"format": 1, "fighters": [{"name": "Aardvark", "cr": 7, "armor": 0, "dice": 2}], "teams": []}"#);
    panels.wait_for("Aardvark");
    assert!(!panels.shows("Cannot read"));
}

#[test]
fn a_fight_at_the_table_with_a_potion_opens_from_version_3() {
    let panels = with_files(&[("in-progress.json", include_str!("../../../tests/saved/in-progress-3.json"))]);
    let table_duel = &panels.state().world().resource::<crate::game::forms::fight::LastTableDuel>().0;
    assert!(table_duel.as_ref().is_some_and(|melee| melee.rounds.len() == 2 && melee.cr_changes.len() == 1));
}
