//! A spreadsheet under its own damage formula, which becomes a rulebook.

use super::importing::{accept, answer, open, reload, saved_format, wait_for_reading, write};
use super::{Harness, Use, panels, reopened, saved_roster};
use crate::game::forms::rules::{OpenRulebook, Rules};

const MARSH: &str = "Name,HP,ATK,DEF,Element\nAnn,50,30,5,Ember\nToad,80,12,10,Reed\n";

fn rulebook(panels: &Harness) -> Option<OpenRulebook> {
    panels.state().world().resource::<Rules>().0.clone()
}

fn text(panels: &Harness) -> String {
    rulebook(panels).unwrap().text().to_string()
}

fn imported_by_ratio() -> Harness {
    let mut panels = panels();
    open(&mut panels, MARSH);
    answer(&mut panels, "Ratio");
    accept(&mut panels, "2 characters");
    panels
}

#[test]
fn a_formula_makes_a_rulebook_and_is_remembered() {
    let mut panels = imported_by_ratio();
    assert_eq!(rulebook(&panels).unwrap().picks.map(|pick| pick.team), ["Ann", "Toad"]);
    assert!(panels.shows("chart is filled in: Ember, Reed"));
    assert_eq!(saved_roster(&mut panels).len(), 0);
    panels.click("Undo the import");
    assert_eq!(rulebook(&panels), None);

    let mut panels = reopened(panels);
    assert_eq!(saved_format(&panels), 2);
    open(&mut panels, MARSH);
    accept(&mut panels, "2 characters");
    assert!(text(&panels).contains("attack * attack / max(1, attack + b.def)"));
}

#[test]
fn a_formula_leads_to_its_chart_and_its_verdict_and_a_classic_sheet_back_to_classic() {
    let mut panels = imported_by_ratio();
    panels.click("Fill in the type chart");
    panels.wait_for("Ember against Reed");
    panels.click("Lab");
    panels.wait_for("Odds: >99.9% to <0.1%");

    open(&mut panels, "Team,Name,HP,Damage\nRed,A,9,5\nBlue,B,20,15\n");
    answer(&mut panels, "Classic");
    accept(&mut panels, "2 teams");
    panels.click("Open in the Lab");
    assert_eq!(rulebook(&panels), None);
}

#[test]
fn ones_own_formula_is_checked_as_it_is_typed_and_is_kept() {
    let mut panels = panels();
    open(&mut panels, MARSH);
    answer(&mut panels, "My own");
    assert_eq!(panels.text_of("Damage formula"), "max(1, a.atk - b.def)");
    panels.fill("Damage formula", "a.atk * 3 - b.dfe");
    panels.wait_for("Did you mean \"def\"?");
    assert!(!panels.shows("Import 2 characters"));

    answer(&mut panels, "Classic");
    assert!(panels.shows("What do these types mean?"));
    answer(&mut panels, "My own");
    assert_eq!(panels.text_of("Damage formula"), "a.atk * 3 - b.dfe");
    panels.fill("Damage formula", "a.atk * 3 - b.def");
    wait_for_reading(&mut panels);
    accept(&mut panels, "2 characters");
    assert!(text(&panels).contains("amount = (a.atk * 3 - b.def) * type"));
}

#[test]
fn the_file_updates_its_characters_and_leaves_the_chart() {
    let mut panels = imported_by_ratio();
    let charted = text(&panels).replace("Ember = {}", "Ember = { Reed = 2 }");
    panels.state_mut().world_mut().resource_mut::<Rules>().0.as_mut().unwrap().set_text(&charted);
    panels.click("Open in the Lab");
    let mut panels = reopened(panels);
    panels.click("Lab");
    for (health, way) in [(51, "saved"), (52, "dropped")] {
        let sheet = MARSH.replace("50", &health.to_string());
        if way == "saved" {
            write(&panels, &sheet);
        } else {
            panels.click("Roster");
            open(&mut panels, &sheet);
            assert!(panels.shows("Update foes"));
            accept(&mut panels, "2 characters");
            panels.click("Close");
        }
        panels.step_until(|panels| text(panels) == charted.replace("50", &health.to_string()));
    }

    write(&panels, &MARSH.replace("30", "lots"));
    reload(&mut panels, "last good data stays: row 2, column C (ATK)");
    panels.state_mut().world_mut().resource_mut::<Rules>().0 = None;
    reload(&mut panels, "its rulebook is not open");
}
