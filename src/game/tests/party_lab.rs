//! The odds of teams, and the Lab's pages about them.

use bevy_egui::egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;

use super::{Harness, Use, Watch, panels, reopened, saved_roster};
use crate::analysis::Progress;
use crate::analysis::party::{Contest, Locks, Sampling, TeamGoal};
use crate::game::battle::party::{PartyChances, PartyRecord, Players};
use crate::game::forms::party::{PartyForm, TeamForm};
use crate::rules::party::Element;
use crate::rules::{Figure, Side};

/// The first side's chance on the odds bar, once that is the verdict.
fn verdict(panels: &mut Harness) -> f64 {
    panels.step_until(|panels| panels.shows("Odds: ") && panels.shows("usually") && !panels.shows("First estimate"));
    let label = panels.get_by_label_contains("Odds: ").value().unwrap();
    label["Odds: ".len()..].split('%').next().unwrap().trim_start_matches(['<', '>']).parse().unwrap()
}

fn bulwark_against_trio() -> Harness {
    let mut panels = panels();
    let teams = [2, 0].map(|place| TeamForm::of(&crate::files::built_in::teams()[place]));
    panels.state_mut().world_mut().resource_mut::<PartyForm>().teams = teams;
    panels.click("Party");
    panels
}

#[test]
fn the_odds_follow_the_team_as_it_is_edited() {
    let mut panels = bulwark_against_trio();
    assert!(verdict(&mut panels) < 25.0);
    panels.fill("Attack 1 damage", "900");
    assert!(verdict(&mut panels) > 90.0);
    panels.fill("Character Max health", "lots");
    assert!(panels.shows("Waiting for valid stats") && !panels.shows("Odds: "));
}

#[test]
fn bulwark_is_explained_made_fair_and_watched() {
    let mut panels = bulwark_against_trio();
    // The search for remedies can take most of a wait's minute. Done here first, it leaves its tactics in the cache.
    let Contest { teams, settings, sampling } =
        panels.state().world().resource::<PartyForm>().contest(Sampling::VERDICT).unwrap();
    let goal = TeamGoal { teams, side: Side::First, settings, target: 0.5, locks: Locks::default(), sampling };
    let remedies = Progress::unwatched(|progress| goal.advise(progress));
    panels.click("Lab");
    panels.wait_for("Apply Everyone's health");
    panels.wait_for("Cairn's health from");
    assert!(
        panels.shows("Best plan: ") && panels.shows("Cairn's health from 142 to 156: +") && panels.shows("Tome · Heal")
    );
    panels.get_all_by_label_contains("Apply ").next().unwrap().click();
    panels.run_steps(4);
    assert!((verdict(&mut panels) - 50.0).abs() <= 3.0);
    assert_eq!(panels.state().world().resource::<PartyForm>().teams().unwrap()[Side::First], remedies[0].team);
    panels.key_press_modifiers(Modifiers::COMMAND, Key::Z);
    panels.run_steps(4);
    assert!(verdict(&mut panels) < 25.0);

    panels.click("Watch");
    panels.click("Played by hard");
    assert_eq!(panels.state().one::<Players>().sides.map(|player| player.to_string()), ["Computer: hard"; 2]);
}

#[test]
fn the_damage_cell_stays_with_its_attack_while_it_is_typed_in() {
    let mut panels = bulwark_against_trio();
    panels.click("Lab");
    panels.fill("Side 1 character 1 damage", "4");
    panels.event(Event::Text("5".to_owned()));
    panels.run_steps(3);
    let attacks = &panels.state().world().resource::<PartyForm>().teams[Side::First].characters[0].attacks;
    assert_eq!(attacks.iter().map(|attack| attack.damage.as_str()).collect::<Vec<_>>(), ["45", "28", "30"]);
}

#[test]
fn the_chance_line_has_a_point_for_each_round_and_ends_in_a_certainty() {
    let mut panels = bulwark_against_trio();
    for label in ["Player 1 is", "Computer: tactical", "Start battle", "Details", "Skip"] {
        panels.click(label);
    }
    panels.step_until(|panels| panels.state().playback().is_over() && panels.shows("100%"));
    let rounds = panels.state().one::<PartyRecord>().rounds.len();
    let points = &panels.state().one::<PartyChances>().story.points;
    assert!(points.iter().map(|(round, _)| *round).eq(0..=rounds) && points[0].1[Side::First].share() < 0.25);
}

#[test]
fn a_designers_numbers_are_flagged_kept_and_fought_with() {
    let mut panels = bulwark_against_trio();
    panels.click("Armor, start health, figure…");
    panels.run_steps(10);
    panels.fill("Character Armor", "3");
    panels.fill("Start health", "143");
    assert!(panels.shows("from 1 to the max health, 142"));
    panels.fill("Start health", "100");
    for label in ["No type", "Character figure", "Wolf", "Battle settings"] {
        panels.click(label);
    }
    panels.fill("Advantage", "1001");

    let mut panels = reopened(panels);
    panels.click("Party");
    assert!(panels.shows("Advantage must be a percentage from 0 to 1,000"));
    panels.click("Battle settings");
    panels.fill("Advantage", "50");
    panels.click("Battle settings");
    panels.click("Start battle");
    let battle = panels.state().classic();
    let cairn = &battle.teams[Side::First].characters[0];
    assert_eq!((cairn.element, cairn.figure, battle.state().health[0][0]), (Element::None, Some(Figure::Wolf), 100));
    assert!(
        panels.state().stage_says(egui_phosphor::regular::SHIELD)
            && panels.state().stage_says("3")
            && panels.state().stage_says("100 / 142")
    );
    panels.wait_for("what will");
    panels.press(Key::D);
    while !panels.shows("what will Cairn do?") {
        panels.press(Key::Enter);
    }
    panels.press(Key::Num3);
    assert!(panels.shows("30 × 1.5 × (1 − 20%) = 36"));
}

#[test]
fn a_league_can_be_cancelled_and_a_cell_starts_that_battle() {
    let mut panels = panels();
    for label in ["Lab", "Parties", "Level of both sides", "hard", "Everyone against everyone", "Cancel"] {
        panels.click(label);
    }
    assert!(panels.shows("Stopped before there was an answer") && !panels.shows("Survives"));
    panels.click("Level of both sides");
    panels.click("normal");
    panels.wait_for("normal on both sides");
    assert!(panels.shows("Survives") && panels.shows("Basalt"));
    panels.get_by_label("Heat map").focus();
    panels.run_steps(3);
    panels.press(Key::Enter);
    panels.click("Watch this fight");
    assert_eq!(panels.state().count::<Players>(), 1);
}

#[test]
fn evening_out_changes_the_roster_and_can_be_undone() {
    let mut panels = panels();
    for label in ["Lab", "Parties", "Everyone against everyone"] {
        panels.click(label);
    }
    // That leaves the Party tab's two, which are cut down to one character each so as to be quick to judge.
    panels.click("Built-in teams too");
    for team in &mut panels.state_mut().world_mut().resource_mut::<PartyForm>().teams {
        team.characters.truncate(1);
        team.characters[0].healing = "0".to_owned();
    }
    panels.click("Even out");
    panels.wait_for("These changes bring every team's mean to between 45% and 55%.");
    panels.click("Apply to the roster");
    assert!(saved_roster(&mut panels).teams.iter().any(|team| team.characters.len() == 1));
    panels.click("Undo");
    assert!(saved_roster(&mut panels).teams.is_empty());
}
