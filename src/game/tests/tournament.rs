//! Running a tournament.

use bevy_egui::egui::{Event as Input, Key};

use super::{Harness, Use, Watch, opens_whole, panels, quit_without_a_last_frame, saved_roster, with_files};
use crate::analysis::{Progress, tournament};
use crate::files::rulebook;
use crate::files::tournament::{Event, Tournaments};
use crate::game::battle::Playback;
use crate::game::battle::party::PartyRecord;
use crate::game::forms::rules::{OpenRulebook, Rules};
use crate::game::modes::tournament::{LatestTournament, TournamentBout};
use crate::rules::tournament::{RoundOrders, Tournament};

const SAVED: &str = include_str!("../../../tests/saved/tournament-1.json");

fn event(panels: &Harness) -> Event {
    panels.state().world().resource::<LatestTournament>().0.clone().unwrap()
}

fn with_pasted_class(size: usize) -> Harness {
    let mut panels = panels();
    panels.click("Tournament");
    let rows: String = (1..=size).map(|pupil| format!("Pupil {pupil}\t{}\t1\t4\n", 5 + pupil % 7)).collect();
    panels.event(Input::Paste(format!("Name\tCR\tArmor\tDice\n{rows}")));
    let enter = format!("Enter {size} fighter{}", if size == 1 { "" } else { "s" });
    panels.step_until(|panels| panels.shows(&enter));
    // A new dialog takes a few frames to find its place.
    panels.run_steps(3);
    panels.click(&enter);
    panels
}

fn unwatched(event: &Event) -> Tournament {
    let mut played = Tournament::new((**event.tournament.field()).clone(), event.tournament.seed());
    while let Some(fixture) = played.next_fixture() {
        played.record(Progress::unwatched(|progress| tournament::fight(played.field(), fixture, &[], progress)));
    }
    played
}

#[test]
fn watching_skipping_and_a_quit_all_give_the_same_tournament() {
    let mut panels = with_pasted_class(6);
    assert_eq!(saved_roster(&mut panels).len(), 0, "entrants stay out of the roster");
    panels.click("By strength");
    panels.click("Draw the bracket");
    panels.step_until(|panels| panels.shows("The chances are exact"));
    assert!(panels.shows("Pupil 6: seed 1, "));
    panels.click("Watch");
    panels.press(Key::End);
    panels.step_until(|panels| panels.shows("Continue"));
    panels.click("Continue");
    assert_eq!(event(&panels).tournament.matches().count(), 1);

    let mut panels = quit_without_a_last_frame(panels);
    panels.click("Tournament");
    panels.click("Skip the round");
    panels.step_until(|panels| panels.shows("Skip to the end"));
    assert!(panels.shows("Semi-final:"));
    panels.click("Skip to the end");
    panels.step_until(|panels| panels.shows("CHAMPION"));
    let ended = event(&panels);
    assert_eq!(ended.tournament, unwatched(&ended));

    panels.click("Watch the final again");
    panels.press(Key::End);
    panels.step_until(|panels| panels.shows("Continue"));
    assert_eq!(event(&panels), ended);
    panels.click("Duel");
    assert!(panels.state().stage_says("Conan"), "the Duel tab keeps its own line-up");
}

#[test]
fn playing_through_shows_every_match_and_ends_with_a_champion() {
    let mut panels = with_pasted_class(3);
    panels.click("Draw the bracket");
    panels.click("Play through");
    for _ in 0..2 {
        panels.step_until(|panels| panels.state().count::<TournamentBout>() == 1);
        panels.press(Key::End);
        panels.step_until(|panels| panels.state().count::<Playback>() == 0);
    }
    panels.step_until(|panels| panels.shows("CHAMPION"));
    assert!(!panels.shows("Settings"), "it stays in the presentation view");
}

#[test]
fn one_entrant_or_65_gets_a_message_and_the_list_can_be_put_back() {
    for size in [1, 65] {
        let mut panels = with_pasted_class(size);
        panels.press(Key::F);
        assert!(panels.shows(&format!("must be from 2 to 64, not \"{size}\"")));
        panels.click("Undo");
        assert!(panels.shows("8 ENTRANTS"));
    }
}

#[test]
fn a_persons_match_resumes_at_its_round_and_can_be_watched_again() {
    let mut panels = with_files(&[("tournament.json", SAVED)]);
    panels.click("Tournament");
    let begun = event(&panels);
    assert!(!panels.shows("Skip to the end"));
    panels.click("Resume");
    panels.step_until(|panels| panels.shows("what will"));
    let on_stage = |panels: &Harness| {
        let world = panels.state().world();
        let record = world.get::<PartyRecord>(panels.state().entity_with::<TournamentBout>()).unwrap();
        RoundOrders::of_classic(record.classic().unwrap())
    };
    assert_eq!(on_stage(&panels), begun.orders_so_far);
    while !panels.shows("Continue") {
        panels.press(Key::A);
        panels.step_until(|panels| panels.shows("Fight the round"));
        panels.press(Key::Enter);
        panels.press(Key::End);
        panels.step_until(|panels| panels.shows("what will") || panels.shows("Continue"));
    }
    let played = on_stage(&panels);
    panels.click("Continue");
    let ended = event(&panels);
    assert!(ended.orders_so_far.is_empty() && ended.tournament.bouts().last().unwrap().1.orders == played);

    let place = ended.tournament.bouts().len() - 1;
    panels.state_mut().world_mut().write_message(crate::game::modes::tournament::TournamentRequest::WatchAgain(place));
    panels.run_steps(3);
    panels.press(Key::End);
    panels.step_until(|panels| panels.shows("Continue"));
    assert_eq!(on_stage(&panels), played);
}

#[test]
fn version_1_of_the_tournament_opens_whole_and_a_damaged_one_is_set_aside() {
    opens_whole::<Tournaments>(SAVED);
    let mut file: serde_json::Value = serde_json::from_str(SAVED).unwrap();
    file["latest"]["battles"] = vec![serde_json::json!({"outcome": "first", "rounds": 1}); 99].into();
    assert!(with_files(&[("tournament.json", &file.to_string())]).shows("tournament.damaged-1.json"));
}

#[test]
fn the_computer_takes_a_persons_match_on_from_where_it_was_left_and_only_when_asked() {
    let mut panels = with_files(&[("tournament.json", SAVED)]);
    panels.click("Tournament");
    let begun = event(&panels);
    panels.press(Key::K);
    assert!(panels.shows("Resume") && !begun.orders_so_far.is_empty());
    panels.press(Key::L);
    panels.step_until(|panels| event(panels) != begun);
    assert!(
        event(&panels).tournament.bouts()[begun.tournament.bouts().len()].1.orders.starts_with(&begun.orders_so_far)
    );
}

#[test]
fn entrants_are_edited_and_shown_with_their_players_to_the_end() {
    let mut panels = panels();
    panels.click("Tournament");
    panels.event(Input::Paste("Student\tName\tCR\tArmor\tDice\nAnn\tPike\t10\t1\t4\n\tMaul\t10\t1\t4\n".to_owned()));
    panels.wait_for("Enter 2 fighters");
    panels.click("Enter 2 fighters");
    assert!(panels.shows("1. Pike (Ann)"));
    panels.click("Edit entrant 2");
    panels.fill("Player", "Bo");
    panels.fill("Entry Combat rating", "900");
    panels.click("Save");
    panels.click("Draw the bracket");
    panels.wait_for("Maul (Bo): seed 2, >99.9%");
    assert_eq!(saved_roster(&mut panels).len(), 0);

    let mut panels = quit_without_a_last_frame(panels);
    panels.click("Tournament");
    panels.click("Watch");
    assert!(panels.state().stage_says("Pike (Ann)"));
    panels.press(Key::End);
    panels.wait_for("Continue");
    panels.click("Continue");
    panels.wait_for("Began with a chance of >99.9%");
    assert!(panels.shows("Maul (Bo) beat Pike (Ann)"));
}

#[test]
fn version_2_of_the_tournament_opens_whole() {
    opens_whole::<Tournaments>(include_str!("../../../tests/saved/tournament-2.json"));
}

#[test]
fn a_rulebooks_teams_give_the_same_tournament_watched_or_skipped() {
    let mut panels = under_a_rulebook();
    panels.click("Draw the bracket");
    panels.click("Watch");
    panels.press(Key::End);
    panels.wait_for("Continue");
    panels.click("Continue");
    let mut panels = quit_without_a_last_frame(panels);
    panels.click("Tournament");
    panels.press(Key::Z);
    panels.wait_for("CHAMPION");
    let ended = event(&panels);
    assert_eq!(ended.tournament, unwatched(&ended));
    assert!(ended.tournament.matches().count() > 1);
}

#[test]
fn a_persons_match_under_a_rulebook_is_kept_and_the_computer_can_take_it_on() {
    let mut panels = under_a_rulebook();
    panels.click("A person plays Wolves");
    panels.click("Draw the bracket");
    panels.click("Play");
    panels.wait_for("what will");
    panels.press(Key::A);
    panels.wait_for("Fight the round");
    panels.press(Key::Enter);
    panels.step_until(|panels| !event(panels).orders_so_far.is_empty());
    let begun = event(&panels);

    let mut panels = quit_without_a_last_frame(panels);
    panels.click("Tournament");
    assert_eq!(event(&panels), begun);
    panels.press(Key::L);
    panels.step_until(|panels| event(panels) != begun);
    let (_, bout) = event(&panels).tournament.bouts()[0].clone();
    assert!(bout.orders.starts_with(&begun.orders_so_far) && bout.orders.len() == bout.rounds);
}

/// The entry form, with three teams of which the last two meet first.
fn under_a_rulebook() -> Harness {
    const BOOK: &str = r#"
        format = 1
        name = "Three"
        formulas.attack = "power + rand(0, 6)"
        skills.Hit = { power = 3 }
        [characters]
        Knight = { max_health = 40, skills = ["Hit"] }
        Wolf = { max_health = 22, skills = ["Hit"] }
        [teams]
        Knights = { members = ["Knight"] }
        Wolves = { members = ["Wolf", "Wolf"] }
        Mixed = { members = ["Knight", "Wolf"], plays = "script" }
    "#;
    let mut panels = panels();
    let open = OpenRulebook::new(rulebook::parse(BOOK, "the test").unwrap());
    panels.state_mut().insert_resource(Rules(Some(open)));
    panels.click("Tournament");
    panels.click("Your rulebook's teams");
    assert!(panels.shows("3 ENTRANTS"));
    panels
}

#[test]
fn version_3_of_the_tournament_opens_whole() {
    opens_whole::<Tournaments>(include_str!("../../../tests/saved/tournament-3.json"));
}
